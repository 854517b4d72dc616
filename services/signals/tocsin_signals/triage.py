"""Statuses and notes on signals."""

import time
from collections.abc import Callable

from tocsin.v1 import signals_pb2 as pb
from tocsin_common.enums import enum_word
from tocsin_common.errors import Aborted, InvalidArgument, ResourceExhausted
from tocsin_common.records import Records
from tocsin_signals.evidence import Evidence
from tocsin_signals.index.interface import Index, SignalRow
from tocsin_signals.reporting.triage_days import TriageDays
from tocsin_signals.state import Entry, append, find_signal, read_state, seal
from tocsin_signals.store import ATTEMPTS
from tocsin_signals.verdicts import Verdicts

IRRELEVANT = "irrelevant"
"""The reason for dismissal that makes a signal's stories negative examples."""

_LIMITS = {"reason": 500, "note": 10_000}
_MAX_ENTRIES = 1000
_LABELLED_STORIES = 20


class Triage:
    def __init__(
        self, index: Index, records: Records, verdicts: Verdicts, clock: Callable[[], float] = time.time
    ) -> None:
        self._index, self._days, self._verdicts, self._clock = index, TriageDays(records), verdicts, clock

    def apply(self, request: pb.TriageSignalRequest, user: str, regional: tuple[str, ...]) -> SignalRow:
        _check(request)
        for _ in range(ATTEMPTS):
            row, now = find_signal(self._index, request.id), self._clock()
            state, earlier = read_state(row), row.message.status
            if request.etag and request.etag != row.message.etag:
                raise _stale(row, state.history)
            if len(state.history) >= _MAX_ENTRIES and not request.status:
                message = f"A signal takes notes until its history has {_MAX_ENTRIES:,} entries."
                raise ResourceExhausted(message, reason="HISTORY_FULL")
            append(state, Entry(now, row.id, user, request.status, request.reason.strip(), request.note.strip()))
            self._days.note(row.id, now)
            if self._index.write_signals([seal(row, state, now)])[0]:
                break
        else:
            raise Aborted("Too many others are changing this signal. Try again.", reason="CONTENDED")
        verified = request.status == pb.TRIAGE_STATUS_VERIFIED != earlier
        if verified or (request.status == pb.TRIAGE_STATUS_DISMISSED and request.reason.strip().lower() == IRRELEVANT):
            keys = [story[0].key for story in Evidence(self._index, row, regional).latest(_LABELLED_STORIES)]
            self._verdicts.add(keys, relevant=verified, basis="signal", user=user, time=now)
        return row


def _check(request: pb.TriageSignalRequest) -> None:
    if request.status not in pb.TriageStatus.values():
        raise InvalidArgument(f"{request.status} is not a triage status.", field="status")
    if not (request.status or request.note.strip()):
        raise InvalidArgument("Give a status, a note or both.", reason="NOTHING_TO_DO", field="status")
    if request.status == pb.TRIAGE_STATUS_DISMISSED and not request.reason.strip():
        raise InvalidArgument("Dismissing a signal needs a reason.", reason="REASON_NEEDED", field="reason")
    for field, most in _LIMITS.items():
        if (length := len(getattr(request, field))) > most:
            message = f"The {field} has {length:,} characters; the limit is {most:,}."
            raise InvalidArgument(message, reason="FIELD_TOO_LONG", field=field)


def _stale(row: SignalRow, history: list[Entry]) -> Aborted:
    who = (history[-1].user or "Tocsin") if history else "Somebody"
    status = enum_word(row.message, "status")
    message = f"{who} has changed this signal since you read it; its status is {status}. Read it again."
    return Aborted(message, reason="STALE_ETAG", field="etag")
