"""JSON logs on standard error. Modules log through `structlog.get_logger()`."""

import logging
import sys
import traceback
from contextlib import suppress
from typing import TextIO, cast

import structlog
from structlog.typing import EventDict, Processor

from tocsin_common.rpc.call import current_call


class _Lossy:
    """A log that cannot be written, as on a full disk, must not fail the work that it tells of."""

    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()


def configure_logs(service: str, level: str, *, confidential: bool = False) -> None:
    """Send this process's logs, and its libraries' warnings, to standard error, one JSON object a line.

    An exception's message may quote the input, so a `confidential` service logs only its type and place.
    """

    def add_context(_logger: object, _method: str, event: EventDict) -> EventDict:
        event["service"] = service
        if call := current_call.get():
            event["request_id"] = call.request_id
        if raised := event.pop("exc_info", None):
            error = raised[1] if isinstance(raised, tuple) else sys.exception() if raised is True else raised
            event["exception"] = type(error).__name__ if confidential else repr(error)
            frames = traceback.extract_tb(error.__traceback__) if error else []
            event["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return event

    processors: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        add_context,
    ]
    render = structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[*processors, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(cast(TextIO, _Lossy(sys.stderr))),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=processors))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
