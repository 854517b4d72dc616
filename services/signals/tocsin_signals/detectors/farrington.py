"""The detector of Farrington and others (1996), with the improvements of Noufaily and others (2013) as parameters.

Where the papers are silent, it does what R's `surveillance` package is documented and observed to do.
"""

from collections import defaultdict
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tocsin_signals.detectors import quantiles, quasi_poisson
from tocsin_signals.detectors.quasi_poisson import Design
from tocsin_signals.detectors.series import Floats, Series, Verdicts

_RECENT_POINTS = 4
_CYCLES_FOR_A_TREND = 3
_CELLS_A_BATCH = 40_000  # small enough for the working arrays to stay in the processor's cache


class _Forecast(NamedTuple):
    """The prediction for each point. `variance` is that of the log mean, and `trend_p` the slope's p-value."""

    mean: Floats
    variance: Floats
    dispersion: Floats
    trend_p: Floats


def farrington(
    series: Series,
    *,
    cycles: int,
    half_window: int,
    periods: int,
    recent_excluded: int,
    reweight_above: float,
    trend_p: float,
    bound: str,
    alpha: float,
    min_cases: int,
) -> Verdicts:
    """Judges each count against a regression on the same season of earlier cycles.

    The statistic is the exceedance score: 0 at the expected count and 1 at the bound.
    """
    counts = series.counts[series.first :]
    recent = sliding_window_view(np.pad(series.counts, (_RECENT_POINTS - 1, 0)), _RECENT_POINTS).sum(axis=1)
    judged = series.first + np.flatnonzero(recent[series.first :] >= min_cases)
    forecasts = np.full((len(_Forecast._fields), len(counts)), np.nan)
    with np.errstate(all="ignore"):  # a fit that fails ends as NaN, which means "no answer"
        for centres, points in _by_anniversaries(series, judged, cycles, half_window).items():
            design = _design(centres, half_window, periods, recent_excluded)
            offsets = design.times.astype(int)
            for batch in np.array_split(points, 1 + len(points) * len(offsets) // _CELLS_A_BATCH):
                positions = batch[:, None] + offsets
                baselines = np.where(positions >= 0, series.counts[positions], np.nan)
                forecasts[:, batch - series.first] = _choose_forecast(
                    design, baselines, reweight_above, trend_p if len(centres) > _CYCLES_FOR_A_TREND else 0
                )
        forecast = _Forecast(*forecasts)
        upper = _upper_bound(forecast, bound, alpha)
        score = (counts - forecast.mean) / (upper - forecast.mean)
    return Verdicts(series.first, (counts > upper) & (counts > 0), upper, forecast.mean, score)


def _by_anniversaries(
    series: Series, points: NDArray[np.intp], cycles: int, half_window: int
) -> dict[tuple[int, ...], NDArray[np.intp]]:
    """Groups points by the offsets of their reference points, oldest first, in as many of `cycles` as they have.

    In dated weekly series these are the weeks nearest the same calendar date, since some years have 53 weeks.
    """
    days, frequency = series.days, series.frequency
    depths = np.minimum((points - half_window) // frequency, cycles)
    if not (frequency == 52 and len(days) > 1 and (days[1] - days[0]).days == 7):
        return {tuple(range(-depth * frequency, 1, frequency)): points[depths == depth] for depth in set(depths)}
    groups = defaultdict(list)
    for point, depth in zip(points.tolist(), depths.tolist(), strict=True):
        groups[tuple(-round(_days_since(days[point], years) / 7) for years in range(depth, -1, -1))].append(point)
    return {centres: np.array(members) for centres, members in groups.items()}


def _days_since(day: date, years: int) -> int:
    return (day - (date(max(day.year - years, 1), day.month, 1) + timedelta(day.day - 1))).days


def _design(centres: tuple[int, ...], half_window: int, periods: int, recent_excluded: int) -> Design:
    """Level 0 is the windows around the reference points; each gap between them is cut into the other levels."""
    levels = {centre + shift: 0 for centre in centres for shift in range(-half_window, half_window + 1)}
    if periods > 1:
        for earlier, later in pairwise(centres):
            gap = np.arange(earlier + half_window + 1, later - half_window)
            for level, part in enumerate(np.array_split(gap, periods - 1), start=1):
                levels.update(dict.fromkeys(part.tolist(), level))
    offsets = sorted(offset for offset in levels if offset < -recent_excluded)
    return Design(np.array(offsets, dtype=float), np.array([levels[offset] for offset in offsets]))


def _choose_forecast(design: Design, baselines: Floats, reweight_above: float, trend_p: float) -> Floats:
    """Keeps the trend where it is significant and predicts no more than the baseline's largest count."""
    present = ~np.isnan(baselines)
    counts = np.where(present, baselines, 0)
    chosen = np.full((len(_Forecast._fields), len(counts)), np.nan)
    flat = np.ones(len(counts), bool)
    if trend_p > 0:
        chosen[:] = sloped = _forecast(design, counts, present, reweight_above, trend=True)
        flat = ~((sloped.trend_p < trend_p) & (sloped.mean <= counts.max(axis=1)))
    if flat.any():
        chosen[:, flat] = _forecast(design, counts[flat], present[flat], reweight_above, trend=False)
    return chosen


def _forecast(
    design: Design, counts: Floats, present: NDArray[np.bool_], reweight_above: float, *, trend: bool
) -> _Forecast:
    """Fits, weighs past outbreaks down by their Anscombe residuals, and fits again."""
    from scipy.special import stdtr

    weights = present.astype(float)
    sizes = design.sums(weights, 1)[0]
    freedom = sizes.sum(axis=1) - np.count_nonzero(sizes, axis=1) - trend

    def dispersion(means: Floats) -> Floats:
        return np.maximum((weights * (counts - means) ** 2 / means).sum(axis=1) / freedom, 1)

    rough = quasi_poisson.fit(design, counts, weights, trend=trend)
    means = rough.means(design)
    slack = 1 - means * rough.variances(design.times, design.levels)
    residuals = 1.5 * (np.cbrt(counts / means) ** 2 - 1) * np.sqrt(means / (dispersion(means)[:, None] * slack))
    weights *= np.where((residuals > reweight_above) & (slack > 1e-6), 1 / residuals**2, 1)
    weights *= (sizes.sum(axis=1) / weights.sum(axis=1))[:, None]

    final = quasi_poisson.fit(design, counts, weights, trend=trend)
    means = final.means(design)
    # R scales the standard errors by the working residuals, not by the dispersion.
    scale = (weights * (counts / means - 1) ** 2).sum(axis=1) / freedom
    usable = rough.converged & final.converged & (freedom > 0) & (sizes[:, 0] > 0)
    return _Forecast(
        mean=np.where(usable, np.exp(final.intercepts[:, 0]), np.nan),
        variance=scale * final.variances(np.zeros(1), np.zeros(1, np.intp))[:, 0],
        dispersion=dispersion(means),
        trend_p=2 * stdtr(freedom, -np.abs(final.slope) / np.sqrt(scale * final.slope_variance)),
    )


def _upper_bound(forecast: _Forecast, method: str, alpha: float) -> Floats:
    mean, z = forecast.mean, quantiles.normal(1 - alpha)
    if method == "delta":
        tau = forecast.dispersion + mean * forecast.variance
        return (mean ** (2 / 3) + z * np.sqrt(4 / 9 * mean ** (1 / 3) * tau)) ** 1.5
    if method == "muan":
        mean = mean * np.exp(z * np.sqrt(forecast.variance))
    return quantiles.negative_binomial(1 - alpha, mean, mean / (forecast.dispersion - 1))
