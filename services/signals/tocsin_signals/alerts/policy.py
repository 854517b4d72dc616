"""The settings of the alert policy, and the thresholds that follow from them."""

import math
from collections.abc import Iterable

import msgspec

from tocsin_common.errors import InvalidArgument

OWN_DETECTOR = "excess"
DEFAULT_SENSITIVITY = 5.0
MAX_SENSITIVITY = 10.0
MAX_NAMES = 1000

_LEAST_DOUBT = 0.002
_RANGES = {"sensitivity": (0, MAX_SENSITIVITY), "baseline_days": (14, 365), "quiet_days": (7, 365)}


class Policy(msgspec.Struct, frozen=True):
    """What decides when a signal alerts. AlertPolicy in the contract describes each field."""

    sensitivity: float = DEFAULT_SENSITIVITY
    detector: str = OWN_DETECTOR
    baseline_days: int = 56
    quiet_days: int = 30
    regional_countries: tuple[str, ...] = ()
    watched_conditions: tuple[str, ...] = ()
    muted_conditions: tuple[str, ...] = ()

    def check(self) -> None:
        for field, (least, most) in _RANGES.items():
            if not least <= (value := getattr(self, field)) <= most:
                raise _bad(field, f"{field} is {value:g}; it must be from {least:g} to {most:g}.")
        if both := sorted({*self.watched_conditions} & {*self.muted_conditions}):
            raise _bad("muted_conditions", f"{both[0]} cannot be both watched and muted.")
        if self.detector != OWN_DETECTOR:
            from tocsin_signals.detectors import NAMES

            if self.detector not in NAMES:
                choices = ", ".join((OWN_DETECTOR, *NAMES))
                raise _bad("detector", f"There is no detector {self.detector[:40]!r}. Choose from {choices}.")


class Thresholds(msgspec.Struct, frozen=True):
    """What one sensitivity asks of the evidence."""

    false_alarms: float  # the nominal chance of an excess on a day of a quiet series
    least_stories: int  # in a week, for an excess; and of posts, for a grave condition
    evidence: float  # what a week's trusted stories must weigh to count as "one report"
    clear_evidence: float  # the same, for a condition of less than high consequence
    jump: float  # the factor by which counts or stories must grow
    pause: float  # the days after an alert in which a further region or jump waits; doubles with each
    wave_countries: int  # a condition that has newly reached this many is in a wave

    @classmethod
    def at(cls, sensitivity: float) -> "Thresholds":
        strictness = 2 ** ((DEFAULT_SENSITIVITY - sensitivity) / 2)
        return cls(
            false_alarms=min(0.002 / strictness**3, 0.2),
            least_stories=max(round(3 * strictness), 1),
            evidence=weight([0.8]) * strictness,
            clear_evidence=weight([0.9]) * strictness,
            jump=1 + 2 * strictness,
            pause=7 * strictness,
            wave_countries=round(10 / strictness),
        )


def weight(confidences: Iterable[float]) -> float:
    """Minus the logarithm of the chance that all these stories are false. No story is taken to be certain."""
    return -math.fsum(math.log(max(1 - confidence, _LEAST_DOUBT)) for confidence in confidences)


def _bad(field: str, message: str) -> InvalidArgument:
    return InvalidArgument(message, reason="BAD_POLICY", field=f"policy.{field}")
