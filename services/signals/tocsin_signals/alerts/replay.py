"""Replays an archive under any policy, and finds the sensitivity that fits a budget."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import msgspec

from tocsin_signals.alerts.episodes import Episode, Surroundings, episodes
from tocsin_signals.alerts.excess import WEEK, Volume
from tocsin_signals.alerts.model import Alert, Day
from tocsin_signals.alerts.policy import MAX_SENSITIVITY, Policy
from tocsin_signals.alerts.rules import raise_alerts
from tocsin_signals.alerts.waves import Waves, arrivals_in

_STRAY = 0.02  # of the documents, at either end
_STEPS = 100  # sensitivities that are tried are multiples of 0.1


class Replayed(NamedTuple):
    episode: Episode
    alerts: list[Alert]


def replay(areas: Sequence[list[Day]], volume: Volume, policy: Policy) -> list[Replayed]:
    """Every episode of every area with its alerts, exactly as the index would have them under the policy."""
    conditions: dict[str, dict[str, list[list[Day]]]] = defaultdict(lambda: defaultdict(list))
    for days in filter(None, areas):
        conditions[days[0].subject.condition_id][days[0].subject.country].append(days)
    found: list[Episode] = []
    for countries in conditions.values():
        arrivals = {country: arrivals_in(own) for country, own in countries.items()}
        surroundings = Surroundings(policy, volume, Waves(arrivals, policy))
        found += [each for own in countries.values() for days in own for each in episodes(days, surroundings)]
    return [Replayed(each, raise_alerts(each)) for each in found]


def main_span(volume: Volume) -> tuple[int, int]:
    """An archive's first and last day, without stray documents far from the rest, which would dilute any rate."""
    days = sorted(volume)
    sums = list(accumulate(sum(volume[day]) for day in days))
    first, last = (days[bisect_left(sums, sums[-1] * share)] for share in (_STRAY, 1 - _STRAY))
    far = max((last - first) / 4, WEEK)
    return first if first - days[0] > far else days[0], last if days[-1] - last > far else days[-1]


def fit_budget(policy: Policy, fits: Callable[[Policy], bool]) -> Policy:
    """The policy at the highest sensitivity that fits, found by bisection; or at 0 if none does."""

    def at(step: int) -> Policy:
        return msgspec.structs.replace(policy, sensitivity=step * MAX_SENSITIVITY / _STEPS)

    fitting, too_high = 0, _STEPS + 1
    while too_high - fitting > 1:
        middle = (fitting + too_high) // 2
        fitting, too_high = (middle, too_high) if fits(at(middle)) else (fitting, middle)
    return at(fitting)
