"""Keeps the signals up to date with the documents, by working off the marks that writes leave."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby

import structlog

from tocsin_common.errors import Aborted, TocsinError
from tocsin_common.leases import Leases
from tocsin_common.records import Records, Table
from tocsin_signals.alerts.episodes import Episode, Surroundings
from tocsin_signals.alerts.excess import WEEK, Volume
from tocsin_signals.alerts.model import YEAR, iso, ordinal
from tocsin_signals.alerts.policy import Policy
from tocsin_signals.alerts.stories import LOOK_BACK
from tocsin_signals.index.interface import FIRST_DAY, LAST_DAY, Index, Mark, SignalRow, earliest
from tocsin_signals.reports import condition_and_country, decode_reports
from tocsin_signals.revise import Revision
from tocsin_signals.state import read_state
from tocsin_signals.store import ATTEMPTS
from tocsin_signals.surroundings import DailyVolume, Spread

SERIES_AT_ONCE = 100

_LEASE = "signals-update"
_LEASE_SECONDS = 10.0
_POLICY = "current"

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
        self._volume, self._spread = DailyVolume(index, records), Spread(index, records)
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

    def volume(self) -> Volume:
        return self._volume.read()

    def episode_of(self, row: SignalRow) -> Episode:
        """A live signal's days, set in the history of its area."""
        own, policy = read_state(row).days, self.policy()
        since = iso(own[0].day - WEEK - YEAR)
        earlier = [
            day
            for other in self._index.read_signals([row.series])
            if other.message.region == row.message.region and since <= other.message.last_day < row.message.first_day
            for day in read_state(other).days
        ]
        surroundings = Surroundings(policy, self.volume(), self._spread.waves(row.message.condition_id, policy))
        return Episode(own, {day.day: day for day in (*earlier, *own)}, surroundings)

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
            marks = self._index.read_marks()
            while marks:
                policy = self.policy()
                volume = self._volume.update({day for mark in marks.values() for day in mark.days}, policy)
                marks |= self._marks_without_days()
                dirty = earliest(mark.series for mark in marks.values())
                for names in _by_condition(dirty):
                    changed += self._revise({name: dirty[name] for name in names}, volume, policy, check)
                if self._index.clear_marks(list(marks)) == len(marks):
                    marks = self._marks_without_days()
                else:
                    # The lease ran out and another replica worked meanwhile. Either may have written stale rows.
                    self._index.add_mark(Mark(dirty))
                    marks = self._index.read_marks()
        return changed

    def _marks_without_days(self) -> dict[str, Mark]:
        """The marks that the engine itself has left. Those of documents that came meanwhile wait for their turn."""
        return {name: mark for name, mark in self._index.read_marks().items() if not mark.days}

    def _revise(self, dirty: dict[str, str], volume: Volume, policy: Policy, check: Callable[[], None]) -> int:
        changed = 0
        for _ in range(ATTEMPTS):
            check()
            revisions = self._revisions(dirty, policy)
            arrivals: dict[str, dict[str, list[int]]] = defaultdict(dict)
            for (condition, country), revision in revisions.items():
                arrivals[condition][country] = revision.arrivals()
            waves = self._spread.update(arrivals, policy)
            rows = [
                row
                for (condition, _), revision in revisions.items()
                for row in revision.changed_rows(volume, waves[condition])
            ]
            # A merged signal gives up its days and history only once the survivor holds them.
            refused = self._write([row for row in rows if row.live])
            refused |= self._write([row for row in rows if not row.live and row.series not in refused])
            changed += sum(row.series not in refused for row in rows)
            if not (dirty := {name: dirty[name] for name in refused}):
                return changed
        raise Aborted("Signals kept changing while they were being updated. Try again.", reason="CONTENDED")

    def _revisions(self, dirty: dict[str, str], policy: Policy) -> dict[tuple[str, str], Revision]:
        stored = defaultdict(list)
        for row in self._index.read_signals(list(dirty)):
            stored[row.series].append(row)
        ranges = {name: (iso(ordinal(day) - LOOK_BACK), LAST_DAY) for name, day in dirty.items()}
        return {
            condition_and_country(name): Revision(
                name, stored[name], decode_reports(reports), ordinal(dirty[name]), policy, self._clock()
            )
            for name, reports in self._index.read_reports(ranges).items()
        }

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


def _by_condition(series: Iterable[str]) -> Iterator[list[str]]:
    """Some series at a time, those of a condition together, so that none is judged before its wave is known."""
    chunk: list[str] = []
    for _, same in groupby(sorted(series), key=lambda name: condition_and_country(name)[0]):
        chunk += same
        if len(chunk) >= SERIES_AT_ONCE:
            yield chunk
            chunk = []
    if chunk:
        yield chunk
