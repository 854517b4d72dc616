"""LaSAL's label resolution (thesis, 4.3): labelling uncertain items from topics, to spare a person.

It departs from the thesis in three ways. There is always a background topic, though equation 4.3 gives none for the
first twenty seeds. The sampler runs 100 sweeps, not 1,000, because somebody is waiting. And a topic's prior share is
0.1, not 0.01, under which nearly every short text falls to one topic with a probability near 1.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tocsin_common.plda import BACKGROUND, Plda
from tocsin_common.text import content_words
from tocsin_common.tfidf import Vocabulary

_TOPICS_A_SEED = 0.05  # gamma in equations 4.1 and 4.2
_MIN_WORDS = 2
_MIN_TOPIC_SHARE = 0.1  # alpha in section 4.3.7
_SWEEPS = 100
_GLOBAL_TOPICS = 50
_GLOBAL_TOPIC_SHARE = 0.55


def topic_numbers(relevant_seeds: int, irrelevant_seeds: int) -> tuple[int, int, int]:
    """How many relevant, irrelevant and background topics there are: equations 4.1 to 4.3."""
    relevant, irrelevant = (math.ceil(round(seeds * _TOPICS_A_SEED, 9)) for seeds in (relevant_seeds, irrelevant_seeds))
    return relevant, irrelevant, max(1, math.floor(math.log(relevant + irrelevant)))


class Resolver:
    """Resolves items of one pool by "plda-inference", "plda-topics" or "global-lda"."""

    def __init__(self, texts: Sequence[str], method: str, min_confidence: float, seed: int) -> None:
        self._counts = Vocabulary.fit(map(content_words, texts))[1]
        self._method, self._min_confidence, self._seed = method, min_confidence, seed

    def resolve(self, seeds: NDArray, labels: NDArray[np.bool_], candidates: NDArray) -> dict[int, bool]:
        """Labels for the candidates that need no person. The seeds must hold both classes."""
        estimate = self._by_global_topics if self._method == "global-lda" else self._by_aligned_topics
        relevance = estimate(seeds, labels, candidates)
        sure = np.maximum(relevance, 1 - relevance) >= self._min_confidence  # deferral 3 of section 4.3.8
        return dict(zip(candidates[sure].tolist(), (relevance[sure] > 0.5).tolist(), strict=True))

    def _by_aligned_topics(self, seeds: NDArray, labels: NDArray[np.bool_], candidates: NDArray) -> NDArray:
        """Each candidate's probability of being relevant, which is a half where the topics cannot tell."""
        words = np.unique(self._counts[seeds].indices)
        unseen = self._counts[candidates][:, words]
        relevance = np.full(len(candidates), 0.5)
        if not len(words):
            return relevance
        relevant, irrelevant, background = topic_numbers(int(labels.sum()), int((~labels).sum()))
        model, seed_shares = Plda.fit(
            self._counts[seeds][:, words],
            [["yes" if label else "no"] for label in labels],
            topics_per_label={"yes": relevant, "no": irrelevant},
            background_topics=background,
            sweeps=_SWEEPS,
            seed=self._seed,
        )
        aligned = model.owners != BACKGROUND
        shares = model.infer(unseen)[:, aligned]
        enough_words = np.diff(unseen.indptr) >= _MIN_WORDS  # deferral 1
        not_background = shares.max(axis=1) >= _MIN_TOPIC_SHARE  # deferral 2
        told = enough_words & not_background
        if not told.any():
            return relevance
        if self._method == "plda-inference":
            owned = model.owners[aligned] == model.labels.index("yes")
            relevance[told] = shares[told][:, owned].sum(axis=1) / shares[told].sum(axis=1)
        else:
            relevance[told] = _reclassify(seed_shares[:, aligned], labels, shares[told])
        return relevance

    @cached_property
    def _global_topics(self) -> NDArray:
        """Each item's one dominant topic among those of the whole pool, or -1 if it has none."""
        _, shares = Plda.fit(self._counts, background_topics=_GLOBAL_TOPICS, sweeps=_SWEEPS, seed=self._seed)
        return np.where(shares.max(axis=1) >= _GLOBAL_TOPIC_SHARE, shares.argmax(axis=1), -1)

    def _by_global_topics(self, seeds: NDArray, labels: NDArray[np.bool_], candidates: NDArray) -> NDArray:
        """The baseline "MuxA": a topic has a label only if all of its seeds have that one."""
        topics = self._global_topics[candidates]
        with_yes, with_no = (np.isin(topics, self._global_topics[seeds[side]]) for side in (labels, ~labels))
        return np.where((topics >= 0) & (with_yes != with_no), with_yes, 0.5)


def _reclassify(seed_shares: NDArray, labels: NDArray[np.bool_], shares: NDArray) -> NDArray:
    """A second classifier whose features are the topics, with the background and weak topics removed (4.3.7)."""
    from sklearn.linear_model import LogisticRegression

    seed_shares, shares = (np.where(part >= _MIN_TOPIC_SHARE, part, 0) for part in (seed_shares, shares))
    return LogisticRegression(C=10, class_weight="balanced").fit(seed_shares, labels).predict_proba(shares)[:, 1]
