"""Does a series have more stories than its own past and the total volume of documents explain?

The count of a day, and that of a week, are each compared with a negative binomial prediction. Its mean is the
series' rate per document in the baseline (with Jeffreys' prior, so that an empty baseline works) times the present
volume. Its variance adds the baseline's overdispersion, as in Farrington et al. (1996), to the uncertainty of the
rate. Bounds are mid-p quantiles (Lancaster, 1961), which keep the rate of false alarms near its nominal value when
counts are small.
"""

import math
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from tocsin_signals.alerts.model import Channels, Day

WEEK = 7
PRESS, POSTS = 0, 1

Volume = Mapping[int, Channels]
"""The `level` of all stored documents on each day that has any."""

_PRIOR_STORIES = 0.5
_LEAST_VOLUME = 3  # added to each day's, so that the ups and downs of a handful of documents mean little
_STEPS_A_DOUBLING = 4
_NONE = Channels()


def level(documents: int) -> int:
    """A number of documents rounded down by at most a sixth, so that most late documents move no threshold."""
    if not documents:
        return 0
    return math.ceil(2 ** (math.floor(math.log2(documents) * _STEPS_A_DOUBLING) / _STEPS_A_DOUBLING))


class Excess(NamedTuple):
    """The stories of the last `days` days, what was expected, and the most that would be no excess."""

    days: int
    stories: int
    expected: float
    bound: int


class Baseline:
    """One channel of one area, ready to be judged on any day from `first` to `last`."""

    def __init__(
        self, days: Mapping[int, Day], volume: Volume, channel: int, *, first: int, last: int, length: int
    ) -> None:
        self._length = length
        self._start = first - WEEK - length
        span = range(self._start, last + 1)
        totals = [volume.get(day, _NONE)[channel] for day in span]
        own = [days.get(day) for day in span]
        self._stories = stories = [day.stories[channel] if day else 0 for day in own]
        # The series' own documents are left out, or a large outbreak would pass for a rise in volume.
        self._volumes = [
            max(total - (day.documents[channel] if day else 0), 0) + _LEAST_VOLUME
            for total, day in zip(totals, own, strict=True)
        ]
        self._volume_sums = [0, *accumulate(self._volumes)]
        self._story_sums = [0, *accumulate(stories)]
        self._squares = [count * count / size for count, size in zip(stories, self._volumes, strict=True)]
        self._covered = [total > 0 for total in totals]

    def history(self, day: int) -> float:
        """How many days at the present volume the baseline is worth. A large new feed makes it worth few."""
        start, end = self._window(day)
        return (self._volume_sums[end] - self._volume_sums[start]) / self._present_volume(day)

    def test(self, day: int, false_alarms: float) -> list[Excess]:
        """The day and the week against the baseline, or nothing if that is shorter than a week."""
        start, end = self._window(day)
        if end - start < WEEK:
            return []
        stories = self._story_sums[end] - self._story_sums[start]
        volume = self._volume_sums[end] - self._volume_sums[start]
        pearson = math.fsum(self._squares[start:end]) * volume / stories - stories if stories else 0.0
        # Overdispersion is raised by its standard error: taken at face value it doubles the false alarms.
        freedom = end - start - 1
        dispersion = 1 + max(pearson / freedom - 1, 0) * (1 + math.sqrt(2 / freedom))
        now = day - self._start + 1
        results = []
        for days, present in ((1, self._present_volume(day)), (WEEK, self._volume_sums[now] - self._volume_sums[end])):
            share = present / volume
            mean = (stories + _PRIOR_STORIES) * share
            bound = upper_bound(mean, dispersion * (1 + share), false_alarms / 2)
            results.append(Excess(days, self._story_sums[now] - self._story_sums[now - days], mean, bound))
        return results

    def detect(self, day: int, detector: str) -> list[Excess]:
        """The day by a published detector, which sees the baseline and then watches the week. It ignores volume."""
        from tocsin_signals.detectors import Options, detect, history_needed

        start, end = self._window(day)
        counts = self._stories[start : day - self._start + 1]
        needed = history_needed(detector, WEEK, Options())
        if end - start < WEEK or len(counts) <= needed:
            return []
        verdicts = detect(detector, counts, frequency=WEEK, first=max(end - start, needed))
        expected, bound = (float(values[-1]) for values in (verdicts.expected, verdicts.upper_bound))
        most = int(bound) if math.isfinite(bound) else counts[-1]
        most = min(most, counts[-1] - 1) if verdicts.alarm[-1] else max(most, counts[-1])
        return [Excess(1, counts[-1], expected if math.isfinite(expected) else 0.0, most)]

    def _window(self, day: int) -> tuple[int, int]:
        """The baseline ends a week before the day, and starts no earlier than its first day with any document."""
        end = day - self._start + 1 - WEEK
        try:
            return self._covered.index(True, end - self._length, end), end
        except ValueError:
            return end, end

    def _present_volume(self, day: int) -> float:
        """A day that is still going on is taken to be at least as busy as the week before it."""
        today = day - self._start
        return max(self._volumes[today], (self._volume_sums[today] - self._volume_sums[today - WEEK]) / WEEK)


def upper_bound(mean: float, dispersion: float, probability: float) -> int:
    """The highest count whose mid-p value exceeds `probability`, if the variance is `dispersion` > 1 times the mean."""
    size, failure = mean / (dispersion - 1), 1 - 1 / dispersion
    count = max(int(mean - 8 * math.sqrt(mean * dispersion)), 0)  # next to nothing lies below
    log_mass = math.lgamma(count + size) - math.lgamma(size) - math.lgamma(count + 1)
    mass = math.exp(log_mass - size * math.log(dispersion) + count * math.log(failure))
    tail = 1.0
    while tail - mass / 2 > probability and mass > 0:
        tail -= mass
        mass *= (count + size) / (count + 1) * failure
        count += 1
    return count - 1
