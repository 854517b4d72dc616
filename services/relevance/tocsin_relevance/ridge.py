"""A least-squares support vector machine (Suykens and Vandewalle 1999) that fits many subsets at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_relevance.measures import FOLDS, assign_folds
from tocsin_relevance.vectors import Vectors

_PENALTY = 1.0
_TOLERANCE = 1e-2
_MAX_STEPS = 200


class Linear(NamedTuple):
    """Scores that aim at 1 for relevant and 0 for irrelevant. Several models may stand side by side, a column each."""

    words: NDArray[np.float32]
    meanings: NDArray[np.float32]
    bias: NDArray[np.float32]

    def scores(self, vectors: Vectors) -> NDArray[np.float32]:
        return vectors.words @ self.words + vectors.meanings @ self.meanings + self.bias

    def column(self, number: int) -> "Linear":
        return Linear(*(part[..., number].copy() for part in self))


def fit_subsets(
    vectors: Vectors, labels: NDArray[np.bool_], subsets: NDArray[np.bool_], duals: NDArray[np.float32] | None = None
) -> Linear:
    """One model for each column of `subsets`, which marks the rows that it learns from.

    Conjugate gradients on the dual problems run in step, so all of them share each pass over the vectors.
    `duals`, shaped like `subsets`, is where they start, and is overwritten with where they end.
    """
    used = np.unique(vectors.words.indices)
    words, meanings = vectors.words[:, used], vectors.meanings
    mask = subsets.astype(np.float32)
    bias = (labels @ mask) / np.maximum(mask.sum(axis=0), 1)

    def times_kernel(columns: NDArray) -> NDArray:
        return mask * (words @ (words.T @ columns) + meanings @ (columns.T @ meanings).T) + _PENALTY * columns

    residual = (labels[:, None] - bias) * mask
    goal = _TOLERANCE**2 * (residual**2).sum(axis=0)
    if duals is None:
        duals = np.zeros_like(residual)
    else:
        duals *= mask
        residual -= times_kernel(duals)
    direction, error = residual.copy(), (residual**2).sum(axis=0)
    for _ in range(_MAX_STEPS):
        if (error <= goal).all():
            break
        image = times_kernel(direction)
        step = (error > goal) * error / np.maximum((direction * image).sum(axis=0), 1e-20)
        duals += step * direction
        residual -= step * image
        before, error = error, (residual**2).sum(axis=0)
        direction = residual + error / np.maximum(before, 1e-20) * direction
    weights = np.zeros((vectors.words.shape[1], mask.shape[1]), np.float32)
    weights[used] = words.T @ duals
    return Linear(weights, meanings.T @ duals, bias)


def fit(
    vectors: Vectors, labels: NDArray[np.bool_], duals: NDArray[np.float32] | None = None
) -> tuple[Linear, NDArray[np.float32]]:
    """The model of all the examples, and each example's score from a model that did not see it."""
    folds = assign_folds(labels)
    models = fit_subsets(vectors, labels, folds[:, None] != np.arange(FOLDS + 1), duals)
    return models.column(FOLDS), models.scores(vectors)[np.arange(len(labels)), folds]
