from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.filters import labelled, pairs
from tocsin.v1 import labelling_pb2 as pb
from tocsin_common.errors import AlreadyExists, InvalidArgument, NotFound
from tocsin_relevance.labelling.tasks import NewItems, Tasks

ROWS = labelled(60)


def test_a_task_from_creation_to_a_filter(client):
    items = pairs(ROWS[:6]) + [document for document, _ in pairs(ROWS[6:50])]
    task = client.create_labelling_task("walk", items + items[-2:], question="Ill?", embeddings=False)
    assert (task.progress.items, task.progress.relevant, task.creator) == (50, 2, "tester")
    with pytest.raises(AlreadyExists):
        client.create_labelling_task("walk", ["again"])
    with pytest.raises(InvalidArgument, match=r"2 relevant and 4 irrelevant.*at least 5"):
        client.train_filter("walk", task="walk")

    asked = client.next_items("walk", 24)
    assert all(item.HasField("score") and item.cues and not item.HasField("relevant") for item in asked)
    assert all(item.document.text[cue.start : cue.end] == cue.text for item in asked for cue in item.cues)
    answers = {item.number: ROWS[item.number - 1]["relevant"] for item in asked}
    with pytest.raises(InvalidArgument, match="item must be from 1 to 50"):
        client.answer_items("walk", {99: True} | answers, reason="plain")
    assert client.labelling_task("walk").progress.answers == 24

    assert client.add_labelling_items("walk", pairs(ROWS[45:])).progress.items == 60
    settled = {item.document.id: item.relevant for item in client.labelling_items("walk", settled=True)}
    assert len(settled) == 40 and settled.items() <= {row["id"]: row["relevant"] for row in ROWS}.items()
    last = list(client.labels("walk"))[-1]
    assert (last.labeller, last.origin, last.reason, last.trained_on) == ("tester", "python", "plain", 6)
    assert last.create_time.seconds and last.document_id == ROWS[last.item - 1]["id"]
    assert client.learning_curve("walk").points[-1].labels == 40

    assert client.train_filter("walk", task="walk").examples == 40
    fresh = labelled(12, seed=2)
    results = client.classify([row["text"] for row in fresh], model="walk")
    assert [result.relevant for result in results] == [row["relevant"] for row in fresh]
    assert "walk" in [task.name for task in client.labelling_tasks()]
    client.delete_labelling_task("walk")
    with pytest.raises(NotFound):
        client.next_items("walk")


def test_bad_settings_are_refused_before_any_work(client):
    with pytest.raises(InvalidArgument, match="strategy must be one of uncertain"):
        client.create_labelling_task("bad", ["text"], strategy="clever")


@pytest.fixture
def replicas(runtime):
    items = [pb.LabellingItem(document={"id": row["id"], "text": row["text"]}) for row in ROWS]
    Tasks(runtime).create(pb.LabellingTask(name="t"), NewItems(items, None, {"en"}, "maker"))
    return Tasks(runtime), Tasks(runtime)


def answer(tasks, place, labeller):
    with tasks.open("t") as task:
        task.record([pb.Label(item=place + 1, relevant=ROWS[place]["relevant"], labeller=labeller)])


def test_replicas_lose_no_answer_and_a_restart_resumes(replicas, runtime):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda place: answer(replicas[place % 2], place, "a"), range(20)))
    offered = []
    for tasks in (*replicas, Tasks(runtime)):
        with tasks.open("t") as task:
            assert task.progress().answers == len(task.labels) == 20
            offered.append(task.next_items("a", 5))
    assert offered[0] == offered[1] == offered[2]


def test_two_people_are_not_asked_the_same_item(replicas):
    with replicas[0].open("t") as task:
        first = task.next_items("a", 5)
    with replicas[1].open("t") as task:
        assert not set(first) & set(task.next_items("b", 5))


def test_deleting_a_task_leaves_nothing(replicas, runtime):
    answer(replicas[0], 0, "a")
    replicas[1].delete("t")
    assert not any(runtime.records.count(kind) for kind in runtime.records.kinds())
