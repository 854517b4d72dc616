"""What every detector takes and returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Series(NamedTuple):
    """Evenly spaced counts, to be judged from index `first` on. A missing count is NaN."""

    counts: Floats
    frequency: int
    first: int
    days: Sequence[date] = ()


class Verdicts(NamedTuple):
    """Item i of each array belongs to `counts[first + i]`, and uses no later count. NaN means no answer."""

    first: int
    alarm: NDArray[np.bool_]
    upper_bound: Floats
    expected: Floats
    statistic: Floats


@dataclass(frozen=True, kw_only=True)
class Options:
    """A detector's parameters. None leaves one at that detector's default."""

    alpha: float | None = None
    baseline: int | None = None
    min_sigma: float | None = None
    threshold: float | None = None
    allowance: float | None = None
    transform: str | None = None
    reset: bool | None = None
    cycles: int | None = None
    half_window: int | None = None
    periods: int | None = None
    recent_excluded: int | None = None
    reweight_above: float | None = None
    trend_p: float | None = None
    bound: str | None = None
    min_cases: int | None = None
