"""Waves: stretches of days in which a condition reaches one new country after another, as in a pandemic."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tocsin_signals.alerts.model import YEAR, Day
from tocsin_signals.alerts.policy import DEFAULT_SENSITIVITY, Policy, Thresholds, weight

WAVE_DAYS = 90
"""An arrival counts towards a wave for this many days after it."""

Arrivals = Mapping[str, Sequence[int]]
"""By country, the days on which one condition was clearly reported there after a year without that."""

_CLEAR = Thresholds.at(DEFAULT_SENSITIVITY).evidence


def arrivals_in(areas: Iterable[Sequence[Day]]) -> list[int]:
    """The arrivals of a condition in a country, given the days of all its areas."""
    days = sorted({day.day for area in areas for day in area if weight(day.confidence) >= _CLEAR})
    return [day for day, before in zip(days, [None, *days], strict=False) if before is None or day - before > YEAR]


class Waves:
    """The days on which enough countries, by the policy, have had an arrival in the WAVE_DAYS before."""

    def __init__(self, arrivals: Arrivals, policy: Policy) -> None:
        countries = Thresholds.at(policy.sensitivity).wave_countries
        changes: Counter[int] = Counter()
        for day in (day for country, days in arrivals.items() if country for day in days):
            changes[day + 1] += 1
            changes[day + 1 + WAVE_DAYS] -= 1
        self._edges: list[int] = []  # a wave's first day, the day after its last, the next one's first day...
        reached = 0
        for day in sorted(changes):
            reached += changes[day]
            if (reached >= countries) != len(self._edges) % 2:
                self._edges.append(day)

    def __contains__(self, day: int) -> bool:
        return bisect_right(self._edges, day) % 2 == 1

    def first_difference(self, other: "Waves") -> int | None:
        return min({*self._edges} ^ {*other._edges}, default=None)
