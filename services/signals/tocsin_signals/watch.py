"""The stream of changed signals.

A cursor holds two versions: how far the stream has come, and where it last had caught up. An alert is new if it came
after the second. The first would not do: a signal that changes twice appears only at its later version, and a reader
that stopped between the two would never hear of the alert that the earlier one brought.
"""

import re
import time
from collections.abc import Callable, Iterator

from tocsin.v1 import signals_pb2 as pb
from tocsin_common.errors import InvalidArgument
from tocsin_signals.index.interface import Index
from tocsin_signals.state import read_state

_PAGE = 500
_POLL_SECONDS = 0.25
_QUIET_SECONDS = 30
_CURSOR = re.compile(r"([0-9]{1,18})-([0-9]{1,18})")


def watch(
    index: Index, request: pb.WatchSignalsRequest, is_active: Callable[[], bool]
) -> Iterator[pb.WatchSignalsResponse]:
    position, caught_up = _start(index, request)
    yield pb.WatchSignalsResponse(cursor=f"{position}-{caught_up}")
    last_sent = time.monotonic()
    while is_active():
        rows = index.changed_signals(position, _PAGE)
        current = len(rows) < _PAGE
        for row in rows:
            new = [day for day, version in read_state(row).alert_versions.items() if version > caught_up]
            position = row.version
            if current and row is rows[-1]:
                caught_up = position
            yield pb.WatchSignalsResponse(signal=row.message, cursor=f"{position}-{caught_up}", new_alert_days=new)
            last_sent = time.monotonic()
        if not current:
            continue
        if caught_up != position or time.monotonic() - last_sent > _QUIET_SECONDS:
            caught_up, last_sent = position, time.monotonic()
            yield pb.WatchSignalsResponse(cursor=f"{position}-{caught_up}")
        if request.stop_when_current:
            return
        time.sleep(_POLL_SECONDS)


def _start(index: Index, request: pb.WatchSignalsRequest) -> tuple[int, int]:
    latest = index.latest_version()
    if not request.cursor:
        return (0, 0) if request.from_start else (latest, latest)
    parts = _CURSOR.fullmatch(request.cursor)
    if not parts or not int(parts[2]) <= int(parts[1]) <= latest:
        raise InvalidArgument("cursor is not one that this index gave.", reason="BAD_CURSOR", field="cursor")
    return int(parts[1]), int(parts[2])
