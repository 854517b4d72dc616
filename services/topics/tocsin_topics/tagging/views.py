"""What the stacked tagger reads off a page before it has seen any tagged example."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common import embeddings
from tocsin_common.errors import InvalidArgument
from tocsin_common.progress import Progress
from tocsin_common.tfidf import inverse_frequencies, unit_rows, weigh
from tocsin_topics.matrices import scale_columns, shares, strongest, unit_length
from tocsin_topics.tagging.pages import Page
from tocsin_topics.tagging.terms import Terms, Tokens

MAX_TERMS = 200_000
_PAGE_TERMS = 400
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
    terms: Terms
    """Those that several pages share, and those of the tags' names."""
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
        tokens = Tokens.read(chain(chain.from_iterable(pages), tags))
        every = Terms.of(tokens)
        counts, end = every.count(tokens), 2 * len(pages)
        title_counts, text_counts, name_counts = counts[0:end:2], counts[1:end:2], counts[end:]
        holders = (title_counts + text_counts).getnnz(axis=0)
        if not (shared := np.count_nonzero(holders > 1)):
            raise InvalidArgument("The pages share no words to learn from.", reason="TOO_FEW_EXAMPLES")
        wanted = name_counts.getnnz(axis=0) > 0
        wanted[np.argsort(-holders, kind="stable")[: min(shared, MAX_TERMS)]] = True
        terms, columns = every.take(wanted)
        title_counts, text_counts, name_counts = (part[:, columns] for part in (title_counts, text_counts, name_counts))
        idf = inverse_frequencies(title_counts + text_counts)
        vectors = _vectors(title_counts, text_counts, idf)

        name_terms = np.unique(name_counts.indices)
        name_counts, beginnings = name_counts[:, name_terms], terms.beginnings()[name_terms]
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
        viewer = cls(terms, idf, name_terms, names, latent_terms, projection, latent.mean(axis=0))
        return viewer, viewer._views(vectors, latent, title_counts, text_counts)

    def view(self, pages: Sequence[Page]) -> Views:
        counts = self.terms.count(Tokens.read(chain.from_iterable(pages)))
        title_counts, text_counts = counts[0::2], counts[1::2]
        vectors = _vectors(title_counts, text_counts, self.idf)
        latent = _embed(pages, None) if self.projection is None else vectors[:, self.latent_terms] @ self.projection
        return self._views(vectors, latent, title_counts, text_counts)

    def _views(self, vectors: csr_matrix, latent: NDArray, title_counts: csr_matrix, text_counts: csr_matrix) -> Views:
        names = title_counts[:, self.name_terms], text_counts[:, self.name_terms]
        return Views(vectors, unit_length(latent - self.centre), *names, np.log1p(vectors.getnnz(axis=1)))


def _vectors(title_counts: csr_matrix, text_counts: csr_matrix, idf: NDArray[np.float32]) -> csr_matrix:
    """The title counts double. A long page keeps only its weightiest terms, so that it costs little more."""
    return unit_rows(strongest(weigh(2 * title_counts + text_counts, idf), _PAGE_TERMS))


def _projection(vectors: csr_matrix) -> NDArray[np.float32]:
    from sklearn.utils.extmath import randomized_svd

    sample = vectors[:: -(-vectors.shape[0] // _LATENT_PAGES)]
    axes = randomized_svd(sample, min(_LATENT_DIMENSIONS, *sample.shape), n_iter=2, random_state=0)[2]
    return np.ascontiguousarray(axes.T, np.float32)


def _embed(pages: Iterable[Page], progress: Callable[[int], object] | None) -> NDArray[np.float32]:
    texts = [f"{page.title}\n{page.text}" for page in pages]
    return embeddings.embed(texts, max_tokens=_EMBEDDED_TOKENS, progress=progress)
