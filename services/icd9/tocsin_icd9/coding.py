"""What every coder answers with."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tocsin_common.phrases import tokenise
from tocsin_common.text import STOP_WORDS, singular
from tocsin_icd9.tree import LabelTree

MAX_PASSAGES = 5

_ENDS_WITH_TYPE = re.compile(r"\btype[\s-]\Z", re.IGNORECASE)


class Passage(NamedTuple):
    """A stretch of the note, and how much it speaks for a code."""

    start: int
    end: int
    weight: float


class Clue(NamedTuple):
    """A feature of a note that a model may know, and where it stands."""

    name: str
    start: int
    end: int


class Evidence(NamedTuple):
    """Why a code is suggested. `assertion` and `term` are set if the note names the condition."""

    passages: Sequence[Passage] = ()
    assertion: str = ""
    term: str = ""

    def widened(self, text: str) -> "Evidence":
        """With the "type" of "type 2 diabetes", which means nothing to a coder, but belongs to the name."""
        passages = []
        for start, end, weight in self.passages:
            lead = _ENDS_WITH_TYPE.search(text, max(start - len("type "), 0), start)
            passages.append(Passage(lead.start() if lead else start, end, weight))
        return self._replace(passages=passages)


@dataclass(frozen=True)
class Coded:
    """A coder's reading of one note. Codes are numbers in the coder's tree."""

    scores: NDArray[np.float64]
    """For every node. Only leaves are ever suggested."""
    explain: Callable[[int], Evidence]
    excluded: dict[int, Evidence] = field(default_factory=dict)
    """Conditions that are named, and never as the patient's own and present."""


class Coder(Protocol):
    """Scores the labels of a tree for a note."""

    @property
    def tree(self) -> LabelTree: ...

    @property
    def threshold(self) -> float:
        """The score from which a code is assigned."""

    def code(self, text: str) -> Coded: ...


def content_clues(text: str) -> list[Clue]:
    """The words of a text in the singular, without stop words. A word with a digit may identify somebody, and goes."""
    return [
        Clue(singular(word), start, end)
        for word, start, end in zip(*tokenise(text), strict=True)
        if len(word) > 1 and word.isalpha() and word not in STOP_WORDS
    ]


def strongest(passages: Sequence[Passage]) -> list[Passage]:
    """The few weightiest passages that do not overlap."""
    kept: list[Passage] = []
    for passage in sorted(passages, key=lambda passage: (-passage.weight, passage.start, -passage.end)):
        if all(passage.end <= other.start or other.end <= passage.start for other in kept):
            kept.append(passage)
        if len(kept) == MAX_PASSAGES:
            break
    return kept


class Trial(NamedTuple):
    """A coder's scores for some labels of a note that it was not trained on."""

    scores: NDArray[np.floating]
    right: NDArray[np.bool_]
    positives: int  # the note's true labels, including any that have no score


def judge(trials: Sequence[Trial]) -> tuple[float, dict[str, float]]:
    """The threshold with the best micro F1, and that F1 with the mean average precision.

    The F1 is a little hopeful, as its threshold is chosen on the same notes.
    """
    scores, right, positives = zip(*trials, strict=True)
    threshold, f1 = _best_threshold(np.concatenate(scores), np.concatenate(right), sum(positives))
    precisions = []
    for trial in trials:
        ranks = np.flatnonzero(trial.right[np.argsort(-trial.scores, kind="stable")]) + 1
        precisions.append((np.arange(1, len(ranks) + 1) / ranks).sum() / max(trial.positives, 1))
    return threshold, {"micro_f1": round(f1, 4), "map": round(float(np.mean(precisions)), 4)}


def _best_threshold(scores: NDArray[np.floating], right: NDArray[np.bool_], positives: int) -> tuple[float, float]:
    order = np.argsort(-scores, kind="stable")
    f1 = 2 * np.cumsum(right[order]) / (np.arange(1, len(order) + 1) + positives)
    best = int(f1.argmax())
    return float(scores[order[best : best + 2]].mean()), float(f1[best])
