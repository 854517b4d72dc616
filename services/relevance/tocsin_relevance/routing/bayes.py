"""Multinomial naive Bayes on the 3,000 commonest terms (Painter, Dutton, Owens and Burgoon, "Automatic Document
Classification for Environmental Risk Assessment").

The paper drops examples that have several domains; here they count in each. Each fold chooses its own terms.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_relevance.routing.corpus import FOLDS, Corpus, Inputs

TOP_TERMS = 3000
DISTINCTIVE = 3


class NaiveBayes(NamedTuple):
    """One column a domain. In a single-class model, a column holds the log ratios of the domain to all the rest."""

    terms: NDArray[np.str_]
    weights: NDArray[np.float64]
    priors: NDArray[np.float64]
    single: NDArray[np.bool_]

    @classmethod
    def fit(cls, terms: list[str], counts: csr_matrix, truth: NDArray[np.bool_], *, single: bool) -> Self:
        columns, likelihoods = term_probabilities(counts, truth)
        weights, priors = np.log(likelihoods), np.log(truth.sum(axis=0) + 1)
        if single:
            weights -= np.log(term_probabilities(counts, ~truth)[1])
            priors -= np.log((~truth).sum(axis=0) + 1)
        return cls(np.array([terms[column] for column in columns], str), weights, priors, np.array(single))

    @classmethod
    def train(cls, corpus: Corpus, *, single: bool) -> tuple[Self, NDArray[np.float64]]:
        """The model of all the examples, and each one's log odds from a model that did not see it."""
        inputs, truth, folds = corpus.inputs, corpus.truth, corpus.folds()
        held_out = np.zeros(truth.shape)
        for fold in range(FOLDS):
            tested = folds == fold
            model = cls.fit(inputs.terms, inputs.counts[~tested], truth[~tested], single=single)
            held_out[tested] = model.log_odds(inputs._replace(counts=inputs.counts[tested]))
        return cls.fit(inputs.terms, inputs.counts, truth, single=single), held_out

    def log_odds(self, inputs: Inputs) -> NDArray[np.float64]:
        joint = inputs.counts @ self.term_weights(inputs.terms) + self.priors
        return joint if self.single else against_rest(joint)

    def term_weights(self, terms: Sequence[str]) -> NDArray[np.float64]:
        """How much one use of each term speaks for each domain. What it says for all alike changes no odds."""
        weights = self.weights if self.single else self.weights - self.weights.mean(axis=1, keepdims=True)
        rows = {term: row for row, term in enumerate(self.terms.tolist())}
        return np.vstack([weights, np.zeros_like(self.priors)])[[rows.get(term, -1) for term in terms]]


def against_rest(logits: NDArray) -> NDArray[np.float64]:
    """Each column's log odds under a softmax, without the overflow that a probability near 1 would bring."""
    rest = [np.logaddexp.reduce(np.delete(logits, column, axis=1), axis=1) for column in range(logits.shape[1])]
    return logits - np.column_stack(rest)


def term_probabilities(counts: csr_matrix, truth: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The columns of the commonest terms, and the probability of each in each domain, with Laplace's smoothing."""
    totals = counts.T @ np.ones(counts.shape[0])
    columns = np.argsort(-totals, kind="stable")[: min(TOP_TERMS, np.count_nonzero(totals))]
    smoothed = (counts.T @ truth.astype(np.float64))[columns] + 1
    return columns, smoothed / smoothed.sum(axis=0)


def domain_terms(corpus: Corpus, most: int) -> list[tuple[list[tuple[str, float]], list[tuple[str, float]]]]:
    """Each domain's commonest terms, and those three times likelier there than in any other (tables 5 and 6)."""
    columns, probabilities = term_probabilities(corpus.inputs.counts, corpus.truth)
    tables = []
    for domain, own in enumerate(probabilities.T):
        order = np.argsort(-own, kind="stable")
        stands_out = own >= DISTINCTIVE * np.delete(probabilities, domain, axis=1).max(axis=1)
        common, distinctive = (
            [(corpus.inputs.terms[columns[row]], float(own[row])) for row in rows[:most]]
            for rows in (order, order[stands_out[order]])
        )
        tables.append((common, distinctive))
    return tables
