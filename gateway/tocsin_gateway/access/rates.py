"""A limit on each caller's rate of calls."""

import threading
import time
from collections.abc import Callable

from tocsin_common.errors import ResourceExhausted


class RateLimits:
    """A token bucket for each caller, which holds a minute's calls."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def take(self, caller: str, calls_a_minute: int) -> None:
        with self._lock:
            now = self._clock()
            tokens, then = self._buckets.get(caller, (calls_a_minute, now))
            tokens = min(calls_a_minute, tokens + (now - then) * calls_a_minute / 60)
            if tokens < 1:
                wait = (1 - tokens) * 60 / calls_a_minute
                message = f"{caller} may make {calls_a_minute:,} calls a minute. Try again in {wait:.1f} s."
                raise ResourceExhausted(message, reason="RATE_LIMITED")
            self._buckets[caller] = (tokens - 1, now)
