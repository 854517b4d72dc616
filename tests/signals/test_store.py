import pytest

from tests.support.archive import day, noise, report
from tocsin.v1 import signals_pb2 as pb
from tocsin_common.errors import InvalidArgument, NotFound

ACCEPTED, UPDATED = pb.STORE_STATUS_ACCEPTED, pb.STORE_STATUS_UPDATED
DUPLICATE, REJECTED = pb.STORE_STATUS_DUPLICATE, pb.STORE_STATUS_REJECTED


def statuses(results):
    return [result.status for result in results]


def texts(archive):
    return sorted(each.document.text for each in archive.call("ListStoredDocuments").documents)


def test_sending_again_changes_nothing(archive):
    documents = [report(0, id="1"), report(1), *noise(0)]
    assert statuses(archive.store(documents)) == [ACCEPTED] * 3
    version = archive.index.latest_version()
    assert statuses(archive.store(documents)) == [DUPLICATE] * 3
    assert statuses(archive.store(documents, replace=True)) == [DUPLICATE] * 3
    assert archive.index.latest_version() == version


def test_a_repeat_within_a_batch_is_a_duplicate(archive):
    assert statuses(archive.store(report(0, id="1"), report(0, id="1"))) == [ACCEPTED, DUPLICATE]


def test_two_files_of_one_name_that_both_number_from_one_are_both_kept(archive):
    first, second = report(0, id="1", text="Cholera in Kisumu"), report(0, id="1", text="Mombasa has cholera too")
    assert statuses(archive.store(first)) + statuses(archive.store(second)) == [ACCEPTED, ACCEPTED]
    assert statuses(archive.store(second, first)) == [DUPLICATE, DUPLICATE]
    assert len(texts(archive)) == 2


def test_a_document_without_an_id_is_known_by_its_content(archive):
    results = archive.store(report(0, source="a"), report(0, source="b"), report(1, source="a"))
    assert statuses(results) == [ACCEPTED, DUPLICATE, ACCEPTED]


def test_replacing_takes_the_place_of_the_same_source_and_id_only(archive):
    archive.store(report(0, id="1", text="old", cases=5), report(0, "ebola", id="1", source="other", text="other"))
    assert statuses(archive.store(report(0, id="1", text="new", cases=7), replace=True)) == [UPDATED]
    assert texts(archive) == ["new", "other"]
    assert (archive.signals()[0].cases, archive.signals()[0].documents) == (7, 1)


def test_of_two_replacements_in_a_batch_the_later_stands(archive):
    archive.store(report(0, id="1", text="first"), report(0, id="1", text="second"), replace=True)
    assert texts(archive) == ["second"]


def test_replacing_updates_fields_that_are_not_in_the_key(archive):
    archive.store(report(0, id="1"))
    moved = report(0, id="1")
    moved.document.url = "https://example.org/moved"
    (result,) = archive.store(moved, replace=True)
    assert result.status == UPDATED
    assert archive.call("GetStoredDocument", key=result.key).document.url == "https://example.org/moved"


def test_a_new_annotation_moves_the_document_and_spares_its_namesakes(archive):
    archive.store(report(0, id="1", text="one"), report(0, id="1", text="two"))
    results = archive.store(report(0, "ebola", id="1", text="one"), report(0, id="9"), reannotate=True)
    assert statuses(results) == [UPDATED, REJECTED]
    assert [signal.condition for signal in archive.signals()] == ["cholera", "ebola"]


def test_bad_documents_are_rejected_one_by_one(archive):
    undated, misdated, empty = report(0, id="a"), report(0, id="b"), report(0, id="c")
    undated.document.published, misdated.document.published, empty.document.text = "", "yesterday", " "
    results = archive.store(undated, misdated, empty, report(0))
    assert statuses(results) == [REJECTED, REJECTED, REJECTED, ACCEPTED]
    for result, cause in zip(results, ("date is needed", "not an ISO", "neither title nor text"), strict=False):
        assert cause in result.error.message


@pytest.mark.parametrize("published", ["0001-01-01", "9999-12-31"])
def test_the_ends_of_the_calendar_do_no_harm(archive, published):
    extreme = report(0)
    extreme.document.published = published
    archive.store(extreme)
    assert archive.signal().alert_days == [published]


def test_dropped_documents_are_kept_and_counted(archive):
    foreign = noise(2)[0]
    foreign.annotation.unreadable, foreign.annotation.language = True, "fr"
    archive.store(report(0), report(1, score=0.1), report(2, assertion="negated"), noise(3), foreign)
    summary = archive.call("GetIndexSummary")
    assert (summary.documents, summary.signals, summary.unread_languages) == (5, 1, {"fr": 1})
    assert set(summary.outcomes) == {"in_signal", "irrelevant", "no_event", "no_condition", "unread_language"}
    assert (summary.first_day, summary.last_day) == (day(0), day(3))


def test_listing_pages_through_a_selection(archive):
    archive.store(noise(0, 300), noise(1, 300), noise(1, 5, source="other"))
    keys, token = [], ""
    while True:
        page = archive.call("ListStoredDocuments", source="wire", since=day(1), page_size=280, page_token=token)
        keys += [each.key for each in page.documents]
        if not (token := page.next_page_token):
            break
    assert keys == sorted(set(keys))
    assert len(keys) == 300
    with pytest.raises(InvalidArgument, match="not an ISO"):
        archive.call("ListStoredDocuments", since="last week")


def test_deferred_work_survives_a_restart_and_is_swept(open_archive):
    first = open_archive("shared")
    first.store(report(0), defer_signals=True)
    first.servicer.sweep()
    assert first.call("GetIndexSummary").signals_pending
    second = open_archive("shared")
    second.servicer.sweep()
    assert len(second.signals()) == 1
    assert not second.call("GetIndexSummary").signals_pending


def test_deleting_the_last_document_withdraws_the_signal_and_its_words(archive):
    (stored,) = archive.store(report(0, text="Private words about cholera"))
    signal_id = archive.signal().id
    assert archive.documents.delete([stored.key]) == 1
    archive.engine.update()
    row = archive.index.get_signals([signal_id])[signal_id]
    assert row.message.withdrawn
    assert "Private" not in f"{row.message} {row.text} {row.state}"
    with pytest.raises(NotFound):
        archive.call("GetStoredDocument", key=stored.key)
