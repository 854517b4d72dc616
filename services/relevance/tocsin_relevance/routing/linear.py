"""The default router: a least-squares support vector machine for each domain, with Platt's scaling.

It reads words with their beginnings and endings, since "cardi-" and "-oma" say much of a word that it has never met;
the title's once more; and, if there are embeddings, how near a document lies to a sample of the examples.
"""

import zlib
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack

from tocsin_common.text import singular
from tocsin_common.tfidf import inverse_frequencies, weigh
from tocsin_relevance import ridge
from tocsin_relevance.measures import calibrate
from tocsin_relevance.routing.corpus import FOLDS, Corpus, Inputs
from tocsin_relevance.vectors import Landmarks, Vectors

_TEXT_WEIGHT, _TITLE_WEIGHT = 2.0**0.5, 0.6**0.5
_BEGINNING, _ENDING = 5, 4
_LANDMARKS = 1024


class LinearModel(NamedTuple):
    """The weights have one column a domain, and give log odds."""

    pieces: NDArray[np.uint32]
    """The sorted hashes of the words, beginnings and endings."""
    idf: NDArray[np.float32]
    word_weights: NDArray[np.float32]
    centre: NDArray[np.float32]
    landmarks: NDArray[np.float32]
    meaning_weights: NDArray[np.float32]
    bias: NDArray[np.float32]

    @classmethod
    def train(cls, corpus: Corpus) -> tuple[Self, NDArray[np.float32]]:
        """The model of all the examples, and each one's log odds from a model that did not see it."""
        inputs, folds = corpus.inputs, corpus.folds()
        pieces = np.unique(_hashed(inputs.terms)[1])
        parts = _parts(inputs.terms, pieces)
        idf = inverse_frequencies(inputs.counts @ parts)
        nothing = np.zeros((0, 0), np.float32)
        chosen, whitening, meanings = Landmarks(nothing, nothing), nothing, inputs.embeddings
        if inputs.embeddings.size:
            chosen = Landmarks.choose(inputs.embeddings, _LANDMARKS)
            whitening = chosen.whitening()
            meanings = chosen.similarities(inputs.embeddings) @ whitening
        vectors = Vectors(_vectors(inputs, parts, idf), meanings)
        columns = []
        for belongs in corpus.truth.T:
            models = ridge.fit_subsets(vectors, belongs, folds[:, None] != np.arange(FOLDS + 1))
            scores = models.scores(vectors)[np.arange(len(folds)), folds]
            calibration, whole = calibrate(scores, belongs), models.column(FOLDS)
            slope, bias = calibration.slope, calibration.log_odds(whole.bias)
            columns.append(
                (slope * whole.words, slope * (whitening @ whole.meanings), bias, calibration.log_odds(scores))
            )
        words, meaning, biases, held_out = (np.stack(part, axis=-1) for part in zip(*columns, strict=True))
        return cls(pieces, idf, words, chosen.centre, chosen.points, meaning, biases), held_out

    def log_odds(self, inputs: Inputs) -> NDArray[np.float32]:
        scores = _vectors(inputs, _parts(inputs.terms, self.pieces), self.idf) @ self.word_weights + self.bias
        if self.landmarks.size:
            scores += Landmarks(self.centre, self.landmarks).similarities(inputs.embeddings) @ self.meaning_weights
        return scores

    def term_weights(self, terms: Sequence[str]) -> NDArray[np.float32]:
        """How much one use of each term in an abstract speaks for each domain."""
        return _parts(terms, self.pieces) @ (self.idf[:, None] * self.word_weights[: len(self.idf)])


def _hashed(terms: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
    """For each piece of the terms: its term's place, and its hash."""
    places, hashes = [], []
    for place, word in enumerate(map(singular, terms)):
        for piece in (word, f"{word[:_BEGINNING]}-", f"-{word[-_ENDING:]}") if len(word) > _BEGINNING else (word,):
            places.append(place)
            hashes.append(zlib.crc32(piece.encode()))
    return np.array(places, np.intp), np.array(hashes, np.uint32)


def _parts(terms: Sequence[str], pieces: NDArray[np.uint32]) -> csr_matrix:
    """Which of the known pieces each term has."""
    places, hashes = _hashed(terms)
    columns = np.searchsorted(pieces, hashes) % len(pieces)
    known = pieces[columns] == hashes
    return csr_matrix((np.ones(known.sum(), np.float32), (places[known], columns[known])), (len(terms), len(pieces)))


def _vectors(inputs: Inputs, parts: csr_matrix, idf: NDArray[np.float32]) -> csr_matrix:
    text, title = (weigh(counts @ parts, idf) for counts in (inputs.counts, inputs.title_counts))
    return hstack([_TEXT_WEIGHT * text, _TITLE_WEIGHT * title], format="csr", dtype=np.float32)
