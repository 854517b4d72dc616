"""Turns a stored document into its key, its outcome and its reports to series."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import msgspec

from tocsin.v1 import signals_pb2 as pb
from tocsin.v1.annotation_pb2 import Annotation, Event, Span
from tocsin.v1.common_pb2 import Document
from tocsin_common.documents import day_of
from tocsin_common.errors import InvalidArgument
from tocsin_signals.alerts.model import NEWS, OFFICIAL, POSTS, Place, Publisher, Report, Subject, Total, ordinal
from tocsin_signals.alerts.stories import fingerprint
from tocsin_signals.index.interface import FIRST_DAY, LAST_DAY, DocumentRow

IDENTITY_LENGTH = 24
"""How much of a key stands for the document's id and source. The rest stands for its content."""

MAX_EVENTS = 200

_HEADLINE = 200  # characters
_SENTENCE = 400
_decode = msgspec.msgpack.Decoder(list[Report]).decode


def document_key(document: Document) -> str:
    """Digests of the id, the source and the content. With no id, the content alone identifies a document."""
    title = document.title
    content = f"{document.published} {len(title)} {title}{document.text}"
    if not (given := document.id):
        return _digest(content, 20)
    return identity(given, document.source.name) + _digest(content, 8)


def identity(document_id: str, source: str | None = None) -> str:
    """The start of the keys of all documents with this id: from one source, or from any."""
    return _digest(document_id, 8) + ("" if source is None else _source_digest(source))


def series_of(event: Event) -> str:
    return f"{event.condition_id}|{event.country}"


def counted_events(message: pb.StoredDocument) -> list[Event]:
    """The events by which a document joins signals, after the filter and the analysts have had their say."""
    relevance = message.relevance
    events = []
    if relevance.relevant or not relevance.HasField("relevant"):
        events = [event for event in message.annotation.events if event.assertion == "affirmed" and event.condition_id]
        # The symptoms of a named disease are no second outbreak.
        events = [event for event in events if event.condition_kind != "symptom"] or events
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


def headline(document: Document) -> str:
    return _clip(document.title.strip() or document.text, _HEADLINE)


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
    title, text, shown = document.title, document.text, headline(document)
    places = [each.name for each in (*annotation.title.locations, *annotation.locations) if not each.demonym]
    confidence = message.relevance.score if message.relevance.HasField("score") and not message.corrections else 1.0
    as_found = {series_of(each.right): each.wrong for each in reversed(message.corrections) if not each.irrelevant}

    def sentence(span: Span) -> str:
        return _clip((title if span.in_title else text)[span.start : span.end], _SENTENCE)

    def report(event: Event) -> Report:
        evidence = sentence(event.evidence[0]) if event.evidence else ""
        totals = []
        for kind in ("cases", "deaths"):
            if event.HasField(kind):
                stated = next((sentence(count.evidence) for count in event.counts if count.kind == kind), "")
                human = event.host in ("human", "")
                totals.append(Total(kind, getattr(event, kind), human, stated or evidence or shown, key, publisher))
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
            confidence=confidence,
            place=_place(event),
            place_assumed=event.place_assumed,
            host=_stated_host(event, annotation),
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


def _stated_host(event: Event, annotation: Annotation) -> str:
    """The event's host, unless "human" is only what is assumed of a report that mentions nobody."""
    if event.host != "human" or event.cases or event.deaths:
        return event.host
    people = any(organism.host == "human" for organism in (*annotation.title.organisms, *annotation.organisms))
    return "human" if people else ""


def _clip(text: str, most: int) -> str:
    text = " ".join(text[: 2 * most].split())
    return text if len(text) <= most else text[: most - 1].rsplit(" ", 1)[0] + "…"


def _digest(text: str, size: int) -> str:
    return blake2b(text.encode(), digest_size=size).hexdigest()


@lru_cache(maxsize=1024)
def _source_digest(source: str) -> str:
    return _digest(source, 4)
