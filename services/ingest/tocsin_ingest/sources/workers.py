"""Threads that work through named jobs, so that no host can take up more than a few of them."""

import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

MAX_THREADS = 48
# A host still gets one request at a time. The others meanwhile parse, store, or fetch pages elsewhere.
MAX_FOR_A_HOST = 4


class _Job(NamedTuple):
    host: str
    work: Callable[[], object]
    done: Future


class Workers(Generic[T]):
    """The threads start on demand and end when idle. They never hold up the process's exit, even on a stalled host."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: dict[str, _Job] = {}
        self._running: dict[str, _Job] = {}
        self._load: Counter[str] = Counter()
        self._stopped = False

    def submit(self, name: str, host: str, work: Callable[[], T]) -> Future[T]:
        """Queue a job or, if one of that name is queued or running, join it."""
        with self._lock:
            job = self._running.get(name) or self._waiting.setdefault(name, _Job(host, work, Future()))
            if name in self._waiting and self._has_room(job.host):
                self._start(name)
                threading.Thread(target=self._work, args=(name, job), name="poll", daemon=True).start()
            return job.done

    def busy_with(self, name: str) -> bool:
        return name in self._waiting or name in self._running

    def stop(self) -> None:
        """Start nothing more."""
        with self._lock:
            self._stopped = True

    def _has_room(self, host: str) -> bool:
        return not self._stopped and len(self._running) < MAX_THREADS and self._load[host] < MAX_FOR_A_HOST

    def _start(self, name: str) -> _Job:
        job = self._running[name] = self._waiting.pop(name)
        self._load[job.host] += 1
        return job

    def _work(self, name: str, job: _Job) -> None:
        while True:
            try:
                finish, outcome = job.done.set_result, job.work()
            except Exception as error:
                finish, outcome = job.done.set_exception, error  # type: ignore[assignment]
            with self._lock:
                del self._running[name]
                self._load[job.host] -= 1
                following = next((key for key, other in self._waiting.items() if self._has_room(other.host)), None)
                if following is not None:
                    name, job = following, self._start(following)
            finish(outcome)
            if following is None:
                return
