"""Term counts and tf-idf vectors, with a state that is plain JSON and arrays.

`Analyzer` turns a text into terms, `Vocabulary` turns terms of any origin into counts, and `Tfidf` joins the two.
Nothing here imports scikit-learn, so a service that only applies a model starts quickly.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.text import content_words, singular, words


@dataclass(frozen=True, kw_only=True)
class Analyzer:
    """How a text becomes terms."""

    ngrams: int = 1
    """The longest run of words that is a term. Its words are joined by a space."""
    keep_stop_words: bool = False
    """Whether stop words, numbers and single characters stay."""
    singulars: bool = False
    """Whether plural endings go."""
    characters: int = 0
    """If not 0, each word's runs of this many characters are terms too. They start with "#"."""

    def __call__(self, text: str) -> list[str]:
        tokens = words(text) if self.keep_stop_words else content_words(text)
        if self.singulars:
            tokens = list(map(singular, tokens))
        terms = list(tokens)
        for size in range(2, self.ngrams + 1):
            terms += map(" ".join, zip(*(tokens[skip:] for skip in range(size)), strict=False))
        if size := self.characters:
            for padded in map("<{}>".format, tokens):
                terms += ["#" + padded[start : start + size] for start in range(len(padded) - size + 1)]
        return terms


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
        max_share: float = 1.0,
        max_terms: int | None = None,
    ) -> tuple[Self, csr_matrix]:
        """The sorted vocabulary of the documents, read once, and their counts.

        A term is kept if at least `min_documents`, and at most `max_share` of them, hold it. Past `max_terms`,
        the rarest go.
        """
        seen: defaultdict[str, int] = defaultdict(count().__next__)
        rows = _Rows()
        for terms in documents:
            rows.add(Counter(map(seen.__getitem__, terms)))
        counts = rows.matrix(len(seen))
        holders = np.bincount(counts.indices, minlength=len(seen))
        kept = np.flatnonzero((holders >= min_documents) & (holders <= max_share * counts.shape[0]))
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


@dataclass(frozen=True)
class Tfidf:
    """A fitted vectoriser. Its rows are float32, of unit length, with sublinear term frequencies."""

    analyzer: Analyzer
    vocabulary: Vocabulary
    idf: NDArray[np.float32]

    @classmethod
    def fit(
        cls,
        texts: Iterable[str],
        analyzer: Analyzer | None = None,
        *,
        min_documents: int = 1,
        max_share: float = 1.0,
        max_terms: int | None = None,
    ) -> tuple[Self, csr_matrix]:
        """The vectoriser of the texts, and their vectors. The limits are those of `Vocabulary.fit`."""
        analyzer = analyzer or Analyzer()
        vocabulary, counts = Vocabulary.fit(
            map(analyzer, texts), min_documents=min_documents, max_share=max_share, max_terms=max_terms
        )
        idf = inverse_frequencies(counts)
        return cls(analyzer, vocabulary, idf), weigh(counts, idf)

    def transform(self, texts: Iterable[str]) -> csr_matrix:
        """One row for each text."""
        return weigh(self.vocabulary.count(map(self.analyzer, texts)), self.idf)

    def state(self) -> tuple[dict[str, Any], NDArray[np.float32]]:
        """What to save: a JSON value and an array."""
        return {"analyzer": asdict(self.analyzer), "terms": self.vocabulary.terms}, self.idf

    @classmethod
    def from_state(cls, settings: Mapping[str, Any], idf: NDArray[np.float32]) -> Self:
        """The vectoriser that gave this `state`."""
        return cls(Analyzer(**settings["analyzer"]), Vocabulary(settings["terms"]), idf)
