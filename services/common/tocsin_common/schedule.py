"""Periodic work, run by one replica at a time."""

import threading
import time
from collections.abc import Callable

import structlog

from tocsin_common.errors import TocsinError
from tocsin_common.leases import Leases

LEASE_SECONDS = 15.0

log = structlog.get_logger()


class PeriodicTask:
    """Calls `work` again and again, `seconds` after its last call ended, while this process holds the lease `name`."""

    def __init__(self, name: str, seconds: float, work: Callable[[], object], leases: Leases) -> None:
        self._name, self._seconds, self._work, self._leases = name, seconds, work, leases
        self._stopping = threading.Event()
        self._held_until = 0.0
        self._keeper = threading.Thread(target=self._keep_lease, name=f"{name}-lease", daemon=True)
        self._worker = threading.Thread(target=self._repeat, name=name, daemon=True)

    def start(self) -> None:
        self._keeper.start()
        self._worker.start()

    def stop(self, seconds: float) -> None:
        """Wait up to `seconds` for a call in progress, then hand the lease on."""
        self._stopping.set()
        self._worker.join(seconds)
        self._keeper.join(seconds)
        if not self._worker.is_alive():
            self._attempt(lambda: self._leases.release(self._name))

    def _keep_lease(self) -> None:
        while True:
            asked = time.time()
            if self._attempt(lambda: self._leases.acquire(self._name, LEASE_SECONDS)):
                self._held_until = asked + LEASE_SECONDS
            if self._stopping.wait(LEASE_SECONDS / 3):
                return

    def _repeat(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            pause = 0.25
            if time.time() < self._held_until:
                self._attempt(self._work)
                pause = self._seconds

    def _attempt(self, action: Callable[[], object]) -> object:
        try:
            return action()
        except TocsinError as error:
            log.warning("task failed", task=self._name, reason=error.reason, message=error.message)
        except Exception:
            log.exception("task failed", task=self._name)
        return None
