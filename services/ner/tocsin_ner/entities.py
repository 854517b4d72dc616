"""What the annotator finds. Offsets count code points, with the end excluded."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from typing import TypeVar

from msgspec import Struct

from tocsin_common.phrases import Span
from tocsin_ner.grammar import Reading
from tocsin_ner.pack import Group
from tocsin_ner.places import Location, Place
from tocsin_ner.times import Time
from tocsin_ner.vocabulary import Condition

Entity = TypeVar("Entity", "Mention", "Count", "Organism", Location, Time)

RECENT_DAYS = 45
_FAR = 1 << 62


class Mention(Struct, gc=False):
    """A condition as a text names it."""

    start: int
    end: int
    condition: Condition
    subtype: str = ""
    assertion: str = "affirmed"
    suspected: bool = False
    cue: Span | None = None
    scope: Span | None = None


class Organism(Struct, gc=False):
    start: int
    end: int
    group: Group


class Count(Struct, gc=False):
    """`traits` are the names of the pack's `count_traits` that fit, and "ordinal" or "implied" for its form."""

    start: int
    end: int
    kind: str
    value: int
    max_value: int | None
    traits: set[str]

    @property
    def status(self) -> str:
        if "mixed" not in self.traits:
            for status in ("suspected", "probable", "confirmed"):
                if status in self.traits:
                    return status
        return ""

    @property
    def period(self) -> str:
        if "new" in self.traits:
            return "new"
        return "cumulative" if "cumulative" in self.traits or "ordinal" in self.traits else ""


class Passage(Struct):
    """A title or a text, with its entities in order."""

    text: str
    is_title: bool
    sentences: list[Span] = []
    conditions: list[Mention] = []
    locations: list[Location] = []
    times: list[Time] = []
    organisms: list[Organism] = []
    counts: list[Count] = []
    reading: Reading | None = None
    """Its tokens, of which each condition, place, time and number is one."""
    ages: dict[int, int] = {}
    """For each sentence that has dates, by number: how many days before publication the last of them ended."""
    past: dict[int, Span] = {}
    """The sentences that are about the past, by number, each with the date that says so."""
    reaches: dict[int, int] = {}
    """For each sentence whose dates reach back over a year: how many days before publication they begin."""

    def by_sentence(self, entities: Sequence[Entity]) -> Iterator[tuple[int, list[Entity]]]:
        """The numbers of the sentences that hold any of these entities, each with its own."""
        sentences, number = self.sentences, 0
        held: list[Entity] = []
        for entity in entities:
            if entity.start >= sentences[number][1]:
                if held:
                    yield number, held
                number, held = bisect_right(sentences, (entity.start, _FAR), number) - 1, []
            held.append(entity)
        if held:
            yield number, held


class Evidence(Struct, frozen=True, gc=False):
    """A sentence."""

    start: int
    end: int
    in_title: bool


class StatedCount(Struct, gc=False):
    """A count, with its sentence."""

    count: Count
    evidence: Evidence


class Event(Struct):
    """One condition in one country. `counts` starts with `cases` and `deaths`, where these are known."""

    condition: Condition
    assertion: str
    subtype: str = ""
    place: Place | None = None
    place_assumed: bool = False
    host: str = ""
    species: str = ""
    cases: int | None = None
    deaths: int | None = None
    counts: list[StatedCount] = []
    time: str = ""
    flags: list[str] = []
    evidence: list[Evidence] = []


class Annotated(Struct):
    """All that is found in one document. It is `unreadable` if no pack reads its language."""

    language: str
    published: date | None
    title: Passage
    body: Passage
    unreadable: bool = False
    events: list[Event] = []
