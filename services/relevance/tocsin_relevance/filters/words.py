"""The filter that reads a document whole, as words, word pairs and, optionally, an embedding."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tocsin_common import embeddings
from tocsin_common.progress import Progress, silent
from tocsin_common.tfidf import Vocabulary
from tocsin_relevance import ridge
from tocsin_relevance.measures import Calibration, assess, check_classes, sigmoid
from tocsin_relevance.reading import Judgement, Reading, State
from tocsin_relevance.vectors import Landmarks, Space, Terms, Vectors

WIDTH = 2 * embeddings.DIMENSIONS

_LANDMARKS = 3072
_LANDMARK_CELLS = 250_000_000  # a gigabyte of vectors


@dataclass(frozen=True)
class WordFilter:
    """Its weights are in log odds."""

    terms: Terms
    weights: NDArray[np.float32]
    bias: float
    threshold: float
    landmarks: Landmarks | None = None
    landmark_weights: NDArray[np.float32] | None = None

    @classmethod
    def train(
        cls, texts: Sequence[str], labels: NDArray[np.bool_], *, embed: bool, progress: Progress = silent
    ) -> tuple[Self, dict[str, float]]:
        """The filter, and its cross-validated figures."""
        check_classes(labels)
        embedded = embed_texts(texts, progress) if embed else None
        progress(0.8, "Training")
        space = Space.fit(texts, embedded, landmarks=min(_LANDMARKS, _LANDMARK_CELLS // len(texts)))
        model, held_out = ridge.fit(space.vectors, labels)
        calibration, threshold, scores = assess(held_out, labels)
        return cls.of(space, model, calibration, threshold), scores

    @classmethod
    def of(cls, space: Space, model: ridge.Linear, calibration: Calibration, threshold: float) -> Self:
        """The filter that gives other documents the scores that a model gives those of its space."""
        slope, bias = calibration.slope, float(calibration.log_odds(model.bias))
        over_landmarks = None if space.whitening is None else space.whitening @ (slope * model.meanings)
        return cls(space.terms, slope * model.words, bias, threshold, space.landmarks, over_landmarks)

    def inputs(self, texts: Sequence[str]) -> Vectors:
        """The texts' terms and their likeness to the landmarks. All the filters of one space take the same inputs."""
        likeness = np.zeros((len(texts), 0), np.float32)
        if self.landmarks:
            likeness = self.landmarks.similarities(embed_texts(texts, width=len(self.landmarks.centre)))
        return Vectors(self.terms.transform(texts), likeness)

    def probabilities(self, inputs: Vectors) -> NDArray:
        meaning = 0 if self.landmark_weights is None else inputs.meanings @ self.landmark_weights
        return sigmoid(inputs.words @ self.weights + meaning + np.float64(self.bias))

    def judge(self, readings: Sequence[Reading]) -> list[Judgement]:
        texts = [reading.text for reading in readings]
        inputs = self.inputs(texts)
        return [
            Judgement(score, self.terms.cues(text, inputs.words, row, self.weights))
            for row, (text, score) in enumerate(zip(texts, self.probabilities(inputs).tolist(), strict=True))
        ]

    def state(self) -> State:
        values = {"terms": self.terms.vocabulary.terms, "bias": self.bias, "threshold": self.threshold}
        arrays: dict[str, Any] = {"idf": self.terms.idf, "weights": self.weights}
        if self.landmarks:
            arrays["centre"], arrays["landmarks"] = self.landmarks.centre, self.landmarks.points.astype(np.float16)
            arrays["landmark_weights"] = self.landmark_weights
        return values, arrays

    @classmethod
    def from_state(cls, values: dict[str, Any], arrays: dict[str, Any]) -> Self:
        terms = Terms(Vocabulary(values["terms"]), arrays["idf"])
        landmarks = Landmarks(arrays["centre"], arrays["landmarks"].astype(np.float32)) if "centre" in arrays else None
        weights, over_landmarks = arrays["weights"], arrays.get("landmark_weights")
        return cls(terms, weights, values["bias"], values["threshold"], landmarks, over_landmarks)


def embed_texts(texts: Sequence[str], progress: Progress = silent, *, width: int = WIDTH) -> NDArray[np.float32]:
    """Embeddings of news, posts or abstracts, which may be cached. They are the first 80% of the work.

    A stored filter or task gives the `width` of its own embeddings, which may be that of one layer.
    """
    return embeddings.embed(
        texts,
        cache=True,
        two_layers=width == WIDTH,
        progress=lambda done: progress(0.8 * done / len(texts), "Embedding"),
    )
