"""Brings the stored signals of one series in line with its reports, keeping ids and triage."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import count

import msgspec

from tocsin.v1 import signals_pb2 as pb
from tocsin_signals.alerts.days import by_area, summarise
from tocsin_signals.alerts.episodes import Episode, Surroundings, episodes
from tocsin_signals.alerts.excess import Volume
from tocsin_signals.alerts.model import Day, Report, iso, ordinal
from tocsin_signals.alerts.policy import Policy
from tocsin_signals.alerts.rules import raise_alerts
from tocsin_signals.alerts.waves import Waves, arrivals_in
from tocsin_signals.describe import describe, search_text
from tocsin_signals.index.interface import SignalRow
from tocsin_signals.state import FORMAT, ID_LENGTH, Entry, State, append, joined, read_state, seal
from tocsin_signals.store import timestamp

_NAMING_FIELDS = (
    "id", "title", "condition", "condition_id", "icd9", "country", "country_name", "region", "who_region",
    "first_day", "last_day", "create_time",
)  # fmt: skip
_SETTLED = (pb.TRIAGE_STATUS_DISMISSED, pb.TRIAGE_STATUS_CLOSED)


class Revision:
    """One series, computed again from the day `since`. The reports are all those from LOOK_BACK before it on."""

    def __init__(
        self, series: str, rows: Sequence[SignalRow], reports: Sequence[Report], since: int, policy: Policy, now: float
    ) -> None:
        self._series, self._since, self._policy, self._now = series, since, policy, now
        self._rows = sorted(rows, key=lambda row: (row.message.create_time.ToMicroseconds(), row.message.first_day))
        self._states = {row.id: read_state(row) for row in rows}
        self._areas: dict[str, list[Day]] = defaultdict(list)
        for row in self._rows:
            self._areas[row.message.region] += [day for day in self._states[row.id].days if day.day < since]
        for region, found in by_area(reports, policy.regional_countries).items():
            self._areas[region] += summarise(found, since)

    def arrivals(self) -> list[int]:
        return arrivals_in(self._areas.values())

    def changed_rows(self, volume: Volume, waves: Waves) -> list[SignalRow]:
        """The rows to write."""
        surroundings, reach = Surroundings(self._policy, volume, waves), self._since - self._policy.quiet_days
        changed: list[SignalRow] = []
        for region, days in self._areas.items():
            touched = [episode for episode in episodes(days, surroundings) if episode.last >= reach]
            rows = [row for row in self._rows if row.message.region == region and row.message.last_day >= iso(reach)]
            changed += self._reconcile(region, touched, rows)
        return changed

    def _reconcile(self, region: str, found: list[Episode], rows: list[SignalRow]) -> Iterator[SignalRow]:
        """Each episode goes to the oldest signal that overlaps it, and the others are merged into that one."""
        heirs: dict[int, list[SignalRow]] = defaultdict(list)
        unmatched = []
        for row in rows:
            if row.live and (near := _near(found, row, 0)):
                founded = self._states[row.id].founded
                heirs[next((each for each in near if found[each].last >= founded), near[-1])].append(row)
            else:
                unmatched.append(row)
        # A signal whose documents were dated anew, or came back, keeps its id if no other has a better claim.
        for row in sorted(unmatched, key=lambda row: not row.live):
            if free := [each for each in _near(found, row, self._policy.quiet_days) if each not in heirs]:
                heirs[free[0]].append(row)
            elif row.live:
                yield self._retired(row, withdrawn=True)
        for position, episode in enumerate(found):
            survivor, *merged = heirs.get(position) or [self._blank(region, episode)]
            if revised := self._revised(survivor, merged, episode):
                yield revised
            yield from (self._retired(row, merged_into=survivor.id) for row in merged)

    def _blank(self, region: str, episode: Episode) -> SignalRow:
        """A new signal. Replicas that create it at once give it the same id."""
        names = (f"{self._series} {region} {episode.first} {attempt}" for attempt in count())
        ids = (blake2b(name.encode(), digest_size=ID_LENGTH // 2).hexdigest() for name in names)
        new_id = next(each for each in ids if each not in self._states)
        self._states[new_id] = State(FORMAT, episode.first)
        message = pb.Signal(id=new_id, region=region, create_time=timestamp(self._now))
        return SignalRow(new_id, self._series, message, {}, "", b"")

    def _revised(self, row: SignalRow, merged: list[SignalRow], episode: Episode) -> SignalRow | None:
        old, was = row.message, self._states[row.id]
        message = describe(episode, raise_alerts(episode), old.region)
        message.id = old.id
        message.create_time.CopyFrom(old.create_time)
        raised = {alert.day: alert.raise_time for each in (*merged, row) for alert in each.message.alerts}
        for alert in message.alerts:
            alert.raise_time.CopyFrom(raised.get(alert.day) or timestamp(self._now))
        states = [self._states[each.id] for each in (*merged, row)]
        versions = {day: version for state in states for day, version in state.alert_versions.items()}
        state = State(FORMAT, was.founded, episode.days, joined(state.history for state in states), versions)
        for other in merged:
            note = f"Signal {other.id} was merged into this one."
            if all(entry.note != note for entry in state.history):
                append(state, Entry(self._now, row.id, note=note))
        self._reopen(state, message, latest_before=max(raised, default=""))
        stories = {iso(day.day): sum(day.stories) for day in episode.days if any(day.stories)}
        new = seal(
            SignalRow(row.id, row.series, message, stories, search_text(episode), b"", row.version), state, self._now
        )
        return None if (state.days, state.history) == (was.days, was.history) and _same(message, old) else new

    def _reopen(self, state: State, message: pb.Signal, *, latest_before: str) -> None:
        status = next((entry.status for entry in reversed(state.history) if entry.status), None)
        if status in _SETTLED and message.alerts and (latest := message.alerts[-1]).day > latest_before:
            # The reason quotes no document, because the history outlives deleted ones.
            append(state, Entry(self._now, message.id, status=pb.TRIAGE_STATUS_NEW, reason=f"Alerted on {latest.day}."))

    def _retired(self, row: SignalRow, *, withdrawn: bool = False, merged_into: str = "") -> SignalRow:
        naming = {field: getattr(row.message, field) for field in _NAMING_FIELDS}
        message = pb.Signal(**naming, withdrawn=withdrawn, merged_into=merged_into)
        state = msgspec.structs.replace(self._states[row.id], days=[], alert_versions={})
        return seal(msgspec.structs.replace(row, message=message, stories_by_day={}, text=""), state, self._now)


def _near(found: list[Episode], row: SignalRow, days: int) -> list[int]:
    """The positions of the episodes that come within some days of a signal."""
    first, last = ordinal(row.message.first_day) - days, ordinal(row.message.last_day) + days
    return [position for position, episode in enumerate(found) if episode.first <= last and episode.last >= first]


def _same(new: pb.Signal, old: pb.Signal) -> bool:
    compared = pb.Signal()
    compared.CopyFrom(new)
    compared.update_time.CopyFrom(old.update_time)
    return compared == old
