"""From surrogates to clusters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_common.progress import Progress, silent
from tocsin_topics.clustering.features import FIELDS, Features, Space
from tocsin_topics.clustering.measures import closeness, vectors_of
from tocsin_topics.clustering.mixture import NONE, Fitted, Mixture, Prior, run_em, start_from
from tocsin_topics.clustering.surrogates import Surrogate

_STRENGTHS = {"event": 0.05, "condition": 0.1, "symptom": 1, "location": 0.3, "victim": 1, "word": 2}
_CEILINGS = {"event": 0.02, "condition": 1, "symptom": 0.05, "location": 0.1, "victim": 1, "word": 0.002}
_THESIS_STRENGTHS = {"word": 1000.0}
_UNTIMELY = 0.5
_UNCLUSTERED = 0.05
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

    def without(self, gone: NDArray[np.bool_], documents: Sequence[Surrogate]) -> "Fit":
        """With the `gone` rows in no cluster, and no term that is not in `documents`. Nothing is fitted again."""
        clusters, mixture = np.where(gone, NONE, self.clusters), self.model.mixture
        space, columns = self.model.space.narrowed(documents)
        weights = mixture.weights * np.isin(np.arange(len(mixture.weights)), clusters)
        model = Model(space, replace(mixture, weights=weights, lifts=mixture.lifts[:, columns]))
        measures = (self.probabilities * ~gone, self.cosines * ~gone, self.silhouettes * ~gone)
        return Fit(model, clusters, *measures, self.log_likelihoods)


SAVED_CLASSES = (Fit, Model, Space, Mixture)


def fit(documents: Sequence[Surrogate], options: Options, progress: Progress = silent) -> Fit:
    progress(0, "Counting terms")
    space, features = Space.fit(documents, raw=options.thesis)
    random = np.random.default_rng(options.seed % 2**32)
    if not features.counts.nnz:
        fitted = _no_clusters(features, space)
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

    untimely = _UNTIMELY if options.timed else 1
    unclustered = max(_UNCLUSTERED, 1 / (len(named) + 1))
    prior = Prior.of(features, space.fields(), _by_field(_STRENGTHS), _by_field(_CEILINGS), untimely, unclustered)
    starts = []
    for restart in range(options.restarts):
        progress(0.15 + 0.45 * restart / options.restarts, "Finding clusters")
        starts.append(seed_clusters(features, prior, random))
    clusters = max(starts, key=lambda start: start[1])[0]
    if not (kept := _worthy(clusters, named)[: options.clusters or None]).size:
        return _no_clusters(features, space)
    progress(0.6, "Fitting by EM")
    # EM would draw any stray into some cluster, which then learns the stray's own rare words and so keeps it.
    clusters = _renumbered(clusters, kept)
    placed, probabilities = clusters != NONE, np.zeros(len(clusters))
    members = features.take(placed)
    fitted = run_em(members, prior, start_from(members, prior, clusters[placed]), _CANDIDATES)
    clusters[placed], probabilities[placed] = fitted.clusters, fitted.probabilities
    clusters[~placed], probabilities[~placed] = fitted.mixture.assign(features.take(~placed))
    stays = np.isin(clusters, _worthy(clusters, named))
    return fitted._replace(clusters=np.where(stays, clusters, NONE), probabilities=probabilities * stays)


def _worthy(clusters: NDArray, named: NDArray) -> NDArray[np.intp]:
    """The clusters to keep, the largest first. A lone document is an event only if it names a disease."""
    placed = clusters != NONE
    sizes, diseases = np.bincount(clusters[placed]), np.bincount(clusters[placed], named[placed])
    worthy = np.flatnonzero((sizes > 1) | (diseases > 0))
    return worthy[np.argsort(-sizes[worthy], kind="stable")]


def _no_clusters(features: Features, space: Space) -> Fitted:
    prior = Prior.of(features, space.fields(), _by_field({}), _by_field({}), 1, 1)
    nowhere = np.full(len(features.days), NONE)
    return Fitted(start_from(features, prior, nowhere), nowhere, np.zeros(len(nowhere)), [])


def _from_random_starts(
    features: Features, space: Space, options: Options, random: np.random.Generator, progress: Progress
) -> Fitted:
    """Section 5.3.4: the number of clusters with the highest cohesion, then the start with the highest likelihood."""
    prior = Prior.of(
        features, space.fields(), _by_field(_THESIS_STRENGTHS), _by_field({}), 0 if options.timed else 1, 0
    )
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


def _by_field(values: Mapping[str, float]) -> NDArray[np.float64]:
    return np.array([values.get(field, 1) for field in FIELDS], np.float64)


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
