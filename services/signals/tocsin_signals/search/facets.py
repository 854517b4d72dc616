"""The facets that users see: what each is called, how its values read, and what choosing one means."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from tocsin_common import icd9
from tocsin_common.errors import InvalidArgument
from tocsin_signals.search.entries import LABEL, UNKNOWN
from tocsin_signals.search.plan import POINT, AllOf, AnyOf, Between, Clause, Count, Kind, Plan, Searcher, Terms

TIME = "time"
MAX_SELECTED = 1000

_PAST_DAYS = {"past_day": 1, "past_week": 7, "past_month": 30, "past_year": 365}
_WHO_REGIONS = {
    "AFRO": "Africa",
    "AMRO": "Americas",
    "EMRO": "Eastern Mediterranean",
    "EURO": "Europe",
    "SEARO": "South-East Asia",
    "WPRO": "Western Pacific",
}

NameOf = Callable[[str, str], str]
"""Gives the English name of a value of the facet "condition" or "country"."""


def _in_words(value: str, _: NameOf) -> str:
    return value.replace("_", " ").capitalize()


def _as_it_is(value: str, _: NameOf) -> str:
    return value


def _condition(value: str, name_of: NameOf) -> str:
    name = name_of("condition", value)
    return name[:1].upper() + name[1:]


def _country(value: str, name_of: NameOf) -> str:
    return "Place unknown" if value == UNKNOWN else name_of("country", value)


def _place(value: str, name_of: NameOf) -> str:
    name, _, country = value.rpartition("|")
    return name if country == UNKNOWN else f"{name}, {_country(country, name_of)}"


def _pair(value: str, name_of: NameOf) -> str:
    condition, _, country = value.rpartition("|")
    return f"{_condition(condition, name_of)}, {_country(country, name_of)}"


def _icd9(value: str, _: NameOf) -> str:
    return f"{value} {code.title}" if (code := icd9.table().get(value)) else value


class Facet(NamedTuple):
    """`scale` lists all values in their natural order, for a facet that has one."""

    title: str
    label: Callable[[str, NameOf], str] = _in_words
    scale: Sequence[str] = ()
    only_for: Kind | None = None


FACETS = {
    TIME: Facet("Time", scale=tuple(_PAST_DAYS)),
    "phase": Facet("Phase", scale=("new", "ongoing", "declining"), only_for="signals"),
    "priority": Facet("Priority", scale=("high", "medium", "low", "background"), only_for="signals"),
    "status": Facet("Status", scale=("new", "watching", "verified", "dismissed", "closed"), only_for="signals"),
    "outcome": Facet("Outcome", only_for="documents"),
    "condition": Facet("Condition", _condition),
    "country": Facet("Country", _country),
    "condition_country": Facet("Condition and country", _pair),
    "who_region": Facet("WHO region", lambda value, _: _WHO_REGIONS.get(value, value)),
    "region": Facet("State or province", _place),
    "place": Facet("Place", _place),
    "detector": Facet("Detector", _as_it_is, only_for="signals"),
    "icd9_chapter": Facet("ICD-9 chapter", _icd9),
    "icd9_category": Facet("ICD-9 category", _icd9),
    "host": Facet("Host"),
    "flag": Facet("Flag"),
    "source_kind": Facet("Kind of source"),
    "source": Facet("Source", _as_it_is),
    "language": Facet("Language", _as_it_is, only_for="documents"),
    "tag": Facet("Tag", _as_it_is, only_for="documents"),
}


class Facets:
    """The facets of signals or of documents, on one day."""

    def __init__(self, kind: Kind, today: date) -> None:
        self.kind = kind
        self.names = [name for name, facet in FACETS.items() if facet.only_for in (None, kind)]
        now = today.toordinal()
        no_longer_new = Between("new_until", high=now - 1)
        self._buckets: Mapping[str, Mapping[str, Clause]] = {
            TIME: {value: self.during(now - days, now) for value, days in _PAST_DAYS.items()},
            "phase": {
                "new": Between("new_until", low=now),
                "ongoing": AllOf((no_longer_new, Between("ongoing_until", low=now))),
                "declining": AllOf((no_longer_new, Between("ongoing_until", high=now - 1))),
            },
        }

    def during(self, first: int, last: int) -> Clause:
        """The documents of a range of days, or the signals that overlap it."""
        if self.kind == "documents":
            return Between("day", first, last)
        return AllOf((Between("last_day", low=first), Between("first_day", high=last)))

    def select(self, name: str, values: Sequence[str]) -> Clause:
        if buckets := self._buckets.get(name):
            return AnyOf(tuple(clause for value, clause in buckets.items() if value in values))
        return Terms(name, tuple(values))

    def count(self, name: str, size: int, selected: Sequence[str]) -> Count:
        size = max(size, len(FACETS[name].scale))
        return Count(name, size, tuple(selected), self._buckets.get(name, {}), ignores=name)

    def check(self, name: str, field: str) -> None:
        if name not in self.names:
            raise InvalidArgument(
                f"{self.kind.capitalize()} have no facet {name[:40]!r}. They have {', '.join(self.names)}.",
                reason="UNKNOWN_FACET",
                field=field,
            )

    def check_selection(self, name: str, values: Sequence[str]) -> None:
        field = "filter.selections"
        if len(values) > MAX_SELECTED:
            raise InvalidArgument(f"At most {MAX_SELECTED:,} values of a facet can be chosen.", field=field)
        if name == POINT:
            return
        self.check(name, field)
        scale = FACETS[name].scale
        if scale and (wrong := [value for value in values if value not in scale]):
            raise InvalidArgument(f"{wrong[0][:40]!r} is no {name}. Choose from {', '.join(scale)}.", field=field)


class Labels:
    """The names of the conditions and countries in the index, read again when one is missing."""

    def __init__(self, searcher: Searcher, kind: Kind) -> None:
        self._searcher, self._kind = searcher, kind
        self._known: dict[str, str] = {}

    def reader(self) -> NameOf:
        """For one request, in which the index is asked at most once."""
        asked = False

        def name_of(facet: str, value: str) -> str:
            nonlocal asked
            key = f"{facet}:{value}"
            if key not in self._known and not asked:
                asked = True
                labels = self._searcher.find(Plan(self._kind, counts=[Count(LABEL)])).counts[LABEL].values
                self._known = dict(label.partition("=")[::2] for label in sorted(labels))
            return self._known.get(key) or value

        return name_of


def phase(new_until: str, ongoing_until: str, today: date) -> str:
    day = today.isoformat()
    return "new" if day <= new_until else "ongoing" if day <= ongoing_until else "declining"
