"""The service, through the client and the command line."""

import json

import pytest

from tests.support.commands import Command, write_jsonl
from tests.support.topics import SUBJECTS, reports, tag_site, tagged_pages
from tests.support.waiting import eventually
from tocsin import Client
from tocsin.client.search import search_filter
from tocsin.stack import run_stack
from tocsin_common.errors import Aborted, AlreadyExists, FailedPrecondition, InvalidArgument, NotFound

EVENTS = [
    ("cholera", "Haiti", range(0, 35, 2)),
    ("measles", "Romania", range(0, 35, 3)),
    ("dengue", "Brazil", range(0, 35, 4)),
]
KNOWN = [report for event in EVENTS for report in reports(*event)] + reports(
    "Lassa fever", "Nigeria", [31, 32, 33, 33, 34, 34]
)
PLANTED = [
    *reports("rash and vomiting", "Kenya", [30, 32, 34]),
    *reports("fever, vomiting and a rash", "Kenya", [31, 33, 34]),
]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A running installation that holds the reports, with its client and its command line."""
    folder = tmp_path_factory.mktemp("topics")
    environment = {"TOCSIN_LOG_LEVEL": "warning", "TOCSIN_INTERNAL_HOSTS": "127.0.0.1"}
    with Client(data=folder) as embedded:
        embedded.ingest(KNOWN + PLANTED)
    with run_stack(folder, environment=environment) as running, Client(running.gateway, user="ana") as client:
        yield client, Command(folder, TOCSIN_SERVER=running.gateway)


@pytest.fixture(scope="module")
def saved(installed):
    installed[0].cluster(
        [*KNOWN, {"id": "blank"}, {"id": "undated", "text": "Cholera", "published": "soon"}], name="saved"
    )
    return installed[0]


def test_the_schedule_finds_a_planted_outbreak_of_symptoms_and_not_the_one_with_a_signal(installed):
    client, tocsin = installed
    eventually(client.emerging_clusters, seconds=200)
    (found,) = tocsin.json("emerging", "--last")
    assert "Kenya" in found["name"] and "rash" in found["name"].lower()
    assert {member.id for member in client.cluster_members("emerging", found["id"])} == {row["id"] for row in PLANTED}
    (lassa,) = (cluster for cluster in client.clusters("emerging", pruning="none") if "Lassa" in cluster.name)
    assert client.signal(lassa.growth.signal_id).country == "NG"
    assert "No cluster is emerging" in tocsin("emerging", "--day", "2020-01-01").stderr


def test_the_command_gives_each_row_its_event_and_keeps_nothing(installed, tmp_path):
    client, tocsin = installed
    rows = tocsin.json(
        "clusters", write_jsonl(tmp_path / "news.jsonl", [*KNOWN, {"id": "stray", "text": "Opera opens"}])
    )
    assert "cluster" not in rows.pop()
    assert [row["id"] for row in rows] == [row["id"] for row in KNOWN]
    assert (
        len({(row["id"].split("/")[0], row["cluster"]) for row in rows}) == len({row["cluster"] for row in rows}) == 4
    )
    assert not any(clustering.temporary for clustering in client.clusterings())


def test_clusters_are_pruned_named_and_described(saved):
    (top,) = saved.clusters("saved")
    assert (top.name, top.documents, top.first_day) == ("Cholera in Haiti", 18, "2024-03-01")
    assert {("Cholera", "condition"), ("Haiti", "location")} <= {(term.text, term.kind) for term in top.entities}
    assert "Haiti" in top.samples[0].sentences[0]
    assert 0.1 < top.silhouette < top.cohesion < 0.9
    assert "https" not in {term.text for term in top.terms}
    (noisy,) = saved.clusters("saved", pruning="HL")
    assert max(sample.fit for sample in noisy.samples) <= min(sample.fit for sample in top.samples)
    assert [cluster.name for cluster in saved.clusters("saved", pruning="LH")] == ["Lassa fever in Nigeria"]


def test_a_bad_document_gets_its_own_error(saved):
    *_, blank, undated = saved.cluster_members("saved")
    assert "neither title nor text" in blank.error.message and "soon" in undated.error.message
    known, empty, other = saved.assign_clusters(
        ["Measles cases rise in Romania", "", "Plague in Peru"], clustering="saved"
    )
    assert (known.cluster_name, other.cluster) == ("Measles in Romania", "")
    assert empty.error.code


def test_a_clustering_is_scored_against_a_reference(saved):
    result = saved.evaluate_clustering("saved", {row["id"]: "all" if "Haiti" in row["id"] else "rest" for row in KNOWN})
    assert (result.groups, result.clusters, result.links.precision) == (2, 4, 1)
    assert result.links.recall == pytest.approx((len(KNOWN) - 4) / (len(KNOWN) - 2))


def test_the_practitioners_loop_on_a_search(installed):
    client, tocsin = installed
    first = client.cluster(search_filter(country=["HT", "RO"]), name="loop", pruning="none")
    assert (first.clusters, first.documents) == (2, 30)
    number = client.get_cluster("loop", "1").samples[0].number
    client.rate_cluster("loop", "1", clarity=1)
    client.rate_cluster("loop", "1", clarity=5, fits={number: 4}, better_cloud="terms")
    tocsin("clusterings", "rate", "loop", "1", "--clarity", "4", "--fit", f"{number}=4")
    (summary,) = client.cluster_rating_summaries("loop")
    assert (summary.ratings, summary.clarity, summary.fit, summary.agreement) == (2, 4.5, 4, 1)

    edited = client.update_clustering(
        "loop", remove="Officials", merge={"measles": "Cholera", "Romania": "Haiti"}, etag=first.etag
    )
    assert edited.needs_rerun
    assert "officials" not in {term.text for term in client.get_cluster("loop", "1").terms}
    with pytest.raises(Aborted):
        client.update_clustering("loop", pruning="HL", etag=first.etag)
    again = client.rerun_clustering("loop")
    assert (again.run, again.clusters, again.needs_rerun) == (2, 1, False)
    with pytest.raises(Aborted):
        client.rate_cluster("loop", "1", clarity=3, run=1)
    assert "Cholera in Haiti" in tocsin("clusterings", "show", "loop", "1").stdout
    assert not client.update_clustering("loop", restore=["officials", "MEASLES", "romania"]).settings.merged_terms
    client.delete_clustering("loop")
    with pytest.raises(NotFound):
        client.clustering("loop")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda client: client.cluster(KNOWN, name="saved"), AlreadyExists, "taken"),
        (lambda client: client.cluster([]), InvalidArgument, "no documents"),
        (lambda client: client.cluster(KNOWN, method="magic"), InvalidArgument, "events, thesis"),
        (lambda client: client.get_cluster("saved", "99"), NotFound, "It has 4"),
        (lambda client: client.rate_cluster("saved", "1", clarity=6), InvalidArgument, "confusing"),
        (lambda client: client.rate_cluster("saved", "1", fits={999: 3}), InvalidArgument, "999"),
        (lambda client: client.update_clustering("saved", merge={"a": "A"}), InvalidArgument, "itself"),
        (lambda client: client.evaluate_clustering("saved", {"x": "y"}), InvalidArgument, "none of"),
        (lambda client: list(client.tag("text", model="missing")), NotFound, "no tagger"),
        (lambda client: client.build_corpus("c", feeds="feed", seeds="a"), InvalidArgument, "{tag}"),
    ],
)
def test_mistakes_are_named(saved, call, error, message):
    with pytest.raises(error, match=message):
        call(saved)


def test_a_build_that_finds_nothing_says_why_and_leaves_no_corpus(installed):
    client, _ = installed
    with tag_site([]) as site, pytest.raises(FailedPrecondition, match=r"No tagged page.*HTTP 404"):
        client.build_corpus("typo", feeds=site.url("/fead/{tag}"), seeds="baking")
    assert "typo" not in {corpus.name for corpus in client.corpora()}


def test_three_seed_tags_give_a_scored_tagger_in_one_command(installed, tmp_path):
    client, tocsin = installed
    with tag_site(tagged_pages(80)) as site:
        marks = tmp_path / "pinboard.json"
        marks.write_text(
            json.dumps([{"href": site.url("/diary"), "description": "Mine", "tags": "baking", "shared": "no"}])
        )
        arguments = "--feed", site.url("/feed?tag={tag}&token=hush"), "--seeds", "baking,cycling,sailing"
        corpus, model = tocsin.json("corpus", "build", "hobbies", marks, *arguments)
        assert "/diary" not in site.paths()
    assert (corpus["pages"], corpus["tags"], corpus["skipped"]) == (80, 5, {"private": 1})
    assert "hush" not in str(client.corpora())
    assert model["scores"]["test_f1"] > 0.9
    assert (
        model["examples"] == 80 - corpus["test_pages"] == sum(not page.test for page in client.corpus_pages("hobbies"))
    )
    (row,) = tocsin.json(
        "tag", write_jsonl(tmp_path / "new.jsonl", [{"id": "7", "text": SUBJECTS["gardening"]}]), "--model", "hobbies"
    )
    assert (row["id"], [label["label"] for label in row["labels"] if label.get("assigned")]) == ("7", ["gardening"])


def test_a_taggers_tags_become_a_search_facet_and_can_be_blocked(installed):
    client, _ = installed
    client.train_tagger("places", [(row, row["id"].split("/")[1]) for row in KNOWN], method="vectors-per-tag")
    assert client.apply_tagger("places", search_filter(country=["HT", "BR"])).documents == 27
    assert {hit.id.split("/")[1] for hit in client.documents(tag="Haiti")} == {"Haiti"}
    client.apply_tagger("places", blocked="haiti")
    assert not list(client.documents(tag="Haiti"))
    assert list(client.documents(tag="Romania"))


def test_a_topic_model_of_stored_documents(installed):
    client, tocsin = installed
    model = client.train_topic_model("themes", search_filter(), method="plda", topics=5)
    assert model.examples == len(KNOWN + PLANTED)
    assert len(tocsin.json("topics", "show", "themes")) == int(model.parameters["topics"])
    (topics,) = client.infer_topics("cholera in Haiti", model="themes")
    assert "cholera" in topics.topics[0].name
    assert "Haiti" in next(client.similar_documents("cholera in Haiti", model="themes")).similar[0].headline
    assert [period.first_day for period in client.topic_periods("themes", interval="month")] == [
        "2024-03-01",
        "2024-04-01",
    ]
