"""What a signal's row holds beyond what a search returns, and how its triage history changes."""

from collections.abc import Iterable
from hashlib import blake2b

import msgspec

from tocsin.v1 import signals_pb2 as pb
from tocsin_common.errors import NotFound, newer_format
from tocsin_signals.alerts.model import Day
from tocsin_signals.index.interface import Index, SignalRow
from tocsin_signals.store import timestamp

FORMAT = 1
ID_LENGTH = 12


class Entry(msgspec.Struct, frozen=True, order=True):
    """One step of triage, as TriageEntry in the contract describes it."""

    time: float
    signal_id: str
    user: str = ""
    status: int = 0
    reason: str = ""
    note: str = ""

    def message(self) -> pb.TriageEntry:
        fields = msgspec.structs.asdict(self)
        fields["time"] = timestamp(self.time)
        return pb.TriageEntry(**fields)


class State(msgspec.Struct):
    format: int
    founded: int = 0
    """The day on which the signal began when it was created. If it is ever split, the id stays with that day."""
    days: list[Day] = []
    history: list[Entry] = []
    alert_versions: dict[str, int] = {}
    """The version of the row that first held each alert. An alert that is not listed came with the present one."""


_decode = msgspec.msgpack.Decoder(State).decode


def read_state(row: SignalRow) -> State:
    """A row's state, in which `alert_versions` lists every alert."""
    state = _decode(row.state)
    if state.format > FORMAT:
        raise newer_format(f"The signal {row.id}", state.format, FORMAT)
    # An import numbers versions anew, so a noted one can lie ahead of the row's.
    noted = state.alert_versions
    state.alert_versions = {day: min(noted.get(day, row.version), row.version) for day in row.message.alert_days}
    return state


def seal(row: SignalRow, state: State, now: float) -> SignalRow:
    """Put a state into a row that is about to be written, with the fields that follow from it."""
    message = row.message
    statuses = [entry.status for entry in state.history if entry.status]
    message.status = statuses[-1] if statuses else pb.TRIAGE_STATUS_NEW  # type: ignore[assignment]
    message.etag = blake2b(msgspec.msgpack.encode(state.history), digest_size=6).hexdigest()
    message.update_time.CopyFrom(timestamp(now))
    row.state = msgspec.msgpack.encode(state)
    return row


def append(state: State, entry: Entry) -> None:
    """Add to the history, keeping it in order of time even if this replica's clock is behind."""
    after = state.history[-1].time + 1e-6 if state.history else 0.0
    state.history.append(msgspec.structs.replace(entry, time=max(entry.time, after)))


def joined(histories: Iterable[list[Entry]]) -> list[Entry]:
    return sorted({entry for history in histories for entry in history})


def find_signal(index: Index, signal_id: str) -> SignalRow:
    """The signal with an id, or the one that it was merged into."""
    wanted, seen = signal_id.strip().lower(), set()
    while len(wanted) == ID_LENGTH and wanted not in seen and (row := index.get_signals([wanted]).get(wanted)):
        if not row.message.merged_into:
            return row
        seen.add(wanted)
        wanted = row.message.merged_into
    raise NotFound(f"There is no signal {signal_id[:60]!r}.", reason="NO_SUCH_SIGNAL", field="id")
