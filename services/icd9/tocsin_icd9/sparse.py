"""Small helpers for sparse matrices."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix


def indicator(rows: Sequence[Collection[int]], width: int) -> csr_matrix:
    """A matrix of ones at each row's columns. A repeated column has as many entries."""
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    ends = np.cumsum([0, *map(len, rows)])
    return csr_matrix((np.ones(len(columns), np.float32), columns, ends), shape=(len(rows), width)).sorted_indices()


def columns_of(matrix: csr_matrix, row: int) -> NDArray[np.int32]:
    """The columns that a row holds."""
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]


def entries(matrix: csr_matrix, rows: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.int32], NDArray[Any]]:
    """The entries of some rows: the place of each one's row in `rows`, its column and its value.

    This is several times quicker than SciPy's indexing, for the few rows of one note.
    """
    starts = matrix.indptr[rows]
    sizes = matrix.indptr[rows + 1] - starts
    places = np.repeat(np.arange(len(rows)), sizes)
    at = np.arange(len(places)) + (starts - (np.cumsum(sizes) - sizes))[places]
    return places, matrix.indices[at], matrix.data[at]


def row_sums(matrix: csr_matrix, rows: NDArray[np.integer], vector: NDArray[np.floating]) -> NDArray[np.float64]:
    """For each of some rows of an indicator, the sum of `vector` over its columns."""
    places, columns, _ = entries(matrix, rows)
    return np.bincount(places, vector[columns], minlength=len(rows)).astype(float, copy=False)


def weighted_rows(matrix: csr_matrix, rows: NDArray[np.integer], weights: NDArray[np.floating]) -> NDArray[np.float64]:
    """The weighted sum of some rows, as a dense vector."""
    places, columns, values = entries(matrix, rows)
    return np.bincount(columns, values * weights[places], minlength=matrix.shape[1]).astype(float, copy=False)


def largest(values: NDArray[np.floating], count: int, *, above: float = 0) -> NDArray[np.intp]:
    """The places of the `count` largest values that are above a floor, largest first. Ties keep their order."""
    places = np.flatnonzero(values > above)
    if len(places) > count:
        places = places[values[places] >= np.partition(values[places], -count)[-count]]
    return places[np.argsort(-values[places], kind="stable")[:count]]


def pack_matrix(name: str, matrix: csr_matrix) -> dict[str, Any]:
    """A matrix as named arrays."""
    parts = {"data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr, "shape": np.array(matrix.shape)}
    return {f"{name}_{part}": array for part, array in parts.items()}


def unpack_matrix(name: str, arrays: Mapping[str, Any]) -> csr_matrix:
    """The matrix that `pack_matrix` packed."""
    data, indices, indptr, shape = (arrays[f"{name}_{part}"] for part in ("data", "indices", "indptr", "shape"))
    return csr_matrix((data, indices, indptr), shape=tuple(shape))
