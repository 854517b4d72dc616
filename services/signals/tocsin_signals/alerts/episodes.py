"""A series' days, cut into the stretches that become signals."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from tocsin_signals.alerts.excess import POSTS, PRESS, WEEK, Baseline, Excess, Volume
from tocsin_signals.alerts.model import Day
from tocsin_signals.alerts.policy import OWN_DETECTOR, Policy, Thresholds
from tocsin_signals.alerts.waves import Waves


class Threshold(NamedTuple):
    expected: float
    most: float


class Surroundings(NamedTuple):
    """What the alerts of a series depend on, besides its own days."""

    policy: Policy
    volume: Volume
    waves: Waves  # of its condition


class Episode:
    """Days of one area with no long silence between them, and the means to judge each against what came before."""

    def __init__(self, days: list[Day], series: Mapping[int, Day], surroundings: Surroundings) -> None:
        self.days, self.policy, self.waves = days, surroundings.policy, surroundings.waves
        self.first, self.last = days[0].day, days[-1].day
        self.thresholds = Thresholds.at(self.policy.sensitivity)
        self._series, self._volume = series, surroundings.volume
        self._baselines: dict[int, Baseline] = {}

    def week(self, day: int) -> list[Day]:
        """The days with reports among the seven that end on `day`."""
        return self.between(day - WEEK + 1, day)

    def between(self, first: int, last: int) -> list[Day]:
        """The area's days with reports in a range, whichever episode they belong to."""
        return [self._series[day] for day in sorted(self._series.keys() & range(first, last + 1))]

    def baseline(self, channel: int) -> Baseline:
        if channel not in self._baselines:
            self._baselines[channel] = Baseline(
                self._series, self._volume, channel, first=self.first, last=self.last, length=self.policy.baseline_days
            )
        return self._baselines[channel]

    def tests(self, day: int, channel: int) -> list[Excess]:
        """A channel's stories against its baseline, by the policy's detector. Empty with too little history."""
        baseline, detector, needs = self.baseline(channel), self.policy.detector, self.thresholds
        tests = baseline.test(day, needs.false_alarms) if detector == OWN_DETECTOR else baseline.detect(day, detector)
        return [test._replace(bound=max(test.bound, needs.least_stories - 1)) for test in tests]

    def excess(self, today: Day) -> Excess | None:
        """The test that today's new stories fail, if there is one."""
        week = self.week(today.day)
        for channel in (PRESS, POSTS):
            if today.stories[channel] and sum(day.stories[channel] for day in week) >= self.thresholds.least_stories:
                for test in self.tests(today.day, channel):
                    if test.stories > test.bound:
                        return test
        return None

    def threshold(self, day: int) -> Threshold | None:
        """The stories expected on a day, and the most that it could have without an excess."""
        today = self._series.get(day)
        expected, room = 0.0, []
        for channel in self._channels:
            if tests := self.tests(day, channel):
                expected += tests[0].expected
                stories = today.stories[channel] if today else 0
                room.append(max(min(test.bound - test.stories for test in tests), -stories))
        return Threshold(expected, (sum(today.stories) if today else 0) + min(room)) if room else None

    @cached_property
    def _channels(self) -> list[int]:
        return [channel for channel in (PRESS, POSTS) if any(day.documents[channel] for day in self.days)]


def episodes(days: Iterable[Day], surroundings: Surroundings) -> list[Episode]:
    """Cut the days of one area wherever more than `quiet_days` pass without a document."""
    series = {day.day: day for day in sorted(days, key=lambda day: day.day)}
    runs: list[list[Day]] = []
    for day in series.values():
        if not runs or day.day - runs[-1][-1].day > surroundings.policy.quiet_days:
            runs.append([])
        runs[-1].append(day)
    return [Episode(run, series, surroundings) for run in runs]
