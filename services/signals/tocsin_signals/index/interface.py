"""What the signals service needs of a store.

Nothing here needs a transaction over several rows. Every method sees all writes that returned before it was called,
whichever replica made them. Days are ISO strings, and a range of days includes both ends.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

import msgspec

from tocsin.v1 import signals_pb2

FIRST_DAY = "0001-01-01"
LAST_DAY = "9999-12-31"


class DocumentRow(msgspec.Struct, gc=False):
    """A stored document. `message` is the truth; the other fields are what it is looked up and counted by."""

    key: str
    day: str
    source: str
    kind: int  # a SourceKind, never unspecified
    outcome: int  # a DocumentOutcome
    language: str
    message: signals_pb2.StoredDocument
    reports: dict[str, bytes]  # what it says to each series that it is in; opaque to the store
    version: int = 0  # set by the store on reading


class SignalRow(msgspec.Struct, gc=False):
    """A stored signal. One that is merged or withdrawn stays as a row, but is neither searched nor counted."""

    id: str
    series: str
    message: signals_pb2.Signal  # as a search returns it: without days, history and news
    stories_by_day: dict[str, int]
    text: str  # headlines and evidence sentences, for free-text search
    state: bytes  # opaque to the store
    version: int = 0  # set by the store on reading: positive, and higher with each write of any signal

    @property
    def live(self) -> bool:
        return not (self.message.merged_into or self.message.withdrawn)


class Mark(msgspec.Struct):
    """Work that a write has left to do. It is never changed, only added and cleared."""

    series: dict[str, str]  # the series to compute again, each from a day on
    days: list[str] = []  # the days whose number of documents may have changed


def earliest(markings: Iterable[dict[str, str]]) -> dict[str, str]:
    """Every series of several marks, each with its earliest day."""
    first: dict[str, str] = {}
    for marking in markings:
        for series, day in marking.items():
            if day < first.get(series, "~"):
                first[series] = day
    return first


class Tally(NamedTuple):
    """The number of documents that share a day, kind of source, outcome and language."""

    day: str
    kind: int
    outcome: int
    language: str
    documents: int


class Index(Protocol):
    """Documents, signals and the marks that tie the two together.

    A method that writes documents takes a mark. No crash may leave a document written and the mark missing, and the
    mark must be there after the documents can be read: without a transaction, add it before and again after.
    """

    def create_documents(self, rows: Sequence[DocumentRow], mark: Mark) -> list[bool]:
        """Store each row whose key is free, and say which were. The keys are distinct."""

    def update_documents(self, rows: Sequence[DocumentRow], mark: Mark) -> list[bool]:
        """Overwrite each row that is still stored at its `version`, and say which were."""

    def delete_documents(self, keys: Sequence[str], mark: Mark) -> int:
        """Delete documents, and return how many there were."""

    def get_documents(self, keys: Sequence[str]) -> dict[str, DocumentRow]:
        """Return those of the documents that exist, by key."""

    def find_keys(self, prefixes: Sequence[str]) -> list[str]:
        """Return every document key that starts with one of the prefixes, in order."""

    def scan_documents(
        self, *, after: str = "", limit: int, source: str | None = None, since: str = FIRST_DAY, until: str = LAST_DAY
    ) -> list[DocumentRow]:
        """Return the first documents whose keys follow `after`, in order of key."""

    def read_reports(self, ranges: Mapping[str, tuple[str, str]]) -> dict[str, list[bytes]]:
        """Return all reports to each series within its range of days, in any order. Every series gets a list."""

    def list_series(self) -> list[str]:
        """Return every series that has a report or a signal."""

    def tally(self, since: str = FIRST_DAY, until: str = LAST_DAY) -> list[Tally]:
        """Count the documents of a range of days exactly."""

    def add_mark(self, mark: Mark) -> None:
        """Store a mark under a new id."""

    def read_marks(self) -> dict[str, Mark]:
        """Return all marks by id."""

    def clear_marks(self, ids: Sequence[str]) -> int:
        """Delete marks, and return how many were still there."""

    def write_signals(self, rows: Sequence[SignalRow]) -> list[bool]:
        """Write each row that is still stored at its `version`, or is absent if that is 0, and say which were."""

    def get_signals(self, ids: Sequence[str]) -> dict[str, SignalRow]:
        """Return those of the signals that exist, by id."""

    def read_signals(self, series: Sequence[str]) -> list[SignalRow]:
        """Return all signals of some series, live or not, in any order."""

    def series_between(self, since: str, until: str) -> list[str]:
        """Return the series that have a live signal whose days overlap a range."""

    def changed_signals(self, after: int, limit: int) -> list[SignalRow]:
        """Return the first signals whose version exceeds `after`, in order of version.

        No signal may later appear with a version below one that was returned.
        """

    def latest_version(self) -> int:
        """Return a version that every finished write is at or below, and every future write above."""

    def count_signals(self) -> int:
        """Count the live signals."""

    def scrub(self) -> None:
        """Clear the disk of what was deleted or overwritten, as far as the back end can."""

    def close(self) -> None:
        """Let go of connections."""
