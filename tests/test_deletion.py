"""Deleting a stored document erases the copies in clusterings, topic models and labelling tasks."""

import gzip
import tarfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.files import database_bytes
from tests.support.search_server import on_back_end
from tests.support.topics import reports
from tocsin import Client
from tocsin.client.search import search_filter
from tocsin.v1.common_pb2 import Document
from tocsin_common.deletions import Deletions
from tocsin_common.errors import NotFound
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings, load_settings
from tocsin_topics.clustering.store import Clusterings
from tocsin_topics.saving import from_data
from tocsin_topics.topic_models.model import FORMAT, KIND, SAVED_CLASSES

SECRET = "zanzibarbara"
KEPT = reports("cholera", "Haiti", range(8)) + reports("measles", "Romania", range(6))
DENGUE = reports("dengue", "Brazil", range(8))
MEMBER, LONE, DROPPED = PRIVATE = [
    {"id": f"private-{number}", "published": "2024-03-02", "title": title, "text": text}
    for number, (title, text) in enumerate(
        [
            (
                f"Cholera sickens 12 in Haiti, says {SECRET}",
                f"Officials in Haiti reported 12 cases of cholera, one of them {SECRET}.",
            ),
            (f"Anthrax kills 3 in Uganda, says {SECRET}", "Three people died of anthrax in Uganda this week."),
            (f"Flu vaccine maker's shares rise, says {SECRET}", "Profits beat forecasts."),
        ]
    )
]
OTHER_DROPPED = {"id": "shares", "published": "2024-03-02", "title": "Measles vaccine maker's shares fall on profits"}


def stored_bytes(runtime):
    """Every record and file, unpacked and in lower case."""
    records = [record.value for kind in runtime.records.kinds() for record in runtime.records.scan(kind, limit=10_000)]
    files = [(path, runtime.store.read(path)) for path in runtime.store.paths("")]
    return b"".join(
        [*records, *(gzip.decompress(data) if path.endswith(".gz") else data for path, data in files)]
    ).lower()


@pytest.fixture(params=["sqlite", "search_server"])
def installation(request, tmp_path, monkeypatch):
    """A client, and a runtime on the same stores."""
    with on_back_end(request) as variables, Client(data=tmp_path, environment=variables) as client:
        for name, value in (variables | {"TOCSIN_DATA": str(tmp_path)}).items():
            monkeypatch.setenv(name, value)
        with closing(Runtime("test", load_settings(Settings))) as runtime:
            yield client, runtime


def test_no_copy_of_a_deleted_document_is_served_or_stored(installation):
    (client, runtime), everything = installation, [*KEPT, OTHER_DROPPED, *PRIVATE]
    client.ingest(everything)
    client.cluster(search_filter(), name="stored", pruning="none")
    client.cluster(everything, name="sent", pruning="none")
    client.train_topic_model("themes", [*KEPT, *DENGUE, MEMBER], method="plda")
    client.create_labelling_task("pool", everything, embeddings=False)
    client.review_dropped("dropped")
    client.answer_items("pool", {1: True, len(KEPT) + 1: False, len(everything): False})
    (lone,) = (cluster for cluster in client.clusters("stored") if "Anthrax" in cluster.name)
    client.rate_cluster("stored", lone.id, clarity=3)
    before = {
        member.number: member.cluster for member in client.cluster_members("stored") if "private" not in member.id
    }

    def served():
        return [
            *(list(client.cluster_members(name)) + list(client.clusters(name)) for name in ("stored", "sent")),
            *client.similar_documents("cholera in Haiti", model="themes", limit=100),
            *(list(client.next_items(name, 100)) + list(client.labelling_items(name)) for name in ("pool", "dropped")),
        ]

    assert [SECRET in str(answer).lower() for answer in served()] == [True] * 5
    assert SECRET.encode() in stored_bytes(runtime)
    assert client.delete_documents([row["id"] for row in PRIVATE]).documents == 3

    assert SECRET not in str(served()).lower()
    assert SECRET.encode() not in stored_bytes(runtime) + database_bytes(Path(runtime.settings.data))
    assert {member.number: member.cluster for member in client.cluster_members("stored") if member.id} == before
    with pytest.raises(NotFound):
        client.get_cluster("stored", lone.id)
    assigned = client.assign_clusters([KEPT[0], LONE], clustering="stored")
    assert [result.cluster_name for result in assigned] == ["Cholera in Haiti", ""]
    progress = client.labelling_task("pool").progress
    assert (progress.items, progress.relevant, progress.irrelevant) == (len(KEPT) + 1, 1, 1)
    assert {item.document.id for item in client.next_items("pool", 100)} == {row["id"] for row in KEPT[1:]}

    client.ingest(DENGUE)
    client.delete_documents(before="2025-01-01")
    assert not list(client.clusters("stored")) and not client.next_items("pool")
    assert not next(client.similar_documents("cholera", model="themes")).similar
    assert not next(client.assign_clusters(KEPT[0], clustering="stored")).cluster
    assert list(client.topics("themes")) and not list(client.topic_periods("themes"))


def test_a_topic_model_forgets_the_headline_that_an_item_had_before_an_edit(fresh_client, runtime):
    item = MEMBER | {"url": "https://news.example/1"}
    namesake = DENGUE[0] | {"id": item["id"], "url": "https://other.example/1"}
    fresh_client.train_topic_model("themes", [*KEPT, item, namesake], method="plda")
    fresh_client.ingest([item | {"title": "Cholera sickens 12 in Haiti"}])
    assert fresh_client.delete_documents([item["id"]]).documents == 1

    held = from_data(runtime.models.load("themes", KIND, lambda _, data: data, format=FORMAT).value, SAVED_CLASSES)
    assert held.headlines[len(KEPT) :] == [namesake["title"]]
    assert item["url"].encode() not in stored_bytes(runtime)


@pytest.fixture
def released(tmp_path):
    """The topics service's runtime, on the data folder of the first release."""
    with tarfile.open(Path(__file__).parent / "formats" / "1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    with closing(Runtime("topics", Settings(data=str(tmp_path / "data")))) as runtime:
        yield runtime


def first_clustered(runtime):
    return Clusterings(runtime).open("clusters")[1].documents[0]


def begin_deleting(runtime, surrogate):
    Deletions(runtime).begin({surrogate.key: Document(id=surrogate.id, title=surrogate.headline)})


def test_a_deletion_that_was_cut_short_is_finished_by_the_next(released):
    begin_deleting(released, first_clustered(released))
    with Client(data=released.settings.data) as client:
        assert client.delete_documents("no such id").documents == 0
    assert first_clustered(released).problem == "The document has been deleted."


def test_a_job_that_saves_after_a_deletion_erases_it_too(released):
    clusterings, started = Clusterings(released), time.time()
    entry, run = clusterings.open("clusters")
    begin_deleting(released, run.documents[0])
    Deletions(released).finish()
    clusterings.save(entry.clustering, run)

    Deletions(released).repeat_since(time.time() + 1)
    assert first_clustered(released).headline, "a job that began later was given the document anew"
    Deletions(released).repeat_since(started)
    assert not first_clustered(released).headline
