"""Screening projects, through the service. Each screener has a replica of their own."""

import csv

import pytest

from tests.support.abstracts import abstracts, domain_examples
from tocsin import Client
from tocsin.readers import read_documents
from tocsin.v1.screening_pb2 import Citation
from tocsin_common.errors import AlreadyExists, InvalidArgument, NotFound

POOL = abstracts("other", 60) + abstracts("epidemiology", 10) + abstracts("toxicology", 10)
RATS = "Toxicity of inhalation in the lung tissue of rats and mice"
RIS = """TY  - JOUR
TI  - Nitrogen dioxide and asthma in children: a cohort study
AU  - Okafor, N.
AU  - Lindqvist, E.
PY  - 2010
AB  - Children near roads had more asthma.
C7  - e123
N1  - Cited By: 4
ER  - 

TY  - JOUR
TI  - =Catalysts for engines
ER  - 
"""  # noqa: W291
CSV = "Title,Authors,Year,Shelf\nNITROGEN DIOXIDE AND ASTHMA IN CHILDREN - A COHORT STUDY.,Okafor N,2010,B2\n"


@pytest.fixture(scope="module")
def screeners(tmp_path_factory):
    data = tmp_path_factory.mktemp("screening")
    with Client(data=data, user="ann") as ann, Client(data=data, user="ben") as ben:
        yield ann, ben


def take(client, project, **options):
    return client.next_records(project, **options).records[0]


def test_a_review_runs_from_files_to_an_export(screeners, tmp_path):
    ann, _ = screeners
    (scopus := tmp_path / "scopus.ris").write_text(RIS)
    (embase := tmp_path / "embase.csv").write_text(CSV)
    ann.create_screening_project("files", [embase], criteria="asthma")
    ann.decide_records("files", {1: True})
    ann.add_citations("files", [scopus])
    progress = ann.add_citations("files", [scopus]).progress
    assert (dict(progress.identified), progress.duplicates) == ({"embase.csv": 1, "scopus.ris": 2}, 1)
    assert [record.number for record in ann.next_records("files", 5).records] == [2]
    with pytest.raises(InvalidArgument, match="not been included at the abstract stage"):
        ann.decide_records("files", {2: True}, stage="full-text")
    ann.decide_records("files", {2: False})
    assert take(ann, "files", stage="full-text").document.text == "Children near roads had more asthma."
    ann.decide_records("files", {1: False}, stage="full-text", reason="No exposure data")
    stages = ann.screening_project("files").progress.stages
    assert [(one.records, one.excluded, dict(one.reasons)) for one in stages] == [
        (2, 1, {}),
        (1, 1, {"No exposure data": 1}),
    ]
    assert [record.number for record in ann.screening_records("files", "okafor ROADS")] == [1]

    ann.export_screening("files", tmp_path / "out.ris")
    (_, before), (_, after) = (next(read_documents(path)) for path in (scopus, tmp_path / "out.ris"))
    assert after.fields == before.fields | {
        "N1": ["Cited By: 4", "Tocsin screening: record 1, excluded at full-text: No exposure data"]
    }
    ann.export_screening("files", tmp_path / "all.ris", duplicates=True)
    assert list(read_documents(tmp_path / "all.ris"))[1][1].fields["N1"][:-1] == ["Shelf: B2"]
    ann.export_screening("files", tmp_path / "out.csv", duplicates=True)
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["C7"], row["Shelf"], row["screening_duplicate"]) for row in rows] == [
        ("e123", "", ""),
        ("", "B2", "yes"),
        ("", "", ""),
    ]
    assert rows[2]["title"] == "'=Catalysts for engines"
    ann.export_screening("files", tmp_path / "who.csv", decisions=True)
    last = list(csv.DictReader((tmp_path / "who.csv").read_text("utf-8-sig").splitlines()))[-1]
    assert (last["screener"], last["decision"], last["pick"], last["trained_on"]) == ("ann", "exclude", "ranked", "2")
    assert {decision.ranker for decision in ann.screening_decisions("files")} == {"svm-2"}

    with pytest.raises(AlreadyExists):
        ann.create_screening_project("files", POOL)
    ann.delete_screening_project("files")
    with pytest.raises(NotFound):
        ann.next_records("files")


def test_the_rule_allows_a_stop_until_more_records_arrive(screeners):
    ann, _ = screeners
    known = abstracts("toxicology", 2, seed=5)
    ann.create_screening_project("stop", POOL, known=[*known, POOL[-1]], recall=0.8, confidence=0.8)
    read = []
    while not (answer := ann.next_records("stop")).stopping.can_stop:
        read.append(answer.records[0].document.id)
        ann.decide_records("stop", {answer.records[0].number: read[-1].startswith("tox")})
    progress = ann.screening_project("stop").progress
    assert (progress.records, progress.prior_included, progress.found_at) == (80, 2, list(range(1, 11)))
    assert len(read) < 60
    assert ann.add_citations("stop", abstracts("soil", 5)).progress.stopping.confidence == 0


def test_two_screeners_conflict_and_one_overrules(screeners):
    ann, ben = screeners
    ann.create_screening_project("pair", POOL, criteria=RATS, votes=2)
    first = take(ann, "pair")
    assert take(ben, "pair").number != first.number
    ann.decide_records("pair", {first.number: True, 1: False})
    take(ann, "pair", random=True)
    again = ben.next_records("pair", 2).records
    assert {(record.number, record.status) for record in again} == {(first.number, ""), (1, "")}
    ben.decide_records("pair", {first.number: False, 1: False})
    stage = ann.screening_project("pair").progress.stages[0]
    assert (stage.excluded, stage.conflicts, stage.agreement, dict(stage.screeners)) == (
        1,
        1,
        0.5,
        {"ann": 2, "ben": 2},
    )
    assert [record.number for record in ann.screening_records("pair", status="conflict")] == [first.number]
    ben.decide_records("pair", {first.number: True}, overrule=True)
    stage = ann.screening_project("pair").progress.stages[0]
    assert (stage.included, stage.conflicts) == (1, 0)


def test_each_expert_has_a_queue_and_sends_records_on(screeners):
    ann, ben = screeners
    ann.train_router("experts", domain_examples(), background="other", method="naive-bayes")
    ann.create_screening_project("routed", POOL)
    project = ann.route_screening_project("routed", "experts", experts={"toxicology": "ann", "epidemiology": "ben"})
    assert [queue.records for queue in project.progress.queues] == [0, 10, 60, 10]
    record = take(ann, "routed")
    assert (record.queues, take(ben, "routed").queues) == (["toxicology"], ["epidemiology"])
    ann.send_record("routed", record.number, "epidemiology")
    assert take(ann, "routed").number != record.number == take(ben, "routed").number
    with pytest.raises(InvalidArgument, match="one of the project's queues"):
        ann.send_record("routed", record.number, "soil")
    project = ann.add_citations("routed", abstracts("atmosphere", 3))
    assert [queue.records for queue in project.progress.queues] == [3, 11, 60, 9]
    assert [(one.send_to, one.router) for one in ben.screening_decisions("routed")] == [("epidemiology", "experts@1")]

    assert next(ben.route(RATS, model="experts@1")).model == "experts@1"
    assert next(ben.route(RATS, model="experts")).model == "experts@2", "the router learns without being told to"
    assert (ann.model("experts").examples, ann.screening_project("routed").router) == (81, "experts@1")
    assert ann.route_screening_project("routed", teach=True).router == "experts@2"
    ann.decide_records("routed", {take(ann, "routed").number: True})
    ann.delete_screening_project("routed")
    assert ann.model("experts").examples == 82


def test_a_new_decision_does_not_undo_a_correction_of_an_earlier_one(screeners):
    ann, _ = screeners
    ann.train_router("corrected", domain_examples(5), background="other", method="naive-bayes")
    ann.create_screening_project("lessons", POOL[-10:])
    ann.route_screening_project("lessons", "corrected", experts={"toxicology": "ann"})
    ann.decide_records("lessons", {1: True})
    ann.teach_router("corrected", [(POOL[-10], "atmosphere")])
    ann.decide_records("lessons", {2: True})
    examples = {domain.name: domain.examples for domain in ann.describe_router("corrected").domains}
    assert (examples["atmosphere"], examples["toxicology"]) == (6, 6)


def test_a_deleted_project_first_teaches_every_router_that_it_has_had(screeners):
    ann, _ = screeners
    ann.create_screening_project("moved", POOL[-10:])
    for number, router in enumerate(("former", "latter"), 1):
        ann.train_router(router, domain_examples(5), background="other", method="naive-bayes")
        ann.route_screening_project("moved", router, experts={"toxicology": "ann"})
        ann.decide_records("moved", {number: True})
    ann.delete_screening_project("moved")
    assert (ann.model("former").examples, ann.model("latter").examples) == (21, 21)


def test_bad_projects_are_refused_with_the_cause(screeners):
    ann, _ = screeners
    with pytest.raises(InvalidArgument, match="stages must be among"):
        ann.create_screening_project("bad", POOL, stages=["full-text", "title"])
    with pytest.raises(InvalidArgument, match=r"Citation 2 \('x'\): The document has neither"):
        ann.create_screening_project("bad", [POOL[0], Citation(document={"id": "x"})])
    assert "bad" not in [project.name for project in ann.screening_projects()]
