"""What a filter is given, and what it gives back."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

State = tuple[dict[str, Any], dict[str, Any]]
"""A model as JSON values and NumPy arrays, each by name."""


class Mark(NamedTuple):
    """An entity, with offsets in `Reading.text`."""

    start: int
    end: int
    type: str
    """condition, location, time, organism or count."""
    detail: str = ""
    """A condition's or count's kind, an organism's host, or a time's: "old", "future", "year" or "day"."""
    assertion: str = ""
    """For a condition, if known: reported, general, ended, negated, hypothetical or historical."""


class Reading(NamedTuple):
    """A document as a filter reads it: title and body as one text, with what was found in them."""

    text: str
    sentences: Sequence[tuple[int, int]] = ()
    """In order. The title, if there is one, is the first."""
    marks: Sequence[Mark] = ()
    body: int = 0
    """The offset at which the document's own text begins, after its title."""
    parses: Sequence["Parse"] = ()
    """One for each sentence, if the filter needs them."""


class Node(NamedTuple):
    """A tree. A leaf is a word, and knows where it stands in its sentence."""

    label: str
    children: tuple["Node", ...] = ()
    start: int = 0
    end: int = 0


class Parse(NamedTuple):
    phrases: Node
    dependencies: Node


def split_sentences(reading: Reading) -> list[Reading]:
    """Each sentence as a reading of its own, with its entities and, if there are any, its parse."""
    starts = [start for start, _ in reading.sentences]
    marks: list[list[Mark]] = [[] for _ in starts]
    for mark in reading.marks:
        place = bisect_right(starts, mark.start) - 1
        if place >= 0 and mark.end <= reading.sentences[place][1]:
            marks[place].append(mark._replace(start=mark.start - starts[place], end=mark.end - starts[place]))
    return [
        Reading(reading.text[start:end], [(0, end - start)], marks[place], parses=reading.parses[place : place + 1])
        for place, (start, end) in enumerate(reading.sentences)
    ]


def lead_sentence(reading: Reading) -> int:
    """The place of the sentence that stands for a document: its first that names a condition, or else its first."""
    start = min((mark.start for mark in reading.marks if mark.type == "condition"), default=0)
    return next((place for place, (_, end) in enumerate(reading.sentences) if start < end), 0)


class Cue(NamedTuple):
    """A stretch of `Reading.text`, and what it added to the log odds."""

    start: int
    end: int
    weight: float


class Judgement(NamedTuple):
    score: float
    """The probability that the document is relevant."""
    cues: Sequence[Cue] = ()
    sentence_scores: Sequence[float] = ()
    """One for each of the reading's sentences, unless the filter reads documents whole."""
    reason: str = "low_score"
    """The likeliest reason for the document to be irrelevant, should it be."""


class Filter(Protocol):
    @property
    def threshold(self) -> float:
        """The score from which a document is relevant."""

    def judge(self, readings: Sequence[Reading]) -> list[Judgement]: ...

    def state(self) -> State: ...
