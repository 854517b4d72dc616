"""Signals are a function of the set of stored documents, and of no later document."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.archive import day, history, noise, report, reports
from tocsin_common.errors import Unavailable

PHRASES = ("spreads through lakeside villages", "clinics overwhelmed after floods", "minister confirms fresh outbreak")


def stream(seed, size=40):
    """Bursts, silences, copies, counts and changes of volume, in a few series."""
    chance = random.Random(seed)
    documents = []
    for number in range(size):
        when = chance.choice((0, 20, 45, 70, 110)) + chance.randrange(12)
        condition = chance.choice(("cholera", "influenza", "influenza"))
        counts = {kind: chance.choice((0, 3, 40, 500)) for kind in ("cases", "deaths") if chance.random() < 0.2}
        text = (
            f"{chance.choice(('', 'UPDATE 1-'))}{condition} {chance.choice(PHRASES)}" if chance.random() < 0.5 else ""
        )
        options = {"kind": chance.choice(("news", "news", "posts", "official")), "text": text, "id": str(number)}
        region = chance.choice(("", "", "Kisumu", "Mombasa"))
        documents.append(report(when, condition, region=region, score=chance.random(), **options, **counts))
        documents += noise(chance.randrange(120), chance.choice((0, 1, 6)), source=f"feed-{number}")
    return documents


@settings(max_examples=12)
@given(seed=st.integers(0, 10_000), size=st.sampled_from([3, 10, 40]))
def test_order_batching_and_repeats_make_no_difference(open_archive, seed, size):
    documents, at_once, piecemeal = stream(seed), open_archive(), open_archive()
    at_once.store(documents)
    chance = random.Random(seed)
    arrivals = documents + chance.sample(documents, 10)
    chance.shuffle(arrivals)
    for start in range(0, len(arrivals), size):
        piecemeal.store(arrivals[start : start + size], defer_signals=chance.random() < 0.3)
    piecemeal.engine.update()
    assert piecemeal.contents() == at_once.contents()


@settings(max_examples=12)
@given(seed=st.integers(0, 10_000), cut=st.integers(0, 120))
def test_no_alert_depends_on_a_later_day(open_archive, seed, cut):
    def alerts():
        found = [(s.title, a.day, a.reason, a.headline) for s in archive.signals() for a in s.alerts]
        return [alert for alert in found if alert[1] <= day(cut)]

    documents, archive = stream(seed, 80), open_archive()
    archive.store([each for each in documents if each.document.published <= day(cut)])
    early = alerts()
    archive.store(documents)
    assert alerts() == early


@settings(max_examples=10)
@given(seed=st.integers(0, 10_000))
def test_deleting_gives_the_signals_of_what_remains(open_archive, seed):
    documents, pruned, direct = stream(seed), open_archive(), open_archive()
    keys = [result.key for result in pruned.store(documents)]
    doomed = set(random.Random(seed).sample(keys, len(keys) // 2))
    for part in (sorted(doomed)[::2], sorted(doomed)[1::2]):
        pruned.documents.delete(part)
        pruned.engine.update()
    direct.store([each for each, key in zip(documents, keys, strict=True) if key not in doomed])
    assert pruned.contents() == direct.contents()


def test_two_replicas_writing_at_once_give_the_result_of_one(open_archive):
    documents, alone, replicas = stream(1, 60), open_archive(), [open_archive("shared"), open_archive("shared")]
    alone.store(documents)
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(lambda n: replicas[n % 2].store(documents[n * 10 : n * 10 + 20]), range(len(documents) // 10 + 1))
        )
    assert replicas[0].contents() == alone.contents()


@pytest.mark.parametrize("step", ["add_mark", "write_signals", "clear_marks"])
def test_an_update_that_is_cut_short_is_finished_by_the_next(open_archive, monkeypatch, step):
    def fail(*_):
        raise Unavailable("The store has gone.")

    documents, whole, broken = stream(2), open_archive(), open_archive()
    whole.store(documents)
    broken.store(documents[::2])
    with monkeypatch.context() as patched:
        patched.setattr(broken.index, step, fail)
        with pytest.raises(Unavailable):
            broken.store(documents[1::2])
    broken.engine.update()
    assert broken.contents() == whole.contents()


def test_a_late_document_recomputes_only_its_series_from_its_day_on(archive, monkeypatch):
    archive.store(history(0, 120, 40), report(10), report(100), report(100, "ebola"))
    asked, read = [], archive.index.read_reports
    monkeypatch.setattr(archive.index, "read_reports", lambda ranges: asked.append(ranges) or read(ranges))
    version = archive.index.latest_version()
    archive.store(report(95, id="late"))
    assert [{name: days[0] for name, days in ranges.items()} for ranges in asked] == [{"cholera|KE": day(95 - 14)}]
    assert [row.message.first_day for row in archive.index.changed_signals(version, 10)] == [day(95)]


def test_late_documents_that_change_the_volume_reach_other_series(archive):
    archive.store(history(0, 60, 5), [each for number in range(60) for each in reports(number, 2)], reports(60, 16))
    assert archive.alerts()[60]
    archive.store(noise(60, 80, source="new feed"))
    assert 60 not in archive.alerts()


def test_an_id_stays_when_earlier_documents_arrive(archive):
    archive.store(report(20))
    signal_id = archive.signal().id
    archive.store(report(5))
    assert (archive.signal().id, archive.signal().alert_days) == (signal_id, [day(5)])


def test_in_a_merge_the_older_id_survives_the_other_redirects_and_both_histories_stay(archive):
    archive.store(report(50))
    older = archive.signal().id
    archive.store(report(0))
    younger = archive.signals()[0].id
    archive.call("TriageSignal", "amina", id=older, note="Asked the county.")
    archive.call("TriageSignal", "joris", id=younger, status="TRIAGE_STATUS_VERIFIED")
    (bridge,) = archive.store(report(25))
    merged = archive.call("GetSignal", id=younger)
    assert (merged.id, merged.stories, len(archive.signals())) == (older, 3, 1)
    assert [(entry.user, entry.signal_id) for entry in merged.history] == [
        ("amina", older),
        ("joris", younger),
        ("", older),
    ]

    archive.documents.delete([bridge.key])
    archive.engine.update()
    assert [signal.id for signal in archive.signals()] == [younger, older]


def test_triage_during_an_update_is_not_lost(archive, monkeypatch):
    archive.store(report(0))
    signal_id, read = archive.signal().id, archive.index.read_reports

    def interrupt(ranges):
        monkeypatch.undo()
        archive.call("TriageSignal", id=signal_id, note="Just in time.")
        return read(ranges)

    monkeypatch.setattr(archive.index, "read_reports", interrupt)
    archive.store(report(1))
    assert (archive.signal().stories, archive.signal().history[0].note) == (2, "Just in time.")
