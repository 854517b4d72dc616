"""Many quasi-Poisson regressions at once, each with one intercept a seasonal level and a shared slope in time.

With that design a step of iteratively reweighted least squares needs only sums by level, so thousands of fits
cost a few matrix products.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_signals.detectors.series import Floats

_MAX_STEPS = 25
_TOLERANCE = 1e-8


class Design:
    """The time and level of each column of counts. Predictions are for time 0 and level 0."""

    def __init__(self, times: Floats, levels: NDArray[np.intp]) -> None:
        self.times, self.levels = times, levels
        members = np.eye(levels.max() + 1)[levels]
        self._powers = np.stack([members * times[:, None] ** power for power in range(3)])

    def sums(self, values: Floats, powers: int) -> Floats:
        """The sums of values times time**power, indexed by power, row and level."""
        return values @ self._powers[:powers]


class Fit(NamedTuple):
    """One fit a row. Variances are those for a dispersion of 1."""

    converged: NDArray[np.bool_]
    intercepts: Floats
    slope: Floats
    slope_variance: Floats
    level_weights: Floats
    level_times: Floats

    def means(self, design: Design) -> Floats:
        return np.exp(self.intercepts[:, design.levels] + self.slope[:, None] * design.times)

    def variances(self, times: Floats, levels: NDArray[np.intp]) -> Floats:
        """The variance of the fitted log mean at each of these times and levels."""
        spread = (times - self.level_times[:, levels]) ** 2 * self.slope_variance[:, None]
        return (1 / self.level_weights)[:, levels] + spread


def fit(design: Design, counts: Floats, weights: Floats, *, trend: bool) -> Fit:
    """Fits each row of `counts`, from the start and to the stopping rule of R's `glm`. A weight of 0 drops a count."""
    weighted = weights * counts
    observed = design.sums(weighted, 2)
    saturated = (weighted * (np.log(np.maximum(counts, 1e-300)) - 1)).sum(axis=1)
    start = counts + 0.1
    logs = np.log(start)
    deviance = 2 * (saturated + (weights * start - weighted * logs).sum(axis=1))
    moments = design.sums(weights * start, 3)
    targets = design.sums(weights * (start * logs - 0.1), 2)
    level_sizes = design.sums(weights, 3)

    rows, levels = observed.shape[1:]
    result = Fit(
        np.zeros(rows, bool), np.zeros((rows, levels)), np.zeros(rows), np.zeros(rows), *np.ones((2, rows, levels))
    )
    active = np.arange(rows)
    for _ in range(_MAX_STEPS):
        step = _least_squares(moments, targets, trend=trend)
        intercepts, slope = step[0], step[1][:, None]
        growth = design.sums(weights[active] * np.exp(slope * design.times), 3) if trend else level_sizes[:, active]
        moments, seen = np.exp(intercepts) * growth, observed[:, active]
        latest = 2 * (saturated[active] + (moments[0] - intercepts * seen[0] - slope * seen[1]).sum(axis=1))
        done = np.abs(latest - deviance) < _TOLERANCE * (np.abs(latest) + 0.1)
        for whole, part in zip(result, (done, *step), strict=True):
            whole[active] = part
        going = ~done & np.isfinite(latest)
        if not going.any():
            break
        targets = (intercepts * moments[:2] + slope * moments[1:] + seen - moments[:2])[:, going]
        active, deviance, moments = active[going], latest[going], moments[:, going]
    return result


def _least_squares(moments: Floats, targets: Floats, *, trend: bool) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """One weighted regression a row, as the fields of `Fit` after the first."""
    level_weights = np.where(moments[0] > 0, moments[0], np.inf)
    level_times = moments[1] / level_weights
    variance = 1 / (moments[2] - level_times * moments[1]).sum(axis=1) if trend else np.zeros(len(level_times))
    slope = variance * (targets[1] - level_times * targets[0]).sum(axis=1)
    return targets[0] / level_weights - slope[:, None] * level_times, slope, variance, level_weights, level_times
