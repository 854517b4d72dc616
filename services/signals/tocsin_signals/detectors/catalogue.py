"""The detectors by name, with their defaults and the checks on what they are given."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tocsin_common.errors import InvalidArgument
from tocsin_common.series import MAX_POINTS
from tocsin_signals.detectors import farrington, sequential, windows
from tocsin_signals.detectors.series import Floats, Options, Series, Verdicts

MAX_COUNT = 1e12
MAX_FREQUENCY = 366
_LONG_CYCLE = 26
_FEWEST_CYCLES = 2

Parameters = dict[str, Any]


class Detector(NamedTuple):
    """`defaults` are those for a frequency; `history` gives the points needed before the first verdict."""

    run: Callable[..., Verdicts]
    defaults: Callable[[int], Parameters]
    history: Callable[[int, Parameters], int]
    learns_once: bool = False


def _always(**defaults: Any) -> Callable[[int], Parameters]:
    return lambda _: defaults


def _farrington(frequency: int) -> Parameters:
    """The paper's values for weekly counts, and narrower windows for short cycles."""
    half_window = 3 if frequency >= _LONG_CYCLE else 1
    return {
        "cycles": 8 if frequency <= 7 else 5,
        "half_window": half_window,
        "periods": 1,
        "recent_excluded": half_window,
        "reweight_above": 1.0,
        "trend_p": 0.05,
        "bound": "delta",
        "alpha": 0.01,
        "min_cases": 5,
    }


def _noufaily(frequency: int) -> Parameters:
    return {
        **_farrington(frequency),
        "periods": 10 if frequency >= _LONG_CYCLE else 3,
        "recent_excluded": frequency // 2,
        "reweight_above": 2.58,
        "trend_p": 1.0,
        "bound": "plugin",
    }


def _baseline_and(lag: int) -> Callable[[int, Parameters], int]:
    return lambda _, parameters: parameters["baseline"] + lag


def _past_cycles(frequency: int, parameters: Parameters) -> int:
    return parameters["cycles"] * frequency + parameters["half_window"]


def _one_cycle(frequency: int, _: Parameters) -> int:
    return max(frequency, 7)


_EARS = _always(baseline=7, min_sigma=0.0, alpha=0.001)
_CUSUM = _always(allowance=1.04, threshold=2.26, transform="rossi", reset=True)

DETECTORS = {
    "ears-c1": Detector(partial(windows.ears, lag=0), _EARS, _baseline_and(0)),
    "ears-c2": Detector(partial(windows.ears, lag=2), _EARS, _baseline_and(2)),
    "ears-c3": Detector(windows.ears_c3, _always(baseline=7, min_sigma=0.0, threshold=2.0), _baseline_and(4)),
    "farrington": Detector(farrington.farrington, _farrington, _past_cycles),
    "noufaily": Detector(farrington.farrington, _noufaily, _past_cycles),
    "cusum": Detector(sequential.cusum, _CUSUM, _one_cycle, learns_once=True),
    "glr": Detector(sequential.glr, _always(threshold=5.0), _one_cycle, learns_once=True),
    "bayes": Detector(windows.bayes, _always(baseline=6, alpha=0.05), _baseline_and(0)),
    "rki": Detector(windows.rki, _always(baseline=6), _baseline_and(0)),
}
NAMES = tuple(DETECTORS)

_RANGES = {
    "alpha": (1e-9, 0.5),
    "baseline": (2, 366),
    "min_sigma": (0, MAX_COUNT),
    "threshold": (0.001, 1000),
    "allowance": (0, 1000),
    "cycles": (1, 20),
    "half_window": (0, 60),
    "periods": (1, 52),
    "recent_excluded": (0, 366),
    "reweight_above": (0.1, 1000),
    "trend_p": (0, 1),
    "min_cases": (0, 1_000_000),
}
_CHOICES = {"transform": ("rossi", "standard"), "bound": ("delta", "plugin", "muan")}
_DEFAULTS = Options()


def history_needed(name: str, frequency: int = 7, options: Options = _DEFAULTS) -> int:
    """How many points must come before the first one that the detector can judge."""
    parameters = _parameters(name, frequency, options)
    if "cycles" in parameters and options.cycles is None:
        parameters["cycles"] = _FEWEST_CYCLES
    return DETECTORS[name].history(frequency, parameters)


def detect(
    name: str,
    counts: Sequence[float | None] | Floats,
    *,
    frequency: int = 7,
    first: int | None = None,
    options: Options = _DEFAULTS,
    days: Sequence[date] = (),
) -> Verdicts:
    """Judges `counts[first:]`, where a cycle has `frequency` points and None is a missing count.

    By default it starts as early as it can, but gives CUSUM and GLR two cycles, and 28 points, if there are more.
    Farrington's detectors use the cycles that lie before `first` or, without it, those before each point.
    `days`, the date of each point, keeps weekly series aligned across years of 53 weeks.
    """
    parameters = _parameters(name, frequency, options)
    detector, values = DETECTORS[name], _checked(counts)
    needed = history_needed(name, frequency, options)
    if first is None:
        ample = max(2 * frequency, 28)
        first = ample if detector.learns_once and len(values) > ample else needed
    elif "cycles" in parameters:
        parameters["cycles"] = min(parameters["cycles"], (first - parameters["half_window"]) // frequency)
    if len(values) <= needed or first < needed:
        found = f"the series has {len(values)} in all" if len(values) <= needed else f"`first` leaves it {first}"
        raise InvalidArgument(
            f"{name} needs {needed} points of history before the first one that it judges, and {found}.",
            reason="TOO_LITTLE_HISTORY",
            field="counts" if len(values) <= needed else "first",
        )
    if first >= len(values):
        raise InvalidArgument(f"`first` is {first}, but the last point is number {len(values) - 1}.", field="first")
    if parameters.get("recent_excluded", -1) >= needed:
        raise InvalidArgument(
            f"{name} leaves out the latest {parameters['recent_excluded']} points, which is all of its baseline of "
            f"{needed}. Lower `recent_excluded` or raise `cycles`.",
            field="options.recent_excluded",
        )
    return detector.run(Series(values, frequency, first, days), **parameters)


def _parameters(name: str, frequency: int, options: Options) -> Parameters:
    if name not in DETECTORS:
        raise InvalidArgument(
            f"There is no detector {name!r}. Choose from {', '.join(NAMES)}.",
            reason="UNKNOWN_DETECTOR",
            field="detector",
        )
    if not 1 <= frequency <= MAX_FREQUENCY:
        raise InvalidArgument(f"The frequency is {frequency}; it must be 1 to {MAX_FREQUENCY}.", field="frequency")
    defaults = DETECTORS[name].defaults(frequency)
    given = {option: value for option, value in vars(options).items() if value is not None}
    for option, value in given.items():
        if option not in defaults:
            problem = f"{name} has no option `{option}`. It takes {', '.join(defaults)}."
        elif option in _CHOICES and value not in _CHOICES[option]:
            problem = f"`{option}` is {value!r}; it must be one of {', '.join(_CHOICES[option])}."
        elif option in _RANGES and not _RANGES[option][0] <= value <= _RANGES[option][1]:
            problem = f"`{option}` is {value}; it must be {_RANGES[option][0]:g} to {_RANGES[option][1]:g}."
        else:
            continue
        raise InvalidArgument(problem, field=f"options.{option}")
    return {**defaults, **given}


def _checked(counts: Sequence[float | None] | Floats) -> Floats:
    if len(counts) > MAX_POINTS:
        raise InvalidArgument(f"The series has {len(counts):,} points; the limit is {MAX_POINTS:,}.", field="counts")
    values = np.asarray(counts, dtype=float)
    wrong = np.flatnonzero((values < 0) | (values > MAX_COUNT))
    if len(wrong):
        raise InvalidArgument(
            f"Count number {wrong[0]} is {values[wrong[0]]:g}; a count must be 0 to {MAX_COUNT:g}.", field="counts"
        )
    return values
