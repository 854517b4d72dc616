"""The first stage of the stacked tagger: simple models, each with its own opinion of which tags fit a page."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.tfidf import unit_rows
from tocsin_topics.matrices import best_columns, column_sums, scale_columns, scale_rows, shares, strongest, unit_length
from tocsin_topics.tagging.views import Views

CANDIDATES = 30
_NEIGHBOURS = 40
_PAGE_TERMS = 60
_CENTROID_TERMS = 600
_PAGES_A_TERM = 200
_NAMED = 0.6


@dataclass(frozen=True)
class Witnesses:
    weights: csr_matrix
    """The linear models: terms by tags."""
    centroids: csr_matrix
    """Terms by tags."""
    latent_centroids: NDArray[np.float32]
    pages: csr_matrix
    """The training pages, by their weightiest terms: terms by pages."""
    tagged: csr_matrix
    """Their tags: pages by tags."""
    companions: list[csr_matrix]
    """P(column's tag | row's tag), and the converse."""
    habits: NDArray[np.float32]
    """A row a tag: its linear bias, how common it is, and how far its name can be trusted."""

    @classmethod
    def fit(cls, views: Views, tagged: csr_matrix, names: list[csr_matrix]) -> Self:
        from tocsin_topics.tagging.linear import fit_linear

        weights, biases = fit_linear(views.vectors, tagged)
        sizes = column_sums(tagged)
        habits = [biases, np.log((sizes + 0.5) / tagged.shape[0])]
        for name in names:
            named = ((views.title_names + views.text_names).sign() @ name) > _NAMED
            right = column_sums(named.multiply(tagged))
            habits += [np.log((right + 0.6) / (column_sums(named) + 2)), (right + 1) / (sizes + 2)]
        together = (tagged.T @ tagged).tocsr()
        together.setdiag(0)
        return cls(
            weights,
            strongest(unit_rows((tagged.T @ views.vectors).tocsr()), _CENTROID_TERMS).T.tocsr(),
            np.ascontiguousarray(unit_length(tagged.T @ views.latent).T),
            strongest(strongest(views.vectors, _PAGE_TERMS).T.tocsr(), _PAGES_A_TERM),
            tagged,
            [scale_rows(together, 1 / (sizes + 3)), scale_columns(together, 1 / (sizes + 3))],
            np.stack(habits, axis=1).astype(np.float32),
        )

    def testify(self, views: Views, names: list[csr_matrix]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """Each page's likeliest tags, and what is known of each: pages by candidates by features."""
        linear = (views.vectors @ self.weights).toarray() + self.habits[:, 0]
        centroid = (views.vectors @ self.centroids).toarray()
        latent = views.latent @ self.latent_centroids
        similar = strongest(strongest(views.vectors, _PAGE_TERMS) @ self.pages, _NEIGHBOURS)
        voted = (shares(similar.power(2)) @ self.tagged).sqrt().toarray()
        nearest = (shares(similar.power(6)) @ self.tagged).toarray()
        # For each way of matching names: the share of the name in the title, in the text, and how often it comes.
        both = views.title_names + views.text_names
        named = [
            (counts @ name).toarray()
            for name in names
            for counts in (views.title_names.sign(), views.text_names.sign(), both)
        ]

        rough = linear + centroid + 0.5 * (voted + latent) + 0.25 * (named[3] + named[4])
        tags = best_columns(rough, CANDIDATES)
        rows = np.arange(len(tags))[:, None]
        behind = rough[rows, tags] - rough[rows, tags[:, :1]]
        likely = np.exp(5 * behind)
        likely /= likely.sum(axis=1, keepdims=True)
        spread = csr_matrix((likely.ravel(), tags.ravel(), np.arange(len(tags) + 1) * tags.shape[1]), rough.shape)

        features = [
            *(opinion[rows, tags] for opinion in (linear, centroid, latent, voted, nearest)),
            *(np.log1p(share[rows, tags]) for share in named),
            *(np.sqrt((spread @ companions).toarray()[rows, tags]) for companions in self.companions),
            behind,
            likely,
            np.log1p(np.arange(tags.shape[1])),
            views.lengths[:, None],
        ]
        return tags, np.dstack([*np.broadcast_arrays(*features), self.habits[tags]]).astype(np.float32)
