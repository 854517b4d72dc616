"""Operations on sparse matrices that several methods need."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

_DENSE_CELLS = 1_000_000


def strongest(matrix: csr_matrix, most: int) -> csr_matrix:
    """The matrix with only the `most` largest entries of each row."""
    sizes = np.diff(matrix.indptr)
    kept = np.minimum(sizes, most)
    ends = np.concatenate(([0], np.cumsum(kept)))
    entries = np.arange(ends[-1]) + np.repeat(matrix.indptr[:-1] - ends[:-1], kept)
    for row in np.flatnonzero(sizes > most).tolist():
        start, end = matrix.indptr[row : row + 2]
        entries[ends[row] : ends[row + 1]] = start + matrix.data[start:end].argpartition(-most)[-most:]
    return csr_matrix((matrix.data[entries], matrix.indices[entries], ends), shape=matrix.shape)


def row_sums(matrix: csr_matrix) -> NDArray:
    return np.asarray(matrix.sum(axis=1)).ravel()


def column_sums(matrix: csr_matrix) -> NDArray:
    return np.asarray(matrix.sum(axis=0)).ravel()


def scale_rows(matrix: csr_matrix, factors: NDArray) -> csr_matrix:
    values = matrix.data * np.repeat(factors, np.diff(matrix.indptr)).astype(matrix.dtype)
    return csr_matrix((values, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def scale_columns(matrix: csr_matrix, factors: NDArray) -> csr_matrix:
    values = matrix.data * factors[matrix.indices].astype(matrix.dtype)
    return csr_matrix((values, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def shares(matrix: csr_matrix) -> csr_matrix:
    """The matrix with each row scaled to sum to 1. An empty row stays empty."""
    return scale_rows(matrix, 1 / np.maximum(row_sums(matrix), 1e-30))


def unit_length(vectors: NDArray) -> NDArray:
    """Dense rows scaled to length 1. A row of zeros stays so."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)


def best_columns(values: NDArray, most: int) -> NDArray[np.intp]:
    """The columns of each dense row's `most` largest values, the largest first."""
    most = min(most, values.shape[1])
    columns = np.argpartition(-values, most - 1, axis=1)[:, :most]
    order = np.argsort(-np.take_along_axis(values, columns, axis=1), axis=1, kind="stable")
    return np.take_along_axis(columns, order, axis=1)


def row_batches(rows: int, width: int) -> Iterator[slice]:
    """Runs of rows that are small enough to hold densely."""
    step = max(1, _DENSE_CELLS // max(width, 1))
    return (slice(start, start + step) for start in range(0, rows, step))
