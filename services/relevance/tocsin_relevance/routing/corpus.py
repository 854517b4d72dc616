"""What a router keeps of its examples: their word counts, embeddings and domains, but no passage."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack

from tocsin_common.text import content_words, words
from tocsin_common.tfidf import Vocabulary
from tocsin_relevance.reading import State

FOLDS = 10

_MAX_WORD_LENGTH = 60
_MATRICES = ("counts", "title_counts")
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,200}>")


class Abstract(NamedTuple):
    title: str
    text: str

    def terms(self) -> list[str]:
        """As in the paper: title and abstract together, without tags or stop words, and not stemmed."""
        return [
            word for word in content_words(_TAG.sub(" ", f"{self.title} {self.text}")) if len(word) <= _MAX_WORD_LENGTH
        ]

    def key(self) -> str:
        return hashlib.blake2b(" ".join(words(f"{self.title} {self.text}")).encode(), digest_size=12).hexdigest()


class Inputs(NamedTuple):
    """Documents as a router reads them, a row each. `embeddings` has no columns if the router uses none."""

    terms: list[str]
    counts: csr_matrix
    title_counts: csr_matrix
    embeddings: NDArray[np.float32]

    @classmethod
    def of(cls, abstracts: Sequence[Abstract], embeddings: NDArray[np.float32]) -> Self:
        vocabulary, counts = Vocabulary.fit(one.terms() for one in abstracts)
        title_counts = vocabulary.count(Abstract(one.title, "").terms() for one in abstracts)
        return cls(vocabulary.terms, counts, title_counts, embeddings)


@dataclass(frozen=True)
class Corpus:
    """Rows are in the order of their keys and columns in that of their terms, whatever the order of arrival."""

    keys: list[str]
    labels: list[list[str]]
    inputs: Inputs

    @classmethod
    def empty(cls, dimensions: int) -> Self:
        nothing = csr_matrix((0, 0), dtype=np.float32)
        return cls([], [], Inputs([], nothing, nothing, np.zeros((0, dimensions), np.float32)))

    def plus(
        self, abstracts: Sequence[Abstract], embeddings: NDArray[np.float32], labels: Sequence[list[str]]
    ) -> "Corpus":
        """With these examples too. One whose words were there before takes the place of the earlier one."""
        both = self.inputs, Inputs.of(abstracts, embeddings)
        vocabulary = Vocabulary(sorted({term for part in both for term in part.terms}))
        moves = [vocabulary.count([term] for term in part.terms) for part in both]
        latest = {key: row for row, key in enumerate([*self.keys, *(one.key() for one in abstracts)])}
        keys = sorted(latest)
        rows, every = [latest[key] for key in keys], [*self.labels, *labels]
        counts, title_counts = (
            vstack([getattr(part, name) @ move for part, move in zip(both, moves, strict=True)], format="csr")[rows]
            for name in _MATRICES
        )
        inputs = Inputs(vocabulary.terms, counts, title_counts, np.vstack([part.embeddings for part in both])[rows])
        return Corpus(keys, [every[row] for row in rows], inputs)

    @cached_property
    def domains(self) -> list[str]:
        return sorted({label for labels in self.labels for label in labels})

    @cached_property
    def truth(self) -> NDArray[np.bool_]:
        """Whether each example belongs to each domain."""
        return np.array([[domain in labels for domain in self.domains] for labels in self.labels], bool)

    def folds(self) -> NDArray[np.intp]:
        """Each example's fold. The domains are dealt out in turn."""
        return np.argsort(np.argsort(self.truth.argmax(axis=1), kind="stable")) % FOLDS

    def state(self) -> State:
        arrays = {"embeddings": self.inputs.embeddings.astype(np.float16)}
        for name in _MATRICES:
            arrays |= {
                f"{name}_{part}": getattr(getattr(self.inputs, name), part) for part in ("data", "indices", "indptr")
            }
        return {"keys": self.keys, "labels": self.labels, "terms": self.inputs.terms}, arrays

    @classmethod
    def restore(cls, state: State) -> Self:
        values, arrays = state
        shape = len(values["keys"]), len(values["terms"])
        counts, title_counts = (
            csr_matrix(tuple(arrays[f"{name}_{part}"] for part in ("data", "indices", "indptr")), shape)
            for name in _MATRICES
        )
        inputs = Inputs(values["terms"], counts, title_counts, arrays["embeddings"].astype(np.float32))
        return cls(values["keys"], values["labels"], inputs)
