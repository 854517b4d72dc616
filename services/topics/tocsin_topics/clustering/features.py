"""Surrogates as the weighted counts that the mixture explains."""

import heapq
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.tfidf import Vocabulary
from tocsin_topics.clustering.surrogates import ENTITY_KINDS, Surrogate

FIELDS = (*ENTITY_KINDS, "word", "event")
"""Each has its own distribution in each cluster. "event" is the pair of main condition and country."""

# How many draws each field counts for, whatever the document's length. The less that the entities say, the more the
# words must.
_NAMED = {"event": 4, "condition": 2, "symptom": 0, "location": 1.5, "victim": 0.3, "word": 1.5}
_UNNAMED = {"event": 1, "condition": 2, "symptom": 2, "location": 2, "victim": 0.3, "word": 3}
_NO_ILLNESS = {"event": 0, "condition": 2, "symptom": 0, "location": 1, "victim": 0.3, "word": 10}
_MAIN_SHARE = 0.85
_WORDS = 30
_RARE_WORD_WEIGHT = 2.0

Weights = dict[str, Mapping[str, float]]


class Features(NamedTuple):
    """Documents, one row each."""

    counts: csr_matrix
    totals: NDArray[np.float64]
    """The sum of each field's counts. It includes terms that have no column, which no cluster can explain."""
    days: NDArray[np.float64]
    """Ordinals, 0 where unknown."""

    def take(self, rows: NDArray | slice) -> "Features":
        return Features(*(part[rows] for part in self))


@dataclass(frozen=True)
class Space:
    """The columns of the counts. Each term is written FIELD:TEXT."""

    vocabulary: Vocabulary
    idf: dict[str, float] | None
    """Of the words that several documents hold. None if counts are taken as they come, as in the thesis."""

    @classmethod
    def fit(cls, documents: Sequence[Surrogate], *, raw: bool) -> tuple[Self, Features]:
        holders = Counter(word for document in documents for word in document.mentions.get("word", ()))
        idf = None if raw else {word: math.log1p(len(documents) / n) for word, n in holders.items() if n > 1}
        weights = [_weigh(document, idf) for document in documents]
        terms = {f"{field}:{term}" for own in weights for field, counts in own.items() for term in counts}
        space = cls(Vocabulary(sorted(terms)), idf)
        return space, space._features(documents, weights)

    def features(self, documents: Sequence[Surrogate]) -> Features:
        return self._features(documents, [_weigh(document, self.idf) for document in documents])

    def narrowed(self, documents: Sequence[Surrogate]) -> tuple[Self, NDArray[np.intp]]:
        """The space of only these documents' terms, and the columns that they had."""
        columns = np.flatnonzero(self.features(documents).counts.getnnz(axis=0))
        words = {word for document in documents for word in document.mentions.get("word", ())}
        idf = self.idf and {word: weight for word, weight in self.idf.items() if word in words}
        return type(self)(Vocabulary([self.vocabulary.terms[column] for column in columns]), idf), columns

    def fields(self) -> NDArray[np.intp]:
        """Each column's place in `FIELDS`."""
        return np.array([FIELDS.index(term.partition(":")[0]) for term in self.vocabulary.terms], np.intp)

    def _features(self, documents: Sequence[Surrogate], weights: list[Weights]) -> Features:
        columns, values, ends = [], [], [0]
        for own in weights:
            for field, counts in own.items():
                for term, weight in counts.items():
                    if (column := self.vocabulary.columns.get(f"{field}:{term}")) is not None:
                        columns.append(column)
                        values.append(weight)
            ends.append(len(columns))
        totals = [[sum(own.get(field, {}).values()) for field in FIELDS] for own in weights]
        return Features(
            csr_matrix((values, columns, ends), shape=(len(weights), len(self.vocabulary)), dtype=np.float64),
            np.array(totals, np.float64).reshape(-1, len(FIELDS)),
            np.array([document.day for document in documents], np.float64),
        )


def _weigh(document: Surrogate, idf: Mapping[str, float] | None) -> Weights:
    if idf is None:
        return dict(document.mentions)
    if not any(document.mentions.values()):
        return {}
    mentions = {kind: document.mentions.get(kind, {}) for kind in FIELDS}
    ill = bool(mentions["symptom"] or mentions["condition"])
    draws = _NAMED if document.condition else _UNNAMED if ill else _NO_ILLNESS
    # Having no named disease is itself a fact to explain: it keeps a mystery illness out of the cholera next door.
    condition = document.condition or ("?" if ill else "-")
    words = {word: (1 + math.log(n)) * idf.get(word, _RARE_WORD_WEIGHT) for word, n in mentions["word"].items()}
    if len(words) > _WORDS:
        words = {word: words[word] for word in heapq.nlargest(_WORDS, words, key=words.__getitem__)}
    return {
        "event": {f"{condition}|{document.country}": draws["event"]} if document.country and draws["event"] else {},
        "condition": _around(condition, mentions["condition"], draws["condition"]),
        "symptom": _scaled(mentions["symptom"], draws["symptom"]),
        "location": _around(document.country, mentions["location"], draws["location"]),
        "victim": _scaled(mentions["victim"], draws["victim"]),
        "word": _scaled(words, min(draws["word"], len(words))),
    }


def _scaled(counts: Mapping[str, float], total: float) -> dict[str, float]:
    size = sum(counts.values())
    return {term: count * total / size for term, count in counts.items()} if total else {}


def _around(main: str, counts: Mapping[str, float], total: float) -> dict[str, float]:
    """Most of the total for the main term, and the rest by mentions."""
    if not main:
        return _scaled(counts, total)
    weights = _scaled(counts or {main: 1}, total * (1 - _MAIN_SHARE))
    weights[main] = weights.get(main, 0) + total * _MAIN_SHARE
    return weights
