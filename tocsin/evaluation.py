"""Scoring a model's answers against known labels."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class LabelScore:
    label: str
    examples: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Evaluation:
    """Precision, recall and F1 are over all pairs of a document and a label."""

    model: str
    examples: int
    precision: float
    recall: float
    f1: float
    mean_average_precision: float
    labels: list[LabelScore]
    """Each label's own figures, the commonest first."""


class Tally:
    """Gathers answers one at a time, in memory that grows only with the number of distinct labels."""

    def __init__(self) -> None:
        self.examples = 0
        self._true: Counter[str] = Counter()
        self._given: Counter[str] = Counter()
        self._right: Counter[str] = Counter()
        self._precisions, self._labelled = 0.0, 0

    def add(self, true: Collection[str], assigned: Collection[str], ranking: Sequence[str]) -> None:
        true, assigned = set(true), set(assigned)
        self.examples += 1
        self._true.update(true)
        self._given.update(assigned)
        self._right.update(true & assigned)
        if true:
            ranks = [rank for rank, label in enumerate(ranking, 1) if label in true]
            self._precisions += sum(found / rank for found, rank in enumerate(ranks, 1)) / len(true)
            self._labelled += 1

    def result(self, model: str) -> Evaluation:
        labels = [
            LabelScore(label, self._true[label], *_scores(self._right[label], self._given[label], self._true[label]))
            for label in sorted(self._true | self._given, key=lambda label: (-self._true[label], label))
        ]
        overall = _scores(self._right.total(), self._given.total(), self._true.total())
        return Evaluation(model, self.examples, *overall, self._precisions / (self._labelled or 1), labels)


def _scores(right: int, given: int, true: int) -> tuple[float, float, float]:
    return right / (given or 1), right / (true or 1), 2 * right / (given + true or 1)
