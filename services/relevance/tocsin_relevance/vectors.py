"""Whole documents as vectors: their words and word pairs and, beside those, their meaning."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.slices import slices
from tocsin_common.tfidf import Vocabulary, inverse_frequencies, weigh
from tocsin_relevance.reading import Cue
from tocsin_relevance.tokens import TOKEN, fold

_CUES = 5
_CHUNK = 4096
_MAX_TERMS = 300_000
_IDF_POWER = 0.3  # full idf all but removes "I", "my" and "not", which matter here
_KERNEL_WIDTH = 2.0
_MEANING_WEIGHT = 1.5


def terms(text: str) -> list[str]:
    """A text's tokens, then its pairs of neighbours, with its two ends as tokens too."""
    tokens = TOKEN.findall(fold(text))
    return [*tokens, *map(" ".join, itertools.pairwise(["^", *tokens, "$"]))]


@dataclass(frozen=True)
class Terms:
    """Weighted words and word pairs."""

    vocabulary: Vocabulary
    idf: NDArray[np.float32]

    @classmethod
    def fit(cls, texts: Sequence[str]) -> tuple[Self, csr_matrix]:
        least = 2 if len(texts) >= 500 else 1
        vocabulary, counts = Vocabulary.fit(map(terms, texts), min_documents=least, max_terms=_MAX_TERMS)
        idf = inverse_frequencies(counts) ** _IDF_POWER
        return cls(vocabulary, idf), weigh(counts, idf)

    def transform(self, texts: Sequence[str]) -> csr_matrix:
        return weigh(self.vocabulary.count(map(terms, texts)), self.idf)

    def cues(self, text: str, vectors: csr_matrix, row: int, weights: NDArray) -> list[Cue]:
        """Where the terms that add most to `vectors[row] @ weights`, or take most from it, first stand in the text."""
        held = slice(vectors.indptr[row], vectors.indptr[row + 1])
        columns = vectors.indices[held]
        added = vectors.data[held] * weights[columns]
        parts = TOKEN.split(fold(text))
        ends, tokens = list(itertools.accumulate(map(len, parts))), parts[1::2]
        line = f" {' '.join(tokens)} "
        cues: list[Cue] = []
        for place in np.argsort(-np.abs(added))[: 2 * _CUES].tolist():
            term = self.vocabulary.terms[columns[place]]
            words = term.strip("^$ ")
            if not (words and added[place]):
                continue
            first = len(tokens) - 1 if term.endswith("$") else line.count(" ", 0, line.find(f" {words} "))
            start, end = ends[2 * first], ends[2 * (first + words.count(" ")) + 1]
            if all(end <= cue.start or cue.end <= start for cue in cues):
                cues.append(Cue(start, end, float(added[place])))
        return cues[:_CUES]


@dataclass(frozen=True)
class Landmarks:
    """Embeddings compared with a sample of their kind by a Gaussian kernel."""

    centre: NDArray[np.float32]
    points: NDArray[np.float32]

    @classmethod
    def choose(cls, embeddings: NDArray[np.float32], most: int) -> Self:
        centre = embeddings.mean(axis=0)
        chosen = np.random.default_rng(0).permutation(len(embeddings))[:most]
        # Rounded now as they will be when saved, because the weights over them can be large and nearly cancel.
        return cls(centre, _centred(embeddings[chosen], centre).astype(np.float16).astype(np.float32))

    def similarities(self, embeddings: NDArray[np.float32]) -> NDArray[np.float32]:
        return _kernel(_centred(embeddings, self.centre), self.points)

    def whitening(self) -> NDArray[np.float32]:
        """What turns similarities into vectors whose dot products approximate the kernel (the Nyström method)."""
        from scipy.linalg import cholesky, lapack

        gram = _kernel(self.points, self.points).astype(np.float64)
        gram[np.diag_indices_from(gram)] += 0.01
        return lapack.dtrtri(cholesky(gram, overwrite_a=True))[0].astype(np.float32)


def unit_rows(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """Rows scaled to length 1. A row of zeros stays so."""
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)


def _centred(embeddings: NDArray[np.float32], centre: NDArray[np.float32]) -> NDArray[np.float32]:
    return unit_rows(embeddings - centre)


def _kernel(rows: NDArray[np.float32], columns: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(_MEANING_WEIGHT * np.exp(_KERNEL_WIDTH * (rows @ columns.T - 1)), np.float32)


class Vectors(NamedTuple):
    """One row a document, in two blocks of columns. `meanings` has no columns if there are no embeddings."""

    words: csr_matrix
    meanings: NDArray[np.float32]

    def rows(self, chosen: NDArray | Sequence[int]) -> "Vectors":
        return Vectors(self.words[chosen], self.meanings[chosen])


@dataclass(frozen=True)
class Space:
    """A set of documents as vectors, with what is needed to place others among them. It depends on no label."""

    terms: Terms
    vectors: Vectors
    landmarks: Landmarks | None = None
    whitening: NDArray[np.float32] | None = None

    @classmethod
    def fit(cls, texts: Sequence[str], embeddings: NDArray[np.float32] | None, *, landmarks: int) -> Self:
        fitted, words = Terms.fit(texts)
        if embeddings is None:
            return cls(fitted, Vectors(words, np.zeros((len(texts), 0), np.float32)))
        chosen = Landmarks.choose(embeddings, landmarks)
        whitening = chosen.whitening()
        meanings = np.empty((len(texts), len(whitening)), np.float32)
        for given, rows in zip(slices(embeddings, _CHUNK), slices(meanings, _CHUNK), strict=True):
            rows[:] = chosen.similarities(given) @ whitening
        return cls(fitted, Vectors(words, meanings), chosen, whitening)
