"""Quantiles of the distributions that the detectors draw their bounds from."""

from statistics import NormalDist

import numpy as np

from tocsin_signals.detectors.series import Floats


def normal(probability: float) -> float:
    """The standard normal quantile."""
    return NormalDist().inv_cdf(probability)


def negative_binomial(probability: float, mean: Floats, size: Floats) -> Floats:
    """The least count whose cumulative probability reaches `probability`; NaN where the mean is not finite.

    The variance is mean + mean² / size, so an infinite size gives the Poisson quantile.
    """
    from scipy import special

    quantile = np.full(len(mean), np.nan)
    known = np.isfinite(mean) & (mean < 2**50)
    mean, size = mean[known], np.maximum(size[known], 1e-300)
    poisson = size > 1e12 * mean
    finite_size = np.where(poisson, 1, size)
    # Cantelli's inequality brackets the answer; bisection finds it.
    below = np.full(len(mean), -1.0)
    above = np.ceil(mean + np.sqrt(mean * (1 + mean / size) * probability / (1 - probability)))
    for _ in range(int(np.log2(above.max(initial=0) + 1)) + 1):
        middle = np.ceil((below + above) / 2)
        cumulative = np.where(
            poisson,
            special.pdtr(middle, mean),
            special.betainc(finite_size, middle + 1, finite_size / (finite_size + mean)),
        )
        reached = cumulative >= probability
        below, above = np.where(reached, below, middle), np.where(reached, middle, above)
    quantile[known] = above
    return quantile
