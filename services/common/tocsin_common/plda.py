"""Partially labelled Dirichlet allocation (Ramage, Manning and Dumais, KDD 2011).

Each label owns some topics, and background topics belong to none. A document's words come from the topics of its own
labels and the background. With no labels at all this is plain LDA.

Fitting is by collapsed Gibbs sampling. Inference departs from the paper: it iterates the sampler's expected counts
(CVB0) with the topics fixed, so a document's result is the same every time, whatever else is in the batch.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.errors import InvalidArgument
from tocsin_common.jit import compiled

BACKGROUND = -1
_INFERENCE_ROUNDS = 30


@dataclass(frozen=True)
class Plda:
    """A fitted model, over the columns of the count matrix that it was given."""

    labels: list[str]
    owners: NDArray[np.int32]
    """For each topic, its label's place in `labels`, or `BACKGROUND`."""
    word_topics: NDArray[np.float32]
    """P(word | topic): one row a word, one column a topic."""
    alpha: float

    @classmethod
    def fit(
        cls,
        counts: csr_matrix,
        labels: Sequence[Collection[str]] | None = None,
        *,
        topics_per_label: int | Mapping[str, int] = 1,
        background_topics: int = 1,
        alpha: float = 0.1,
        eta: float = 0.01,
        sweeps: int = 200,
        seed: int = 0,
        progress: Callable[[float], object] | None = None,
    ) -> tuple[Self, NDArray[np.float32]]:
        """The model, and each document's share of each topic. `counts` has one row a document, one column a word.

        A document with no labels draws on the background alone. The topics are averaged over the last fifth of
        the sweeps. `progress` is told the share done after each sweep, and may raise to stop.
        """
        labels = labels if labels is not None else [()] * counts.shape[0]
        names = sorted({label for own in labels for label in own})
        sizes = [topics_per_label if isinstance(topics_per_label, int) else topics_per_label[name] for name in names]
        if min(sizes, default=1) < 1 or background_topics < (0 if names and all(labels) else 1):
            raise InvalidArgument("each label needs a topic, and documents with no label need a background topic")
        owners = np.repeat([*range(len(names)), BACKGROUND], [*sizes, background_topics]).astype(np.int32)
        allowed = _allowed_topics(labels, names, owners)
        sampler = _Sampler(counts, allowed, np.random.default_rng(seed))
        summed = np.zeros(sampler.word_topics.shape, np.float32)
        averaged = max(1, sweeps // 5)
        for sweep in range(sweeps):
            sampler.sweep(alpha, eta)
            if sweep >= sweeps - averaged:
                summed += sampler.word_topics
            if progress:
                progress((sweep + 1) / sweeps)
        summed += eta * averaged
        model = cls(names, owners, summed / summed.sum(axis=0), alpha)
        return model, model._fold_in(counts, allowed)

    def infer(self, counts: csr_matrix) -> NDArray[np.float32]:
        """Each new document's share of each topic, of any label. A document with no known word gets all zeros."""
        return self._fold_in(counts, None)

    def _fold_in(self, counts: csr_matrix, allowed: csr_matrix | None) -> NDArray[np.float32]:
        shares = np.zeros((counts.shape[0], len(self.owners)), np.float32)
        for row in np.flatnonzero(np.diff(counts.indptr)):
            held = slice(counts.indptr[row], counts.indptr[row + 1])
            topics = slice(None) if allowed is None else allowed.indices[allowed.indptr[row] : allowed.indptr[row + 1]]
            likelihoods = self.word_topics[counts.indices[held]][:, topics].astype(np.float64, order="C")
            shares[row, topics] = _expected_shares(likelihoods, counts.data[held].astype(np.float64), self.alpha)
        return shares


def _allowed_topics(labels: Sequence[Collection[str]], names: list[str], owners: NDArray[np.int32]) -> csr_matrix:
    """Which topics each document may draw on."""
    owned = {name: np.flatnonzero(owners == place).tolist() for place, name in enumerate(names)}
    background = np.flatnonzero(owners == BACKGROUND).tolist()
    rows = [[topic for label in sorted(set(own)) for topic in owned[label]] + background for own in labels]
    topics = np.array([topic for row in rows for topic in row], np.int32)
    ends = np.cumsum([0, *map(len, rows)])
    return csr_matrix((np.ones(len(topics), bool), topics, ends), shape=(len(rows), len(owners)))


class _Sampler:
    """The state of the Gibbs sampler: each token's topic, as a place among those that its document allows."""

    def __init__(self, counts: csr_matrix, allowed: csr_matrix, random: np.random.Generator) -> None:
        repeats = counts.data.astype(np.int64)
        self._random = random
        self._words = np.repeat(counts.indices, repeats).astype(np.int32)
        self._starts = np.concatenate(([0], np.cumsum(repeats)))[counts.indptr]
        self._topics, self._topic_starts = allowed.indices.astype(np.int32), allowed.indptr.astype(np.int64)
        lengths = np.diff(self._starts)
        self._places = random.integers(np.repeat(np.diff(self._topic_starts), lengths), dtype=np.int32)
        drawn = self._topics[np.repeat(self._topic_starts[:-1], lengths) + self._places]
        self.word_topics = np.zeros((counts.shape[1], allowed.shape[1]), np.int32)
        np.add.at(self.word_topics, (self._words, drawn), 1)
        self._totals = self.word_topics.sum(axis=0, dtype=np.int64)

    def sweep(self, alpha: float, eta: float) -> None:
        uniforms = self._random.random(len(self._words), dtype=np.float32)
        documents = self._words, self._starts, self._topics, self._topic_starts
        _sweep(*documents, self._places, self.word_topics, self._totals, uniforms, float(alpha), float(eta))


@compiled
def _sweep(
    words: NDArray,
    starts: NDArray,
    topics: NDArray,
    topic_starts: NDArray,
    places: NDArray,
    word_topics: NDArray,
    totals: NDArray,
    uniforms: NDArray,
    alpha: float,
    eta: float,
) -> None:
    prior_mass = eta * word_topics.shape[0]
    cumulative = np.empty(len(totals))
    for document in range(len(starts) - 1):
        own = topics[topic_starts[document] : topic_starts[document + 1]]
        used = np.zeros(len(own))
        for token in range(starts[document], starts[document + 1]):
            used[places[token]] += 1
        for token in range(starts[document], starts[document + 1]):
            row, place = word_topics[words[token]], places[token]
            used[place] -= 1
            row[own[place]] -= 1
            totals[own[place]] -= 1
            total = 0.0
            for other in range(len(own)):
                total += (used[other] + alpha) * (row[own[other]] + eta) / (totals[own[other]] + prior_mass)
                cumulative[other] = total
            place = 0
            while place < len(own) - 1 and cumulative[place] < uniforms[token] * total:
                place += 1
            places[token] = place
            used[place] += 1
            row[own[place]] += 1
            totals[own[place]] += 1


@compiled
def _expected_shares(likelihoods: NDArray, repeats: NDArray, alpha: float) -> NDArray:
    words, topics = likelihoods.shape
    belongs = np.zeros((words, topics))
    used = np.zeros(topics)
    fresh = np.empty(topics)
    for turn in range(_INFERENCE_ROUNDS):
        for word in range(words):
            total = 0.0
            for topic in range(topics):
                # The first round ignores the other words, so that their order does not decide the outcome.
                others = max(used[topic] - belongs[word, topic], 0.0) if turn else 0.0
                fresh[topic] = likelihoods[word, topic] * (others + alpha)
                total += fresh[topic]
            for topic in range(topics):
                used[topic] += repeats[word] * (fresh[topic] / total - belongs[word, topic])
                belongs[word, topic] = fresh[topic] / total
    return np.maximum(used, 0.0) / repeats.sum()
