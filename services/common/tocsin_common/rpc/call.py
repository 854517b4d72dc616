"""The call that a thread is serving."""

import hmac
import re
import secrets
import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field

from tocsin_common.errors import Cancelled, DeadlineExceeded

REQUEST_ID_HEADER = "x-request-id"
USER_HEADER = "x-tocsin-user"
TOKEN_HEADER = "x-tocsin-token"
TRACE_HEADER = "traceparent"
ANONYMOUS = "anonymous"
MAX_USER_CHARACTERS = 200

_REQUEST_ID = re.compile(r"[\w.:=-]{1,128}", re.ASCII)


def request_id_from(offered: str = "") -> str:
    """The caller's request id if it is fit for a header, or else a new one."""
    return offered if _REQUEST_ID.fullmatch(offered) else secrets.token_hex(8)


def holds_secret(offered: str, secret: str) -> bool:
    """Compares in constant time. Nothing matches a secret that is not set."""
    return bool(secret) and hmac.compare_digest(offered.encode(), secret.encode())


@dataclass(slots=True)
class Call:
    """Who is asking, and for how long. Calls to other services made while serving it inherit all of this."""

    user: str = ANONYMOUS
    request_id: str = field(default_factory=request_id_from)
    trace: str = ""
    """The W3C `traceparent` for the calls that it makes."""
    deadline: float | None = None
    """On the clock of `time.monotonic`."""
    is_active: Callable[[], bool] = lambda: True
    """False once the caller has gone or the server is stopping. An endless stream must look at it."""
    on_end: Callable[[Callable[[], object]], object] = lambda action: None
    """Registers an action for when the call ends, however it ends."""
    check_access: Callable[[], object] = lambda: None
    """Raises if the caller has lost the right to this call since it began."""

    def remaining(self) -> float | None:
        return None if self.deadline is None else self.deadline - time.monotonic()

    def check(self) -> None:
        """Stop work that nobody waits for. Call it between the documents of a long batch."""
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise DeadlineExceeded("The deadline passed.")
        if not self.is_active():
            raise Cancelled("The caller has gone.")


current_call: ContextVar[Call | None] = ContextVar("current_call", default=None)
