"""What a back end must offer to hold the records."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

ABSENT = ""
"""The revision of a record that does not exist."""
LAST_CHARACTER = "\U0010ffff"
"""A prefix followed by this sorts after every key that starts with the prefix."""


class Record(NamedTuple):
    key: str
    value: bytes
    format: int
    revision: str


class Records(Protocol):
    """Values by kind and key. A write is durable, and seen by every later read, when it returns.

    Keys sort by code point. Where `expect` is given, the write happens only if the record is at that revision.
    """

    def get(self, kind: str, key: str) -> Record | None: ...

    def put(self, kind: str, key: str, value: bytes, format: int, *, expect: str | None = None) -> str | None:
        """Store a value and return its new revision, or None if `expect` was not met."""

    def put_many(self, kind: str, values: Mapping[str, bytes], format: int) -> None: ...

    def create_many(self, kind: str, values: Mapping[str, bytes], format: int) -> set[str]:
        """Store the values whose keys have no record yet, and return those keys."""

    def scan(self, kind: str, *, prefix: str = "", after: str = "", limit: int) -> list[Record]:
        """The first records, in key order, whose keys start with `prefix` and sort after `after`."""

    def count(self, kind: str, *, prefix: str = "") -> int: ...

    def delete(self, kind: str, key: str, *, expect: str | None = None) -> bool:
        """Whether a record was deleted."""

    def delete_all(self, kind: str, *, prefix: str) -> None: ...

    def kinds(self) -> list[str]: ...

    def scrub(self) -> None:
        """Clear the disk of what was deleted or overwritten, as far as the back end can."""

    def close(self) -> None: ...
