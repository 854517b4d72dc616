"""A search as both back ends take it, and what they give back.

A back end knows only entries: words, terms by facet, whole numbers and points. What these mean lives above it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

Kind = Literal["signals", "documents"]
SortValue = int | float | str

RELEVANCE = "relevance"
POINT = "point"
TITLE_WEIGHT = 2


class Entry(NamedTuple):
    """The searchable form of a signal or document."""

    key: str
    title: str
    text: str
    terms: frozenset[str]  # each reads FACET:VALUE
    numbers: Sequence[int]  # in the order of NUMBERS


# Days are ordinals, and an absent number is -1. "tie" is a hash of the key, and makes every order total.
NUMBERS: Mapping[Kind, Sequence[str]] = {
    "signals": (
        *("tie", "first_day", "last_day", "cases", "deaths", "stories", "documents", "alerts", "alerted"),
        *("last_alert", "priority_score", "status_rank", "new_until", "ongoing_until"),
    ),
    "documents": ("tie", "day", "cases", "deaths"),
}


@dataclass(frozen=True)
class Words:
    """These words in a row, in the title or, unless `title_only`, in the text."""

    words: tuple[str, ...]
    title_only: bool = False


@dataclass(frozen=True)
class Terms:
    """Any of these values of a facet."""

    facet: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Between:
    """A number within bounds, both included."""

    number: str
    low: int = -(2**31)
    high: int = 2**31


@dataclass(frozen=True)
class Box:
    """Any point in a box, edges included. It crosses the 180th meridian if `west` exceeds `east`."""

    south: float
    west: float
    north: float
    east: float

    def holds(self, latitude: Any, longitude: Any) -> Any:
        """For one position, or for arrays of them."""
        eastward, westward = self.west <= longitude, longitude <= self.east
        across = eastward & westward if self.west <= self.east else eastward | westward
        return (self.south <= latitude) & (latitude <= self.north) & across


@dataclass(frozen=True)
class AllOf:
    clauses: tuple["Clause", ...] = ()


@dataclass(frozen=True)
class AnyOf:
    clauses: tuple["Clause", ...]


@dataclass(frozen=True)
class Not:
    clause: "Clause"


Clause = Words | Terms | Between | Box | AllOf | AnyOf | Not


class Count(NamedTuple):
    """What to count: the values of a facet or, if there are `buckets`, the entries that meet each clause."""

    facet: str
    size: int | None = None  # the commonest so many, or all
    also: tuple[str, ...] = ()  # values to count even if they are not among those
    buckets: Mapping[str, Clause] = {}
    ignores: str = ""  # the selection that does not apply


class Counted(NamedTuple):
    """Exact counts by value, without zeros. Of equally common values, the first by code point make the cut."""

    values: dict[str, int]
    more: bool = False


class Order(NamedTuple):
    """By a number, by a facet of which every entry has one value, or by RELEVANCE."""

    column: str
    descending: bool = False


@dataclass(frozen=True)
class Plan:
    """The entries that meet `clause` and all `selections`: the first `size` of them after the sort values `after`."""

    kind: Kind
    clause: Clause = AllOf()
    selections: Mapping[str, Clause] = field(default_factory=dict)
    counts: Sequence[Count] = ()
    order: Sequence[Order] = ()
    after: Sequence[SortValue] = ()
    size: int = 0
    ranked_by: Sequence[Words] = ()


class Hit(NamedTuple):
    key: str
    sort_values: list[SortValue]


class Found(NamedTuple):
    total: int
    hits: list[Hit]
    counts: dict[str, Counted]


class Searcher(Protocol):
    def find(self, plan: Plan) -> Found:
        """Answer in full or raise: never in part."""


def position(point: str) -> tuple[float, float]:
    """The latitude and longitude in a value of the facet POINT, which reads LATITUDE,LONGITUDE,COUNTRY,NAME."""
    latitude, longitude, _ = point.split(",", 2)
    return float(latitude), float(longitude)
