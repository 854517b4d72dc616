"""Replays an archive under any policy, and finds the sensitivity that fits a budget."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec

from tocsin_signals.alerts.episodes import Episode, episodes
from tocsin_signals.alerts.excess import Volume
from tocsin_signals.alerts.model import Alert, Day
from tocsin_signals.alerts.policy import MAX_SENSITIVITY, Policy
from tocsin_signals.alerts.rules import raise_alerts

_STEPS = 100  # sensitivities that are tried are multiples of 0.1


class Replayed(NamedTuple):
    episode: Episode
    alerts: list[Alert]


def replay(areas: Sequence[list[Day]], volume: Volume, policy: Policy) -> list[Replayed]:
    """Every episode of every area with its alerts, exactly as the index would have them under the policy."""
    return [Replayed(each, raise_alerts(each)) for days in areas for each in episodes(days, volume, policy)]


def fit_budget(policy: Policy, fits: Callable[[Policy], bool]) -> Policy:
    """The policy at the highest sensitivity that fits, found by bisection; or at 0 if none does."""

    def at(step: int) -> Policy:
        return msgspec.structs.replace(policy, sensitivity=step * MAX_SENSITIVITY / _STEPS)

    fitting, too_high = 0, _STEPS + 1
    while too_high - fitting > 1:
        middle = (fitting + too_high) // 2
        fitting, too_high = (middle, too_high) if fits(at(middle)) else (fitting, middle)
    return at(fitting)
