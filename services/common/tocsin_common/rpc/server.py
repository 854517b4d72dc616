"""Serving methods: the call's context, errors, limits, health, reflection and stopping."""

import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote

import grpc
import structlog
from google.protobuf.message import DecodeError
from grpc_health.v1 import health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from tocsin_common.density import MAX_PARTS, has_too_many_messages
from tocsin_common.errors import InvalidArgument, TocsinError, Unavailable, Unimplemented, explain
from tocsin_common.rpc import health
from tocsin_common.rpc.addresses import host_of
from tocsin_common.rpc.call import (
    ANONYMOUS,
    MAX_USER_CHARACTERS,
    REQUEST_ID_HEADER,
    TRACE_HEADER,
    USER_HEADER,
    Call,
    current_call,
    request_id_from,
)
from tocsin_common.rpc.capacity import Capacity, Place
from tocsin_common.rpc.contract import Method, check_answer_size, too_large
from tocsin_common.rpc.listening import abort, listen_on, plain_server
from tocsin_common.telemetry.metrics import count_call
from tocsin_common.telemetry.traces import open_span

Handler = Callable[[Any, Call], Any]
"""Takes a request's bytes, or an iterator of them, and returns a response's bytes, or an iterator of them."""
Admit = Callable[[Method, Mapping[str, str], Call], None]
"""Raises unless a call with these headers may go ahead. It may set the call's user."""

# Without a deadline, gRPC reports about 9e18 seconds remaining, which it cannot take back as a timeout.
_NO_DEADLINE_SECONDS = 1e9
_NO_RETRY = ("grpc-retry-pushback-ms", "-1")
_TRACE = re.compile("[0-9a-f-]{55}")

log = structlog.get_logger()


def new_call(headers: Mapping[str, str]) -> Call:
    user = unquote(headers.get(USER_HEADER, ""))[:MAX_USER_CHARACTERS] or ANONYMOUS
    trace = headers.get(TRACE_HEADER, "")
    return Call(user, request_id_from(headers.get(REQUEST_ID_HEADER, "")), trace if _TRACE.fullmatch(trace) else "")


@contextmanager
def serving(method: Method, call: Call, side: str) -> Iterator[None]:
    """Run one call: log, count and trace it, and let only Tocsin's errors out.

    `side` is "grpc" or "http" at the front door, and "service" behind it.
    """
    current_call.set(call)
    started, code, end_span = time.monotonic(), "CANCELLED", open_span(method.path[1:], call)
    try:
        yield
        code = "OK"
        log.debug("call", method=method.path, user=call.user, seconds=round(time.monotonic() - started, 4))
    except Exception as error:
        code = (explain(error) or TocsinError).code
        if known := explain(error):
            log.info("call refused", method=method.path, user=call.user, code=known.code, reason=known.reason)
            raise known from None
        log.exception("call failed", method=method.path)
        raise TocsinError(f"Tocsin met a fault of its own. Its log tells more under {call.request_id}.") from None
    finally:
        current_call.set(None)
        count_call(method.path[1:], code, side, time.monotonic() - started)
        end_span(code)


def bind(method: Method, servicer: object) -> Handler:
    """Make a handler of a servicer's method, which takes and returns messages."""
    function = getattr(servicer, method.name, None)

    def parse(data: bytes) -> Any:
        if has_too_many_messages(data, method.request_type.DESCRIPTOR):
            raise too_large(f"The request has over {MAX_PARTS:,} parts")
        try:
            return method.request_type.FromString(data)
        except DecodeError:
            name = method.request_type.DESCRIPTOR.full_name
            raise InvalidArgument(f"The request is not a valid {name}.", reason="MALFORMED_REQUEST") from None

    def write(answer: Any) -> bytes:
        check_answer_size(len(data := method.response_type.SerializeToString(answer)))
        return data

    def handle(request: Any, call: Call) -> Any:
        if function is None:
            raise Unimplemented(f"The {method.served_by} service does not serve {method.name}.")
        answer = function(map(parse, request) if method.streams_requests else parse(request), call)
        return map(write, answer) if method.streams_responses else write(answer)

    return handle


class Server:
    """A threaded gRPC server. It reports NOT_SERVING, and refuses calls, until `ready` gives it its handlers."""

    def __init__(
        self,
        listen: str,
        methods: list[Method],
        admit: Admit,
        *,
        capacity: Capacity,
        side: str = "service",
        credentials: Any = None,
    ) -> None:
        self._admit, self._side, self._shared = admit, side, host_of(listen) != "127.0.0.1"
        self._capacity = capacity
        self._handlers: Mapping[str, Handler] = {}
        self._stopping = threading.Event()
        self._services = sorted({method.service for method in methods})
        self._health = health.Health(self._services)
        self._servers: list[grpc.Server] = []
        # More than any one service may take. It also bounds health checks and reflection.
        server = self._new_server(4 * capacity.max_calls)
        for service in self._services:
            handlers = {method.name: self._rpc_handler(method) for method in methods if method.service == service}
            server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service, handlers)])
        reflection.enable_server_reflection([*self._services, health.SERVICE_NAME, reflection.SERVICE_NAME], server)
        self.address = listen_on(server, listen, credentials)

    def serve_probes(self, listen: str) -> str:
        """Also answer health checks on a port with its own threads, so that a busy server does not look dead."""
        return listen_on(self._new_server(8), listen)

    def ready(self, handlers: Mapping[str, Handler]) -> None:
        self._handlers = handlers
        self._health.report(serving=True)

    def drain(self, seconds: float) -> None:
        """Report NOT_SERVING, and go on serving while callers find other replicas."""
        self._health.report(serving=False)
        time.sleep(seconds)

    def stop(self, *, grace: float) -> None:
        """Take no more calls, and give those in flight `grace` seconds to end."""
        self._health.report(serving=False)
        self._stopping.set()
        for stopped in [server.stop(grace) for server in self._servers]:
            stopped.wait()

    def _new_server(self, max_calls: int) -> grpc.Server:
        server = plain_server(max_calls, shared=self._shared)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, server)
        self._servers.append(server)
        return server

    def _rpc_handler(self, method: Method) -> grpc.RpcMethodHandler:
        receive = _whole if method.streams_requests else _only

        def answers(requests: Iterator[bytes], context: Any) -> Iterator[bytes]:
            headers = dict(context.invocation_metadata())
            call = new_call(headers)
            call.is_active, call.on_end = context.is_active, context.add_callback
            if method.streams_responses:
                call.is_active = lambda: context.is_active() and not self._stopping.is_set()
            if (remaining := context.time_remaining()) is not None and remaining < _NO_DEADLINE_SECONDS:
                call.deadline = time.monotonic() + remaining
            try:
                with serving(method, call, self._side):
                    self._admit(method, headers, call)
                    if (handle := self._handlers.get(method.path)) is None:
                        raise Unavailable(f"The {method.served_by} service is starting.", reason="STARTING")
                    with self._capacity.place(method) as place:
                        answer = handle(receive(requests, place, call), call)
                        yield from answer if method.streams_responses else [answer]
            except TocsinError as error:
                # Each hop that tried again too would multiply the wait by five.
                retried = [_NO_RETRY] if isinstance(error, Unavailable) and error.retried else []
                abort(context, error, (REQUEST_ID_HEADER, call.request_id), *retried)

        def answer(requests: Iterator[bytes], context: Any) -> bytes:
            (only,) = answers(requests, context)
            return only

        # Even a lone request is taken as a stream, so that it is not read before its caller has been let in.
        if method.streams_responses:
            return grpc.stream_stream_rpc_method_handler(answers)
        return grpc.stream_unary_rpc_method_handler(answer)


def _only(requests: Iterator[bytes], place: Place, call: Call) -> bytes:
    try:
        if (request := place.receive(requests)) is not None:
            return request
    except grpc.RpcError:
        call.check()
    raise InvalidArgument("The call brought no request.", reason="MALFORMED_REQUEST")


def _whole(requests: Iterator[bytes], place: Place, call: Call) -> Iterator[bytes]:
    """A request stream that ends in an error, not quietly, if the caller broke it off."""
    try:
        while (request := place.receive(requests)) is not None:
            yield request
        # gRPC reports a broken stream's end before its cancellation; one more read lets the news arrive.
        next(requests, None)
    except grpc.RpcError:
        pass
    call.check()
