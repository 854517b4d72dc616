"""A first grouping, which decides how many clusters there are.

The mixture is read as a Dirichlet process. Each document in turn joins the cluster that predicts it best from its
other documents, or opens a new one if the collection's frequencies predict it better (MAP-DP: Raykov et al. 2016).
Only clusters that have lately taken one of its terms are considered, so time grows with the documents alone.
"""

import numpy as np
from numpy.typing import NDArray

from tocsin_common.jit import compiled
from tocsin_topics.clustering.features import Features
from tocsin_topics.clustering.mixture import NONE, Prior

_SWEEPS = 4
_REMEMBERED = 4
_CANDIDATES = 8


def seed_clusters(features: Features, prior: Prior, random: np.random.Generator) -> tuple[NDArray[np.intp], float]:
    """Each document's cluster, and the log-likelihood of each document given the others, summed."""
    counts = features.counts
    rows = np.flatnonzero(counts.getnnz(axis=1))
    order = np.stack([random.permutation(rows) for _ in range(_SWEEPS)])
    documents = counts.indptr, counts.indices, counts.data, features.totals, features.days
    pseudo_counts = prior.strengths[prior.fields] * prior.frequencies
    timing = float(prior.span), float(prior.variance), float(prior.untimely), float(features.days.max())
    alone = np.log(max(1.0, prior.unclustered * len(rows)))
    return _sweep(documents, order, pseudo_counts, -np.log(prior.frequencies), prior.strengths, timing, alone)


@compiled
def _sweep(
    documents: tuple,
    order: NDArray,
    pseudo_counts: NDArray,
    surprises: NDArray,
    strengths: NDArray,
    timing: tuple,
    alone: float,
) -> tuple[NDArray, float]:
    starts, columns, _, totals, days = documents
    count, width = len(days), len(pseudo_counts)
    clusters = np.full(count, NONE, np.intp)
    # For each cluster: its terms, its total in each field, and its documents, dated ones, days and squared days.
    state = {-1: 0.0}, np.zeros(totals.shape), np.zeros((count, 4))
    sizes = state[2][:, 0]
    takers = np.full((width, _REMEMBERED), NONE, np.intp)
    votes = np.zeros(count)
    vacant = list(range(count - 1, -1, -1))
    likelihood = 0.0
    for sweep in order:
        likelihood = 0.0
        for row in sweep:
            previous = clusters[row]
            if previous != NONE:
                _move(documents, row, state, previous, -1.0, width, timing[3])
                if sizes[previous] == 0:
                    vacant.append(previous)
            best, best_score = NONE, alone
            for cluster in _candidates(documents, row, previous, takers, surprises, sizes, votes):
                score = _predict(documents, row, state, cluster, pseudo_counts, strengths, timing)
                if score > best_score:
                    best, best_score = cluster, score
            clusters[row] = vacant.pop() if best == NONE else best
            likelihood += best_score
            _move(documents, row, state, clusters[row], 1.0, width, timing[3])
            for entry in range(starts[row], starts[row + 1]):
                _remember(takers[columns[entry]], clusters[row])
    return clusters, likelihood


@compiled
def _remember(takers: NDArray, cluster: int) -> None:
    """Put a cluster first among those that have lately taken a term."""
    moved = cluster
    for place in range(len(takers)):
        takers[place], moved = moved, takers[place]
        if moved == cluster:
            return


@compiled
def _candidates(
    documents: tuple, row: int, previous: int, takers: NDArray, surprises: NDArray, sizes: NDArray, votes: NDArray
) -> list[int]:
    starts, columns, values, _, _ = documents
    voted = []
    for entry in range(starts[row], starts[row + 1]):
        for cluster in takers[columns[entry]]:
            if cluster not in (NONE, previous) and sizes[cluster] > 0:
                if votes[cluster] == 0:
                    voted.append(cluster)
                votes[cluster] += values[entry] * (surprises[columns[entry]] + 1e-3)
    chosen = [previous] if previous != NONE and sizes[previous] > 0 else voted[:0]
    for _ in range(min(_CANDIDATES, len(voted))):
        best = voted[0]
        for cluster in voted:
            best = cluster if votes[cluster] > votes[best] else best
        chosen.append(best)
        votes[best] = 0
    for cluster in voted:
        votes[cluster] = 0
    return chosen


@compiled
def _move(documents: tuple, row: int, state: tuple, cluster: int, sign: float, width: int, origin: float) -> None:
    """Add a document to a cluster or, with a sign of -1, take it out."""
    starts, columns, values, totals, days = documents
    terms, cluster_totals, moments = state
    for entry in range(starts[row], starts[row + 1]):
        key = cluster * width + columns[entry]
        terms[key] = max(terms.get(key, 0.0) + sign * values[entry], 0.0)
    for field in range(totals.shape[1]):
        cluster_totals[cluster, field] += sign * totals[row, field]
    moments[cluster, 0] += sign
    if days[row] > 0:
        for power in range(3):
            moments[cluster, 1 + power] += sign * (days[row] - origin) ** power


@compiled
def _predict(
    documents: tuple, row: int, state: tuple, cluster: int, pseudo_counts: NDArray, strengths: NDArray, timing: tuple
) -> float:
    """The log of a cluster's size times its likelihood of the document, relative to the collection's."""
    starts, columns, values, totals, days = documents
    terms, cluster_totals, moments = state
    span, prior_variance, untimely, origin = timing
    size, dated, summed, squared = moments[cluster]
    score = np.log(size)
    for entry in range(starts[row], starts[row + 1]):
        held = terms.get(cluster * len(pseudo_counts) + columns[entry], 0.0)
        if held > 0:
            score += values[entry] * np.log1p(held / pseudo_counts[columns[entry]])
    for field in range(len(strengths)):
        score -= totals[row, field] * np.log1p(cluster_totals[cluster, field] / strengths[field])
    if days[row] > 0 and dated > 0:
        variance = (squared - summed**2 / dated + prior_variance) / (dated + 1)
        density = np.exp(-((days[row] - origin - summed / dated) ** 2) / variance / 2) / np.sqrt(2 * np.pi * variance)
        score += np.log(untimely + (1 - untimely) * density * span)
    return score
