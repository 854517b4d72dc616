"""Detectors that learn a mean once, from the counts before `first`, and then add up evidence: CUSUM and GLR."""

import math

import numpy as np

from tocsin_common.errors import InvalidArgument
from tocsin_signals.detectors.series import Floats, Series, Verdicts

_CASES_FOR_A_SEASON = 5
_LEAST_SHARE_OF_MEAN = 1e-9


def cusum(series: Series, *, allowance: float, threshold: float, transform: str, reset: bool) -> Verdicts:
    """The approximate Poisson CUSUM of Rossi, Lampugnani and Marchi (1999). A missing count leaves the sum as it is."""
    mean, counts = _mean(series), series.counts[series.first :]
    root = math.sqrt(mean)
    if transform == "rossi":
        scores = (counts - 3 * mean + 2 * np.sqrt(counts * mean)) / (2 * root)
    else:
        scores = (counts - mean) / root
    carried, total = [], 0.0
    for score in scores.tolist():
        carried.append(total)
        if not math.isnan(score):
            total = max(0.0, total + score - allowance)
            if reset and total >= threshold:
                total = 0.0
    statistic = np.maximum(carried + scores - allowance, 0)
    needed = threshold + allowance - np.array(carried)
    if transform == "rossi":
        bound = (np.sqrt(np.maximum(2 * root * needed + 4 * mean, mean)) - root) ** 2
    else:
        bound = np.maximum(mean + root * needed, 0)
    return Verdicts(series.first, statistic >= threshold, bound, np.full(len(counts), mean), statistic)


def glr(series: Series, *, threshold: float) -> Verdicts:
    """The Poisson generalised likelihood ratio chart of Höhle and Paul (2008), against a seasonal mean.

    Only change points on the convex hull of the cumulative counts can give the largest ratio (Poisson-FOCuS, of
    Ward and others), so the rest are dropped, and time does not grow with the square of the length.
    """
    counts, expected = series.counts[series.first :], _seasonal_mean(series)
    statistic = np.full(len(counts), np.nan)
    runs: list[tuple[float, float]] = []  # observed and expected cases since each change point still in play
    tried: list[tuple[float, float]] = []
    starts = []
    for index, (count, mean) in enumerate(zip(counts.tolist(), expected.tolist(), strict=True)):
        starts.append(len(tried))
        waiting = [*((seen, due + mean) for seen, due in runs), (0.0, mean)]
        tried += waiting
        if math.isnan(count):
            continue
        runs = _rising([(seen + count, due) for seen, due in waiting])
        statistic[index] = best = max((seen * math.log(seen / due) - seen + due for seen, due in runs), default=0.0)
        if best >= threshold:
            runs = []
    seen_before, due_now = np.array(tried).T
    bound = np.minimum.reduceat(_cases_for_ratio(threshold, due_now) - seen_before, starts)
    return Verdicts(series.first, statistic >= threshold, bound, expected, statistic)


def _rising(runs: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Drops the latest runs until the last one's rate exceeds both 1 and that of the longer run before it."""
    while runs:
        seen, due = runs[-1]
        longer_seen, longer_due = runs[-2] if len(runs) > 1 else (1.0, 1.0)
        if seen > due and seen * longer_due > longer_seen * due:
            break
        runs.pop()
    return runs


def _cases_for_ratio(ratio: float, due: Floats) -> Floats:
    """The count above `due` whose log likelihood ratio is `ratio`, by Newton's method from above."""
    cases = due + ratio + np.sqrt(2 * ratio * due)
    for _ in range(12):
        slope = np.log(cases / due)
        cases = cases - (cases * slope - cases + due - ratio) / slope
    return cases


def _mean(series: Series) -> float:
    """The mean of the history. One with no case is credited with half a case, so that ratios to it stay finite."""
    history = series.counts[: series.first]
    present = int(np.count_nonzero(~np.isnan(history)))
    if not present:
        raise InvalidArgument(
            f"All {series.first} counts of the history are missing.", reason="TOO_LITTLE_HISTORY", field="counts"
        )
    return (float(np.nansum(history)) or 0.5) / present


def _seasonal_mean(series: Series) -> Floats:
    """A Poisson regression on one sine and cosine, or the plain mean if the history cannot support one."""
    level = _mean(series)
    flat = np.full(len(series.counts) - series.first, level)
    known = np.flatnonzero(~np.isnan(series.counts[: series.first]))
    history = series.counts[known]
    if history.sum() < _CASES_FOR_A_SEASON or series.frequency < 3:
        return flat
    angle = 2 * np.pi * np.arange(len(series.counts)) / series.frequency
    design = np.column_stack([np.ones(len(angle)), np.sin(angle), np.cos(angle)])
    rows, mean = design[known], history + 0.1
    for _ in range(25):
        root = np.sqrt(mean)
        working = np.log(mean) + (history - mean) / mean
        coefficients = np.linalg.lstsq(rows * root[:, None], working * root)[0]
        previous, mean = mean, np.exp(np.clip(rows @ coefficients, -300, 300))
        if np.allclose(mean, previous, rtol=1e-9, atol=0):
            return np.maximum(np.exp(design[series.first :] @ coefficients), level * _LEAST_SHARE_OF_MEAN)
    return flat
