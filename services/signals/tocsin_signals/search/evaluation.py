"""Answering a plan from columns in memory."""

import heapq
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_signals.search import plan as plans
from tocsin_signals.search.columns import NO_POSTINGS, Columns, Ints, Mask
from tocsin_signals.search.plan import Clause, Count, Counted, Order, Plan, SortValue, Words


class _SortKey(NamedTuple):
    """`ranks` ascend in the order asked for. `rank_of` places a cursor's value, and `value_at` gives an entry's."""

    ranks: NDArray[Any]
    rank_of: Callable[[Any], float]
    value_at: Callable[[int], SortValue]


class Evaluation:
    """`matching` gives the row numbers that hold a phrase, separated by spaces, and `scores` their relevance."""

    def __init__(
        self,
        columns: Columns,
        plan: Plan,
        matching: Callable[[Words], str],
        scores: Callable[[], Sequence[tuple[int, float]]],
    ) -> None:
        self._columns, self._plan, self._matching, self._scores = columns, plan, matching, scores
        self._values = columns.vocabulary.values
        self._queried = columns.alive & self._mask(plan.clause)
        self._selected = {name: self._mask(clause) for name, clause in plan.selections.items()}
        self._results = self._all(self._selected.values()) & self._queried

    def total(self) -> int:
        return int(np.count_nonzero(self._results))

    def page(self) -> dict[int, list[SortValue]]:
        """The row numbers of the page in order, with their sort values."""
        if not self._plan.size:
            return {}
        keys = [self._sort_key(order) for order in self._plan.order]
        later = self._results
        if self._plan.after:
            beyond = np.zeros_like(later)
            for key, value in reversed(list(zip(keys, self._plan.after, strict=True))):
                rank = key.rank_of(value)
                beyond = (key.ranks > rank) | ((key.ranks == rank) & beyond)
            later = later & beyond
        first = _least(np.flatnonzero(later), [key.ranks for key in keys], self._plan.size)
        return {int(self._columns.rows[at]): [key.value_at(at) for key in keys] for at in first}

    def count(self, count: Count) -> Counted:
        mask = self._results
        if count.ignores in self._selected:
            mask = self._queried & self._all(own for name, own in self._selected.items() if name != count.ignores)
        if count.buckets:
            sizes = {name: int(np.count_nonzero(mask & self._mask(clause))) for name, clause in count.buckets.items()}
            return Counted({name: size for name, size in sizes.items() if size})
        positions, ids = self._columns.postings.get(count.facet, NO_POSTINGS)
        tally = np.bincount(ids[mask.take(positions)], minlength=len(self._values))
        present = np.flatnonzero(tally)
        size = len(present) if count.size is None else min(count.size, len(present))
        contenders = present[tally[present] >= np.partition(tally[present], -size)[-size]] if size else present
        ranked = zip((-tally[contenders]).tolist(), map(self._values.__getitem__, contenders.tolist()), strict=True)
        values = {value: -negative for negative, value in heapq.nsmallest(size, ranked)}
        # A term that another search has just added to the vocabulary lies beyond the tally.
        chosen = [i for i in self._ids(count.facet, count.also) if i < len(tally) and tally[i]]
        values |= {self._values[i]: int(tally[i]) for i in chosen}
        return Counted(values, more=len(present) > size)

    def _mask(self, clause: Clause) -> Mask:
        match clause:
            case plans.AllOf(clauses):
                return self._all(map(self._mask, clauses))
            case plans.AnyOf(clauses):
                return ~self._all(~self._mask(part) for part in clauses)
            case plans.Not(inner):
                return ~self._mask(inner)
            case plans.Between(number, low, high):
                column = self._columns.numbers[number]
                return (low <= column) & (column <= high)
            case plans.Terms(facet, values):
                return self._having(facet, self._ids(facet, values))
            case plans.Box():
                return self._having(plans.POINT, self._columns.vocabulary.points_in(clause))
        return np.isin(self._columns.rows, np.fromstring(self._matching(clause), np.int64, sep=" "))

    def _all(self, masks: Iterable[Mask]) -> Mask:
        result = np.ones(len(self._columns.rows), bool)
        for mask in masks:
            result &= mask
        return result

    def _ids(self, facet: str, values: Iterable[str]) -> list[int]:
        known = self._columns.vocabulary.ids[facet]
        return [known[value] for value in values if value in known]

    def _having(self, facet: str, term_ids: list[int] | Ints) -> Mask:
        wanted = np.zeros(len(self._values), bool)
        wanted[term_ids] = True
        positions, ids = self._columns.postings.get(facet, NO_POSTINGS)
        mask = np.zeros(len(self._columns.rows), bool)
        mask[positions[wanted.take(ids)]] = True
        return mask

    def _sort_key(self, order: Order) -> _SortKey:
        sign = -1 if order.descending else 1
        if order.column == plans.RELEVANCE or order.column in self._columns.numbers:
            column = self._relevance() if order.column == plans.RELEVANCE else self._columns.numbers[order.column]
            return _SortKey(sign * column, lambda value: sign * value, lambda at: column[at].item())
        ids = self._columns.postings.get(order.column, NO_POSTINGS).ids
        values = sorted(self._columns.vocabulary.ids[order.column])
        rank_by_id = np.zeros(len(self._values), np.int32)
        rank_by_id[self._ids(order.column, values)] = sign * np.arange(len(values))
        return _SortKey(
            rank_by_id.take(ids),
            lambda value: sign * (bisect_left(values, value) + bisect_right(values, value) - 1) / 2,
            lambda at: self._values[ids[at]],
        )

    def _relevance(self) -> NDArray[np.float64]:
        rows = self._columns.rows
        by_row = np.zeros(rows.max(initial=0) + 1)
        scored = np.fromiter(self._scores(), [("row", np.int64), ("score", np.float64)])
        by_row[scored["row"]] = scored["score"]
        return by_row.take(rows)


def _least(candidates: Ints, ranks: Sequence[NDArray[Any]], size: int) -> Ints:
    """The first `size` candidates by several keys, found without sorting them all."""
    certain = candidates[:0]
    for column in ranks:
        room = size - len(certain)
        if len(candidates) <= room:
            break
        values = column.take(candidates)
        cut = np.partition(values, room - 1)[room - 1]
        certain, candidates = np.concatenate([certain, candidates[values < cut]]), candidates[values == cut]
    kept = np.concatenate([certain, candidates])
    return kept[np.lexsort([column.take(kept) for column in reversed(ranks)])][:size]
