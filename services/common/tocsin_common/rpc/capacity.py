"""How many calls, and how many bytes of them, a server takes on at once."""

import threading
import time
from collections.abc import Iterator
from typing import Self

from tocsin_common.errors import ResourceExhausted
from tocsin_common.rpc.contract import MAX_MESSAGE_BYTES, Method

MAX_HELD_BYTES = 2 * MAX_MESSAGE_BYTES
SMALL_BYTES = 2**20
"""A message up to this size is never refused for its size, so that large ones cannot shut out ordinary work."""
_MAX_RECEIVING = 4
_TURN_SECONDS = 2.0


class _Lane:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.turn_ended = threading.Condition(self.lock)
        self.calls = self.held_bytes = 0
        self.turn_ends: dict[Place, float] = {}


class Place:
    """One call's share of a server."""

    def __init__(self, lane: _Lane, service: str) -> None:
        self._lane, self._service, self._held, self._left = lane, service, 0, False

    def hold(self, size: int, *, always: bool = False) -> None:
        """Count this call as holding `size` bytes from now on, or refuse it if others hold too many."""
        size = size if size > SMALL_BYTES else 0
        if size == self._held:
            return
        with self._lane.lock:
            if self._left:  # the thread that forwards an upload may outlive its call
                return
            others = self._lane.held_bytes - self._held
            if size > self._held and others and others + size > MAX_HELD_BYTES and not always:
                raise _busy(self._service, f"{MAX_HELD_BYTES >> 20} MB of large calls")
            self._lane.held_bytes, self._held = others + size, size

    def receive(self, messages: Iterator[bytes]) -> bytes | None:
        """The next message, if there is one and room for it.

        gRPC tells a message's size only once all of it is in memory, so calls take turns to receive. A turn lapses, so
        that a slow sender holds nobody up for long.
        """
        lane = self._lane
        with lane.lock:
            while len(lane.turn_ends) >= _MAX_RECEIVING:
                if (wait := sorted(lane.turn_ends.values())[-_MAX_RECEIVING] - time.monotonic()) <= 0:
                    break
                lane.turn_ended.wait(wait)
            lane.turn_ends[self] = time.monotonic() + _TURN_SECONDS
        try:
            message = next(messages, None)
        finally:
            with lane.lock:
                del lane.turn_ends[self]
                lane.turn_ended.notify()
        self.hold(len(message or b""))
        return message

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lane.lock:
            self._left = True
            self._lane.calls -= 1
            self._lane.held_bytes -= self._held


class Capacity:
    """Each service has room for `max_calls` plain calls, and as many uploads, and as many streams of answers.

    They are counted apart so that open streams cannot shut out searches, nor a stalled service the others.
    """

    def __init__(self, max_calls: int) -> None:
        self.max_calls = max_calls
        self._lanes: dict[tuple[str, bool, bool], _Lane] = {}

    def place(self, method: Method) -> Place:
        """Take a place, to be given back by a `with` block."""
        key = (method.served_by, method.streams_requests, method.streams_responses)
        lane = self._lanes.get(key) or self._lanes.setdefault(key, _Lane())
        with lane.lock:
            if lane.calls >= self.max_calls:
                kind = "streams" if method.streams_responses else "uploads" if method.streams_requests else "calls"
                raise _busy(method.served_by, f"{self.max_calls:,} {kind}")
            lane.calls += 1
        return Place(lane, method.served_by)


def _busy(service: str, limit: str) -> ResourceExhausted:
    return ResourceExhausted(
        f"The {service} service is busy: it takes {limit} at once. Try again shortly.", reason="OVERLOADED"
    )
