"""The errors that a caller can meet. Each class is one gRPC status code; `rpc.status` converts both ways."""

import errno
from typing import ClassVar


class TocsinError(Exception):
    """A failure, with a message that names the cause and, where there is one, the cure.

    `reason` is a stable UPPER_SNAKE_CASE name that programs may branch on, and `field` the request field at fault.
    """

    code: ClassVar[str] = "INTERNAL"

    def __init__(self, message: str, *, reason: str = "", field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.reason = reason or self.code
        self.field = field


class InvalidArgument(TocsinError):
    """The input is wrong, whatever the state of the installation."""

    code = "INVALID_ARGUMENT"


class NotFound(TocsinError):
    """The thing asked for does not exist."""

    code = "NOT_FOUND"


class AlreadyExists(TocsinError):
    """The name is taken."""

    code = "ALREADY_EXISTS"


class FailedPrecondition(TocsinError):
    """Something must be installed, set or done first."""

    code = "FAILED_PRECONDITION"


class Aborted(TocsinError):
    """Somebody else changed it first. Read it again, then retry."""

    code = "ABORTED"


class ResourceExhausted(TocsinError):
    """A limit of size, rate or disk space was reached."""

    code = "RESOURCE_EXHAUSTED"


class Unavailable(TocsinError):
    """A service or store cannot be reached now. Trying again later may work."""

    code = "UNAVAILABLE"
    retried = False
    """Whether it is another service's failure, for which this process has already waited."""


class DeadlineExceeded(TocsinError):
    """The caller's time ran out."""

    code = "DEADLINE_EXCEEDED"


class Cancelled(TocsinError):
    """The caller gave up."""

    code = "CANCELLED"


class Unauthenticated(TocsinError):
    """The call carried no valid credentials."""

    code = "UNAUTHENTICATED"


class PermissionDenied(TocsinError):
    """The caller may not do this."""

    code = "PERMISSION_DENIED"


class Unimplemented(TocsinError):
    """There is no such method."""

    code = "UNIMPLEMENTED"


class DataLoss(TocsinError):
    """Something stored is damaged."""

    code = "DATA_LOSS"


def error_class(code: str) -> type[TocsinError]:
    """The class for a status code's name."""
    return next((kind for kind in TocsinError.__subclasses__() if kind.code == code), TocsinError)


def newer_format(what: str, found: int, known: int) -> FailedPrecondition:
    """The error for something that a later release stored."""
    return FailedPrecondition(
        f"{what} is in format {found}, and this release of Tocsin reads up to format {known}. Upgrade Tocsin.",
        reason="NEWER_FORMAT",
    )


def disk_full(path: object = None) -> ResourceExhausted:
    disk = f"The disk that holds {path}" if path else "The disk"
    return ResourceExhausted(f"{disk} is full. Make room, and try again.", reason="DISK_FULL")


def explain(error: BaseException) -> TocsinError | None:
    """The error as a caller should see it, or None if it is a fault in Tocsin."""
    if isinstance(error, TocsinError):
        return error
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return disk_full(error.filename)
    return None
