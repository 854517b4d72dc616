"""Run the job of one operation: `python -m tocsin_common.work SERVICE OPERATION`."""

import os
import pkgutil
import signal
import sys
import threading
import time
from contextlib import closing, suppress

import structlog

from tocsin_common.deletions import Deletions
from tocsin_common.errors import Cancelled, ResourceExhausted, TocsinError, Unavailable, explain
from tocsin_common.logs import configure_logs
from tocsin_common.operations import Job
from tocsin_common.operations.ledger import SILENT_SECONDS, interrupted, metadata_of
from tocsin_common.processes import follow_parent
from tocsin_common.rpc.call import Call, current_call
from tocsin_common.runtime import Runtime
from tocsin_common.service import load_service
from tocsin_common.settings import Settings, load_settings

log = structlog.get_logger()


def work(runtime: Runtime, operation: str) -> None:
    def abandon(error: TocsinError) -> None:
        # Never released: with its input deleted the job may fail, and that must not become the outcome.
        recording.acquire()
        try:
            ledger.finish(operation, error)
        finally:
            os._exit(1)

    def keep_alive() -> None:
        """A Job on Kubernetes outlives the pod that watched over it, so it also looks after itself."""
        while not finishing.wait(SILENT_SECONDS / 12):
            with suppress(Unavailable, ResourceExhausted):
                state = ledger.note(operation)
                if (state.done or metadata_of(state).cancel_requested) and not finishing.is_set():
                    abandon(Cancelled("The operation was cancelled."))

    ledger, finishing, recording = runtime.ledger, threading.Event(), threading.Lock()
    follow_parent(lambda: abandon(interrupted("its service died")))
    signal.signal(
        signal.SIGTERM, lambda *_: threading.Thread(target=abandon, args=[interrupted("it was stopped")]).start()
    )
    threading.Thread(target=keep_alive, daemon=True).start()
    service = load_service(runtime.service)
    configure_logs(runtime.service, runtime.settings.log_level, confidential=service.confidential)
    started, metadata = time.time(), metadata_of(ledger.read(operation))
    current_call.set(Call(user=metadata.creator, request_id=operation.removeprefix("operations/")))
    try:
        ledger.note(operation, stage="Starting")
        outcome = pkgutil.resolve_name(service.jobs[metadata.job])(Job(operation, runtime))
        Deletions(runtime).repeat_since(started)
    except Exception as error:
        if (outcome := explain(error)) is None:
            log.exception("job failed", job=metadata.job)
            outcome = TocsinError(f"The job met a fault in Tocsin. The log tells more under {operation}.")
    finishing.set()
    with recording:
        ledger.finish(operation, outcome)


if __name__ == "__main__":
    with closing(Runtime(sys.argv[1], load_settings(Settings))) as opened:
        work(opened, sys.argv[2])
