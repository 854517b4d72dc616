"""Calling services: routing, deadlines, retries and errors."""

import json
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any
from urllib.parse import quote

import grpc
from google.rpc.status_pb2 import Status

from tocsin_common.errors import TocsinError, Unavailable
from tocsin_common.rpc.addresses import host_of, is_loopback
from tocsin_common.rpc.call import REQUEST_ID_HEADER, TRACE_HEADER, USER_HEADER, current_call
from tocsin_common.rpc.contract import MAX_MESSAGE_BYTES, Method, methods
from tocsin_common.rpc.status import DETAILS_TRAILER, from_status

DEFAULT_TIMEOUT_SECONDS = 600.0

# About 4.5 seconds in all, in which a service that died is back. gRPC allows no more attempts.
_RETRY = {
    "maxAttempts": 5,
    "initialBackoff": "0.3s",
    "maxBackoff": "3s",
    "backoffMultiplier": 2,
    "retryableStatusCodes": ["UNAVAILABLE"],
}

Metadata = Sequence[tuple[str, str]]


def connect(address: str, credentials: Any = None) -> grpc.Channel:
    """A plain gRPC channel that balances over an address's replicas and retries the calls that are safe to repeat."""
    repeatable = [{"service": m.service, "method": m.name} for m in methods().values() if m.repeatable]
    config: dict[str, object] = {
        "loadBalancingConfig": [{"round_robin": {}}],
        "methodConfig": [{"name": repeatable, "retryPolicy": _RETRY}],
        "retryThrottling": {"maxTokens": 100, "tokenRatio": 0.5},
    }
    if address.startswith(("dns:", "ipv4:", "ipv6:")):
        # Several replicas: one that is draining gets no more calls.
        config["healthCheckConfig"] = {"serviceName": ""}
    options = {
        "grpc.dns_min_time_between_resolutions_ms": 1000,
        "grpc.service_config": json.dumps(config),
        "grpc.service_config_disable_resolution": 1,
        "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
        # A request larger than this buffer is never retried.
        "grpc.per_rpc_retry_buffer_size": MAX_MESSAGE_BYTES,
        "grpc.initial_reconnect_backoff_ms": 100,
        "grpc.max_reconnect_backoff_ms": 1000,
        # An institute's web proxy must not be sent calls between Tocsin's own processes.
        "grpc.enable_http_proxy": int(bool(credentials) and not is_loopback(host_of(address))),
    }
    if credentials:
        return grpc.secure_channel(address, credentials, options=list(options.items()))
    return grpc.insecure_channel(address, options=list(options.items()))


def error_of(failure: Any, peer: str) -> TocsinError:
    """The error that a failed gRPC call stands for. `peer` names who was called."""
    error = _reported_error(failure, peer)
    if isinstance(error, Unavailable):
        error.retried = error.reason != "STARTING"  # one that is on its way is worth a longer wait
    return error


def _reported_error(failure: Any, peer: str) -> TocsinError:
    if details := dict(failure.trailing_metadata() or ()).get(DETAILS_TRAILER):
        return from_status(Status.FromString(details))
    if failure.code() is grpc.StatusCode.UNAVAILABLE:
        return Unavailable(f"Cannot reach {peer}. {_hint(failure.details())}", reason="UNREACHABLE")
    return from_status(Status(code=failure.code().value[0], message=f"Calling {peer} failed: {failure.details()}"))


def _hint(details: str) -> str:
    """What to look into, from gRPC's account of a call that reached nobody."""
    if "CERTIFICATE_VERIFY_FAILED" in details:
        return "TLS failed, as its certificate is not trusted. Name its authority's file in TOCSIN_CA_FILE."
    if re.search("(?i)handshake|ssl", details):
        return f"TLS failed: {details.rpartition('last error: ')[2]}"
    is_user = current_call.get() is None
    if is_user and re.search("failed to connect|backends failing", details) and "refused" not in details:
        return "Is it running? Is that its gRPC port, and does it need TLS (https://, TOCSIN_CA_FILE)?"
    return "Is it running?"


class Channel:
    """What generated stubs are built on: `NerServiceStub(channel)`.

    It sends each call to the process that serves it, which `locate` finds on first use. It passes on the request id,
    user and deadline of the call being served, and raises Tocsin's errors in place of gRPC's.
    """

    def __init__(
        self, locate: Callable[[str], str], *, metadata: Metadata = (), user: str = "", credentials: Any = None
    ) -> None:
        self._credentials = credentials
        self._locate, self._metadata, self._user = locate, tuple(metadata), user
        self._addresses: dict[str, str] = {}
        self._channels: dict[str, grpc.Channel] = {}
        self._lock = threading.Lock()

    def to(self, process: str) -> grpc.Channel:
        """The plain channel to one process."""
        if process not in self._addresses:
            address = self._locate(process)
            with self._lock:
                if address not in self._channels:
                    self._channels[address] = connect(address, self._credentials)
                self._addresses[process] = address
        return self._channels[self._addresses[process]]

    def method(
        self, path: str, request_serializer: Any = None, response_deserializer: Any = None, **_: Any
    ) -> Callable[..., Any]:
        """A function that calls one method. Without serializers it takes and returns bytes."""
        method, bound = methods()[path], None
        shape = method.shape

        def call(request: Any, timeout: float | None = None) -> Any:
            nonlocal bound
            bound = bound or getattr(self.to(method.served_by), shape)(path, request_serializer, response_deserializer)
            options = self._options(timeout or (DEFAULT_TIMEOUT_SECONDS if shape == "unary_unary" else None))
            peer = f"the {method.served_by} service at {self._addresses[method.served_by]}"
            if shape != "unary_unary":
                start = partial(bound if method.streams_responses else bound.future, **options)
                answers = _stream(start, request, method, peer)
                return answers if method.streams_responses else next(answers)
            try:
                return bound(request, **options)
            except grpc.RpcError as failure:
                raise error_of(failure, peer) from None

        return call

    unary_unary = unary_stream = stream_unary = stream_stream = method

    def close(self) -> None:
        for channel in self._channels.values():
            channel.close()

    def _options(self, timeout: float | None) -> dict[str, Any]:
        metadata, user = self._metadata, self._user
        if serving := current_call.get():
            metadata, user = (*metadata, (REQUEST_ID_HEADER, serving.request_id)), serving.user
            if serving.trace:
                metadata = (*metadata, (TRACE_HEADER, serving.trace))
            if (remaining := serving.remaining()) is not None:
                timeout = min(remaining, timeout or remaining)
        return {"timeout": timeout, "metadata": (*metadata, (USER_HEADER, quote(user)))}


def _stream(start: Callable[[Any], Any], request: Any, method: Method, peer: str) -> Iterator[Any]:
    """The answers of a streaming call, which is cancelled when its reader or the call being served goes away."""
    started: Future[Any] = Future()
    raised: list[Exception] = []

    def guarded(requests: Iterable[Any]) -> Iterator[Any]:
        # gRPC would swallow the error, and half a stream must not pass for a whole one.
        try:
            yield from requests
        except Exception as error:
            raised.append(error)
            started.result().cancel()

    rpc = start(guarded(request) if method.streams_requests else request)
    started.set_result(rpc)
    if serving := current_call.get():
        serving.on_end(rpc.cancel)
    try:
        yield from rpc if method.streams_responses else [rpc.result()]
    except (grpc.RpcError, grpc.FutureCancelledError):
        raise (raised[0] if raised else error_of(rpc, peer)) from None
    finally:
        rpc.cancel()
