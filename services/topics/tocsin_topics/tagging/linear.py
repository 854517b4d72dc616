"""One linear support vector machine for each tag, all trained together.

The solver is dual coordinate descent on the squared hinge loss (Hsieh et al., ICML 2008). It takes the tags in
blocks, so that one pass over a page's terms serves a whole block and memory does not grow with the number of tags.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack

from tocsin_common.jit import vectorised

_BLOCK = 128
_PASSES = 5
_FEW_MOVES = 10
_COST = 0.5
_BIAS_FEATURE = 0.5
_SMALLEST_WEIGHT = 0.03


def fit_linear(vectors: csr_matrix, tagged: csr_matrix) -> tuple[csr_matrix, NDArray[np.float32]]:
    """Weights (terms by tags, without the negligible ones) and a bias for each tag. `tagged` is pages by tags."""
    pages, terms = vectors.shape
    padded = hstack([vectors, csr_matrix(np.full((pages, 1), _BIAS_FEATURE))], format="csr", dtype=np.float32)
    random = np.random.default_rng(0)
    order = np.concatenate([random.permutation(pages) for _ in range(_PASSES)])
    columns = padded.indices.view(f"u{padded.indices.itemsize}")  # unsigned, so that numba tests for no wrap-around
    blocks, biases = [], []
    for first in range(0, tagged.shape[1], _BLOCK):
        signs = tagged[:, first : first + _BLOCK].toarray().astype(np.float32, order="C") * 2 - 1
        weights = _descend(padded.indptr, columns, padded.data, terms + 1, signs, order)
        biases.append(weights[terms] * _BIAS_FEATURE)
        kept = np.flatnonzero(np.abs(weights[:terms]) >= _SMALLEST_WEIGHT)
        rows, tags = np.divmod(kept, signs.shape[1])
        starts = np.searchsorted(rows, np.arange(terms + 1))
        blocks.append(csr_matrix((weights.ravel()[kept], tags, starts), shape=(terms, signs.shape[1])))
    return hstack(blocks, format="csr"), np.concatenate(biases)


@vectorised
def _descend(starts: NDArray, columns: NDArray, values: NDArray, width: int, signs: NDArray, order: NDArray) -> NDArray:
    tags = signs.shape[1]
    weights = np.zeros((width, tags), np.float32)
    duals = np.zeros(signs.shape, np.float32)
    scores = np.empty(tags, np.float32)
    moves = np.empty(tags, np.float32)
    slack, zero = np.float32(0.5 / _COST), np.float32(0)
    for page in order:
        own_columns, own_values = columns[starts[page] : starts[page + 1]], values[starts[page] : starts[page + 1]]
        scores[:] = 0
        curvature = slack
        for entry in range(len(own_columns)):
            column, value = own_columns[entry], own_values[entry]
            curvature += value * value
            for tag in range(tags):
                scores[tag] += value * weights[column, tag]
        for tag in range(tags):
            gradient = signs[page, tag] * scores[tag] - np.float32(1) + slack * duals[page, tag]
            step = max(-gradient / curvature, -duals[page, tag])
            step = step if abs(step) > 1e-3 else zero
            duals[page, tag] += step
            moves[tag] = step * signs[page, tag]
        if np.count_nonzero(moves) > _FEW_MOVES:
            for entry in range(len(own_columns)):
                column, value = own_columns[entry], own_values[entry]
                for tag in range(tags):
                    weights[column, tag] += value * moves[tag]
        else:
            for tag in range(tags):
                if moves[tag] != 0:
                    for entry in range(len(own_columns)):
                        weights[own_columns[entry], tag] += own_values[entry] * moves[tag]
    return weights
