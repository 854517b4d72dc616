"""The fast filter: a linear model over each sentence's words, entities and assertions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
from ahocorasick_rs import AhoCorasick
from numpy.typing import NDArray

from tocsin_relevance.filters.features import Features, Lexicon
from tocsin_relevance.filters.hashing import Index
from tocsin_relevance.measures import sigmoid
from tocsin_relevance.reading import Cue, Judgement, Reading, State

_CUES = 3
_CHUNK_CHARACTERS = 50_000
_UNREAD_SCORE = 0.001
_POSITION_COST = 0.5


@dataclass(frozen=True)
class SentenceFilter:
    """A document scores as its best sentence, less a little for each sentence that comes before that one."""

    lexicon: Lexicon
    keys: NDArray[np.int64]
    """The features that have a weight, sorted."""
    weights: NDArray[np.float32]
    bias: float
    threshold: float
    whole: bool = False
    """Whether a document is read as one sentence, as suits a post."""
    triggers: Sequence[str] = ()
    """If there are any, a document with no condition and none of these words is irrelevant without more ado."""
    reasons: Sequence[str] = ()
    reason_weights: NDArray[np.float32] = field(default_factory=lambda: np.zeros((0, 0), np.float32))
    """A row for each key and one for the bias, with a column for each reason."""

    def judge(self, readings: Sequence[Reading]) -> list[Judgement]:
        wanted = list(map(self._worth_reading, readings))
        chosen = [as_whole(one) if self.whole else one for one, want in zip(readings, wanted, strict=True) if want]
        judged = (judgement for chunk in chunks(chosen) for judgement in self._judge(chunk))
        return [next(judged) if want else self._pass_over(one) for one, want in zip(readings, wanted, strict=True)]

    @cached_property
    def _trigger(self) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{'|'.join(map(re.escape, self.triggers))})\b")

    @cached_property
    def _trigger_anywhere(self) -> AhoCorasick:
        """It also finds parts of words, but spares most texts the slower pattern."""
        return AhoCorasick(self.triggers)

    def _worth_reading(self, reading: Reading) -> bool:
        if not reading.sentences:
            return False
        for mark in reading.marks:
            if mark.type == "condition":
                return True
        if not self.triggers:
            return True
        text = reading.text.lower()
        return bool(self._trigger_anywhere.find_matches_as_indexes(text) and self._trigger.search(text))

    def _pass_over(self, reading: Reading) -> Judgement:
        return Judgement(
            _UNREAD_SCORE, (), () if self.whole else [_UNREAD_SCORE] * len(reading.sentences), "no_condition"
        )

    def _judge(self, readings: Sequence[Reading]) -> Iterator[Judgement]:
        features = self.lexicon.features(readings)
        columns = self._index.find(features.keys)
        half = self._halves[columns]
        size, sentences = len(features.token_sentences), features.token_sentences
        added = np.bincount(features.tokens, half, size) + np.bincount(features.partners, half, size)
        added = added * features.scales[sentences]
        log_odds = np.bincount(sentences, added, len(features.scales)) + self.bias
        counts = np.array([len(reading.sentences) for reading in readings])
        best, document_odds = best_sentences(log_odds, counts)
        # Why a document was dropped is told by a sentence about a condition, even if "Read more." scored higher.
        about_condition, _ = best_sentences(log_odds + 1000 * features.names_condition, counts)
        best = np.where(sigmoid(document_odds) >= self.threshold, best, about_condition)
        scores, ends = sigmoid(log_odds).tolist(), np.cumsum(counts).tolist()
        return map(
            Judgement,
            sigmoid(document_odds).tolist(),
            _cues(features, added, best),
            [() if self.whole else scores[start:end] for start, end in zip([0, *ends], ends, strict=False)],
            self._reasons(features, columns, best),
        )

    def _reasons(self, features: Features, columns: NDArray, best: NDArray) -> list[str]:
        if not self.reasons:
            return ["low_score"] * len(best)
        explaining, by_reason = self._explanations
        taken = np.flatnonzero(explaining[columns])
        sentences, columns = features.token_sentences[features.tokens[taken]], columns[taken]
        sums = np.array([np.bincount(sentences, row.take(columns), len(features.scales))[best] for row in by_reason])
        likeliest = (sums * features.scales[best] + by_reason[:, -1:]).argmax(axis=0)
        return [self.reasons[number] for number in likeliest.tolist()]

    @cached_property
    def _explanations(self) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
        """Which columns bear on the reason, and their weights by reason. An unknown feature's column, -1, does not."""
        return np.append(self.reason_weights[:-1].any(axis=1), False), self.reason_weights.T.astype(float, order="C")

    @cached_property
    def _index(self) -> Index:
        return Index(self.keys)

    @cached_property
    def _halves(self) -> NDArray[np.float64]:
        """Half of each weight, for each end of its feature, and then nothing for an unknown feature."""
        return np.append(self.weights / 2, 0.0)

    def state(self) -> State:
        values = {name: getattr(self, name) for name in ("bias", "threshold", "whole", "triggers", "reasons")}
        return values | {"lexicon": [self.lexicon.words, self.lexicon.others, self.lexicon.classes]}, {
            "key_steps": np.diff(self.keys, prepend=0),  # they compress far better than the keys
            "weights": self.weights.astype(np.float16),
            "reason_weights": self.reason_weights.astype(np.float16),
        }

    @classmethod
    def from_state(cls, values: dict[str, Any], arrays: dict[str, Any]) -> Self:
        return cls(
            Lexicon(*values["lexicon"]),
            np.cumsum(arrays["key_steps"]),
            arrays["weights"].astype(np.float32),
            reason_weights=arrays["reason_weights"].astype(np.float32),
            **{name: values[name] for name in ("bias", "threshold", "whole", "triggers", "reasons")},
        )


def as_whole(reading: Reading) -> Reading:
    return reading._replace(sentences=[(0, len(reading.text))])


def chunks(readings: Sequence[Reading]) -> Iterator[Sequence[Reading]]:
    """Runs of readings whose features fit in the processor's cache, or at least in memory."""
    start = size = 0
    for end, reading in enumerate(readings, 1):
        size += len(reading.text)
        if size >= _CHUNK_CHARACTERS or end == len(readings):
            yield readings[start:end]
            start, size = end, 0


def best_sentences(log_odds: NDArray, counts: NDArray) -> tuple[NDArray[np.intp], NDArray]:
    """For documents with these numbers of sentences, the sentence that decides each and the document's log odds.

    A report tells its news first (thesis, 3.4.2), and a long article has many chances to hold one false alarm.
    """
    firsts = np.cumsum(counts) - counts
    documents = np.repeat(np.arange(len(counts)), counts)
    discounted = log_odds - _POSITION_COST * np.log(np.maximum(np.arange(len(log_odds)) - firsts[documents], 1))
    best = np.lexsort((-discounted, documents))[firsts]
    return best, discounted[best]


def _cues(features: Features, added: NDArray, best: NDArray) -> list[list[Cue]]:
    """The tokens that count most in each of the best sentences."""
    sentences = features.token_sentences
    tokens = np.flatnonzero(np.isin(sentences, best))
    tokens = tokens[np.argsort(sentences[tokens] + 1 / (2 + np.abs(added[tokens])))]
    ranks = np.arange(len(tokens)) - np.searchsorted(sentences[tokens], sentences[tokens])
    tokens = tokens[ranks < _CUES]
    parts = features.token_starts[tokens].tolist(), features.token_ends[tokens].tolist(), added[tokens].tolist()
    cues = list(map(Cue, *parts))
    ends = np.searchsorted(sentences[tokens], best, "right").tolist()
    return [cues[start:end] for start, end in zip([0, *ends], ends, strict=False)]
