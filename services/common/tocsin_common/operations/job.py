"""What a job function is given."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from google.protobuf.message import Message

from tocsin_common.errors import Cancelled
from tocsin_common.operations.ledger import metadata_of

if TYPE_CHECKING:
    from tocsin_common.runtime import Runtime

M = TypeVar("M", bound=Message)

_REPORT_SECONDS = 0.25


class Job:
    """One run of a function `(job: Job) -> Message`, whose result or error becomes the operation's."""

    def __init__(self, name: str, runtime: "Runtime") -> None:
        self.name = name
        self.runtime = runtime
        self._reported = (0.0, "")

    def requests(self, kind: type[M]) -> Iterator[M]:
        """The messages that the operation was started with, streamed. It can be called again for another pass."""
        return self.runtime.ledger.staged(self.name, kind)

    def progress(self, fraction: float, stage: str = "") -> None:
        """Report how much is done, from 0 to 1. It is cheap enough for an inner loop."""
        when, last_stage = self._reported
        if time.monotonic() - when < _REPORT_SECONDS and stage in ("", last_stage):
            return
        self._reported = (time.monotonic(), stage or last_stage)
        operation = self.runtime.ledger.note(self.name, progress=min(fraction, 1), stage=stage)
        if operation.done or metadata_of(operation).cancel_requested:
            raise Cancelled("The operation was cancelled.")
