"""Ranking by a linear support vector machine that is trained again after every decision.

It is solved by dual coordinate descent (Hsieh and others 2008) with the squared hinge loss, starting from the last
solution. One more decision moves that very little, so a few passes suffice. The order is thus the same for the same
history, and the same up to the solver's tolerance in a replica that starts afresh.
"""

import numpy as np
from numpy.typing import NDArray

from tocsin_common.jit import vectorised
from tocsin_relevance.screening.features import Features

_COST = 0.03
_INCLUDED_WEIGHT = 10
"""How much more all the included records weigh than all the excluded."""
_BIAS = 2.0
_TOLERANCE = 0.02
_MAX_PASSES = 100


class Ranker:
    def __init__(self, features: Features) -> None:
        self._features, vectors = features, features.vectors
        # Unsigned, which spares the compiled loops a test for negative indices.
        self._rows = (
            vectors.data,
            vectors.indices.astype(np.int32, copy=False).view(np.uint32),
            vectors.indptr.astype(np.int64),
        )
        self._has_criteria = vectors.indptr[-1] > vectors.indptr[-2]
        self._weights = np.zeros(vectors.shape[1] + 1, np.float32)
        self._duals = np.zeros(vectors.shape[0])
        self._lessons = np.zeros(vectors.shape[0], np.int8)
        self._private = _private_shares(self._rows[0], self._rows[2])

    def scores(self, lessons: NDArray[np.int8], places: NDArray[np.intp]) -> NDArray[np.float32] | None:
        """The scores of these records, or None while there is neither an included record nor criteria to go by.

        `lessons` has 1 for each included record, -1 for each excluded, and 0 for the rest.
        """
        lessons = np.append(lessons, np.int8(self._has_criteria))
        included, excluded = int((lessons > 0).sum()), int((lessons < 0).sum())
        if not np.array_equal(lessons, self._lessons):
            cost = _COST * _INCLUDED_WEIGHT * max(excluded, 1) / max(included, 1)
            _solve(*self._rows, self._private, lessons, 0.5 / cost, 0.5 / _COST, self._duals, self._weights)
            self._lessons = lessons
        return _score(*self._rows, self._weights, places) if included else None

    def contributions(self, place: int) -> dict[int, float]:
        """What each of a record's stems and pairs, by its hash, adds to its score."""
        row, buckets = self._features.vectors[place], self._features.buckets
        columns = row.indices[row.indices < len(buckets)]
        added = row.data[row.indices < len(buckets)] * self._weights[columns]
        return dict(zip(buckets[columns].tolist(), added.tolist(), strict=True))


@vectorised
def _private_shares(values: NDArray, starts: NDArray) -> NDArray:
    """The part of each row's unit length that lies in terms which no other row has, and which were dropped."""
    shares = np.empty(len(starts) - 1)
    for row in range(len(shares)):
        shares[row] = max(0.0, 1 - (values[starts[row] : starts[row + 1]] ** 2).sum())
    return shares


@vectorised
def _dot(values: NDArray, columns: NDArray, starts: NDArray, weights: NDArray, row: int) -> np.float32:
    own, where = values[starts[row] : starts[row + 1]], columns[starts[row] : starts[row + 1]]
    total = np.float32(0)
    for at in range(len(own)):
        total += own[at] * weights[where[at]]
    return total + weights[-1]


@vectorised
def _move(values: NDArray, columns: NDArray, starts: NDArray, weights: NDArray, row: int, step: float) -> None:
    own, where = values[starts[row] : starts[row + 1]], columns[starts[row] : starts[row + 1]]
    for at in range(len(own)):
        weights[where[at]] += np.float32(step) * own[at]
    weights[-1] += step * _BIAS


@vectorised
def _score(values: NDArray, columns: NDArray, starts: NDArray, weights: NDArray, rows: NDArray) -> NDArray:
    scores = np.empty(len(rows), np.float32)
    for at in range(len(rows)):
        scores[at] = _dot(values, columns, starts, weights, rows[at])
    return scores


@vectorised
def _solve(
    values: NDArray,
    columns: NDArray,
    starts: NDArray,
    private: NDArray,
    lessons: NDArray,
    included_slack: float,
    excluded_slack: float,
    duals: NDArray,
    weights: NDArray,
) -> None:
    """A dual has the sign of its record's label. The last weight is the bias."""
    for row in range(len(duals)):
        if duals[row] and duals[row] * lessons[row] <= 0:  # its decision has been changed or taken back
            _move(values, columns, starts, weights, row, -duals[row])
            duals[row] = 0
    rows, state = np.flatnonzero(lessons), 1
    for _ in range(_MAX_PASSES):
        worst = 0.0
        for left in range(len(rows), 0, -1):
            state = state * 48271 % 2147483647
            row = rows[state % left]
            rows[state % left], rows[left - 1] = rows[left - 1], row
            label = lessons[row]
            slack, dual = included_slack if label > 0 else excluded_slack, duals[row] * label
            gradient = label * _dot(values, columns, starts, weights, row) - 1 + (slack + private[row]) * dual
            if abs(gradient) > _TOLERANCE / 4 and (dual > 0 or gradient < 0):
                worst = max(worst, abs(gradient))
                moved = label * max(0.0, dual - gradient / (1 + _BIAS + slack))
                _move(values, columns, starts, weights, row, moved - duals[row])
                duals[row] = moved
        if worst < _TOLERANCE:
            break
