"""The entries of the embedded index as arrays, on which a facet of 100,000 signals is counted in a millisecond."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_signals.search.plan import POINT, Box, position

Ints = NDArray[np.integer]
Mask = NDArray[np.bool_]
StoredEntry = tuple[int, int, bytes | None, bytes | None]
"""Its change and row number and, unless it was deleted, its numbers and term ids."""


class Vocabulary:
    """Terms by id. It only grows, so searches that are under way can share it."""

    def __init__(self) -> None:
        self.values = [""]
        self.ids: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self.facets: dict[str, int] = {}
        self.facet_of = bytearray(1)
        self._points = np.empty((0, 3))

    def add(self, terms: Iterable[tuple[int, str]]) -> None:
        """Take the next terms. Their ids run on without gaps, as none is ever deleted."""
        for term_id, term in terms:
            facet, _, value = term.partition(":")
            self.values.append(value)
            self.facet_of.append(self.facets.setdefault(facet, len(self.facets)))
            self.ids[facet][value] = term_id

    def points_in(self, box: Box) -> Ints:
        """The ids of the points in a box. Each point's position is read once, when a box first needs it."""
        points = self._points
        if len(points) < len(self.ids[POINT]):
            new = islice(self.ids[POINT].copy().items(), len(points), None)
            points = self._points = np.vstack([points, [(term_id, *position(value)) for value, term_id in new]])
        return points[box.holds(points[:, 1], points[:, 2]), 0].astype(np.intp)


class Postings(NamedTuple):
    """Which entry has which term of one facet, in order of entry."""

    positions: Ints
    ids: Ints


NO_POSTINGS = Postings(np.empty(0, np.int32), np.empty(0, np.int32))


@dataclass(frozen=True)
class Columns:
    """The entries up to a change. One that is written again moves to a new position, and leaves the old one dead."""

    change: int
    vocabulary: Vocabulary
    rows: Ints
    alive: Mask
    numbers: dict[str, Ints]
    postings: dict[str, Postings]

    @classmethod
    def empty(cls, numbers: Sequence[str]) -> "Columns":
        none = np.empty(0, np.int64)
        return cls(0, Vocabulary(), none, np.empty(0, bool), dict.fromkeys(numbers, none), {})

    def mostly_dead(self) -> bool:
        return len(self.alive) > 2 * int(np.count_nonzero(self.alive)) + 1000

    def extended(self, pages: Iterable[Sequence[StoredEntry]]) -> "Columns":
        """These columns with later entries, none of which comes twice."""
        change, size = self.change, len(self.rows)
        touched, rows = [], [self.rows]
        numbers = {name: [column] for name, column in self.numbers.items()}
        postings = {facet: [self.postings.get(facet, NO_POSTINGS)] for facet in self.vocabulary.facets}
        for page in pages:
            change = page[-1][0]
            touched.append(np.array([entry[1] for entry in page]))
            kept = [entry for entry in page if entry[2] is not None]
            if not kept:
                continue
            _, new_rows, packed_numbers, packed_terms = zip(*kept, strict=True)
            rows.append(np.array(new_rows))
            matrix = np.frombuffer(b"".join(packed_numbers), np.int64).reshape(len(kept), -1)
            for parts, column in zip(numbers.values(), matrix.T, strict=True):
                parts.append(column)
            for facet, part in self._by_facet(packed_terms, size).items():
                postings[facet].append(part)
            size += len(kept)
        if not touched:
            return self
        alive = np.ones(size, bool)
        alive[: len(self.rows)] = self.alive & ~np.isin(self.rows, np.concatenate(touched))
        return Columns(
            change,
            self.vocabulary,
            np.concatenate(rows),
            alive,
            {name: np.concatenate(parts) for name, parts in numbers.items()},
            {facet: Postings(*map(np.concatenate, zip(*parts, strict=True))) for facet, parts in postings.items()},
        )

    def _by_facet(self, packed_terms: Sequence[bytes], first: int) -> dict[str, Postings]:
        ids = np.frombuffer(b"".join(packed_terms), np.int32)
        lengths = np.fromiter(map(len, packed_terms), np.int64) // ids.itemsize
        positions = np.repeat(np.arange(first, first + len(lengths), dtype=np.int32), lengths)
        facets = np.frombuffer(bytes(self.vocabulary.facet_of), np.uint8).take(ids)
        ends = np.bincount(facets, minlength=len(self.vocabulary.facets)).cumsum()
        parts = np.split(np.argsort(facets, kind="stable"), ends[:-1])
        return {
            facet: Postings(positions.take(part), ids.take(part))
            for facet, part in zip(self.vocabulary.facets, parts, strict=True)
        }
