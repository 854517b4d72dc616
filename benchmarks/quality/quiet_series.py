"""How often the default alert policy cries wolf on simulated series in which nothing happens."""

from typing import NamedTuple

import numpy as np

from benchmarks.catalogue import benchmark
from benchmarks.data import scaled
from benchmarks.figures import report
from tocsin_signals.alerts.excess import level
from tocsin_signals.alerts.model import Channels, Day, Lead, Subject
from tocsin_signals.alerts.policy import DEFAULT_SENSITIVITY, Policy, Thresholds
from tocsin_signals.alerts.replay import replay

_COMMON = Subject("influenza", "influenza", country="KE")
_WARM_UP, _DAYS = 100, 730
_VOLUME = 500


class Rates(NamedTuple):
    """Of all days: those that exceed the threshold, and those that alert."""

    excesses: float
    alerts: float


def false_alarm_rates(mean: float, dispersion: float, growth: float, *, series: int, weekend: float = 1) -> Rates:
    """Simulate stories with a daily `mean` and `dispersion` times that variance.

    Halfway through, a new feed multiplies all volume by `growth`. Weekends have `weekend` times the volume.
    """
    chance, days = np.random.default_rng(0), np.arange(1, _WARM_UP + _DAYS + 1)
    scale = np.where(days > _WARM_UP + _DAYS // 2, growth, 1) * np.where(days % 7 < 2, weekend, 1)
    excesses = alerts = 0
    for _ in range(series):
        rates = mean * scale
        counts = chance.poisson(chance.gamma(rates / (dispersion - 1), dispersion - 1) if dispersion > 1 else rates)
        totals = counts + chance.poisson(_VOLUME * scale)
        volume = {day: Channels(level(total)) for day, total in zip(days.tolist(), totals.tolist(), strict=True)}
        area = [_day(day, count) for day, count in zip(days.tolist(), counts.tolist(), strict=True) if count]
        for episode, raised in replay([area], volume, Policy()):
            excesses += sum(day.day > _WARM_UP and episode.excess(day) is not None for day in episode.days)
            alerts += sum(alert.day > _WARM_UP and "new-to-area" not in alert.rules for alert in raised)
    return Rates(excesses / series / _DAYS, alerts / series / _DAYS)


def _day(day: int, stories: int) -> Day:
    return Day(day, _COMMON, Channels(stories), Channels(stories), Lead("", ""), confidence=(1.0,) * min(stories, 10))


@benchmark
def quiet_series() -> None:
    nominal = 1000 * Thresholds.at(DEFAULT_SENSITIVITY).false_alarms
    report("nominal rate of excesses", nominal, "in 1,000 days")
    cases = {f"Poisson, {mean:g} stories a day": (mean, 1, 1, 1) for mean in (0.05, 0.3, 2, 20)} | {
        "2 a day, three times the variance": (2, 3, 1, 1),
        "2 a day, a new feed triples the volume": (2, 1, 3, 1),
        "2 a day, a third of that at weekends": (2, 1, 1, 1 / 3),
    }
    for name, (mean, dispersion, growth, weekend) in cases.items():
        rates = false_alarm_rates(mean, dispersion, growth, weekend=weekend, series=scaled(100))
        report(f"{name}: excesses", 1000 * rates.excesses, "in 1,000 days", at_most=2 * nominal)
        report(f"{name}: alerts", 1000 * rates.alerts, "in 1,000 days", at_most=1.5 * nominal)
