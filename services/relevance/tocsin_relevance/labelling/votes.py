"""Settling items from several people's answers, with gold questions and trust (thesis, 4.4.6)."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

GOLD_BEFORE_JUDGING = 4
_PRIOR_TRUST, _PRIOR_ANSWERS = 0.8, 2


class Answer(NamedTuple):
    item: int
    relevant: bool | None
    """None is "cannot tell"."""
    labeller: str = ""
    """Empty for a label that no person gave."""
    overrule: bool = False
    known: bool = False
    """Whether it came with the item. It then stands until somebody answers the item."""


@dataclass
class Record:
    """How one person has done."""

    answers: int = 0
    gold_answers: int = 0
    gold_right: int = 0


class Tally(NamedTuple):
    labels: dict[int, bool]
    """The settled items, in the order in which each first had an answer."""
    resolved: set[int]
    """Those of them that no person settled."""
    waiting: set[int]
    """Items that have a trusted vote and need another."""
    conflicts: set[int]
    agreement: float | None
    alpha: float | None


class Ballots:
    """The latest answer of each person to each item."""

    def __init__(self, gold: Mapping[int, bool], *, votes: int = 1, min_trust: float = 0.7) -> None:
        self.gold, self._votes, self._min_trust = gold, votes, min_trust
        self.records: defaultdict[str, Record] = defaultdict(Record)
        self.answered: defaultdict[str, set[int]] = defaultdict(set)
        self._ballots: defaultdict[int, dict[str, Answer]] = defaultdict(dict)
        self._standing: dict[int, Answer] = {}
        self._tally: Tally | None = None

    def add(self, answer: Answer) -> None:
        self._tally = None
        ballot = self._ballots[answer.item]
        if answer.known or not answer.labeller:
            self._standing[answer.item] = answer
            return
        if answer.item not in self.answered[answer.labeller]:
            self.answered[answer.labeller].add(answer.item)
            record = self.records[answer.labeller]
            record.answers += 1
            if answer.item in self.gold and answer.relevant is not None:
                record.gold_answers += 1
                record.gold_right += answer.relevant == self.gold[answer.item]
        ballot.pop(answer.labeller, None)  # so that the last in the ballot is the latest
        ballot[answer.labeller] = answer

    def trust(self, labeller: str) -> float:
        """The share of gold questions got right, drawn toward a newcomer's while they are few. Failing them gives 0."""
        record = self.records.get(labeller, Record())
        if record.gold_answers >= GOLD_BEFORE_JUDGING and record.gold_right < self._min_trust * record.gold_answers:
            return 0.0
        return (record.gold_right + _PRIOR_TRUST * _PRIOR_ANSWERS) / (record.gold_answers + _PRIOR_ANSWERS)

    def tally(self) -> Tally:
        if self._tally is None:
            self._tally = self._count()
        return self._tally

    def _count(self) -> Tally:
        trust = {labeller: self.trust(labeller) for labeller in self.records}
        labels, resolved, waiting, conflicts = dict(self.gold), set(), set(), set()
        splits: Counter[tuple[int, int]] = Counter()
        for item, ballot in self._ballots.items():
            if item in self.gold:
                continue
            votes = [answer for answer in ballot.values() if answer.relevant is not None and trust[answer.labeller]]
            yes, margin, ruling = 0, 0.0, None
            for vote in votes:
                yes += bool(vote.relevant)
                margin += trust[vote.labeller] if vote.relevant else -trust[vote.labeller]
                ruling = vote.relevant if vote.overrule else ruling
            splits[yes, len(votes) - yes] += 1
            if ruling is None and 0 < yes < len(votes):
                conflicts.add(item)
            if ruling is not None:
                labels[item] = ruling
            elif len(votes) >= self._votes and abs(margin) > 1e-9:
                labels[item] = margin > 0
            elif votes:
                waiting.add(item)
            elif standing := self._standing.get(item):
                labels[item] = bool(standing.relevant)
                if not standing.known:
                    resolved.add(item)
        return Tally(labels, resolved, waiting, conflicts, *_agreement(splits))


def _agreement(splits: Counter[tuple[int, int]]) -> tuple[float | None, float | None]:
    """The share of agreeing pairs, and Krippendorff's alpha, from how many items had each split of yes and no."""
    shared = [(yes, no, items) for (yes, no), items in splits.items() if yes + no > 1]
    if not shared:
        return None, None
    pairs = sum(math.comb(yes + no, 2) * items for yes, no, items in shared)
    agreement = 1 - sum(yes * no * items for yes, no, items in shared) / pairs
    all_yes, all_no = sum(yes * items for yes, _, items in shared), sum(no * items for _, no, items in shared)
    if not (all_yes and all_no):
        return agreement, None
    disagreement = sum(yes * no * items / (yes + no - 1) for yes, no, items in shared)
    return agreement, 1 - (all_yes + all_no - 1) * disagreement / (all_yes * all_no)


def wilson_interval(found: int, drawn: int) -> tuple[float, float]:
    """The 95% interval of a share, from a random sample."""
    z = 1.96
    centre, half = found + z * z / 2, z * math.sqrt(found * (drawn - found) / drawn + z * z / 4)
    return max(0.0, (centre - half) / (drawn + z * z)), min(1.0, (centre + half) / (drawn + z * z))
