"""A fitted topic model, with what it knows of its training documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.text import content_words
from tocsin_common.tfidf import Vocabulary, weigh
from tocsin_topics.matrices import best_columns, row_batches, unit_length

KIND = "topic-model"
FORMAT = 2
INTERVALS = ("day", "week", "month", "year")
_MAX_PERIODS = 60


@dataclass(frozen=True)
class Topics:
    """The topics of LDA and PLDA are distributions over words; those of LSA are axes in the space of tf-idf."""

    word_topics: NDArray[np.float32]
    alpha: float = 0
    idf: NDArray[np.float32] | None = None
    """Only in LSA."""

    def place(self, counts: csr_matrix) -> NDArray[np.float32]:
        """Documents as unit vectors, whose squared entries are their topic shares."""
        if self.idf is not None:
            return unit_length(weigh(counts, self.idf) @ self.word_topics)
        from tocsin_common.plda import BACKGROUND, Plda

        owners = np.full(self.word_topics.shape[1], BACKGROUND, np.int32)
        return np.sqrt(Plda([], owners, self.word_topics, self.alpha).infer(counts))

    def top_words(self, most: int) -> NDArray[np.intp]:
        """The columns of each topic's weightiest words."""
        return best_columns(np.abs(self.word_topics.T), most)


class Period(NamedTuple):
    first_day: date
    documents: int
    shares: NDArray


@dataclass(frozen=True)
class TopicModel:
    vocabulary: Vocabulary
    topics: Topics
    labels: list[str]
    """Each topic's label, or ""."""
    coherences: NDArray
    places: NDArray[np.float16]
    """Of the training documents, as `Topics.place` gives them."""
    days: NDArray[np.int32]
    """Their days as ordinals, 0 where unknown."""
    ids: list[str]
    headlines: list[str]
    urls: list[str] = field(default_factory=list)
    """By which a deleted document is known though its headline was edited. Format 1 has none."""

    @cached_property
    def words(self) -> list[list[tuple[str, float]]]:
        """Each topic's twenty weightiest words."""
        terms, weights = self.vocabulary.terms, self.topics.word_topics
        return [
            [(terms[word], float(weights[word, topic])) for word in own]
            for topic, own in enumerate(self.topics.top_words(20))
        ]

    @cached_property
    def names(self) -> list[str]:
        firsts = (", ".join(word for word, _ in own[:3]) for own in self.words)
        return [f"{label}: {words}" if label else words for label, words in zip(self.labels, firsts, strict=True)]

    @cached_property
    def _places(self) -> NDArray[np.float32]:
        return self.places.astype(np.float32)

    def keeping(self, rows: list[int]) -> Self:
        """The same topics, knowing only these of the training documents."""
        columns = (self.ids, self.headlines, self.urls)
        ids, headlines, urls = ([column[row] for row in rows] if column else [] for column in columns)
        return replace(self, places=self.places[rows], days=self.days[rows], ids=ids, headlines=headlines, urls=urls)

    def mean_shares(self) -> NDArray:
        return np.square(self._places).sum(axis=0) / max(len(self.ids), 1)

    def shares(self, texts: Iterable[str]) -> NDArray[np.float32]:
        return np.square(self._place(texts))

    def similar(self, texts: Sequence[str], most: int) -> list[list[tuple[int, float]]]:
        """For each text, the rows of the training documents most like it, with their similarity."""
        if not self.ids:
            return [[] for _ in texts]
        found = []
        for batch in row_batches(len(texts), len(self.places)):
            similarities = self._place(texts[batch]) @ self._places.T
            for own, rows in zip(similarities, best_columns(similarities, most), strict=True):
                found.append([(int(row), min(float(own[row]), 1)) for row in rows if own[row] > 0])
        return found

    def periods(self, interval: str = "") -> tuple[str, list[Period]]:
        """The mean shares in each period that has documents. By default, the shortest interval that gives few."""
        rows = np.flatnonzero((self.days > 0) & self._places.any(axis=1))
        days, inverse = np.unique(self.days[rows], return_inverse=True)
        for chosen in [interval] if interval else INTERVALS:
            starts = np.array([_start(date.fromordinal(day), chosen).toordinal() for day in days.tolist()], np.int32)
            firsts, periods = np.unique(starts, return_inverse=True)
            if len(firsts) <= _MAX_PERIODS:
                break
        sums, sizes = np.zeros((len(firsts), len(self.labels))), np.bincount(periods[inverse])
        np.add.at(sums, periods[inverse], np.square(self._places[rows]))
        return chosen, [
            Period(date.fromordinal(first), int(size), summed / size)
            for first, size, summed in zip(firsts.tolist(), sizes, sums, strict=True)
        ]

    def _place(self, texts: Iterable[str]) -> NDArray[np.float32]:
        return self.topics.place(self.vocabulary.count(map(content_words, texts)))


SAVED_CLASSES = (TopicModel, Topics)


def _start(day: date, interval: str) -> date:
    if interval == "week":
        return date.fromordinal(day.toordinal() - day.weekday())
    return {"day": day, "month": day.replace(day=1), "year": day.replace(month=1, day=1)}[interval]
