"""A review in memory: what has been decided, and what to read next. Projects and simulations both run one.

It knows nothing but its pool and the decisions that it has been given, so it can be rebuilt anywhere.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_relevance.labelling.votes import Answer, Ballots
from tocsin_relevance.screening.options import Options

if TYPE_CHECKING:
    from tocsin_relevance.screening.features import Features
    from tocsin_relevance.screening.ranker import Ranker

STATUSES = ("undecided", "waiting", "included", "excluded")
UNDECIDED, WAITING, INCLUDED, EXCLUDED = range(4)


class Decision(NamedTuple):
    place: int
    included: bool | None
    screener: str = ""
    """Empty for a decision that came with the citation."""
    stage: int = 0
    reason: str = ""
    overrule: bool = False
    queue: str = ""
    drawn: bool = False
    """Whether the record came off that queue as it now stands, and so is evidence for stopping."""


class Stage:
    """The votes at one stage. A record is settled from its own votes, so a decision costs the same in any review."""

    def __init__(self, size: int, votes: int) -> None:
        self.ballots = Ballots({}, votes=votes)
        self.status = np.zeros(size, np.int8)
        self.conflict = np.zeros(size, bool)
        self.favoured = np.zeros(size, bool)
        """Included, or waiting with a vote for it."""
        self._votes = votes
        self._latest: defaultdict[int, dict[str, Decision]] = defaultdict(dict)

    def add(self, decision: Decision) -> None:
        place, latest = decision.place, self._latest[decision.place]
        latest.pop(decision.screener, None)
        latest[decision.screener] = decision
        self.ballots.add(_answer(decision))
        own = Ballots({}, votes=self._votes)
        for one in latest.values():
            own.add(_answer(one))
        tally = own.tally()
        settled = tally.labels.get(place)
        if settled is None:
            self.status[place] = WAITING if tally.waiting else UNDECIDED
            self.favoured[place] = any(one.included for one in latest.values())
        else:
            self.status[place], self.favoured[place] = INCLUDED if settled else EXCLUDED, settled
        self.conflict[place] = bool(tally.conflicts)

    def reason(self, place: int) -> str:
        """The latest reason given for an excluded record."""
        if self.status[place] != EXCLUDED:
            return ""
        given = reversed(self._latest[place].values())
        return next((one.reason for one in given if one.reason and one.included is False), "")


class Review:
    """Records are places from 0. `searched` marks those that the search found; the others only teach the ranking."""

    def __init__(
        self,
        searched: NDArray[np.bool_],
        features: Callable[[], "Features"],
        options: Options,
        queues: Mapping[str, Sequence[int]] | None = None,
    ) -> None:
        self.searched, self.options, self._features = searched, options, features
        size = len(searched)
        self.stages = [Stage(size, options.votes) for _ in options.stages]
        self.queues = {name: np.isin(np.arange(size), places) for name, places in (queues or {}).items()}
        self.sent: dict[int, str] = {}
        """The queue to which an expert last sent a record."""
        self.first_decisions: dict[int, Decision] = {}
        """At the first stage, in order."""
        self._voted_in = {name: np.zeros(size, bool) for name in self.queues}
        self._answered: defaultdict[tuple[int, str], NDArray[np.bool_]] = defaultdict(lambda: np.zeros(size, bool))
        self._draws: defaultdict[str, list[int]] = defaultdict(list)
        self._lots = np.random.default_rng(options.seed).random(size)

    def add(self, decision: Decision) -> None:
        place = decision.place
        self.stages[decision.stage].add(decision)
        self._answered[decision.stage, decision.screener][place] = True
        if decision.stage or decision.included is None:
            return
        own = self._voted_in.get(decision.queue)
        is_new = place not in self.first_decisions if own is None else not own[place]
        if is_new and decision.drawn and place not in self.sent:
            self._draws[decision.queue].append(place)
        self.first_decisions.setdefault(place, decision)
        for voted in self._voted_in.values() if own is None or decision.overrule else [own]:
            voted[place] = True

    def send(self, place: int, source: str, target: str) -> None:
        """Move a record out of the queue `source`, or out of all, and to the front of `target`."""
        if target in self.queues:
            for name, members in self.queues.items():
                members[place] = name == target or (members[place] and source not in ("", name))
            self.sent[place] = target

    def reached(self, stage: int) -> NDArray[np.bool_]:
        """The records that were included at every stage before this one."""
        return np.logical_and.reduce([self.searched, *(one.status == INCLUDED for one in self.stages[:stage])])

    def last_stage(self, place: int) -> int:
        """The stage at which a record stands."""
        last = len(self.stages) - 1
        return next((number for number in range(last) if self.stages[number].status[place] != INCLUDED), last)

    def unread(self, queue: str = "") -> NDArray[np.bool_]:
        """The records that the first stage has yet to settle.

        One that the expert of another queue excluded is still to be read in this one.
        """
        status = self.stages[0].status
        if not queue:
            return self.searched & (status <= WAITING)
        return self.queues[queue] & ((status <= WAITING) | ((status == EXCLUDED) & ~self._voted_in[queue]))

    def next_records(
        self,
        screener: str,
        count: int = 1,
        *,
        stage: int = 0,
        queue: str = "",
        random: bool = False,
        taken: Collection[int] = (),
    ) -> list[int]:
        """What this screener should read, leaving out the records `taken` by others.

        Records that were sent to the queue, or that wait for another vote, come before the rest.
        """
        status = self.stages[stage].status
        if stage:
            is_open = self.reached(stage) & (status <= WAITING) & self.queues.get(queue, True)
        else:
            is_open = self.unread(queue)
        is_open &= ~self._answered[stage, screener]
        is_open[list(taken)] = False
        places = np.flatnonzero(is_open)
        if not len(places):
            return []
        scores = None if random else self.ranker.scores(self.lessons(), places)
        order = (self._lots[places] if scores is None else scores).astype(np.float64)
        if not random:
            urgent = status == WAITING
            urgent[[place for place, target in self.sent.items() if target == queue]] = True
            order += urgent[places] * (np.ptp(order) + 1)
        best = np.flatnonzero(order >= np.partition(order, -min(count, len(order)))[-min(count, len(order))])
        return places[best[np.lexsort((self._lots[places[best]], -order[best]))[:count]]].tolist()

    def lessons(self) -> NDArray[np.int8]:
        """What the ranking learns of each record: 1 if relevant, -1 if not, and 0 if nobody has said."""
        first = self.stages[0]
        return 2 * first.favoured.astype(np.int8) - (first.status != UNDECIDED)

    @cached_property
    def ranker(self) -> "Ranker":
        from tocsin_relevance.screening.ranker import Ranker

        return Ranker(self._features())

    def confidence(self, queue: str = "") -> float:
        """How sure it is that the first stage has reached the recall target, in one queue or over all records."""
        from tocsin_relevance.screening.stopping import confidence_reached

        members = self.queues[queue] if queue else self.searched
        favoured = self.stages[0].favoured & members
        unread = self.unread(queue) & ~favoured
        draws = np.array(self._draws[queue], np.intp)
        draws = draws[members[draws] & ~unread[draws]]
        return confidence_reached(
            favoured[draws], found=int(favoured.sum()), unread=int(unread.sum()), recall=self.options.recall
        )

    def found_at(self) -> list[int]:
        """How many records had been read when each included one was."""
        read = np.fromiter(self.first_decisions, np.intp)
        read = read[self.searched[read] & (self.stages[0].status[read] != UNDECIDED)]
        return (np.flatnonzero(self.stages[0].status[read] == INCLUDED) + 1).tolist()


def _answer(decision: Decision) -> Answer:
    place, included, screener = decision[:3]
    return Answer(place, included, screener, decision.overrule, known=not screener)
