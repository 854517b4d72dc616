import pytest

from tests.support.archive import day, report
from tocsin_common.errors import InvalidArgument
from tocsin_signals import watch


def changes(archive, cursor="", **fields):
    return list(archive.call("WatchSignals", cursor=cursor, stop_when_current=True, **fields))


def news(responses):
    return [(each.signal.condition, list(each.new_alert_days)) for each in responses if each.HasField("signal")]


def test_a_stream_starts_from_now_or_from_the_start(archive):
    archive.store(report(0))
    assert news(changes(archive)) == []
    assert news(changes(archive, from_start=True)) == [("cholera", [day(0)])]


def test_a_resumed_stream_gives_what_was_missed_and_only_new_alerts(archive):
    archive.store(report(0))
    cursor = changes(archive)[-1].cursor
    archive.store(report(2, deaths=1))
    archive.store(report(3), report(3, "ebola"))
    missed = changes(archive, cursor)
    assert news(missed) == [("cholera", [day(2)]), ("ebola", [day(3)])]
    archive.call("TriageSignal", id=archive.signals()[0].id, note="Noted.")
    assert news(changes(archive, missed[-1].cursor)) == [("cholera", [])]


@pytest.mark.parametrize("page", [1, 2, 500])
def test_stopping_between_two_changes_of_a_signal_loses_no_alert(archive, monkeypatch, page):
    monkeypatch.setattr(watch, "_PAGE", page)
    cursor = changes(archive)[-1].cursor
    for document in (report(0), report(0, "ebola"), report(1)):
        archive.store(document)
    _, ebola, *_ = changes(archive, cursor)
    rest = changes(archive, ebola.cursor)
    assert news(rest) == [("cholera", [day(0)])]
    assert news(changes(archive, rest[-1].cursor)) == []


def test_an_open_stream_delivers_a_merge(archive):
    archive.store(report(0), report(50))
    older, younger = (signal.id for signal in archive.signals())
    stream = archive.call("WatchSignals")
    next(stream)
    archive.store(report(25))
    assert [(each.signal.id, each.signal.merged_into) for each in (next(stream), next(stream))] == [
        (older, ""),
        (younger, older),
    ]


@pytest.mark.parametrize("cursor", ["x", "5", "99-99", "0-1"])
def test_a_foreign_cursor_is_refused(archive, cursor):
    with pytest.raises(InvalidArgument, match="cursor"):
        changes(archive, cursor)
