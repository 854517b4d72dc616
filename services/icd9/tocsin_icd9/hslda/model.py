"""Fitting HSLDA and the paper's two comparisons, and predicting with the result."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from tocsin_icd9.hslda import kernels
from tocsin_icd9.hslda.observations import Observations
from tocsin_icd9.hslda.sampler import Priors, Sampler, padded
from tocsin_icd9.hslda.start import labelled_topics
from tocsin_icd9.tree import LabelTree, Node

_INFERENCE_SWEEPS = 60


@dataclass(frozen=True, kw_only=True)
class HsldaSettings:
    """What to fit. The methods are "hslda", "slda" (no tree) and "lda" (topics first, then the tree's regressions)."""

    method: str = "hslda"
    topics: int = 192
    sweeps: int = 40
    mu: float = -1.6
    sigma: float = 25.0
    negatives: bool = True
    """Whether an absent label is observed not to apply. In the paper it is unobserved."""
    seed: int = 0


@dataclass(frozen=True)
class Hslda:
    """Posterior means over the second half of the chain. Arrays over labels follow `tree`."""

    tree: LabelTree
    word_topics: NDArray[np.float32]
    weights: NDArray[np.float32]
    prior: NDArray[np.float32]
    biases: NDArray[np.float32] | None = None
    """Only a refitted chain has them. Its weights apply to the square roots of the shares."""

    @classmethod
    def fit(
        cls,
        documents: Sequence[NDArray[np.int32]],
        labels: Sequence[Collection[str]],
        tree: LabelTree,
        *,
        vocabulary_size: int,
        settings: HsldaSettings,
        progress: Callable[[float], object] = lambda share: None,
    ) -> Self:
        """Learn from documents of word numbers. For "slda", `tree` has only roots."""
        sampler = start_chain(documents, labels, tree, vocabulary_size=vocabulary_size, settings=settings)
        kept = range(settings.sweeps // 2, settings.sweeps)
        word_topics, weights, prior = map(np.zeros_like, (sampler.word_topics(), sampler.weights, sampler.prior()))
        for sweep in range(settings.sweeps):
            if settings.method == "lda":
                sampler.draw_topics(supervised=False)
                sampler.draw_priors()
                # The regressions see the topics, and the topics never see them.
                sampler.draw_regressions()
            else:
                sampler.sweep()
            if sweep in kept:
                word_topics += sampler.word_topics() / len(kept)
                weights += sampler.weights / len(kept)
                prior += sampler.prior() / len(kept)
            progress((sweep + 1) / settings.sweeps)
        return cls(tree, word_topics, weights, np.asarray(prior, np.float32))

    def token_topics(self, words: NDArray[np.int32]) -> NDArray[np.float32]:
        """Each token's chance of each topic. The same words always give the same answer."""
        rng = np.random.default_rng(0)
        chances = kernels.infer_topics(rng, padded(self.word_topics[words]), self._padded_prior, _INFERENCE_SWEEPS)
        return chances[:, : len(self.prior)]

    def shares(self, token_topics: NDArray[np.float32]) -> NDArray[np.float32]:
        """The expected z-bar of a document; that of the prior if it has no known word."""
        return token_topics.mean(axis=0) if len(token_topics) else self.prior / self.prior.sum()

    def probabilities(self, shares: NDArray[np.float32], *, threshold: float = 0.0) -> NDArray[np.float64]:
        """Each label's chance: that its probit variable passes `threshold`, and those of all its ancestors too.

        This is the exact expectation of the paper's predictive samples.
        """
        means = self.weights @ shares if self.biases is None else self.weights @ np.sqrt(shares) + self.biases
        chances = ndtr(means.astype(float) - threshold)
        for level in self.tree.levels[1:]:
            chances[level] *= chances[self.tree.parents[level]]
        return chances

    @cached_property
    def _padded_prior(self) -> NDArray[np.float32]:
        return padded(self.prior)


def used_part(tree: LabelTree, labels: Sequence[Collection[str]], *, flat: bool) -> LabelTree:
    """The labels that occur, with their ancestors or, if `flat`, each as a root."""
    used = {tree.index[label] for own in labels for label in own}
    if flat:
        return LabelTree([Node(tree.ids[number], "", tree.nodes[number].title) for number in sorted(used)])
    return LabelTree([tree.nodes[number] for number in sorted(tree.closure(used))])


def start_chain(
    documents: Sequence[NDArray[np.int32]],
    labels: Sequence[Collection[str]],
    tree: LabelTree,
    *,
    vocabulary_size: int,
    settings: HsldaSettings,
) -> Sampler:
    """A sampler at topics that follow the labels or, for the paper's own setting and for "lda", at random ones."""
    applied = [tree.closure(tree.index[label] for label in own) for own in labels]
    sampler = Sampler(
        np.concatenate(documents).astype(np.int32),
        np.cumsum([0, *map(len, documents)], dtype=np.int64),
        Observations.of(tree.parents, applied, negatives=settings.negatives),
        vocabulary_size=vocabulary_size,
        topic_count=settings.topics,
        priors=Priors(mu=settings.mu, sigma=settings.sigma),
        rng=np.random.default_rng(settings.seed),
    )
    if settings.negatives and settings.method != "lda":
        start = labelled_topics(documents, labels, words=vocabulary_size, topics=settings.topics, rng=sampler.rng)
        sampler.assign(sampler.words, start)
    return sampler
