"""Term counts and tf-idf vectors.

`Vocabulary` turns terms of any origin into counts, and `weigh` those into vectors.
Nothing here imports scikit-learn, so a service that only applies a model starts quickly.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix


class Vocabulary:
    """Terms in the order of their columns."""

    def __init__(self, terms: Sequence[str]) -> None:
        self.terms = list(terms)
        self.columns = {term: column for column, term in enumerate(self.terms)}

    def __len__(self) -> int:
        return len(self.terms)

    @classmethod
    def fit(
        cls,
        documents: Iterable[Iterable[str]],
        *,
        min_documents: int = 1,
        max_terms: int | None = None,
    ) -> tuple[Self, csr_matrix]:
        """The sorted vocabulary of the documents, read once, and their counts.

        A term is kept if at least `min_documents` hold it. Past `max_terms`, the rarest go.
        """
        seen: defaultdict[str, int] = defaultdict(count().__next__)
        rows = _Rows()
        for terms in documents:
            rows.add(Counter(map(seen.__getitem__, terms)))
        counts = rows.matrix(len(seen))
        holders = np.bincount(counts.indices, minlength=len(seen))
        kept = np.flatnonzero(holders >= min_documents)
        if max_terms is not None:
            kept = kept[np.argsort(-holders[kept], kind="stable")[:max_terms]]
        found = list(seen)
        columns = sorted(kept.tolist(), key=found.__getitem__)
        return cls([found[column] for column in columns]), counts[:, columns].sorted_indices()

    def count(self, documents: Iterable[Iterable[str]]) -> csr_matrix:
        """How often each document holds each known term."""
        rows = _Rows()
        for terms in documents:
            counts = Counter(map(self.columns.get, terms))
            counts.pop(None, None)
            rows.add(counts)
        return rows.matrix(len(self))


class _Rows:
    """A sparse matrix under construction, at eight bytes an entry."""

    def __init__(self) -> None:
        self._columns, self._values, self._ends = array("i"), array("f"), array("q", [0])

    def add(self, counts: Mapping[Any, int]) -> None:
        self._columns.extend(counts)
        self._values.extend(counts.values())
        self._ends.append(len(self._columns))

    def matrix(self, width: int) -> csr_matrix:
        parts = np.asarray(self._values), np.asarray(self._columns), np.asarray(self._ends)
        matrix = csr_matrix(parts, shape=(len(self._ends) - 1, width))
        matrix.sort_indices()
        return matrix


def inverse_frequencies(counts: csr_matrix) -> NDArray[np.float32]:
    """Each column's smoothed idf: 1 + log((1 + documents) / (1 + documents that hold the term))."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    return (1 + np.log((1 + counts.shape[0]) / (1 + holders))).astype(np.float32)


def unit_rows(matrix: csr_matrix) -> csr_matrix:
    """The matrix with each row scaled to length 1. An empty row stays empty."""
    lengths = np.sqrt(np.asarray(matrix.power(2).sum(axis=1)).ravel())
    lengths[lengths == 0] = 1
    values = matrix.data / np.repeat(lengths, np.diff(matrix.indptr))
    return csr_matrix((values, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def weigh(counts: csr_matrix, idf: NDArray[np.float32]) -> csr_matrix:
    """Counts as unit rows of (1 + log tf) x idf."""
    values = (1 + np.log(counts.data)) * idf[counts.indices]
    return unit_rows(csr_matrix((values, counts.indices, counts.indptr), shape=counts.shape))
