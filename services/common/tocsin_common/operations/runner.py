"""Starting operations, and watching over them until they end."""

import subprocess
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Protocol

import structlog
from google.longrunning.operations_proto_pb2 import Operation
from google.protobuf.message import Message

from tocsin_common.errors import Cancelled, ResourceExhausted, TocsinError, Unavailable, explain
from tocsin_common.operations.ledger import SILENT_SECONDS, Ledger, interrupted, metadata_of
from tocsin_common.processes import start_child
from tocsin_common.rpc.call import ANONYMOUS, current_call

MAX_RUNNING = 2
MAX_OPEN = 32
_POLL_SECONDS = 0.2

log = structlog.get_logger()


class Worker(Protocol):
    """Whatever runs `python -m tocsin_common.work SERVICE OPERATION`."""

    outlives_service: bool
    """Whether it is left running when the service stops."""

    def wait(self, seconds: float) -> bool:
        """Whether it has ended, after waiting at most this long."""

    def kill(self) -> None:
        """End it if need be, and clean up after it."""


class ChildWorker:
    """A job in a child process, which ends when this process does."""

    outlives_service = False

    def __init__(self, service: str, operation: str) -> None:
        self._process = start_child("tocsin_common.work", service, operation)

    def wait(self, seconds: float) -> bool:
        try:
            self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            return False
        return True

    def kill(self) -> None:
        self._process.kill()
        self._process.communicate()


class _Staging(threading.Event):
    """Set once an operation's input is stored, or has failed to be."""

    error: TocsinError | None = None


class Operations:
    """A service's running operations. `MAX_RUNNING` of them work at once, and the others wait their turn."""

    def __init__(self, service: str, ledger: Ledger, launch: Callable[[str, str], Worker] = ChildWorker) -> None:
        self._service, self._ledger, self._launch = service, ledger, launch
        self._turns = threading.Semaphore(MAX_RUNNING)
        self._starting, self._stopping = threading.Lock(), threading.Event()
        self._watchers: dict[str, threading.Thread] = {}

    def start(self, job: str, requests: Iterable[Message]) -> Operation:
        """Stage the requests, then run the function that the service's `jobs` lists under the name `job`."""
        call, staged = current_call.get(), _Staging()
        with self._starting:
            if len(self._watchers) >= MAX_OPEN:
                raise ResourceExhausted(f"{MAX_OPEN} operations are already waiting.", reason="TOO_MANY_OPERATIONS")
            self._ledger.sweep()
            name = self._ledger.create(self._service, job, call.user if call else ANONYMOUS)
            self._watchers[name] = threading.Thread(target=self._watch, args=(name, staged), daemon=True)
            self._watchers[name].start()
        try:
            self._ledger.stage(name, requests)
        except BaseException as error:
            staged.error = explain(error) or interrupted("its input did not arrive")
            self._ledger.finish(name, staged.error)
            raise
        finally:
            staged.set()
        return self._ledger.read(name)

    def stop(self) -> None:
        self._stopping.set()
        for watcher in list(self._watchers.values()):
            watcher.join()

    def _watch(self, name: str, staged: _Staging) -> None:
        try:
            outcome = self._run(name, staged)
        except TocsinError as error:
            outcome = error
        except Exception as error:
            log.exception("operation failed", operation=name)
            outcome = explain(error) or interrupted("its job could not be run")
        try:
            staged.wait()
            if outcome:
                self._ledger.finish(name, outcome)
        except TocsinError as error:
            log.warning("operation not closed", operation=name, reason=error.reason)
        finally:
            del self._watchers[name]

    def _run(self, name: str, staged: _Staging) -> TocsinError | None:
        """Run the job, and return the error to record if it records no outcome itself. None if it is left running."""
        if error := self._until(name, staged.wait) or staged.error:
            return error
        if error := self._until(name, lambda wait: self._turns.acquire(timeout=wait)):
            return error
        try:
            if self._ledger.read(name).done:
                return interrupted("it ended before its turn")
            worker = self._launch(self._service, name)
            with ExitStack() as ending:
                ending.callback(worker.kill)
                error = self._until(name, worker.wait)
                if error and self._stopping.is_set() and worker.outlives_service:
                    ending.pop_all()
                    return None
            return error or interrupted("its process died, perhaps for lack of memory")
        finally:
            self._turns.release()

    def _until(self, name: str, happened: Callable[[float], bool]) -> TocsinError | None:
        """Keep the operation alive until something happens, or return the reason to give it up."""
        beat = time.monotonic()
        while not happened(_POLL_SECONDS):
            if self._stopping.is_set():
                return interrupted("its service was stopped")
            try:
                if time.monotonic() - beat > SILENT_SECONDS / 6:
                    self._ledger.note(name)
                    beat = time.monotonic()
                operation = self._ledger.read(name)
                # The outcome of one that is done stands, and its worker need only be cleared away.
                if operation.done or metadata_of(operation).cancel_requested:
                    return Cancelled("The operation was cancelled.")
            except Unavailable:
                log.warning("records unavailable", operation=name)
        return None
