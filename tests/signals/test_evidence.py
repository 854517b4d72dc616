import pytest

from tests.support.archive import day, history, noise, report, reports
from tests.support.replica import Replica
from tocsin.v1 import signals_pb2 as pb
from tocsin.v1.common_pb2 import Document
from tocsin.v1.ner_pb2 import AnnotateRequest
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin_common.errors import NotFound
from tocsin_signals import evidence


@pytest.mark.parametrize("read_whole", [5000, 0])
def test_stories_page_from_the_latest_with_copies_folded(archive, monkeypatch, read_whole):
    monkeypatch.setattr(evidence, "_READ_WHOLE", read_whole)
    wire = [report(number, text="Cholera spreads along the shore", id=f"wire-{number}") for number in (2, 3, 8)]
    archive.store(wire, [each for number in range(0, 40, 2) for each in reports(number, 1 + number % 5, "cholera")])
    signal, stories, token = archive.signal(), [], ""
    while True:
        page = archive.call("ListStories", signal_id=signal.id, page_size=3, page_token=token)
        stories += page.stories
        if not (token := page.next_page_token):
            break
    order = [(story.first.day, story.first.key) for story in stories]
    assert order == sorted(set(order), reverse=True)
    assert (len(stories), sum(story.documents for story in stories)) == (signal.stories, signal.documents)
    assert [[copy.id for copy in story.copies] for story in stories if story.copies] == [["wire-3", "wire-8"]]
    chosen = archive.call("ListStories", signal_id=signal.id, since=day(4), until=day(6)).stories
    assert [story.first.day for story in chosen] == [day(6)] * 2 + [day(4)] * 5


def test_evidence_comes_with_neighbours_entities_and_word_counts(archive, client):
    text = "🌧 Rain fell. Markets shut. Cholera has killed 12 people in Kenya. Aid is coming. Roads and markets are bad."
    document = Document(text=text, published=day(0))
    annotation = NerServiceStub(client.channel).Annotate(AnnotateRequest(documents=[document])).results[0].annotation
    archive.store(pb.StoredDocument(document=document, annotation=annotation))
    (story,) = archive.call("ListStories", signal_id=archive.signal().id).stories
    passage = story.evidence[0]
    assert passage.text == "Markets shut. Cholera has killed 12 people in Kenya. Aid is coming."
    assert passage.text[passage.start : passage.end] == "Cholera has killed 12 people in Kenya."
    marked = {(each.kind, passage.text[each.start : each.end]) for each in passage.entities}
    assert {("condition", "Cholera"), ("count", "12"), ("location", "Kenya")} <= marked
    counted = archive.call("CountSignalTerms", signal_id=archive.signal().id)
    assert (counted.terms[0].text, counted.terms[0].count) == ("markets", 2)
    assert ("Kenya", "location") in [(each.text, each.kind) for each in counted.entities]


def test_why_names_the_stage_that_dropped_a_document(archive):
    foreign = noise(1)[0]
    foreign.annotation.unreadable, foreign.annotation.language = True, "fr"
    archive.store(noise(0), foreign, report(0, id="weak", score=0.1), report(0, id="denial", assertion="negated"))
    for wanted, stage, words in [
        ("noise-0-0", "ner", "names no condition"),
        ("noise-1-0", "ner", "language (fr)"),
        ("weak", "relevance", "scored it 0.10 and needs 0.30"),
        ("denial", "ner", "cholera is denied"),
    ]:
        (found,) = archive.call("ExplainDocument", id=wanted).explanations
        assert found.dropped_by == stage
        assert words in found.reason
    with pytest.raises(NotFound, match="never sent"):
        archive.call("ExplainDocument", id="weak", source="elsewhere")


def test_why_names_the_signal_and_says_why_it_did_or_did_not_alert(archive):
    words = "Cholera spreads along the shore"
    first, *_ = archive.store(report(30, id="1", text=words), report(32, id="1", source="other", text=words))
    archive.store(history(0, 40), report(0, "measles"), report(35, "measles", id="usual"))
    original, copy = (found.signals[0] for found in archive.call("ExplainDocument", id="1").explanations)
    assert (original.alerted, original.copy_of, copy.alerted, copy.copy_of) == (True, "", False, first.key)
    assert "alerted 2 days before" in copy.reason
    assert "needs an excess" in archive.call("ExplainDocument", id="usual").explanations[0].signals[0].reason
    assert archive.call("ExplainDocument", id=first.key).explanations[0].id == "1"


@pytest.mark.parametrize(
    ("opening", "shown"), [("Read more\n\nAt a glance\n\n", "Cholera has killed"), ("Kenya on alert\n\n", "Kenya on")]
)
def test_an_untitled_report_is_not_shown_by_a_bare_heading(runtime, client, opening, shown):
    archive = Replica(runtime, ner := NerServiceStub(client.channel))
    document = Document(text=f"{opening}Cholera has killed 12 people in Kenya.", published=day(0))
    annotation = ner.Annotate(AnnotateRequest(documents=[document])).results[0].annotation
    archive.store(pb.StoredDocument(document=document, annotation=annotation))
    (story,) = archive.call("ListStories", signal_id=archive.signal().id).stories
    assert story.first.headline.startswith(shown)
    assert [hit.headline.text for hit in archive.find_documents().hits] == [story.first.headline]
