"""Playing a labelling task through with a person who is always right."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tocsin_common.progress import Progress, silent
from tocsin_relevance.filters.words import WordFilter
from tocsin_relevance.labelling.session import Session
from tocsin_relevance.labelling.votes import Answer

_PERSON = "simulated"
_CURVE_POINTS = 20


class Step(NamedTuple):
    item: int
    asked: bool
    relevant: bool


class Snapshot(NamedTuple):
    labels: int
    resolved: int
    filter: WordFilter


def simulate(
    session: Session,
    ask: Callable[[int], bool],
    known: Iterable[int],
    *,
    budget: int,
    batch: int = 1,
    progress: Progress = silent,
) -> tuple[list[Step], list[Snapshot]]:
    """The items in the order settled, and the filter at points along the way. `ask` is its only way to a label."""
    for item in known:
        session.ballots.add(Answer(item, ask(item), known=True))
    steps: list[Step] = []
    snapshots: list[Snapshot] = []
    spent = next_point = 0
    while spent < budget:
        if spent >= next_point:
            snapshots += _snapshot(session)
            next_point = spent + max(1, min(budget, len(session.texts)) // _CURVE_POINTS)
        progress(0.8 + 0.2 * spent / budget, "Labelling")
        items, resolved = session.next_items(_PERSON, min(batch, budget - spent))
        steps += [Step(answer.item, False, bool(answer.relevant)) for answer in resolved]
        if not items:
            break
        for item in items:
            steps.append(Step(item, True, ask(item)))
            session.ballots.add(Answer(item, steps[-1].relevant, _PERSON))
        spent += len(items)
    last = _snapshot(session)
    return steps, [point for point in snapshots if not last or point.labels < last[0].labels] + last


def _snapshot(session: Session) -> list[Snapshot]:
    if not session.fitted():
        return []
    tally = session.ballots.tally()
    return [Snapshot(len(tally.labels) - len(tally.resolved), len(tally.resolved), session.filter()[0])]
