"""The Markov chain over topics, probit variables, regression weights, topic prior and hyperparameters."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.special import gammaln, ndtri

from tocsin_icd9.hslda import kernels
from tocsin_icd9.hslda.observations import Observations

_SMALLEST_PRIOR = 1e-12


@dataclass(frozen=True, kw_only=True)
class Priors:
    """Weights are N(mu, sigma), where sigma is a variance. Alpha, alpha' and gamma are Gamma(shape, scale)."""

    mu: float
    sigma: float
    shape: float = 1.0
    scale: float = 1000.0


def padded(values: NDArray[np.floating]) -> NDArray[np.float32]:
    """An array over topics, with the zeros at the end of its last axis that the kernels expect."""
    topics = values.shape[-1]
    wide = np.zeros((*values.shape[:-1], topics + -topics % kernels.BLOCK), np.float32)
    wide[..., :topics] = values
    return wide


class Sampler:
    """One chain. Document d is the word numbers `words[starts[d]:starts[d + 1]]`."""

    def __init__(
        self,
        words: NDArray[np.int32],
        starts: NDArray[np.int64],
        seen: Observations,
        *,
        vocabulary_size: int,
        topic_count: int,
        priors: Priors,
        rng: Generator,
    ) -> None:
        self.starts, self.seen, self.priors, self.rng = starts, seen, priors, rng
        self.vocabulary_size, self.topic_count = vocabulary_size, topic_count
        self.lengths = np.diff(starts)
        self.alpha, self.alpha_prime, self.gamma = topic_count / 10, 1.0, 0.05
        self.beta = np.full(topic_count, 1 / topic_count)
        # Shares sum to 1, so equal weights act as an intercept.
        start = np.full(len(seen.members), priors.mu) if seen.applied.all() else ndtri(seen.base_rates())
        self.weights = np.repeat(start[:, None], topic_count, axis=1).astype(np.float32)
        self.auxiliaries = np.zeros(len(seen.applied), np.float32)
        self.assign(words, rng.integers(topic_count, size=len(words), dtype=np.int32))

    def assign(self, words: NDArray[np.int32], topics: NDArray[np.int32]) -> None:
        """Put the chain at these words and topics."""
        self.words, self.topics = words, topics
        documents = np.repeat(np.arange(len(self.lengths)), self.lengths)
        self.document_counts = self._count(documents, len(self.lengths))
        self.word_counts = self._count(words, self.vocabulary_size)

    def sweep(self) -> None:
        """Draw every variable once."""
        self.draw_regressions()
        self.draw_topics()
        self.draw_priors()

    def draw_regressions(self) -> None:
        """The probit variables, then the weights."""
        shares = self.shares()
        kernels.draw_auxiliaries(self.rng, self.seen, self.weights, shares, self.auxiliaries)
        mu, sigma = float(self.priors.mu), float(self.priors.sigma)
        kernels.draw_weights(self.rng, self.seen, self.auxiliaries, shares, mu, sigma, self.weights)

    def draw_topics(self, *, supervised: bool = True) -> None:
        """Every token's topic. Without supervision, this is plain LDA."""
        seen = self.seen if supervised else self.seen._replace(visit_starts=np.zeros_like(self.seen.visit_starts))
        corpus = self.words, self.starts, self.topics, self.document_counts, self.word_counts
        kernels.draw_topics(
            self.rng, *corpus, padded(self.prior()), self.gamma, seen, padded(self.weights), self.auxiliaries
        )

    def draw_priors(self) -> None:
        """The table counts; alpha, alpha' and gamma by Metropolis-Hastings; and beta."""
        size, topics = self.vocabulary_size, self.topic_count
        tables = kernels.draw_tables(self.rng, self.document_counts, self.prior())
        lengths = _Tally(self.lengths)
        self.alpha = self._metropolis(self.alpha, lambda a: tables.sum() * math.log(a) - lengths.log_rising(a))
        # Beta is integrated out of this step, and so must be drawn after it.
        each, overall = _Tally(tables), _Tally(tables.sum(keepdims=True))
        self.alpha_prime = self._metropolis(
            self.alpha_prime, lambda a: each.log_rising(a) - overall.log_rising(a * topics)
        )
        self.beta = self.rng.dirichlet(tables + self.alpha_prime)
        cells, totals = _Tally(self.word_counts), _Tally(self.word_counts.sum(axis=0, dtype=float))
        self.gamma = self._metropolis(self.gamma, lambda g: cells.log_rising(g) - totals.log_rising(g * size))

    def prior(self) -> NDArray[np.float64]:
        """Alpha times beta: the Dirichlet parameter of a document's topics."""
        return np.maximum(self.alpha * self.beta, _SMALLEST_PRIOR)

    def shares(self) -> NDArray[np.float32]:
        """Z-bar: the share of each document's tokens in each topic."""
        return (self.document_counts[:, : self.topic_count] / np.maximum(self.lengths, 1)[:, None]).astype(np.float32)

    def word_topics(self) -> NDArray[np.float32]:
        """The posterior mean of phi, with a row for each word."""
        counts = self.word_counts[:, : self.topic_count] + np.float32(self.gamma)
        return counts / counts.sum(axis=0, dtype=float).astype(np.float32)

    def _count(self, rows: NDArray[np.integer], height: int) -> NDArray[np.float32]:
        cells = rows.astype(np.int64) * self.topic_count + self.topics
        return padded(np.bincount(cells, minlength=height * self.topic_count).reshape(height, -1).astype(np.float32))

    def _metropolis(self, value: float, log_likelihood: Callable[[float], float]) -> float:
        """A random walk on the logarithm, with steps of several sizes, as the posterior may be wide or narrow."""

        def log_density(x: float) -> float:
            return log_likelihood(x) + self.priors.shape * math.log(x) - x / self.priors.scale

        current = log_density(value)
        for step in (0.7, 0.1, 0.01):
            proposal = value * math.exp(step * self.rng.standard_normal())
            if (proposed := log_density(proposal)) > current - self.rng.standard_exponential():
                value, current = proposal, proposed
        return value


class _Tally:
    """Counts, kept as how often each one occurs."""

    def __init__(self, counts: NDArray[np.number]) -> None:
        self._values, self._times = np.unique(counts[counts > 0], return_counts=True)

    def log_rising(self, x: float) -> float:
        """The sum over the counts n of log Gamma(x + n) - log Gamma(x)."""
        return float(self._times @ (gammaln(self._values.astype(float) + x) - math.lgamma(x)))
