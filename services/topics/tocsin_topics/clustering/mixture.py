"""The mixture, and EM.

A cluster has a multinomial for each field and a Gaussian in time, as in Li et al. The departures:

- Each multinomial has a Dirichlet prior centred on the whole collection's, and each variance an inverse gamma prior.
  EM maximises the likelihood times these priors.
- A share of each cluster's documents may come at any time, so that one late report does not tear a cluster apart.
- A fixed share of the documents may belong to no cluster.

Likelihoods are relative to the collection's own frequencies and a uniform day, which keeps the model sparse.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_topics.clustering.features import Features
from tocsin_topics.matrices import best_columns, column_sums, row_batches

NONE = -1
_MAX_STEPS = 50
_SETTLED = 2e-3
"""The gain in log-likelihood for each document at which EM stops."""
_TINY = 1e-300


class Prior(NamedTuple):
    """What is assumed before any cluster is known."""

    fields: NDArray[np.intp]
    """Each column's field."""
    frequencies: NDArray[np.float64]
    """Each column's share of its field in the whole collection."""
    strengths: NDArray[np.float64]
    """For each field, how many draws the collection's frequencies count for in a cluster."""
    span: float
    """The collection's length in days."""
    variance: float
    """Of a cluster's days, counting for one document."""
    untimely: float
    """The share of a cluster's documents that may come at any time. At 1, time does not matter."""
    unclustered: float
    """The share of documents that belong to no cluster."""

    @classmethod
    def of(
        cls,
        features: Features,
        fields: NDArray,
        strengths: NDArray,
        ceilings: NDArray,
        untimely: float,
        unclustered: float,
    ) -> Self:
        """`ceilings` holds the highest frequency that is believed of a term, for each field. Without them, the terms
        of an event that fills the collection would say nothing."""
        days = features.days[features.days > 0]
        span = max(float(np.ptp(days)) if len(days) else 0, 30)
        frequencies = np.minimum(column_sums(features.counts) / features.totals.sum(axis=0)[fields], ceilings[fields])
        return cls(fields, frequencies, strengths, span, max(3, span / 50) ** 2, untimely, unclustered)


@dataclass(frozen=True)
class Mixture:
    weights: NDArray[np.float64]
    lifts: csr_matrix
    """Clusters by terms. With the field's dilution, this is log(P(term | cluster) / P(term))."""
    dilutions: NDArray[np.float64]
    """Clusters by fields: that log ratio for a term that the cluster has never seen."""
    means: NDArray[np.float64]
    variances: NDArray[np.float64]
    span: float
    untimely: float
    unclustered: float

    def take(self, clusters: NDArray) -> Self:
        parts = ("weights", "lifts", "dilutions", "means", "variances")
        return replace(self, **{part: getattr(self, part)[clusters] for part in parts})

    def assign(self, features: Features) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """Each document's likeliest cluster, or `NONE`, and its probability."""
        shortlist = self.shortlist(features, 10)
        return self.choose(features, shortlist, self.expect(features, shortlist)[0])

    def choose(self, features: Features, shortlist: NDArray, belongs: NDArray) -> tuple[NDArray, NDArray]:
        if not shortlist.size:
            return np.full(len(shortlist), NONE), np.zeros(len(shortlist))
        rows, best = np.arange(len(belongs)), belongs.argmax(axis=1)
        fits = (belongs[rows, best] > 1 - belongs.sum(axis=1)) & (features.counts.getnnz(axis=1) > 0)
        return np.where(fits, shortlist[rows, best], NONE), belongs[rows, best] * fits

    def shortlist(self, features: Features, most: int) -> NDArray[np.intp]:
        """Each document's likeliest clusters."""
        if len(self.weights) <= most or not len(features.days):
            return np.tile(np.arange(len(self.weights)), (len(features.days), 1))
        return np.vstack(list(self._shortlists(features, most)))

    def _shortlists(self, features: Features, most: int) -> Iterator[NDArray]:
        lifts = self.lifts.T.tocsr().astype(np.float32)
        dilutions, weights = self.dilutions.T.astype(np.float32), np.log(self.weights + _TINY).astype(np.float32)
        for batch in row_batches(len(features.days), len(self.weights)):
            some = features.take(batch)
            scores = (some.counts.astype(np.float32) @ lifts).toarray() + some.totals.astype(np.float32) @ dilutions
            scores += weights
            # Time costs most to work out, so it only decides among the clusters that fit best without it.
            likely = best_columns(scores, 5 * most)
            timed = np.take_along_axis(scores, likely, axis=1) + self._timing(some.days, likely)[0]
            yield np.take_along_axis(likely, best_columns(timed, most), axis=1)

    def expect(self, features: Features, shortlist: NDArray) -> tuple[NDArray, NDArray, float]:
        """For each shortlisted cluster, the chance that the document belongs to it, and that it does so at the
        cluster's own time; and the log-likelihood of all the documents."""
        from tocsin_topics.clustering.products import pair_products

        counts, lifts = features.counts, self.lifts
        pairs = np.argsort(shortlist, axis=None, kind="stable")
        scores = pair_products(
            (counts.indptr, counts.indices, counts.data),
            (lifts.indptr, lifts.indices, lifts.data),
            lifts.shape[1],
            shortlist,
            pairs,
        )
        for field in range(features.totals.shape[1]):
            scores += features.totals[:, field, None] * self.dilutions[shortlist, field]
        timing, timely = self._timing(features.days, shortlist)
        scores += timing + np.log(self.weights + _TINY)[shortlist]
        alone = np.log(self.unclustered) if self.unclustered else -np.inf
        highest = scores.max(axis=1, initial=alone, keepdims=True)
        odds = np.exp(scores - highest)
        sums = odds.sum(axis=1, keepdims=True) + np.exp(alone - highest)
        return odds / sums, odds / sums * timely, float((highest + np.log(sums)).sum())

    def _timing(self, days: NDArray, clusters: NDArray) -> tuple[NDArray, NDArray]:
        """The log-likelihood of each document's day, and the chance that it came from the Gaussian."""
        variances, dated = self.variances[clusters], days[:, None] > 0
        near = (
            np.log(self.span)
            - ((days[:, None] - self.means[clusters]) ** 2 / variances + np.log(2 * np.pi * variances)) / 2
        )
        with np.errstate(divide="ignore"):
            near += np.log(1 - self.untimely)
            either = np.logaddexp(near, np.log(self.untimely))
        return either * dated, np.exp(near - either) * dated


class Fitted(NamedTuple):
    mixture: Mixture
    clusters: NDArray[np.intp]
    probabilities: NDArray[np.float64]
    log_likelihoods: list[float]


def start_from(features: Features, prior: Prior, clusters: NDArray) -> Mixture:
    """The mixture that best explains documents that are already in clusters, numbered from 0, or in `NONE`."""
    belongs = (clusters != NONE).astype(np.float64)[:, None]
    shortlist, count = np.maximum(clusters, 0)[:, None], clusters.max(initial=0) + 1
    return _maximise(features, prior, shortlist, belongs, belongs * (features.days[:, None] > 0), count)


def run_em(features: Features, prior: Prior, mixture: Mixture, candidates: int) -> Fitted:
    """EM, with each document confined to the `candidates` clusters that suit it best at the start."""
    shortlist = mixture.shortlist(features, candidates)
    trace: list[float] = []
    while True:
        belongs, timely, likelihood = mixture.expect(features, shortlist)
        trace.append(likelihood + _log_prior(mixture, prior))
        if len(trace) > _MAX_STEPS or (len(trace) > 1 and trace[-1] - trace[-2] < _SETTLED * len(shortlist)):
            return Fitted(mixture, *mixture.choose(features, shortlist, belongs), trace)
        mixture = _maximise(features, prior, shortlist, belongs, timely, len(mixture.weights))


def _maximise(
    features: Features, prior: Prior, shortlist: NDArray, belongs: NDArray, timely: NDArray, count: int
) -> Mixture:
    def by_cluster(values: NDArray) -> NDArray:
        return np.bincount(shortlist.ravel(), values.ravel(), count)

    rows, places = np.nonzero(belongs > 1e-12)
    members = csr_matrix((belongs[rows, places], (shortlist[rows, places], rows)), shape=(count, len(belongs)))
    lifts = members @ features.counts
    lifts.data = np.log1p(lifts.data / (prior.strengths[prior.fields] * prior.frequencies)[lifts.indices])
    dilutions = -np.log1p(members @ features.totals / prior.strengths)
    sizes, dated = by_cluster(belongs), by_cluster(timely)
    means = by_cluster(timely * features.days[:, None]) / np.maximum(dated, _TINY)
    variances = (by_cluster(timely * (features.days[:, None] - means[shortlist]) ** 2) + prior.variance) / (dated + 1)
    weights = sizes / max(sizes.sum(), _TINY) * (1 - prior.unclustered)
    return Mixture(weights, lifts, dilutions, means, variances, prior.span, prior.untimely, prior.unclustered)


def _log_prior(mixture: Mixture, prior: Prior) -> float:
    terms = mixture.lifts @ (prior.strengths[prior.fields] * prior.frequencies) + mixture.dilutions @ prior.strengths
    ratios = prior.variance / mixture.variances
    return float(terms.sum() + (np.log(ratios) - ratios + 1).sum() / 2)
