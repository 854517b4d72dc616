"""Turns a stored document into its key, its outcome and its reports to series."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import msgspec

from tocsin.v1 import signals_pb2 as pb
from tocsin.v1.annotation_pb2 import Event, Span
from tocsin.v1.common_pb2 import Document
from tocsin_common.documents import day_of
from tocsin_common.errors import InvalidArgument
from tocsin_common.text import clipped
from tocsin_signals.alerts.model import NEWS, OFFICIAL, POSTS, Place, Publisher, Report, Subject, Total, ordinal
from tocsin_signals.alerts.stories import fingerprint
from tocsin_signals.index.interface import FIRST_DAY, LAST_DAY, DocumentRow

IDENTITY_LENGTH = 24
"""How much of a key stands for the document's id and source. The rest stands for its content."""

KEY_LENGTH = 40
MAX_EVENTS = 200

_HEADLINE = 200  # characters
_HEADINGS = re.compile(r"(?:[^\n.!?,]{1,30}\n\s*){1,3}(?=[A-Z])")
_SENTENCE = 400
_LEAD = 200
_BRIEF = 1000
_CENTRAL_SENTENCES = 3
_OFFICIAL_CONFIDENCE = 0.99  # in an official report that passes the filter, however tersely it is worded
_DOUBT_WITH_TOTALS = 0.4  # the share of the filter's doubt that remains if cases or deaths are stated
_OVERRULING_SCORE = 0.95
_IN_PASSING = 0.4  # the confidence in a further country that a long document only mentions
_decode = msgspec.msgpack.Decoder(list[Report]).decode


def document_key(document: Document) -> str:
    """Digests of the id, the source and the content. With no id, the content alone identifies a document."""
    title = document.title
    content = f"{document.published} {len(title)} {title}{document.text}"
    if not (given := document.id):
        return _digest(content, KEY_LENGTH // 2)
    return identity(given, document.source.name) + _digest(content, 8)


def identity(document_id: str, source: str | None = None) -> str:
    """The start of the keys of all documents with this id: from one source, or from any."""
    return _digest(document_id, 8) + ("" if source is None else _source_digest(source))


def series_of(event: Event) -> str:
    return f"{event.condition_id}|{event.country}"


def condition_and_country(series: str) -> tuple[str, str]:
    condition_id, _, country = series.rpartition("|")
    return condition_id, country


def counted_events(message: pb.StoredDocument) -> list[Event]:
    """The events by which a document joins signals, after the filter and the analysts have had their say."""
    relevance = message.relevance
    events = []
    if relevance.relevant or not relevance.HasField("relevant"):
        found = [event for event in message.annotation.events if event.condition_id]
        events = [event for event in found if event.assertion == "affirmed"]
        if not events and relevance.score >= _OVERRULING_SCORE:
            # "General" only means that ner's rules saw no word of illness, and the filter knows more words.
            events = [event for event in found[:1] if event.assertion == "general"]
        # The symptoms of a named disease are no second outbreak.
        events = [event for event in events if event.condition_kind != "symptom"] or events
        events[1:] = [event for event in events[1:] if not _is_aside(event, events[0], message.document)]
    for correction in message.corrections:
        if correction.irrelevant:
            return []
        events = [correction.right, *(event for event in events if series_of(event) != series_of(correction.wrong))]
    return events[:MAX_EVENTS]


def event_in(message: pb.StoredDocument, series: str, region: str = "") -> Event | None:
    """The main event by which a document is in a series, or in one region of it."""
    events = (event for event in counted_events(message) if series_of(event) == series)
    return next((event for event in events if region in ("", event.region)), None)


def to_row(message: pb.StoredDocument) -> DocumentRow:
    """The row for a message whose key is set. Sets the message's outcome."""
    document, annotation = message.document, message.annotation
    source = document.source
    day = day_in(annotation.published or document.published, "published")
    kind = source.kind if source.kind in (OFFICIAL, POSTS) else NEWS
    events = counted_events(message) if annotation.events or message.corrections else []
    message.outcome = outcome = pb.DOCUMENT_OUTCOME_IN_SIGNAL if events else _drop_reason(message)
    reports = {}
    if events or message.corrections:
        reports = _reports(message, events, ordinal(day), Publisher(source.name, kind, source.country))
    return DocumentRow(message.key, day, source.name, kind, outcome, annotation.language, message, reports)


def decode_reports(encoded: Iterable[bytes]) -> list[Report]:
    return [report for each in encoded for report in _decode(each)]


@lru_cache(maxsize=4096)
def day_in(text: str, field: str) -> str:
    """The day of a request's field, which may hold a time too."""
    try:
        day = day_of(text)
    except InvalidArgument as error:
        raise InvalidArgument(error.message, reason=error.reason, field=field) from None
    if day is None:
        raise InvalidArgument(f"A date is needed in `{field}`.", reason="MISSING_DATE", field=field)
    return day.isoformat()


def day_range(request: Any) -> tuple[str, str]:
    """The first and last day of a request with the optional fields `since` and `until`."""
    since, until = day_in(request.since or FIRST_DAY, "since"), day_in(request.until or LAST_DAY, "until")
    if since > until:
        raise InvalidArgument(f"since ({since}) is after until ({until}).", reason="BAD_RANGE", field="since")
    return since, until


def headline(message: pb.StoredDocument) -> str:
    """The title, or else the text from after any opening headings that name no condition and no place."""
    document, annotation = message.document, message.annotation
    if title := document.title.strip():
        return clipped(title, _HEADLINE)
    first = min((found[0].start for found in (annotation.conditions, annotation.locations) if found), default=0)
    headings = _HEADINGS.match(document.text, 0, first + 1)
    return clipped(document.text[headings.end() if headings else 0 :], _HEADLINE)


def _is_central(event: Event, document: Document) -> bool:
    """Whether a document is about an event, even if that is not its main one."""
    leading = any(span.in_title or span.start < _LEAD for span in event.evidence)
    return leading or len(event.evidence) >= _CENTRAL_SENTENCES or len(document.text) <= _BRIEF


def _is_aside(event: Event, main: Event, document: Document) -> bool:
    """Whether another condition only comes up in passing: as a differential diagnosis, or as context.

    With a country and a total of its own it is rather an item of a digest.
    """
    if event.condition_id == main.condition_id or _is_central(event, document):
        return False
    return event.country == main.country or not _totals(event)


def _totals(event: Event) -> list[tuple[str, int, Span | None]]:
    """The event's cases and deaths with their sentences, unless they are the whole world's."""
    totals = []
    for kind in ("cases", "deaths"):
        stated = next((count for count in event.counts if count.kind == kind), None)
        if event.HasField(kind) and not (stated and stated.worldwide):
            totals.append((kind, getattr(event, kind), stated.evidence if stated else None))
    return totals


def _drop_reason(message: pb.StoredDocument) -> "pb.DocumentOutcome":
    annotation = message.annotation
    if message.corrections:
        return pb.DOCUMENT_OUTCOME_MARKED_IRRELEVANT
    if annotation.unreadable:
        return pb.DOCUMENT_OUTCOME_UNREAD_LANGUAGE
    if not annotation.events:
        return pb.DOCUMENT_OUTCOME_NO_CONDITION
    if message.relevance.HasField("relevant") and not message.relevance.relevant:
        return pb.DOCUMENT_OUTCOME_IRRELEVANT
    return pb.DOCUMENT_OUTCOME_NO_EVENT


def _reports(message: pb.StoredDocument, events: list[Event], day: int, publisher: Publisher) -> dict[str, bytes]:
    document, annotation, key = message.document, message.annotation, message.key
    title, text, shown = document.title, document.text, headline(message)
    places = [each.name for each in (*annotation.title.locations, *annotation.locations) if not each.demonym]
    confidence = message.relevance.score if message.relevance.HasField("score") and not message.corrections else 1.0
    if publisher.kind == OFFICIAL:
        confidence = max(confidence, _OFFICIAL_CONFIDENCE)
    people = any(organism.host == "human" for organism in (*annotation.title.organisms, *annotation.organisms))
    as_found = {series_of(each.right): each.wrong for each in reversed(message.corrections) if not each.irrelevant}

    def sentence(span: Span) -> str:
        return clipped((title if span.in_title else text)[span.start : span.end], _SENTENCE)

    def report(event: Event) -> Report:
        evidence = sentence(event.evidence[0]) if event.evidence else ""
        totals = [
            Total(
                kind, value, event.host in ("human", ""), sentence(span) if span else evidence or shown, key, publisher
            )
            for kind, value, span in _totals(event)
        ]
        sure = confidence
        if any(total.value for total in totals):
            sure = 1 - (1 - confidence) * _DOUBT_WITH_TOTALS
        elif events and event is not events[0] and not _is_central(event, document):
            sure = min(confidence, _IN_PASSING)
        # Copies that come later are uncorrected, so they are compared with the event as it was found.
        found = as_found.get(series_of(event), event)
        return Report(
            day=day,
            key=key,
            subject=_subject(event),
            publisher=publisher,
            fingerprint=fingerprint(title, text, place=found.place, places=places, totals=[t.value for t in totals]),
            headline=shown,
            sentence="" if evidence == shown else evidence,
            confidence=sure,
            place=_place(event),
            place_assumed=event.place_assumed,
            host=event.host,
            people=event.host == "human" and (people or event.deaths > 0),
            subtype=event.subtype,
            flags=tuple(event.flags),
            totals=tuple(totals),
        )

    series: dict[str, list[Report]] = defaultdict(list)
    for event in events:
        series[series_of(event)].append(report(event))
    for correction in message.corrections:
        if (left := series_of(correction.wrong)) not in series:
            series[left].append(msgspec.structs.replace(report(correction.wrong), excluded=True))
    return {name: msgspec.msgpack.encode(reports) for name, reports in series.items()}


def _subject(event: Event) -> Subject:
    condition = event.condition_id, event.condition or event.condition_id, event.condition_kind, event.concern
    return Subject(*condition, event.icd9, event.country, event.country_name or event.country, event.who_region)


def _place(event: Event) -> Place | None:
    if not (name := event.place or event.country_name or event.country):
        return None
    if event.HasField("latitude") and event.HasField("longitude"):
        return Place(name, event.region, event.latitude, event.longitude)
    return Place(name, event.region)


def _digest(text: str, size: int) -> str:
    return blake2b(text.encode(), digest_size=size).hexdigest()


@lru_cache(maxsize=1024)
def _source_digest(source: str) -> str:
    return _digest(source, 4)
