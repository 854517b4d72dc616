"""What the Index interface promises, and that the signals above it do not depend on the back end."""

import random
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from tests.signals.test_determinism import stream
from tests.support.archive import day, noise, report
from tests.support.replica import counts, open_replica
from tocsin.v1 import signals_pb2 as pb
from tocsin_common.errors import Aborted
from tocsin_common.rpc.call import Call
from tocsin_signals.index.interface import Mark, Tally
from tocsin_signals.reports import document_key, to_row

MARK = Mark({"cholera|KE": day(0)}, [day(0)])


def rows_of(*messages):
    for message in messages:
        message.key = document_key(message.document)
    return list(map(to_row, messages))


def test_documents_are_created_once_and_updated_by_version(replica):
    index = replica.index
    first, second = rows_of(report(0, id="a"), report(1, id="b"))
    assert index.create_documents([first], MARK) == [True]
    assert index.create_documents([first, second], MARK) == [False, True]
    stored = index.get_documents([first.key, "absent", "", "x" * 600])[first.key]
    assert msgspec.structs.replace(stored, version=0) == first
    assert index.update_documents([stored], MARK) == [True]
    assert index.update_documents([stored], MARK) == [False]
    stored = index.get_documents([first.key])[first.key]
    assert index.delete_documents([first.key, "absent"], MARK) == 1
    assert index.update_documents([stored], MARK) == [False]
    assert list(index.get_documents([first.key, second.key])) == [second.key]

    marks = index.read_marks()
    assert marks and all(mark == MARK for mark in marks.values())
    assert index.clear_marks(list(marks)) == len(marks)
    assert (index.clear_marks(list(marks)), index.read_marks()) == (0, {})


def test_documents_are_found_by_key_source_series_and_day(replica):
    index = replica.index
    both = report(5, id="both", source="")
    both.annotation.events.extend(report(5, "ebola").annotation.events)
    rows = rows_of(report(0, id="a"), report(9, id="a", source="other"), both, *noise(5, 2))
    index.create_documents(rows, MARK)
    keys = [row.key for row in rows]

    def scanned(**options):
        return [row.key for row in index.scan_documents(**{"limit": 10} | options)]

    assert scanned() == sorted(keys)
    assert scanned(after=min(keys), limit=2) == sorted(keys)[1:3]
    assert scanned(source="") == [keys[2]]
    assert scanned(source="wire", since=day(1), until=day(5)) == sorted(keys[3:])
    assert index.find_keys([keys[0][:16]]) == sorted(keys[:2])
    assert index.find_keys([keys[0][:24], keys[2][:9], keys[3]]) == sorted([keys[0], keys[2], keys[3]])
    assert index.find_keys([]) == []
    ranges = {"cholera|KE": (day(6), day(9)), "ebola|KE": (day(0), day(5)), "none|": (day(0), day(9))}
    assert index.read_reports(ranges) == {
        "cholera|KE": [rows[1].reports["cholera|KE"]],
        "ebola|KE": [rows[2].reports["ebola|KE"]],
        "none|": [],
    }
    assert sorted(index.list_series()) == ["cholera|KE", "ebola|KE"]
    assert sorted(index.tally(day(1), day(5))) == [
        Tally(day(5), rows[2].kind, pb.DOCUMENT_OUTCOME_IN_SIGNAL, "en", 1),
        Tally(day(5), rows[3].kind, pb.DOCUMENT_OUTCOME_NO_CONDITION, "en", 2),
    ]


def test_signals_are_written_by_version_and_their_changes_come_in_order(replica):
    index = replica.index
    start = index.latest_version()
    assert index.changed_signals(start, 10) == []
    replica.store(report(0), report(3, "ebola"), report(200, "anthrax"))
    first, second, third = index.changed_signals(start, 10)
    assert start < first.version < second.version < third.version <= index.latest_version()
    assert index.changed_signals(first.version, 1) == [second]
    assert sorted(index.series_between(day(1), day(200))) == ["anthrax|KE", "ebola|KE"]

    latest = index.latest_version()
    first.message.withdrawn = True
    assert index.write_signals([first, msgspec.structs.replace(second, version=0)]) == [True, False]
    assert index.write_signals([first]) == [False]
    assert [row.id for row in index.changed_signals(latest, 10)] == [first.id]
    watched = replica.servicer.WatchSignals(pb.WatchSignalsRequest(from_start=True, stop_when_current=True), Call())
    assert [change.signal.id for change in watched if change.signal.id] == [second.id, third.id, first.id]
    assert index.count_signals() == replica.find_signals().total == 2
    assert first.series not in index.series_between(day(0), day(200))
    assert [row.id for row in index.read_signals([first.series])] == [first.id]


def test_of_two_analysts_with_one_etag_only_one_wins(replicas):
    one, other = replicas(), replicas()
    one.store(report(0))
    signal = one.signal()
    one.call("TriageSignal", id=signal.id, status="TRIAGE_STATUS_WATCHING", etag=signal.etag)
    with pytest.raises(Aborted):
        other.call("TriageSignal", id=signal.id, status="TRIAGE_STATUS_CLOSED", etag=signal.etag)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: (one, other)[n % 2].call("TriageSignal", id=signal.id, note=str(n)), range(6)))
    assert sorted(entry.note for entry in one.signal().history) == ["", *"012345"]
    assert counts(other.find_signals(facets="status")) == {"status": {"watching": 1}}


def test_two_replicas_writing_at_once_give_the_result_of_one_on_sqlite(replicas, tmp_path, client):
    documents = stream(7)
    with open_replica({}, tmp_path / "alone", client) as alone:
        alone.store(documents)
        options = {"facets": "*", "facet_size": 100, "histogram": "week", "today": day(120)}
        expected = alone.contents(), alone.find_signals(**options).summary, alone.find_documents(**options).summary

    def write(replica, seed):
        arrivals = random.Random(seed).sample(documents, len(documents))
        return [result.status for start in range(4) for result in replica.store(arrivals[start::4])]

    pair = replicas(), replicas()
    with ThreadPoolExecutor(2) as pool:
        statuses = [status for own in pool.map(write, pair, (1, 2)) for status in own]
    assert statuses.count(pb.STORE_STATUS_ACCEPTED) == len(documents)
    one, other = pair
    assert (one.contents(), other.find_signals(**options).summary, one.find_documents(**options).summary) == expected
    assert not one.index.read_marks()
