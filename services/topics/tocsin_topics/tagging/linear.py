"""One linear support vector machine for each tag, all trained together.

The solver is dual coordinate descent on the squared hinge loss (Hsieh et al., ICML 2008). It takes the tags in
blocks, so that one pass over a page's terms serves a whole block and memory does not grow with the number of tags.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack

from tocsin_common.jit import compiled

_BLOCK = 64
_PASSES = 6
_COST = 0.5
_BIAS_FEATURE = 0.5
_SMALLEST_WEIGHT = 0.02


def fit_linear(vectors: csr_matrix, tagged: csr_matrix) -> tuple[csr_matrix, NDArray[np.float32]]:
    """Weights (terms by tags, without the negligible ones) and a bias for each tag. `tagged` is pages by tags."""
    pages, terms = vectors.shape
    padded = hstack([vectors, np.full((pages, 1), _BIAS_FEATURE)], format="csr", dtype=np.float32)
    random = np.random.default_rng(0)
    order = np.concatenate([random.permutation(pages) for _ in range(_PASSES)])
    blocks, biases = [], []
    for first in range(0, tagged.shape[1], _BLOCK):
        signs = tagged[:, first : first + _BLOCK].toarray().astype(np.float32, order="C") * 2 - 1
        weights = _descend(padded.indptr, padded.indices, padded.data, terms + 1, signs, order)
        biases.append(weights[terms] * _BIAS_FEATURE)
        weights[np.abs(weights) < _SMALLEST_WEIGHT] = 0
        blocks.append(csr_matrix(weights[:terms]))
    return hstack(blocks, format="csr"), np.concatenate(biases)


@compiled
def _descend(starts: NDArray, columns: NDArray, values: NDArray, width: int, signs: NDArray, order: NDArray) -> NDArray:
    tags = signs.shape[1]
    weights = np.zeros((width, tags), np.float32)
    duals = np.zeros(signs.shape, np.float32)
    scores = np.empty(tags, np.float32)
    slack = 0.5 / _COST
    for page in order:
        scores[:] = 0
        curvature = slack
        for entry in range(starts[page], starts[page + 1]):
            value, row = values[entry], weights[columns[entry]]
            curvature += value * value
            for tag in range(tags):
                scores[tag] += value * row[tag]
        for tag in range(tags):
            gradient = signs[page, tag] * scores[tag] - 1 + slack * duals[page, tag]
            step = max(-gradient / curvature, -duals[page, tag])
            if abs(step) > 1e-3:
                duals[page, tag] += step
                for entry in range(starts[page], starts[page + 1]):
                    weights[columns[entry], tag] += step * signs[page, tag] * values[entry]
    return weights
