"""How good clusters are: in themselves, and against a reference."""

from collections import Counter
from collections.abc import Hashable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.tfidf import inverse_frequencies, unit_rows
from tocsin_topics.matrices import row_batches, row_sums, scale_columns, scale_rows


class Agreement(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def links(reference: Sequence[Hashable], found: Sequence[Hashable]) -> Agreement:
    """Equations 5.1 and 5.2, which are the MUC score. A side that has no links to get wrong scores 1.

    Summed over clusters, |c| - overlap(c) is the documents less the non-empty intersections, and |c| - 1 is the
    documents less the clusters.
    """
    kept = len(found) - len(set(zip(reference, found, strict=True)))
    made, true = len(found) - len(set(found)), len(found) - len(set(reference))
    return Agreement(kept / made if made else 1.0, kept / true if true else 1.0)


def b_cubed(reference: Sequence[Hashable], found: Sequence[Hashable]) -> Agreement:
    """Bagga and Baldwin 1998: the mean over documents of how far their cluster and their true group overlap."""
    pairs = list(zip(reference, found, strict=True))
    both, groups, clusters = Counter(pairs), Counter(reference), Counter(found)
    return Agreement(
        fmean(both[pair] / clusters[pair[1]] for pair in pairs), fmean(both[pair] / groups[pair[0]] for pair in pairs)
    )


def vectors_of(counts: csr_matrix) -> csr_matrix:
    """The unit vectors between which cosines are taken: the idf of each term that a document has.

    They ignore the mixture's weights, by which any two reports of one disease in one country are all but equal.
    """
    return unit_rows(scale_columns(counts.sign(), inverse_frequencies(counts))).astype(np.float32)


def _sums(vectors: csr_matrix, clusters: NDArray) -> csr_matrix:
    rows = np.arange(len(clusters))
    return csr_matrix((np.ones(len(rows), np.float32), (clusters, rows))) @ vectors


def closeness(vectors: csr_matrix, clusters: NDArray) -> tuple[NDArray, NDArray]:
    """Each document's cosine with its cluster's centroid, and its silhouette by cosine distance (Rousseeuw 1987).

    The mean cosine with a cluster's documents is the product with their mean, so no pair of documents is compared.
    """
    cosines, silhouettes = np.zeros(len(clusters)), np.zeros(len(clusters))
    if not len(clusters):
        return cosines, silhouettes
    sums, sizes = _sums(vectors, clusters), np.bincount(clusters)
    lengths = np.sqrt(row_sums(sums.power(2)))
    means = scale_rows(sums, 1 / np.maximum(sizes, 1)).T.tocsr()
    for batch in row_batches(len(clusters), len(sizes)):
        own, similar = clusters[batch], (vectors[batch] @ means).toarray()
        rows = np.arange(len(own))
        summed = similar[rows, own] * sizes[own]
        similar[rows, own] = 0
        inside, outside = 1 - (summed - 1) / np.maximum(sizes[own] - 1, 1), 1 - similar.max(axis=1)
        cosines[batch] = summed / lengths[own]
        silhouettes[batch] = (sizes[own] > 1) * (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-6)
    return cosines.clip(0, 1), silhouettes.clip(-1, 1) * (len(sizes) > 1)
