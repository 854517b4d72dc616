"""What a crawl is told, and where it keeps its work."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import msgspec

WAITING = "waiting"
FETCHED = "fetched"


class Plan(Protocol):
    """The fields are those of the message CorpusPlan, with the defaults filled in."""

    @property
    def feed_patterns(self) -> Sequence[str]: ...
    @property
    def seed_tags(self) -> Sequence[str]: ...
    @property
    def blocked_tags(self) -> Sequence[str]: ...

    max_tags: int
    max_pages: int
    min_pages: int


class Entry(msgspec.Struct):
    """A page that a feed or a bookmark lists."""

    url: str
    title: str
    text: str
    tags: list[str] = []
    """As they were written."""
    rank: int = 0
    """Its place in the feed that first listed it."""
    whole: bool = False
    """Whether the feed gave all its text."""
    state: str = WAITING
    """`WAITING`, `FETCHED`, or why it was given up."""
    attempts: int = 0


class Shelf(Protocol):
    def entries(self) -> Iterator[Entry]: ...
    def find(self, url: str) -> Entry | None: ...
    def put(self, entry: Entry) -> None: ...
    def feed_time(self, url: str) -> float:
        """When a feed was last read, or 0."""

    def mark_feed(self, url: str, when: float) -> None: ...
