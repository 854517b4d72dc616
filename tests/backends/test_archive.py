"""Tagging, deleting, exporting and importing."""

import pytest

from tests.signals.test_determinism import stream
from tests.support.archive import day, report
from tests.support.replica import counts, open_replica
from tocsin.v1.archive_pb2 import TagDocumentsRequest
from tocsin_common.errors import InvalidArgument
from tocsin_common.rpc.call import Call

SUMMARY = {"facets": "*", "facet_size": 100, "histogram": "week", "today": day(120), "page_size": 1000}


def test_tags_are_a_facet_and_one_tagger_leaves_those_of_another(replica):
    first, second = (result.key for result in replica.store(report(0, id="a"), report(1, id="b")))

    def tag(tags, remove=()):
        request = TagDocumentsRequest(documents=[{"key": key, "tags": own} for key, own in tags.items()], remove=remove)
        return [result.code for result in replica.archive.TagDocuments(request, Call()).results]

    assert tag({first: ["water", "travel"], second: ["water"], "absent": ["water"]}) == [0, 0, 5]
    assert tag({first: ["food"], second: [""]}, remove=["water", "food"]) == [0, 3]
    assert counts(replica.find_documents(facets="tag")) == {"tag": {"food": 1, "travel": 1, "water": 1}}
    assert [hit.key for hit in replica.find_documents(tag="food").hits] == [first]


def test_signals_and_search_follow_deletion_by_id_source_and_age(replica):
    results = replica.store(
        report(0, id="old", text="Wells were tainted."),
        report(5, id="twice"),
        report(6, id="twice", source="blog"),
        report(7, id="last", source="blog"),
        report(8, "ebola", id="other"),
    )
    with pytest.raises(InvalidArgument, match="which documents"):
        replica.delete()
    assert replica.delete(ids=["twice"], validate_only=True).documents == 2
    assert replica.delete(before=day(5)).documents == 1
    assert replica.find_documents("wells").total == replica.find_signals("wells").total == 0
    assert [(signal.first_day, signal.documents) for signal in replica.signals()] == [(day(5), 3), (day(8), 1)]
    assert replica.delete(ids=["twice"], source="wire").documents == 1
    assert replica.delete(source="blog").documents == 2
    assert counts(replica.find_signals(facets="condition")) == {"condition": {"ebola": 1}}
    done = replica.delete(ids=[results[-1].key])
    assert (done.documents, done.changed_signals, replica.find_documents().total) == (1, 1, 0)


def test_an_index_moves_to_this_back_end_and_back_unchanged(replica, tmp_path, client):
    def everything(one):
        signals = [one.call("GetSignal", id=signal.id) for signal in one.signals()]
        return signals, one.find_signals(**SUMMARY), one.find_documents(**SUMMARY, whole=True)

    with open_replica({}, tmp_path / "from", client) as origin, open_replica({}, tmp_path / "to", client) as last:
        origin.store(stream(3))
        origin.call("TriageSignal", id=origin.signals()[0].id, status="TRIAGE_STATUS_DISMISSED", reason="Known")
        added = replica.restore(origin.export())
        assert (added.documents, added.signals, added.kept) == (origin.find_documents().total, len(origin.signals()), 0)
        last.restore(replica.export())
        assert everything(origin) == everything(replica) == everything(last)
        again = replica.restore(origin.export())
        assert (again.documents, again.signals, again.kept) == (0, 0, added.documents + added.signals)
        assert everything(replica) == everything(origin)


def test_a_backup_undoes_a_deletion_and_keeps_later_triage(replica):
    replica.store(report(0), report(1))
    signal = replica.call("TriageSignal", id=replica.signal().id, status="TRIAGE_STATUS_CLOSED")
    backup = replica.export()
    replica.call("TriageSignal", id=signal.id, note="After the backup")
    replica.delete(source="wire")
    replica.restore(backup)
    restored = replica.signal()
    assert (restored.id, restored.status, restored.alerts) == (signal.id, signal.status, signal.alerts)
    assert [entry.note for entry in restored.history] == ["", "After the backup"]


def test_an_import_that_was_cut_short_can_be_run_again(replica, tmp_path, client):
    with open_replica({}, tmp_path / "from", client) as origin:
        origin.store(report(5), report(9))
        origin.call("TriageSignal", id=origin.signal().id, status="TRIAGE_STATUS_VERIFIED")
        origin.store(report(0))  # the signal keeps the id of its former first day
        documents, signals = origin.export()
        replica.restore([documents])
        replica.restore([documents, signals])
        assert replica.contents() == origin.contents()
        assert replica.signal().id == origin.signal().id
