"""Playing a finished review through, with the code that serves screeners."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_common.errors import InvalidArgument
from tocsin_common.progress import Progress, silent
from tocsin_relevance.screening.features import Features
from tocsin_relevance.screening.options import Options
from tocsin_relevance.screening.review import Decision, Review
from tocsin_relevance.screening.stopping import first_stop

_SCREENER = "simulation"


class Outcome(NamedTuple):
    order: list[int]
    """The places of the records as read, up to the last included one."""
    work_saved: float
    loss: float
    stop_after: int
    recall_at_stop: float


def simulate(
    features: Callable[[], Features],
    included: NDArray[np.bool_],
    known: Sequence[int],
    options: Options,
    *,
    batch: int = 1,
    progress: Progress = silent,
) -> Outcome:
    """The review is told a label only once it has proposed the record."""
    review = Review(np.ones(len(included), bool), features, Options(stages=["abstract"], seed=options.seed))
    for place in known:
        review.add(Decision(place, bool(included[place])))
    given = int(included[list(known)].sum())
    wanted, found = int(included.sum()) - given, 0
    if not wanted:
        raise InvalidArgument("No record is included, beyond the known ones, so there is nothing to find.")
    order: list[int] = []
    while found < wanted:
        progress(found / wanted, "Screening")
        for place in review.next_records(_SCREENER, batch):
            review.add(Decision(place, bool(included[place]), _SCREENER))
            order.append(place)
            found += int(included[place])

    draws = np.zeros(len(included) - len(known), bool)
    draws[: len(order)] = included[order]
    hits = np.flatnonzero(draws)
    stop = first_stop(draws, known=given, recall=options.recall, confidence=options.confidence)
    return Outcome(
        order[: hits[-1] + 1],
        work_saved=0.95 - float(hits[math.ceil(0.95 * wanted) - 1] + 1) / len(draws),
        loss=float((hits - np.arange(wanted)).sum()) / max(wanted * (len(draws) - wanted), 1),
        stop_after=stop,
        recall_at_stop=(given + int(draws[:stop].sum())) / (given + wanted),
    )
