"""What a document says to a series, and what a day of such reports adds up to.

Reports and days are stored as arrays: add a field only at the end, with a default.
"""

from datetime import date
from typing import NamedTuple

import msgspec

YEAR = 365
"""No rule looks further back than this many days and a week."""

OFFICIAL, NEWS, POSTS = 1, 2, 3
"""The kinds of source, numbered as in the contract."""


class Channels(NamedTuple):
    """A number for official and news sources together, and one for posts. Each has a baseline of its own."""

    press: int = 0
    posts: int = 0


class Publisher(NamedTuple):
    name: str
    kind: int
    country: str = ""


class Place(NamedTuple):
    name: str
    region: str = ""
    latitude: float | None = None
    longitude: float | None = None


class Subject(NamedTuple):
    """The condition and country of a series."""

    condition_id: str
    condition: str
    kind: str = "disease"
    concern: str = "common"
    icd9: str = ""
    country: str = ""
    country_name: str = ""
    who_region: str = ""

    @property
    def title(self) -> str:
        """The condition's name, to start a sentence."""
        return self.condition[:1].upper() + self.condition[1:]


class Total(NamedTuple):
    """A running total of cases or deaths, as one document states it."""

    kind: str
    value: int
    human: bool
    sentence: str
    key: str
    publisher: Publisher

    @property
    def harm(self) -> bool:
        """Whether a trusted source says that people have fallen ill or died."""
        return self.value > 0 and self.human and self.publisher.kind != POSTS


class Lead(NamedTuple):
    """The document that stands for something that happened on a day."""

    key: str
    headline: str


class Fingerprint(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """What is compared to tell whether two documents are one story."""

    facts: str  # must be equal
    words: frozenset[str]
    headline: str
    details: frozenset[str]  # numbers and places; one document must have all that the other has


class Report(msgspec.Struct, array_like=True, gc=False):
    """One event of one document."""

    day: int
    key: str
    subject: Subject
    publisher: Publisher
    fingerprint: Fingerprint
    headline: str
    sentence: str = ""
    confidence: float = 1.0
    place: Place | None = None
    place_assumed: bool = False
    host: str = ""
    people: bool = False  # whether it says that people are ill; a host of "human" may only be assumed
    subtype: str = ""
    flags: tuple[str, ...] = ()
    totals: tuple[Total, ...] = ()
    excluded: bool = False  # an analyst took it out of the series; it stays to keep its later copies out too

    @property
    def region(self) -> str:
        return self.place.region if self.place else ""

    @property
    def trusted(self) -> bool:
        return self.publisher.kind != POSTS


class Day(msgspec.Struct, array_like=True, gc=False):
    """The reports of one day in one area. `confidence` is of trusted sources; `regions` and `human`, of sure ones."""

    day: int
    subject: Subject
    stories: Channels
    documents: Channels
    lead: Lead
    official: bool = False
    confidence: tuple[float, ...] = ()  # of each new story, the highest first
    regions: dict[str, Lead] = {}
    human: Lead | None = None
    totals: tuple[Total, ...] = ()
    places: tuple[tuple[Place, int], ...] = ()
    place_named: bool = False
    hosts: tuple[str, ...] = ()
    subtypes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    publishers: tuple[tuple[Publisher, int], ...] = ()
    texts: tuple[str, ...] = ()


class Alert(msgspec.Struct, frozen=True, gc=False):
    day: int
    rules: tuple[str, ...]
    reason: str
    lead: Lead


def iso(day: int) -> str:
    """A day as the contract writes it. One beyond the calendar becomes the calendar's first or last."""
    return date.fromordinal(min(max(day, 1), date.max.toordinal())).isoformat()


def ordinal(day: str) -> int:
    return date.fromisoformat(day).toordinal()


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
