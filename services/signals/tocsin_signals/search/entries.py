"""Signals and documents as searchable entries."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache
from hashlib import blake2b
from operator import attrgetter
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
_Terms = frozenset[str]
# Documents repeat their days, sources and subjects, so their terms are put together from parts that are kept.
_remembered = lru_cache(maxsize=4096)
_subject_fields = attrgetter("condition_id", "condition", "icd9", "country", "country_name", "region", "who_region")


def _short_names(enum: Any) -> dict[int, str]:
    return {number: value_word(enum, number) for number in enum.values()}


PRIORITIES = _short_names(signals_pb2.SignalPriority)
STATUSES = _short_names(signals_pb2.TriageStatus)
OUTCOMES = _short_names(signals_pb2.DocumentOutcome)
_SOURCE_KINDS = _short_names(common_pb2.SourceKind)


def signal_entry(row: SignalRow) -> Entry:
    signal = row.message
    days = [day for day, stories in row.stories_by_day.items() if stories] or [signal.first_day]
    terms = _subject_terms(signal).union(
        *(_place_terms(place, place.name, signal.country, signal.country_name) for place in signal.places),
        *(_source_terms(source.name, source.kind) for source in signal.sources),
        *map(_day_terms, days),
        _sort_terms(signal.condition, signal.country_name),
        _each("host", signal.hosts),
        _each("detector", signal.detectors),
        _terms(priority=PRIORITIES[signal.priority], status=STATUSES[signal.status]),
    )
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
    document, annotation, events = stored.document, stored.annotation, shown_events(stored)
    parts: list[Iterable[str]] = []
    totals, main = (-1, -1), ("", "")
    if events:
        totals, main = _totals(events[0]), (events[0].condition, events[0].country_name)
        for event in events:
            place = _place_terms(event, event.place, event.country, event.country_name)
            parts += [_subject_terms(event), place, _each("host", [event.host] if event.host else [])]
    if events or annotation.conditions or annotation.locations or annotation.HasField("title"):
        parts.append(_mentions(annotation, events))
    if stored.tags:
        parts.append(_each("tag", stored.tags))
    terms = _origin_terms(row.source, row.kind, row.day, row.outcome, row.language, *main)
    numbers = (_tie(row.key), ordinal(row.day), *totals)
    return Entry(row.key, fold(document.title), fold(document.text), terms.union(*parts) if parts else terms, numbers)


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


@_remembered
def _origin_terms(
    source: str, kind: int, day: str, outcome: int, language: str, condition: str, country: str
) -> _Terms:
    """All the terms of most of a news feed, which names no condition."""
    own = _terms(by_source=fold(source), outcome=OUTCOMES[outcome], language=language or UNKNOWN)
    return own.union(_source_terms(source, kind), _day_terms(day), _sort_terms(condition, country))


def _mentions(annotation: Annotation, events: Sequence[Event]) -> Iterator[str]:
    parts: Sequence[Any] = (annotation, annotation.title) if annotation.HasField("title") else (annotation,)
    conditions = {each.condition_id for some in (events, *(part.conditions[:] for part in parts)) for each in some}
    countries = {each.country for some in (events, *(part.locations[:] for part in parts)) for each in some}
    named = [f"condition:{each}" for each in conditions] + [f"country:{each}" for each in countries if each]
    return _each(MENTION, named)


def _subject_terms(subject: signals_pb2.Signal | Event) -> _Terms:
    terms = _condition_and_area_terms(*_subject_fields(subject))
    return terms.union(_each("flag", subject.flags)) if subject.flags else terms


@_remembered
def _condition_and_area_terms(
    condition: str, name: str, code: str, country: str, country_name: str, region: str, who_region: str
) -> _Terms:
    area, found = country or UNKNOWN, icd9.table().get(code) if code else None
    labels = [f"condition:{condition}={name}", *[f"country:{country}={country_name}"] * bool(country)]
    optional = {"region": region and f"{region}|{area}", "who_region": who_region}
    if found:
        optional |= {"icd9_chapter": found.chapter, "icd9_category": found.category}
    known = {facet: value for facet, value in optional.items() if value}
    terms = _terms(condition=condition, country=area, condition_country=f"{condition}|{area}", **known)
    return terms.union(_each(LABEL, labels))


def _place_terms(place: signals_pb2.SignalPlace | Event, name: str, country: str, country_name: str) -> Iterator[str]:
    if name and name != country_name:
        yield _term("place", f"{name}|{country or UNKNOWN}")
    if place.region:
        yield _term("region", f"{place.region}|{country or UNKNOWN}")
    if place.HasField("latitude") and abs(place.latitude) <= 90 and abs(place.longitude) <= 180:
        yield _term(POINT, f"{place.latitude:.4f},{place.longitude:.4f},{country},{name}")


@_remembered
def _source_terms(name: str, kind: int) -> _Terms:
    return _terms(source=name or UNKNOWN, source_kind=_SOURCE_KINDS.get(kind or common_pb2.SOURCE_KIND_NEWS, UNKNOWN))


@_remembered
def _day_terms(day: str) -> _Terms:
    return _terms(**{interval: str(interval_start(date.fromisoformat(day), interval)) for interval in INTERVALS})


@_remembered
def _sort_terms(condition: str, country: str) -> _Terms:
    return _terms(by_condition=fold(condition), by_country=fold(country))


def _terms(**values: str) -> _Terms:
    return frozenset(map(_term, values, values.values()))


def _each(facet: str, values: Iterable[str]) -> Iterator[str]:
    return (_term(facet, value) for value in values)


def _term(facet: str, value: str) -> str:
    """SQLite's functions end a string at a NUL, and a search server refuses very long terms."""
    return f"{facet}:{value[:_MAX_VALUE_CHARACTERS]}".replace("\0", " ")


def _totals(subject: signals_pb2.Signal | Event) -> tuple[int, int]:
    return subject.cases if subject.HasField("cases") else -1, subject.deaths if subject.HasField("deaths") else -1


def _tie(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest()) >> 1
