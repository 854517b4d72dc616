"""The tag vectors of Harman and Paksoy, "Generating Tagged Web Corpora for Supervised Topic Detection and Tracking".

A page is its term frequencies, divided by its length and by each term's document frequency; a tag is the sum of its
pages. A page gets the tags whose cosine reaches a multiple of the mean cosine: of all tags, or of that tag.
The paper scans the multiples on its test pages. Here a fifth of the training pages is set aside for the scan.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.progress import Progress
from tocsin_common.text import content_words
from tocsin_common.tfidf import Vocabulary, unit_rows
from tocsin_topics.matrices import column_sums, scale_columns, shares
from tocsin_topics.tagging.pages import Page, in_batches, page_measures, parts_of, tally

MULTIPLES = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200, 300)

Scan = dict[float, dict[str, float]]
"""The measures at each multiple of the mean cosine."""


@dataclass(frozen=True)
class TagVectors:
    vocabulary: Vocabulary
    rarity: NDArray[np.float32]
    """1 / df."""
    tags: csr_matrix
    """Terms by tags, each column of unit length."""
    thresholds: NDArray[np.float32]

    @classmethod
    def fit(cls, pages: Sequence[Page], tagged: csr_matrix, progress: Progress, *, per_tag: bool) -> tuple[Self, Scan]:
        """The tagger at the best multiple, and the scan that chose it."""
        aside = parts_of(pages, 5) == 0
        progress(0, "Scanning thresholds")
        trial = cls._fit([pages[row] for row in np.flatnonzero(~aside).tolist()], tagged[~aside], per_tag, 1)
        scan = trial._scan([pages[row] for row in np.flatnonzero(aside).tolist()], tagged[aside])
        progress(0.6, "Summing tag vectors")
        return cls._fit(pages, tagged, per_tag, max(scan, key=lambda multiple: scan[multiple]["f1"])), scan

    @classmethod
    def _fit(cls, pages: Sequence[Page], tagged: csr_matrix, per_tag: bool, multiple: float) -> Self:
        vocabulary, counts = Vocabulary.fit(map(_words, pages), min_documents=2)
        rarity = (1 / counts.getnnz(axis=0)).astype(np.float32)
        vectors = scale_columns(shares(counts), rarity)
        tags = unit_rows((tagged.T @ vectors).tocsr())
        means = tags @ column_sums(unit_rows(vectors)) / len(pages)
        thresholds = multiple * (means if per_tag else np.full_like(means, means.mean()))
        return cls(vocabulary, rarity, tags.T.tocsr(), thresholds)

    def _scan(self, pages: Sequence[Page], tagged: csr_matrix) -> Scan:
        tallies: dict[float, list[NDArray]] = {multiple: [] for multiple in MULTIPLES}
        for batch in in_batches(len(pages)):
            cosines = self.score(pages[batch])
            for multiple, found in tallies.items():
                found.append(tally(self.assign(cosines / multiple), tagged[batch]))
        return {multiple: page_measures(*np.hstack(found)) for multiple, found in tallies.items()}

    def score(self, pages: Sequence[Page]) -> NDArray[np.float32]:
        return np.minimum((self._vectors(pages) @ self.tags).toarray(), 1)

    def assign(self, scores: NDArray[np.float32]) -> NDArray[np.bool_]:
        return (scores >= self.thresholds) & (scores > 0)

    def word_weights(self, page: Page, tags: Sequence[int]) -> tuple[list[str], NDArray]:
        vector = self._vectors([page])
        words = [self.vocabulary.terms[column] for column in vector.indices]
        return words, self.tags[vector.indices][:, tags].toarray() * vector.data[:, None]

    def _vectors(self, pages: Sequence[Page]) -> csr_matrix:
        return unit_rows(scale_columns(self.vocabulary.count(map(_words, pages)), self.rarity))


def _words(page: Page) -> list[str]:
    return content_words(f"{page.title}\n{page.text}")
