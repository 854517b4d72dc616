from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.archive import day, report
from tocsin.v1 import signals_pb2 as pb
from tocsin_common.errors import Aborted, InvalidArgument, NotFound

WORDS = "Cholera spreads through lakeside villages"


@pytest.fixture
def signal(archive):
    archive.store(report(0, text=WORDS, id="a", cases=10), report(1, text=f"UPDATE 1-{WORDS}", id="b", cases=10))
    return archive.signal()


@pytest.fixture
def key(archive, signal):
    return signal.alerts[0].document_key


def verdicts(archive):
    return [(each.document.id, each.relevant, each.basis) for each in archive.call("ListVerdicts").verdicts]


def test_the_history_says_who_did_what(archive, signal):
    archive.call("TriageSignal", "amina", id=signal.id, status=pb.TRIAGE_STATUS_WATCHING)
    after = archive.call("TriageSignal", "joris", id=signal.id, note="Rang the clinic.")
    assert (signal.status, after.status) == (pb.TRIAGE_STATUS_NEW, pb.TRIAGE_STATUS_WATCHING)
    assert [(entry.user, entry.note) for entry in after.history] == [("amina", ""), ("joris", "Rang the clinic.")]


def test_a_stale_etag_is_refused_but_new_stories_leave_it_valid(archive, signal):
    archive.store(report(2))
    archive.call("TriageSignal", "amina", id=signal.id, status=pb.TRIAGE_STATUS_CLOSED, etag=signal.etag)
    with pytest.raises(Aborted, match=r"amina has changed.*closed"):
        archive.call("TriageSignal", "joris", id=signal.id, status=pb.TRIAGE_STATUS_WATCHING, etag=signal.etag)


def test_notes_written_at_once_are_all_kept(archive, signal):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: archive.call("TriageSignal", id=signal.id, note=str(n)), range(12)))
    assert sorted(int(entry.note) for entry in archive.signal().history) == list(range(12))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "status, a note"),
        ({"status": pb.TRIAGE_STATUS_DISMISSED}, "needs a reason"),
        ({"note": "x" * 10_001}, "limit"),
        ({"status": 77}, "not a triage"),
    ],
)
def test_bad_triage_is_refused(archive, signal, fields, cause):
    with pytest.raises(InvalidArgument, match=cause):
        archive.call("TriageSignal", id=signal.id, **fields)


def test_an_unknown_signal_is_not_found(archive):
    with pytest.raises(NotFound, match="no signal 'abc'"):
        archive.call("GetSignal", id="abc")


def test_only_a_later_alert_reopens_a_dismissed_signal(archive, signal):
    archive.call("TriageSignal", id=signal.id, status=pb.TRIAGE_STATUS_DISMISSED, reason="known")
    archive.store(report(2), report(-3))
    assert archive.signal().status == pb.TRIAGE_STATUS_DISMISSED
    archive.store(report(4, deaths=2))
    assert (archive.signal().status, archive.signal().history[-1].user) == (pb.TRIAGE_STATUS_NEW, "")


def test_each_analyst_sees_what_changed_since_their_own_last_look(archive, signal):
    assert not archive.call("MarkSignalSeen", "amina", id=signal.id).HasField("seen_time")
    archive.store(report(3, cases=15, deaths=1, place="Kisumu"))
    archive.call("TriageSignal", "joris", id=signal.id, note="Seen.")
    news = archive.call("GetSignal", "amina", id=signal.id).news
    assert (news.new_stories, news.new_alert_days, news.new_places, news.earlier_cases) == (1, [day(3)], ["Kisumu"], 10)
    assert {"Cases: 15, from 10.", "Triaged by joris."} <= set(news.changes)
    assert not archive.call("GetSignal", "joris", id=signal.id).HasField("news")
    assert archive.call("MarkSignalSeen", "amina", id=signal.id) == news
    assert not archive.call("GetSignal", "amina", id=signal.id).news.changes


def test_an_irrelevant_story_leaves_with_its_copies_present_and_future(archive, signal, key):
    done = archive.call("CorrectStory", signal_id=signal.id, document_key=key, irrelevant=True)
    assert (done.documents, archive.signals()) == (2, [])
    archive.store(report(2, text=f"RPT-{WORDS}", id="c", cases=10))
    archive.store(report(0, text=WORDS, id="a", cases=10, score=0.99), reannotate=True)
    assert archive.signals() == []
    assert [archive.call("ExplainDocument", id=each).explanations[0].dropped_by for each in "abc"] == ["analyst"] * 3
    assert verdicts(archive) == [("a", False, "story")]


def test_restoring_a_story_brings_back_its_signal_with_id_and_history(archive, signal, key):
    archive.call("TriageSignal", id=signal.id, note="Kept.")
    archive.call("CorrectStory", signal_id=signal.id, document_key=key, irrelevant=True)
    copy = archive.call("ExplainDocument", id="b").explanations[0].key
    assert archive.call("CorrectStory", document_key=copy, restore=True).documents == 2
    assert (archive.signal().id, archive.signal().documents, archive.signal().history[0].note) == (
        signal.id,
        2,
        "Kept.",
    )
    assert verdicts(archive)[-1] == ("a", True, "story")


def test_a_corrected_place_and_condition_outlast_a_new_annotation_and_an_edit(archive, signal, key):
    done = archive.call("CorrectStory", signal_id=signal.id, document_key=key, place="Kampala", condition="typhoid")
    moved = archive.signal()
    assert (moved.country, moved.places[0].name, moved.documents, moved.stories) == ("UG", "Kampala", 2, 1)
    assert "typhoid" in moved.condition.lower()
    assert [each.signal_id for each in done.signals] == [moved.id]
    archive.store(report(0, text=WORDS, id="a", cases=10, score=0.1), reannotate=True)
    archive.store(report(1, text=f"UPDATE 2-{WORDS}", id="b", cases=10), replace=True)
    assert (archive.signal().id, archive.signal().documents) == (moved.id, 2)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"place": "Xqzzyland"}, "no place"),
        ({"condition": "xqzzy"}, "no condition"),
        ({}, "one thing"),
        ({"place": "Kenya", "irrelevant": True}, "one thing"),
    ],
)
def test_a_bad_correction_is_refused(archive, signal, key, fields, cause):
    with pytest.raises(InvalidArgument, match=cause):
        archive.call("CorrectStory", signal_id=signal.id, document_key=key, **fields)


def test_verdicts_are_paged_by_a_cursor_that_can_be_kept(archive, signal):
    archive.store(report(2, id="c"))
    archive.call("TriageSignal", id=signal.id, status=pb.TRIAGE_STATUS_VERIFIED)
    first = archive.call("ListVerdicts", page_size=1)
    second = archive.call("ListVerdicts", cursor=first.cursor)
    assert (first.more, second.more) == (True, False)
    assert [each.document.id for each in (*first.verdicts, *second.verdicts)] == ["c", "a"]
    archive.call("TriageSignal", id=signal.id, status=pb.TRIAGE_STATUS_DISMISSED, reason="duplicate")
    assert not archive.call("ListVerdicts", cursor=second.cursor).verdicts
    archive.call("TriageSignal", id=signal.id, status=pb.TRIAGE_STATUS_DISMISSED, reason="Irrelevant")
    assert [each.relevant for each in archive.call("ListVerdicts", cursor=second.cursor).verdicts] == [False, False]
