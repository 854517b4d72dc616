"""From surrogates to clusters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_topics.clustering.features import FIELDS, Features, Space
from tocsin_topics.clustering.measures import closeness, vectors_of
from tocsin_topics.clustering.mixture import NONE, Fitted, Mixture, Prior, run_em, start_from
from tocsin_topics.clustering.surrogates import Surrogate
from tocsin_topics.progress import Progress, silent

_STRENGTHS = {"event": 0.05, "condition": 0.1, "symptom": 2, "location": 0.3, "victim": 1, "word": 5}
_THESIS_STRENGTHS = {"event": 1, "condition": 1, "symptom": 1, "location": 1, "victim": 1, "word": 1000}
_UNTIMELY = 0.5
_CANDIDATES = 5
_THESIS_COUNTS = range(10, 101, 10)
_THESIS_CANDIDATES = 100


class Options(NamedTuple):
    thesis: bool = False
    clusters: int = 0
    """The most clusters, or 0 to have the number picked."""
    restarts: int = 3
    seed: int = 0
    timed: bool = True
    """Whether being close in time speaks for being one event."""


@dataclass(frozen=True)
class Model:
    """What is needed to place new documents."""

    space: Space
    mixture: Mixture

    def assign(self, documents: Sequence[Surrogate]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        return self.mixture.assign(self.space.features(documents))


@dataclass(frozen=True)
class Fit:
    """Clusters are numbered from 0, the likeliest first. The arrays have an item for each document."""

    model: Model
    clusters: NDArray[np.intp]
    probabilities: NDArray[np.float64]
    cosines: NDArray[np.float64]
    silhouettes: NDArray[np.float64]
    log_likelihoods: list[float]

    def members(self) -> list[NDArray[np.intp]]:
        """The rows of each cluster, the best fit first."""
        rows = np.lexsort((-self.probabilities * self.cosines, self.clusters))
        return np.split(rows, np.searchsorted(self.clusters[rows], np.arange(len(self.model.mixture.weights))))[1:]


SAVED_CLASSES = (Fit, Model, Space, Mixture)


def fit(documents: Sequence[Surrogate], options: Options, progress: Progress = silent) -> Fit:
    progress(0, "Counting terms")
    space, features = Space.fit(documents, raw=options.thesis)
    random = np.random.default_rng(options.seed % 2**32)
    if not features.counts.nnz:
        prior = Prior.of(features, space.fields(), np.ones(len(FIELDS)), 1, 1)
        nowhere = np.full(len(documents), NONE)
        fitted = Fitted(start_from(features, prior, nowhere), nowhere, np.zeros(len(documents)), [])
    elif options.thesis:
        fitted = _from_random_starts(features, space, options, random, progress)
    else:
        named = np.array([bool(document.condition) for document in documents])
        fitted = _from_seeds(features, space, named, options, random, progress)
    progress(0.85, "Measuring clusters")
    cosines, silhouettes = _closeness(features, fitted.clusters)
    placed = fitted.clusters != NONE
    sizes = np.bincount(fitted.clusters[placed])
    order = np.lexsort((-np.bincount(fitted.clusters[placed], cosines[placed]), -sizes))[: np.count_nonzero(sizes)]
    model = Model(space, fitted.mixture.take(order))
    return Fit(
        model, _renumbered(fitted.clusters, order), fitted.probabilities, cosines, silhouettes, fitted.log_likelihoods
    )


def _from_seeds(
    features: Features, space: Space, named: NDArray, options: Options, random: np.random.Generator, progress: Progress
) -> Fitted:
    """Keep the start that best predicts each document from the others, since EM's own likelihood would always
    prefer the one with most clusters."""
    from tocsin_topics.clustering.seeding import seed_clusters

    strengths = np.array([_STRENGTHS[field] for field in FIELDS], np.float64)
    prior = Prior.of(features, space.fields(), strengths, _UNTIMELY if options.timed else 1, 1 / (len(named) + 1))
    starts = []
    for restart in range(options.restarts):
        progress(0.15 + 0.45 * restart / options.restarts, "Finding clusters")
        starts.append(seed_clusters(features, prior, random))
    clusters = max(starts, key=lambda start: start[1])[0]
    placed = clusters != NONE
    sizes, diseases = np.bincount(clusters[placed]), np.bincount(clusters[placed], named[placed])
    # One report of a named disease is an event. One document about anything else is no cluster.
    worthy = np.flatnonzero((sizes > 1) | (diseases > 0))
    kept = worthy[np.argsort(-sizes[worthy], kind="stable")[: options.clusters or None]]
    progress(0.6, "Fitting by EM")
    return run_em(features, prior, start_from(features, prior, _renumbered(clusters, kept)), _CANDIDATES)


def _from_random_starts(
    features: Features, space: Space, options: Options, random: np.random.Generator, progress: Progress
) -> Fitted:
    """Section 5.3.4: the number of clusters with the highest cohesion, then the start with the highest likelihood."""
    strengths = np.array([_THESIS_STRENGTHS[field] for field in FIELDS], np.float64)
    prior = Prior.of(features, space.fields(), strengths, 0 if options.timed else 1, 0)
    rows = np.flatnonzero(features.counts.getnnz(axis=1))
    counts = [options.clusters] if options.clusters else [n for n in _THESIS_COUNTS if 2 * n <= len(rows)]
    counts = counts or [-(-len(rows) // 2)]
    trials = iter(np.linspace(0.1, 0.85, len(counts) + options.restarts))

    def trial(count: int) -> Fitted:
        progress(float(next(trials)), "Fitting by EM")
        founders = random.permutation(rows)[:count]
        clusters = np.full(len(features.days), NONE)
        clusters[founders] = np.arange(len(founders))
        return run_em(
            features, prior, start_from(features, prior._replace(variance=prior.span**2), clusters), _THESIS_CANDIDATES
        )

    count = (
        counts[0] if len(counts) == 1 else max(counts, key=lambda n: _closeness(features, trial(n).clusters)[0].sum())
    )
    return max((trial(count) for _ in range(options.restarts)), key=lambda fitted: fitted.log_likelihoods[-1])


def _closeness(features: Features, clusters: NDArray) -> NDArray:
    placed = clusters != NONE
    found = np.zeros((2, len(clusters)))
    found[:, placed] = closeness(vectors_of(features.counts)[placed], clusters[placed])
    return found


def _renumbered(clusters: NDArray, kept: NDArray) -> NDArray[np.intp]:
    """Each document's cluster as a place in `kept`, or `NONE`."""
    places = np.full(clusters.max(initial=NONE) + 2, NONE)
    places[kept] = np.arange(len(kept))
    return places[clusters]
