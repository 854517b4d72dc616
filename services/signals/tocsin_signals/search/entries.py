"""Signals and documents as searchable entries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from tocsin.v1 import common_pb2, signals_pb2
from tocsin.v1.annotation_pb2 import Annotation, Event
from tocsin_common import icd9
from tocsin_common.enums import value_word
from tocsin_signals.alerts.model import ordinal
from tocsin_signals.index.interface import DocumentRow, SignalRow
from tocsin_signals.reports import counted_events
from tocsin_signals.search.folding import fold
from tocsin_signals.search.plan import POINT, Entry

UNKNOWN = "unknown"
INTERVALS = ("day", "week", "month", "year")
LABEL = "label"  # values read FACET:VALUE=LABEL
MENTION = "mention"  # the conditions and countries that a document names, as FACET:VALUE
TERMS = (
    *("condition", "country", "condition_country", "who_region", "region", "place", POINT, "host", "flag"),
    *("icd9_chapter", "icd9_category", "source", "source_kind", "detector", "priority", "status"),
    *("outcome", "language", "tag", "by_condition", "by_country", "by_source", *INTERVALS, LABEL, MENTION),
)

_MAX_VALUE_CHARACTERS = 512
_Terms = defaultdict[str, set[str]]


def _short_names(enum: Any) -> dict[int, str]:
    return {number: value_word(enum, number) for number in enum.values()}


PRIORITIES = _short_names(signals_pb2.SignalPriority)
STATUSES = _short_names(signals_pb2.TriageStatus)
OUTCOMES = _short_names(signals_pb2.DocumentOutcome)
_SOURCE_KINDS = _short_names(common_pb2.SourceKind)


def signal_entry(row: SignalRow) -> Entry:
    signal = row.message
    terms: _Terms = defaultdict(set)
    _add_subject(terms, signal)
    for place in signal.places:
        _add_place(terms, place, place.name, signal.country, signal.country_name)
    for source in signal.sources:
        _add_source(terms, source.name, source.kind)
    for day in [day for day, stories in row.stories_by_day.items() if stories] or [signal.first_day]:
        _add_day(terms, day)
    _add_sort_keys(terms, condition=signal.condition, country=signal.country_name)
    terms["host"].update(signal.hosts)
    terms["detector"].update(signal.detectors)
    terms["priority"].add(PRIORITIES[signal.priority])
    terms["status"].add(STATUSES[signal.status])
    numbers = (
        *(_tie(row.id), ordinal(signal.first_day), ordinal(signal.last_day), *_totals(signal)),
        *(signal.stories, signal.documents, len(signal.alert_days), int(bool(signal.alert_days))),
        *(_day_number(max(signal.alert_days, default="")), signal.priority_score, signal.status),
        *(_day_number(signal.new_until), _day_number(signal.ongoing_until)),
    )
    title = "\n".join([signal.title, *signal.subtypes, *(place.name for place in signal.places)])
    return Entry(row.id, fold(title), fold(row.text), terms, numbers)


def document_entry(row: DocumentRow) -> Entry:
    stored = row.message
    document, annotation = stored.document, stored.annotation
    common = (row.source, row.kind, row.day, row.outcome, row.language, tuple(stored.tags))
    # Most of a news feed names no condition. Such documents share their terms, which makes storing them quick.
    terms, totals = _shared_terms(*common), (-1, -1)
    if events := shown_events(stored):
        terms, totals = _document_terms(*common, events), _totals(events[0])
    if events or annotation.conditions or annotation.locations or annotation.HasField("title"):
        terms = {**terms, MENTION: mentions} if (mentions := _mentions(annotation, events)) else terms
    numbers = (_tie(row.key), ordinal(row.day), *totals)
    return Entry(row.key, fold(document.title), fold(document.text), terms, numbers)


def _document_terms(
    source: str, kind: int, day: str, outcome: int, language: str, tags: Iterable[str], events: Sequence[Event] = ()
) -> Mapping[str, set[str]]:
    terms: _Terms = defaultdict(set)
    for event in events:
        _add_subject(terms, event)
        _add_place(terms, event, event.place, event.country, event.country_name)
        if event.host:
            terms["host"].add(event.host)
    main = events[0] if events else Event()
    _add_source(terms, source, kind)
    _add_day(terms, day)
    _add_sort_keys(terms, condition=main.condition, country=main.country_name, source=source)
    terms["outcome"].add(OUTCOMES[outcome])
    terms["language"].add(_value(language) or UNKNOWN)
    terms["tag"].update(map(_value, tags))
    return terms


_shared_terms = lru_cache(maxsize=4096)(_document_terms)


def _mentions(annotation: Annotation, events: Sequence[Event]) -> set[str]:
    parts: Sequence[Any] = (annotation, annotation.title) if annotation.HasField("title") else (annotation,)
    conditions = {each.condition_id for some in (events, *(part.conditions for part in parts)) for each in some}
    countries = {each.country for some in (events, *(part.locations for part in parts)) for each in some}
    return {
        *(_value(f"condition:{condition}") for condition in conditions),
        *(_value(f"country:{country}") for country in countries if country),
    }


def shown_events(stored: signals_pb2.StoredDocument) -> Sequence[Event]:
    """The events by which a document counts or, if it was dropped, those that ner found."""
    found = stored.annotation.events
    return (found and counted_events(stored)) or found


def _day_number(day: str) -> int:
    return ordinal(day) if day else -1


def interval_start(day: date, interval: str) -> date:
    match interval:
        case "week":
            return day - timedelta(day.weekday())
        case "month":
            return day.replace(day=1)
        case "year":
            return day.replace(month=1, day=1)
    return day


def _add_subject(terms: _Terms, subject: signals_pb2.Signal | Event) -> None:
    condition, country = subject.condition_id, subject.country or UNKNOWN
    terms["condition"].add(_value(condition))
    terms["country"].add(_value(country))
    terms["condition_country"].add(_value(f"{condition}|{country}"))
    terms[LABEL].add(_value(f"condition:{condition}={subject.condition}"))
    terms["flag"].update(subject.flags)
    if subject.country:
        terms[LABEL].add(_value(f"country:{country}={subject.country_name}"))
    if subject.region:
        terms["region"].add(_value(f"{subject.region}|{country}"))
    if subject.who_region:
        terms["who_region"].add(subject.who_region)
    if subject.icd9 and (code := icd9.table().get(subject.icd9)):
        terms["icd9_chapter"].add(code.chapter)
        if code.category:
            terms["icd9_category"].add(code.category)


def _add_place(
    terms: _Terms, place: signals_pb2.SignalPlace | Event, name: str, country: str, country_name: str
) -> None:
    if name and name != country_name:
        terms["place"].add(_value(f"{name}|{country or UNKNOWN}"))
    if place.region:
        terms["region"].add(_value(f"{place.region}|{country or UNKNOWN}"))
    if place.HasField("latitude") and abs(place.latitude) <= 90 and abs(place.longitude) <= 180:
        terms[POINT].add(_value(f"{place.latitude:.4f},{place.longitude:.4f},{country},{name}"))


def _add_source(terms: _Terms, name: str, kind: int) -> None:
    terms["source"].add(_value(name) or UNKNOWN)
    terms["source_kind"].add(_SOURCE_KINDS.get(kind or common_pb2.SOURCE_KIND_NEWS, UNKNOWN))


def _add_day(terms: _Terms, day: str) -> None:
    for interval, start in _starts(day):
        terms[interval].add(start)


def _add_sort_keys(terms: _Terms, **columns: str) -> None:
    for column, value in columns.items():
        terms[f"by_{column}"].add(_value(fold(value)))


@lru_cache(maxsize=1 << 14)
def _starts(day: str) -> list[tuple[str, str]]:
    return [(interval, interval_start(date.fromisoformat(day), interval).isoformat()) for interval in INTERVALS]


def _value(text: str) -> str:
    """SQLite's functions end a string at a NUL, and a search server refuses very long terms."""
    return text[:_MAX_VALUE_CHARACTERS].replace("\0", " ")


def _totals(subject: signals_pb2.Signal | Event) -> tuple[int, int]:
    return subject.cases if subject.HasField("cases") else -1, subject.deaths if subject.HasField("deaths") else -1


def _tie(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest()) >> 1
