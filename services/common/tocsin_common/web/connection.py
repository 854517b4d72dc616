"""Connections that go only to checked addresses, and end by a deadline however slowly the bytes drip in."""

import ssl
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import httpcore


@dataclass(frozen=True)
class Deadline:
    """The end of a whole request on the monotonic clock, and the longest silence allowed before then."""

    end: float
    silence: float

    def timeout(self) -> float:
        """How long the next step may take."""
        if (left := self.end - time.monotonic()) <= 0:
            raise httpcore.TimeoutException
        return min(left, self.silence)


class PinnedNetwork(httpcore.NetworkBackend):
    """Connects to `addresses`, so that a second look-up cannot give another answer. With none, as for a proxy, to
    the host that is asked for."""

    def __init__(self, addresses: Sequence[str], deadline: Deadline) -> None:
        self._addresses = addresses
        self._deadline = deadline

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore.NetworkStream:
        # IPv4 first: where IPv6 is broken it tends to time out, which would use up the deadline.
        *others, last = sorted(self._addresses, key=lambda address: ":" in address) or [host]
        for address in others:
            try:
                return self._connect(address, port, self._deadline.timeout() / 3)
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        return self._connect(last, port, self._deadline.timeout())

    def _connect(self, address: str, port: int, timeout: float) -> httpcore.NetworkStream:
        return _TimedStream(httpcore.SyncBackend().connect_tcp(address, port, timeout), self._deadline)


class _TimedStream(httpcore.NetworkStream):
    def __init__(self, stream: httpcore.NetworkStream, deadline: Deadline) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._deadline.timeout())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, self._deadline.timeout())

    def close(self) -> None:
        self._stream.close()

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        secure = self._stream.start_tls(ssl_context, server_hostname, self._deadline.timeout())
        return _TimedStream(secure, self._deadline)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
