"""When to stop: the hypergeometric test of Callaghan and Müller-Hansen (2020).

If the recall target were missed, some least number of relevant records would be unread. The test asks how likely the
latest draws would then have been to hold so few, had they been made at random. A ranking only makes that less likely.

The published test takes the smallest p-value of all runs of latest draws, and is repeated after every draw, so it stops
too often when the ranking is no better than chance. This one looks at few runs, and multiplies the p-value by a factor
that makes up for the repeats even then. The benchmark `stopping` measures it.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

_RELEVANT_IN_RUN = np.array([0, 2, 8, 32, 128])
_REPEATS, _REPEATS_A_MISS = 2.25, 0.5


def confidence_reached(draws: NDArray[np.bool_], *, found: int, unread: int, recall: float) -> float:
    """The confidence that `found` relevant records are at least the share `recall` of all.

    `draws` says of each record that came off the queue, in order, whether it was relevant. Records that were decided
    in other ways count only in `found`.
    """
    missing = math.floor(found / recall + 1e-9) + 1 - found
    if missing > unread:
        return 1.0
    hits = np.flatnonzero(draws)[::-1]
    relevant = np.unique(np.minimum(_RELEVANT_IN_RUN, len(hits)))
    lengths = len(draws) - 1 - np.append(hits, -1)[relevant]
    smallest = min(
        _at_most(few, length, few + missing, length + unread)
        for few, length in zip(relevant.tolist(), lengths.tolist(), strict=True)
    )
    # The more may be missed, the longer the test stays near its boundary, and the more chances it has to err.
    return max(0.0, 1 - (_REPEATS + _REPEATS_A_MISS * missing) * smallest)


def first_stop(draws: NDArray[np.bool_], *, known: int, recall: float, confidence: float) -> int:
    """After how many draws a screener who follows the rule stops. `draws` covers every record that was to be read.

    `known` relevant records had been found before the first.
    """

    def allowed(read: int, found: int) -> bool:
        return confidence_reached(draws[:read], found=found, unread=len(draws) - read, recall=recall) >= confidence

    # Between two relevant records the confidence only grows, so the last moment of each stretch tells.
    start = 0
    for found, end in enumerate([*np.flatnonzero(draws).tolist(), len(draws)], known):
        if allowed(end, found):
            return next(read for read in range(start, end + 1) if allowed(read, found))
        start = end + 1
    return len(draws)


def _at_most(few: int, drawn: int, relevant: int, population: int) -> float:
    """The hypergeometric distribution function."""
    counts = np.arange(max(0, drawn - (population - relevant)), few + 1)
    ways = _log_choose(relevant, counts) + _log_choose(population - relevant, drawn - counts)
    return float(np.exp(ways - _log_choose(population, drawn)).sum())


def _log_choose(whole: int, part: NDArray | int) -> NDArray:
    return gammaln(whole + 1) - gammaln(part + 1) - gammaln(whole - part + 1)
