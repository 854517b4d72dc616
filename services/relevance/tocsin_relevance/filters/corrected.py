"""Correcting any filter with a few labels, without the data that it was trained on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tocsin_common.tfidf import Vocabulary
from tocsin_relevance.filters.stored import from_typed_state, typed_state
from tocsin_relevance.measures import logit, sigmoid
from tocsin_relevance.reading import Filter, Judgement, Reading, State
from tocsin_relevance.vectors import Terms

_PENALTY = 0.1
_BASE = "base_"


@dataclass(frozen=True)
class CorrectedFilter:
    """Adds weights of words to another filter's log odds. Text unlike any that was labelled keeps its score."""

    base: Filter
    terms: Terms
    weights: NDArray[np.float32]

    @property
    def threshold(self) -> float:
        return self.base.threshold

    @classmethod
    def train(cls, base: Filter, readings: Sequence[Reading], labels: NDArray[np.bool_]) -> Self:
        """Logistic regression that starts from the base's scores. Earlier corrections are replaced, not piled up."""
        from scipy.optimize import minimize

        base = base.base if isinstance(base, CorrectedFilter) else base
        before = logit(np.array([judgement.score for judgement in base.judge(readings)]))
        terms, vectors = Terms.fit([reading.text for reading in readings])

        def loss(weights: NDArray) -> tuple[float, NDArray]:
            log_odds = before + vectors @ weights
            value = (np.logaddexp(0, log_odds) - labels * log_odds).sum() + _PENALTY / 2 * weights @ weights
            return value, vectors.T @ (sigmoid(log_odds) - labels) + _PENALTY * weights

        best = minimize(loss, np.zeros(vectors.shape[1]), jac=True, method="L-BFGS-B")
        return cls(base, terms, best.x.astype(np.float32))

    def judge(self, readings: Sequence[Reading]) -> list[Judgement]:
        judgements = self.base.judge(readings)
        read = [number for number, judgement in enumerate(judgements) if judgement.reason != "no_condition"]
        vectors = self.terms.transform([readings[number].text for number in read])
        for row, (number, shift) in enumerate(zip(read, (vectors @ self.weights).tolist(), strict=True)):
            score, cues, sentence_scores, reason = judgements[number]
            shifted, *sentence_scores = sigmoid(logit(np.array([score, *sentence_scores])) + shift).tolist()
            more = self.terms.cues(readings[number].text, vectors, row, self.weights)
            strongest = sorted([*cues, *more], key=lambda cue: -abs(cue.weight))[: max(len(cues), len(more))]
            reason = "like_dismissed" if score >= self.threshold else reason
            judgements[number] = Judgement(shifted, strongest, sentence_scores, reason)
        return judgements

    def state(self) -> State:
        values, arrays = typed_state(self.base)
        own = {"idf": self.terms.idf, "weights": self.weights}
        return {"base": values, "terms": self.terms.vocabulary.terms}, own | {_BASE + k: v for k, v in arrays.items()}

    @classmethod
    def from_state(cls, values: dict[str, Any], arrays: dict[str, Any]) -> Self:
        of_base = {name.removeprefix(_BASE): array for name, array in arrays.items() if name.startswith(_BASE)}
        terms = Terms(Vocabulary(values["terms"]), arrays["idf"])
        return cls(from_typed_state(values["base"], of_base), terms, arrays["weights"])
