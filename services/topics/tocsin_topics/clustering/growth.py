"""Which clusters are growing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import bdtrc

from tocsin_topics.clustering.surrogates import Surrogate

_FEWEST_RECENT = 3
_SIGNIFICANCE = 0.01
_CALENDAR_WEIGHT = 20


@dataclass
class Growth:
    daily: list[int]
    recent: int
    expected: float
    p_value: float
    signal_id: str = ""

    @property
    def growing(self) -> bool:
        return self.recent >= _FEWEST_RECENT and self.p_value < _SIGNIFICANCE

    @property
    def emerging(self) -> bool:
        return self.growing and not self.signal_id


def growth_of(
    clusters: Sequence[Sequence[Surrogate]], everything: Sequence[Surrogate], window: range, recent_days: int
) -> list[Growth]:
    """A binomial test, for each cluster, of whether more of it is recent than of the other documents.

    Comparing with the other documents, and not with the calendar, keeps a new feed or a busy week from making every
    cluster grow. The calendar's share counts for a few documents, in case there are no others.
    """
    overall = _daily(everything, window)
    found = []
    for documents in clusters:
        daily = _daily(documents, window)
        others = np.maximum(overall - daily, 0)
        pace = (others[-recent_days:].sum() + _CALENDAR_WEIGHT * recent_days / len(window)) / (
            others.sum() + _CALENDAR_WEIGHT
        )
        recent, size = int(daily[-recent_days:].sum()), int(daily.sum())
        found.append(Growth(daily.tolist(), recent, float(size * pace), float(bdtrc(recent - 1, size, pace))))
    return found


def _daily(documents: Sequence[Surrogate], window: range) -> np.ndarray:
    """The documents of each day. Those with the same entities and words count once, on their first day."""
    first: dict[frozenset, int] = {}
    for document in documents:
        terms = frozenset(term for counts in document.mentions.values() for term in counts)
        first[terms] = min(document.day, first.get(terms, document.day))
    return np.bincount([day - window.start for day in first.values() if day in window], minlength=len(window))
