"""Detectors that compare each count with the few just before it: EARS, Bayes and RKI."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tocsin_signals.detectors import quantiles
from tocsin_signals.detectors.series import Floats, Series, Verdicts

# Upper confidence limits of a Poisson mean, for observed means of 0 to 20.
_RKI_LIMITS = np.array([
    3.285, 5.323, 6.686, 8.102, 9.598, 11.177, 12.817, 13.765, 14.921, 16.768, 17.633,
    19.050, 20.335, 21.364, 22.945, 23.762, 25.400, 26.306, 27.735, 28.966, 30.017,
])  # fmt: skip


def ears(series: Series, *, lag: int, baseline: int, alpha: float, min_sigma: float) -> Verdicts:
    """EARS C1 (lag 0) and C2 (lag 2), of Hutwagner and others (2003).

    The bound is the normal quantile for `alpha` above the mean, where the paper has 3 standard deviations.
    """
    counts = series.counts[series.first :]
    mean, sigma = _moments(_baselines(series, baseline, lag), min_sigma)
    bound = mean + quantiles.normal(1 - alpha) * sigma
    return Verdicts(series.first, counts > bound, bound, mean, _scores(counts, mean, sigma))


def ears_c3(series: Series, *, baseline: int, threshold: float, min_sigma: float) -> Verdicts:
    """EARS C3, of Hutwagner and others (2003): C2's excess over one standard deviation, summed over three points."""
    longer = series._replace(first=series.first - 2)
    mean, sigma = _moments(_baselines(longer, baseline, lag=2), min_sigma)
    excess = np.maximum(_scores(longer.counts[longer.first :], mean, sigma) - 1, 0)
    carried = excess[:-2] + excess[1:-1]
    statistic = carried + excess[2:]
    room = threshold - carried
    bound = (room >= 0) * (mean[2:] + sigma[2:] * (1 + np.maximum(room, 0)))
    return Verdicts(series.first, statistic > threshold, bound, mean[2:], statistic)


def bayes(series: Series, *, baseline: int, alpha: float) -> Verdicts:
    """The posterior predictive bound of Riebler (2004): Poisson counts under Jeffreys' prior."""
    baselines = _baselines(series, baseline)
    size = np.nansum(baselines, axis=1) + 0.5
    mean = size / _present(baselines)
    return _against(series, quantiles.negative_binomial(1 - alpha, mean, size), mean)


def rki(series: Series, *, baseline: int) -> Verdicts:
    """The Robert Koch Institute's rule, as Höhle (2007) describes it. Missing counts in a baseline are skipped."""
    baselines = _baselines(series, baseline)
    present = _present(baselines)
    mean = np.nansum(baselines, axis=1) / present
    sigma = np.sqrt(np.nansum((baselines - mean[:, None]) ** 2, axis=1) / np.maximum(present - 1, 1))
    limit = _RKI_LIMITS[np.fmin(mean, 20).astype(int)]
    return _against(series, np.where(mean <= 20, limit, mean + 2 * sigma), mean)


def _baselines(series: Series, length: int, lag: int = 0) -> Floats:
    """For each judged point, the `length` counts that end `lag` points before it."""
    return sliding_window_view(series.counts[series.first - lag - length : -1 - lag], length)


def _present(baselines: Floats) -> Floats:
    present = np.count_nonzero(~np.isnan(baselines), axis=1)
    return np.where(present, present, np.nan)


def _moments(baselines: Floats, min_sigma: float) -> tuple[Floats, Floats]:
    return baselines.mean(axis=1), np.maximum(baselines.std(axis=1, ddof=1), min_sigma)


def _scores(counts: Floats, mean: Floats, sigma: Floats) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(counts == mean, 0, (counts - mean) / sigma)


def _against(series: Series, bound: Floats, expected: Floats) -> Verdicts:
    return Verdicts(series.first, series.counts[series.first :] > bound, bound, expected, np.full(len(bound), np.nan))
