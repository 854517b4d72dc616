import json
from pathlib import Path

import pytest

from tocsin.v1.common_pb2 import SOURCE_KIND_POSTS, Document
from tocsin.v1.ner_pb2 import AnnotateRequest
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin.v1.relevance_pb2 import ClassifyRequest
from tocsin.v1.relevance_pb2_grpc import RelevanceServiceStub
from tocsin_common.errors import InvalidArgument, NotFound

PITFALLS = [json.loads(line) for line in Path(__file__).with_name("verdicts.jsonl").read_text().splitlines()]
REPORT = "Health officials have confirmed 41 cases of cholera in Malawi."


def one(client, document, **options):
    return next(client.classify(document, **options))


@pytest.mark.parametrize("row", PITFALLS, ids=lambda row: row["id"])
def test_each_kind_of_pitfall_gets_the_right_verdict(client, row):
    assert one(client, {"text": row["text"], "published": row["published"]}).relevant == row["relevant"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Quarterly profit beats forecasts at carmaker", "no_condition"),
        ("Peru to vaccinate a million children against measles", "vaccination"),
        ("Drugmaker's shares climb on hepatitis pill sales", "business"),
        ("No cases of cholera have been found in the flooded province.", "negated"),
    ],
)
def test_a_dropped_document_says_why(client, text, reason):
    result = one(client, text)
    assert (result.HasField("relevant"), result.relevant, result.reason) == (True, False, reason)


def test_the_reason_comes_from_a_sentence_about_the_condition(client):
    result = one(client, {"title": "Drugmaker's shares climb on hepatitis pill sales", "text": "..."})
    assert result.reason == "business" and result.cues


def test_a_verdict_carries_its_evidence(client):
    text = f"İstanbul 😀 woke to rain. {REPORT} Cholera is spread by dirty water."
    result = one(client, {"id": "a", "title": "Notes from Tuesday", "text": text})
    assert (result.id, result.relevant, result.model, result.reason) == ("a", True, "news@0", "")
    assert [score >= result.threshold for score in result.sentence_scores] == [False, True, False]
    assert result.title_score < result.threshold
    assert result.cues[0].weight > 0
    assert all(text[cue.start : cue.end] == cue.text and cue.text in REPORT for cue in result.cues)


def test_a_title_alone_is_read(client):
    result = one(client, {"title": "Cholera kills 12 in Chad"})
    assert result.relevant and not result.sentence_scores
    assert result.cues and not any(cue.HasField("start") for cue in result.cues)


def test_posts_go_to_their_own_filter(client):
    texts = ("ugh I have the flu and my whole body aches", "this traffic is giving me cancer lol")
    results = list(client.classify(Document(text=text, source={"kind": SOURCE_KIND_POSTS}) for text in texts))
    assert [(result.model, result.relevant) for result in results] == [("posts@0", True), ("posts@0", False)]


def test_an_unread_language_gets_no_verdict(client):
    result = one(client, "Le ministère de la santé a confirmé une épidémie de choléra dans le nord du pays.")
    assert result.reason == "unread_language"
    assert not result.HasField("relevant") and not result.HasField("score")


def test_a_result_does_not_depend_on_the_batch(client):
    documents = [row["text"] for row in PITFALLS] + ["!!!", '"', f"{REPORT} " * 3]
    together = list(client.classify(documents))
    for document, result in zip(documents, together, strict=True):
        alone = one(client, document)
        assert (alone.score, alone.reason) == (pytest.approx(result.score), result.reason)


def test_annotations_may_be_sent_along(client):
    documents = [Document(text=REPORT), Document(text="Two people in Paris won 3 million euros.")]
    annotated = NerServiceStub(client.channel).Annotate(AnnotateRequest(documents=documents)).results
    request = ClassifyRequest(documents=documents, annotations=[result.annotation for result in annotated])
    assert list(RelevanceServiceStub(client.channel).Classify(request).results) == list(client.classify(documents))


def test_one_bad_document_does_not_sink_the_rest(client):
    empty, misdated, good = client.classify([{"id": "e"}, {"text": REPORT, "published": "soon"}, REPORT])
    assert "neither title nor text" in empty.error.message and empty.id == "e"
    assert "ISO 8601" in misdated.error.message
    assert good.relevant


def test_an_annotation_of_another_text_is_refused(client):
    annotations = [{"language": "en", "sentences": [{"start": 0, "end": 999}]}, {"language": "en"}]
    request = ClassifyRequest(documents=[Document(text=REPORT)] * 2, annotations=annotations)
    for result in RelevanceServiceStub(client.channel).Classify(request).results:
        assert "not that of this document" in result.error.message


def test_the_threshold_can_be_set(client):
    assert one(client, "Travellers should ask about the typhoid vaccine.", threshold=0).relevant
    with pytest.raises(InvalidArgument, match="from 0 to 1"):
        one(client, REPORT, threshold=50)


def test_an_unknown_filter_is_named(client):
    with pytest.raises(NotFound, match=r"no filter 'nwes'.*news@0"):
        one(client, REPORT, model="nwes")
