"""What the stacked tagger reads off a page before it has seen any tagged example."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common import embeddings
from tocsin_common.errors import InvalidArgument
from tocsin_common.text import content_words, singular
from tocsin_common.tfidf import Vocabulary, inverse_frequencies, weigh
from tocsin_topics.matrices import scale_columns, shares, unit_length
from tocsin_topics.progress import Progress
from tocsin_topics.tagging.pages import Page

MAX_CHARACTERS = 20_000
MAX_TERMS = 200_000
_LATENT_TERMS = 20_000
_LATENT_DIMENSIONS = 160
_LATENT_PAGES = 20_000
_EMBEDDED_TOKENS = 128


class Views(NamedTuple):
    """Some pages, one row each."""

    vectors: csr_matrix
    """The tf-idf of their terms."""
    latent: NDArray[np.float32]
    """Unit vectors in a space where pages on one subject lie close, though they share no word."""
    title_names: csr_matrix
    """How often the title holds each term of a tag's name."""
    text_names: csr_matrix
    lengths: NDArray

    def take(self, rows: NDArray | slice) -> "Views":
        return Views(*(view[rows] for view in self))


@dataclass(frozen=True)
class Viewer:
    vocabulary: Vocabulary
    """The terms of the pages, then those that only the tags' names hold."""
    idf: NDArray[np.float32]
    name_terms: NDArray
    """The columns of the terms of the tags' names."""
    names: list[csr_matrix]
    """What share of each tag's name each of those terms is: by whole words, and by their beginnings."""
    latent_terms: NDArray
    projection: NDArray[np.float32] | None
    """From the tf-idf of `latent_terms` to the latent space. None if that is the space of sentence embeddings."""
    centre: NDArray[np.float32]

    @classmethod
    def fit(cls, pages: Sequence[Page], tags: list[str], progress: Progress, *, embed: bool) -> tuple[Self, Views]:
        progress(0, "Reading words")
        titles, texts = [page.title for page in pages], [page.text for page in pages]
        found, _ = Vocabulary.fit(
            (terms(title) + terms(text) for title, text in pages), min_documents=2, max_terms=MAX_TERMS
        )
        if not found.terms:
            raise InvalidArgument("The pages share no words to learn from.", reason="TOO_FEW_EXAMPLES")
        named, name_counts = Vocabulary.fit(map(terms, tags))
        vocabulary = Vocabulary(found.terms + [term for term in named.terms if term not in found.columns])
        title_counts, text_counts = vocabulary.count(map(terms, titles)), vocabulary.count(map(terms, texts))
        counts = 2 * title_counts + text_counts
        idf = inverse_frequencies(counts)
        vectors = weigh(counts, idf)

        name_terms = np.array([vocabulary.columns[term] for term in named.terms], np.int32)
        beginnings = np.array([term.endswith("-") for term in named.terms], bool)
        names = [
            shares(scale_columns(name_counts, idf[name_terms] * chosen)).T.tocsr()
            for chosen in (~beginnings, beginnings)
        ]

        progress(0.3, "Placing pages by subject")
        latent_terms = np.sort(np.argsort(idf, kind="stable")[:_LATENT_TERMS])
        if embed:
            projection = None
            latent = _embed(pages, lambda done: progress(0.3 + 0.7 * done / len(pages), "Embedding pages"))
        else:
            projection = _projection(vectors[:, latent_terms])
            latent = vectors[:, latent_terms] @ projection
        viewer = cls(vocabulary, idf, name_terms, names, latent_terms, projection, latent.mean(axis=0))
        return viewer, viewer._views(vectors, latent, title_counts, text_counts)

    def view(self, pages: Sequence[Page]) -> Views:
        title_counts = self.vocabulary.count(terms(page.title) for page in pages)
        text_counts = self.vocabulary.count(terms(page.text) for page in pages)
        vectors = weigh(2 * title_counts + text_counts, self.idf)
        latent = _embed(pages, None) if self.projection is None else vectors[:, self.latent_terms] @ self.projection
        return self._views(vectors, latent, title_counts, text_counts)

    def _views(self, vectors: csr_matrix, latent: NDArray, title_counts: csr_matrix, text_counts: csr_matrix) -> Views:
        names = title_counts[:, self.name_terms], text_counts[:, self.name_terms]
        return Views(vectors, unit_length(latent - self.centre), *names, np.log1p(vectors.getnnz(axis=1)))


def words_of(text: str) -> list[str]:
    return content_words(text[:MAX_CHARACTERS])


def terms(text: str) -> list[str]:
    """Words, their beginnings, and pairs of words."""
    forms = list(map(forms_of, words_of(text)))
    return [*chain.from_iterable(forms), *map(" ".join, pairwise([form[0] for form in forms]))]


@lru_cache(maxsize=1 << 17)
def forms_of(word: str) -> tuple[str, ...]:
    """A word's singular and its beginnings, which let "genetic" count toward "genetics" with no stemmer."""
    stem = singular(word)
    return (stem, f"{stem[:4]}-", *([f"{stem[:6]}-"] if len(stem) > 4 else []))


def _projection(vectors: csr_matrix) -> NDArray[np.float32]:
    from sklearn.utils.extmath import randomized_svd

    sample = vectors[:: -(-vectors.shape[0] // _LATENT_PAGES)]
    axes = randomized_svd(sample, min(_LATENT_DIMENSIONS, *sample.shape), n_iter=2, random_state=0)[2]
    return np.ascontiguousarray(axes.T, np.float32)


def _embed(pages: Iterable[Page], progress: Callable[[int], object] | None) -> NDArray[np.float32]:
    texts = [f"{page.title}\n{page.text}" for page in pages]
    return embeddings.embed(texts, max_tokens=_EMBEDDED_TOKENS, progress=progress)
