"""Keeps what the alerts of one series need to know of the others: the daily volume, and each condition's arrivals.

Both follow from the stored documents. A change first marks the series that it affects, and only then is stored.
"""

from collections import Counter
from collections.abc import Collection, Mapping

from tocsin_common.records import Records, Table
from tocsin_signals.alerts.excess import WEEK, level
from tocsin_signals.alerts.model import POSTS, Channels, iso, ordinal
from tocsin_signals.alerts.policy import Policy
from tocsin_signals.alerts.waves import Arrivals, Waves
from tocsin_signals.index.interface import Index, Mark, earliest
from tocsin_signals.reports import condition_and_country

_DAYS_A_RECORD = 512


class DailyVolume:
    def __init__(self, index: Index, records: Records) -> None:
        self._index, self._table = index, Table(records, "daily-volume", dict[int, Channels])

    def read(self) -> dict[int, Channels]:
        return {day: levels for record in self._table.values() for day, levels in record.items()}

    def update(self, days: Collection[str], policy: Policy) -> dict[int, Channels]:
        """Count the documents of some days again. If a level moved, mark the series whose baselines hold it."""
        volume = self.read()
        press: Counter[str] = Counter()
        posts: Counter[str] = Counter()
        for tally in self._index.tally(min(days), max(days)) if days else ():
            (posts if tally.kind == POSTS else press)[tally.day] += tally.documents
        levels = {ordinal(day): Channels(level(press[day]), level(posts[day])) for day in days}
        moved = sorted(day for day, now in levels.items() if now != volume.get(day, Channels()))
        affected = earliest(
            dict.fromkeys(self._index.series_between(iso(first), iso(last)), iso(first))
            for first, last in _ranges(moved, WEEK + policy.baseline_days)
        )
        if affected:
            self._index.add_mark(Mark(affected))
        volume |= levels
        records: dict[str, dict[int, Channels]] = {str(day // _DAYS_A_RECORD): {} for day in moved}
        for day, now in volume.items():
            if any(now) and (name := str(day // _DAYS_A_RECORD)) in records:
                records[name][day] = now
        if records:
            self._table.put_many(records)
        return volume


class Spread:
    def __init__(self, index: Index, records: Records) -> None:
        self._index, self._table = index, Table(records, "arrivals", dict[str, list[int]])

    def waves(self, condition: str, policy: Policy) -> Waves:
        return Waves(self._table.find(condition) or {}, policy)

    def update(self, arrivals: Mapping[str, Arrivals], policy: Policy) -> dict[str, Waves]:
        """Take in some countries' arrivals, by condition. If a wave moved, mark the series of its condition."""
        waves, changed, moved = {}, {}, {}
        for condition, countries in arrivals.items():
            old = self._table.find(condition) or {}
            new = {country: list(days) for country, days in {**old, **countries}.items() if days}
            waves[condition] = Waves(new, policy)
            if new != old:
                changed[condition] = new
                if (day := waves[condition].first_difference(Waves(old, policy))) is not None:
                    moved[condition] = iso(day)
        series = self._index.list_series() if moved else []
        if affected := {name: since for name in series if (since := moved.get(condition_and_country(name)[0]))}:
            self._index.add_mark(Mark(affected))
        if changed:
            self._table.put_many(changed)
        return waves


def _ranges(days: list[int], reach: int) -> list[tuple[int, int]]:
    """The stretches that lie at most `reach` days after one of the days, which are in order."""
    ranges: list[tuple[int, int]] = []
    for day in days:
        first = ranges.pop()[0] if ranges and day <= ranges[-1][1] else day
        ranges.append((first, day + reach))
    return ranges
