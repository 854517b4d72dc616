"""Between the contract's messages and the plain values that filters work on."""

from collections.abc import Iterable
from typing import Any

from tocsin.v1.annotation_pb2 import Annotation, Event, TimeEntity
from tocsin.v1.common_pb2 import Document
from tocsin.v1.relevance_pb2 import FilterOptions, Relevance
from tocsin_relevance.reading import Cue, Judgement, Mark, Reading
from tocsin_relevance.recipe import Recipe

_EVENTS = 20
_OLD_YEARS = 2
_OLD_IF_UNDATED = "1990"


def plain_reading(document: Document) -> Reading:
    """A document's title and text, with nothing found in them."""
    title, text = document.title, document.text
    return Reading(f"{title}\n{text}", body=len(title) + 1) if title else Reading(text)


def to_reading(document: Document, annotation: Annotation) -> Reading:
    """Entities count only if a condition is named, so it makes no difference whether ner looked for the others."""
    title, text, body = document.title, document.text, 0
    if title:
        text, _, _, body, _ = plain_reading(document)
    sentences = [(span.start + body, span.end + body) for span in annotation.sentences[:]]
    marks: list[Mark] = []
    if body:
        sentences.insert(0, (0, body - 1))
    if annotation.conditions or (body and annotation.title.conditions):
        if body:
            _add_marks(marks, annotation, annotation.title, 0)
        _add_marks(marks, annotation, annotation, body)
    return Reading(text, sentences, marks, body)


def fits(reading: Reading) -> bool:
    """Whether its sentences and entities lie in its text, which those of a caller's own annotation need not."""
    size, done = len(reading.text), 0
    for start, end in reading.sentences:
        if not done <= start <= end <= size:
            return False
        done = end
    return all(0 <= mark[0] <= mark[1] <= size for mark in reading.marks)


def _add_marks(marks: list[Mark], annotation: Annotation, found: Any, base: int) -> None:
    """Add the entities of the text or, if `found` is the annotation's title, of that."""
    # Here and around, a slice is taken because protobuf ends a plain loop over a repeated field with a slow exception.
    events = annotation.events[:_EVENTS]
    for one in found.conditions[:]:
        start, said = one.start, one.assertion
        if said == "affirmed":
            said = _as_event(events, one.condition_id, start, found is not annotation)
        marks.append(Mark(start + base, one.end + base, "condition", one.kind, said))
    for one in found.counts[:]:
        marks.append(Mark(one.start + base, one.end + base, "count", one.kind if one.value else "none"))
    for one in found.times[:]:
        marks.append(Mark(one.start + base, one.end + base, "time", _age(one, annotation.published)))
    for one in found.locations[:]:
        marks.append(Mark(one.start + base, one.end + base, "location"))
    for one in found.organisms[:]:
        marks.append(Mark(one.start + base, one.end + base, "organism", one.host))


def _as_event(events: list[Event], condition_id: str, start: int, in_title: bool) -> str:
    """What ner made of a mention, if its sentence is the evidence of an event."""
    for event in events:
        if event.condition_id == condition_id:
            for span in event.evidence[:]:
                if span.start <= start < span.end and span.in_title == in_title:
                    return "reported" if event.assertion == "affirmed" else event.assertion
    return ""


def _age(time: TimeEntity, published: str) -> str:
    value = time.end_value or time.value
    year = value[:4].ljust(4, "9")
    if year.isdigit():
        recent = f"{int(published[:4]) - _OLD_YEARS + 1:04}" if published[:4].isdigit() else _OLD_IF_UNDATED
        if year < recent:
            return "old"
        comparable = value[:4] if "W" in value or "Q" in value or not value[5:7].isdigit() else value
        if published and len(value) >= 4 and comparable > published[: len(comparable)]:
            return "future"
    return "year" if len(value) <= 4 else "day"


def fill_relevance(result: Relevance, reading: Reading, judgement: Judgement, threshold: float) -> None:
    score, cues, sentence_scores, reason = judgement
    result.score, result.threshold = score, threshold
    result.relevant = relevant = score >= threshold
    if not relevant:
        result.reason = reason
    if sentence_scores:
        if reading.body:
            result.title_score = sentence_scores[0]
        result.sentence_scores.extend(sentence_scores[1:] if reading.body else sentence_scores)
    if cues:
        add_cues(result.cues, reading, cues)


def add_cues(field: Any, reading: Reading, cues: Iterable[Cue]) -> None:
    """A cue in the title has no offsets, because the contract's count in the text."""
    text, body = reading.text, reading.body
    for start, end, weight in cues:
        if start >= body:
            field.add(text=text[start:end], weight=weight, start=start - body, end=end - body)
        else:
            field.add(text=text[start:end], weight=weight)


def recipe_of(options: FilterOptions) -> Recipe:
    given = {field.name: value for field, value in options.ListFields()}
    if options.features:
        given["features"] = tuple(dict.fromkeys(feature.lower() for feature in options.features))
    return Recipe(**given)
