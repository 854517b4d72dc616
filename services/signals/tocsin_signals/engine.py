"""Keeps the signals up to date with the documents, by working off the marks that writes leave."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager

import structlog

from tocsin_common.errors import Aborted, TocsinError
from tocsin_common.leases import Leases
from tocsin_common.records import Records, Table
from tocsin_signals.alerts.episodes import YEAR, Episode
from tocsin_signals.alerts.excess import WEEK, level
from tocsin_signals.alerts.model import POSTS, Channels, iso, ordinal
from tocsin_signals.alerts.policy import Policy
from tocsin_signals.alerts.stories import LOOK_BACK
from tocsin_signals.index.interface import FIRST_DAY, LAST_DAY, Index, Mark, SignalRow
from tocsin_signals.reports import decode_reports
from tocsin_signals.revise import Revision
from tocsin_signals.state import read_state
from tocsin_signals.store import ATTEMPTS

SERIES_AT_ONCE = 100

_LEASE = "signals-update"
_LEASE_SECONDS = 10.0
_POLICY = "current"
_DAYS_A_RECORD = 512

log = structlog.get_logger()


class Engine:
    """One replica updates at a time, under a lease. Triage may write meanwhile, so signals are compared and set."""

    def __init__(
        self,
        index: Index,
        records: Records,
        leases: Leases,
        *,
        swept: bool = False,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._index, self._leases, self._swept, self._clock = index, leases, swept, clock
        self._policies = Table(records, "alert-policy", Policy)
        self._volumes = Table(records, "daily-volume", dict[int, Channels])
        self._turn = threading.Lock()

    def policy(self) -> Policy:
        return self._policies.find(_POLICY) or Policy()

    def change_policy(self, change: Callable[[Policy], Policy], check: Callable[[], None] = lambda: None) -> Policy:
        """Store a changed policy, and mark every series."""
        with self.alone(check):
            old = self.policy()
            if (new := change(old)) != old:
                self._index.add_mark(Mark(dict.fromkeys(self._index.list_series(), FIRST_DAY)))
                self._policies.put(_POLICY, new)
        return new

    def volume(self) -> dict[int, Channels]:
        return {day: levels for record in self._volumes.values() for day, levels in record.items()}

    def episode_of(self, row: SignalRow) -> Episode:
        """A live signal's days, set in the history of its area."""
        own, policy = read_state(row).days, self.policy()
        earliest = iso(own[0].day - WEEK - YEAR)
        earlier = [
            day
            for other in self._index.read_signals([row.series])
            if other.message.region == row.message.region and earliest <= other.message.last_day < row.message.first_day
            for day in read_state(other).days
        ]
        return Episode(own, {day.day: day for day in (*earlier, *own)}, self.volume(), policy)

    def catch_up(self, check: Callable[[], None] = lambda: None) -> None:
        """Call before reading signals. Unless a periodic task sweeps, this works off what an interrupted run left."""
        if not self._swept:
            self.update(check)

    def update(self, check: Callable[[], None] = lambda: None) -> int:
        """Take in every document stored so far, and return how many signals changed. `check` may raise to give up."""
        if not self._index.read_marks():
            return 0
        changed = 0
        with self.alone(check):
            while marks := self._index.read_marks():
                policy = self.policy()
                volume, unsettled = self._update_volume({day for mark in marks.values() for day in mark.days}, policy)
                if unsettled:
                    marks |= self._marks_without_days()
                dirty = _earliest(mark.series for mark in marks.values())
                names = sorted(dirty)
                for start in range(0, len(names), SERIES_AT_ONCE):
                    check()
                    chunk = {name: dirty[name] for name in names[start : start + SERIES_AT_ONCE]}
                    changed += self._revise(chunk, volume, policy)
                if self._index.clear_marks(list(marks)) == len(marks):
                    break
                # The lease ran out and another replica worked at the same time. Either may have written stale rows.
                self._index.add_mark(Mark(dirty))
        return changed

    def _marks_without_days(self) -> dict[str, Mark]:
        """The marks that the engine itself has left. Those of documents that came meanwhile wait for their turn."""
        return {name: mark for name, mark in self._index.read_marks().items() if not mark.days}

    def _update_volume(self, days: Collection[str], policy: Policy) -> tuple[dict[int, Channels], bool]:
        """Count the documents of some days again. If a level moved, mark the series whose baselines hold it."""
        volume = self.volume()
        press: Counter[str] = Counter()
        posts: Counter[str] = Counter()
        for tally in self._index.tally(min(days), max(days)) if days else ():
            (posts if tally.kind == POSTS else press)[tally.day] += tally.documents
        levels = {ordinal(day): Channels(level(press[day]), level(posts[day])) for day in days}
        moved = sorted(day for day, now in levels.items() if now != volume.get(day, Channels()))
        affected = _earliest(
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
            self._volumes.put_many(records)
        return volume, bool(affected)

    def _revise(self, dirty: dict[str, str], volume: dict[int, Channels], policy: Policy) -> int:
        changed = 0
        for _ in range(ATTEMPTS):
            stored = defaultdict(list)
            for row in self._index.read_signals(list(dirty)):
                stored[row.series].append(row)
            ranges = {name: (iso(ordinal(day) - LOOK_BACK), LAST_DAY) for name, day in dirty.items()}
            rows = []
            for name, reports in self._index.read_reports(ranges).items():
                revision = Revision(name, stored[name], ordinal(dirty[name]), policy, self._clock())
                rows += revision.changed_rows(decode_reports(reports), volume)
            # A merged signal gives up its days and history only once the survivor holds them.
            refused = self._write([row for row in rows if row.live])
            refused |= self._write([row for row in rows if not row.live and row.series not in refused])
            changed += sum(row.series not in refused for row in rows)
            if not (dirty := {name: dirty[name] for name in refused}):
                return changed
        raise Aborted("Signals kept changing while they were being updated. Try again.", reason="CONTENDED")

    def _write(self, rows: list[SignalRow]) -> set[str]:
        """Write rows, and return the series in which somebody else came first."""
        written = self._index.write_signals(rows) if rows else []
        return {row.series for row, done in zip(rows, written, strict=True) if not done}

    @contextmanager
    def alone(self, check: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Keep every replica from updating signals, this one too, until the block ends."""
        while not self._turn.acquire(timeout=0.2):
            check()
        try:
            while not self._leases.acquire(_LEASE, _LEASE_SECONDS):
                check()
                time.sleep(0.05)
            done = threading.Event()
            keeper = threading.Thread(target=self._keep_lease, args=(done,), name=_LEASE, daemon=True)
            keeper.start()
            try:
                yield
            finally:
                done.set()
                keeper.join()
                self._leases.release(_LEASE)
        finally:
            self._turn.release()

    def _keep_lease(self, done: threading.Event) -> None:
        while not done.wait(_LEASE_SECONDS / 4):
            try:
                self._leases.acquire(_LEASE, _LEASE_SECONDS)
            except TocsinError as error:
                log.warning("lease not renewed", lease=_LEASE, message=error.message)


def _earliest(markings: Iterable[dict[str, str]]) -> dict[str, str]:
    earliest: dict[str, str] = {}
    for marking in markings:
        for series, day in marking.items():
            if day < earliest.get(series, "~"):
                earliest[series] = day
    return earliest


def _ranges(days: list[int], reach: int) -> list[tuple[int, int]]:
    """The stretches that lie at most `reach` days after one of the days, which are in order."""
    ranges: list[tuple[int, int]] = []
    for day in days:
        first = ranges.pop()[0] if ranges and day <= ranges[-1][1] else day
        ranges.append((first, day + reach))
    return ranges
