"""Every method of the contract as `POST /PACKAGE.SERVICE/METHOD`, with JSON in and out. A stream is JSON Lines."""

import io
import math
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import anyio
import msgspec
from google.protobuf.json_format import ParseError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Message, Receive, Scope, Send

from tocsin_common.density import MAX_PARTS, has_too_many_values
from tocsin_common.errors import InvalidArgument, TocsinError, Unimplemented
from tocsin_common.rpc.call import REQUEST_ID_HEADER, Call
from tocsin_common.rpc.capacity import Capacity, Place
from tocsin_common.rpc.contract import MAX_MESSAGE_BYTES, Method, methods, too_large
from tocsin_common.rpc.messages import to_json
from tocsin_common.rpc.parsing import parse_json
from tocsin_common.rpc.server import Admit, Handler, new_call, serving
from tocsin_common.rpc.status import to_status

# As google/rpc/code.proto maps them.
_HTTP_STATUS = {
    "INVALID_ARGUMENT": 400,
    "FAILED_PRECONDITION": 400,
    "UNAUTHENTICATED": 401,
    "PERMISSION_DENIED": 403,
    "NOT_FOUND": 404,
    "ALREADY_EXISTS": 409,
    "ABORTED": 409,
    "RESOURCE_EXHAUSTED": 429,
    "CANCELLED": 499,
    "UNIMPLEMENTED": 501,
    "UNAVAILABLE": 503,
    "DEADLINE_EXCEEDED": 504,
}
MAX_STALL_SECONDS = 120
_PIECE_BYTES = 2**18


class Api:
    def __init__(self, handlers: Mapping[str, Handler], admit: Admit, capacity: Capacity) -> None:
        self._handlers, self._admit, self._capacity = handlers, admit, capacity
        self._threads = anyio.CapacityLimiter(math.inf)  # `capacity` bounds them

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        if (method := methods().get(request.url.path)) is None:
            raise Unimplemented(f"There is no method {request.url.path[:200]}.")
        call = new_call(request.headers)
        await anyio.to_thread.run_sync(self._admit, method, request.headers, call)
        with self._capacity.place(method) as place, suppress(ClientDisconnect, TimeoutError):
            answers = self._answers(method, await _read_body(request, place), call)
            headers = {REQUEST_ID_HEADER: call.request_id}
            response: Response
            if method.streams_responses:
                response = _Stream(self._lines(answers, call), media_type="application/jsonl", headers=headers)
            else:
                (answer,) = await self._in_thread(list, answers)
                # A caller who has changed something must hear of it.
                place.hold(len(answer), always=not method.repeatable)
                response = Response(answer, media_type="application/json", headers=headers)
            await response(scope, receive, partial(_send_in_pieces, send))

    async def _in_thread(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return await anyio.to_thread.run_sync(function, *arguments, limiter=self._threads, abandon_on_cancel=True)

    def _answers(self, method: Method, body: bytes, call: Call) -> Iterator[bytes]:
        with serving(method, call, "http"):
            if method.streams_requests:
                request: Any = (_parse(line, method) for line in io.BytesIO(body) if line.strip())
            else:
                request = _parse(body or b"{}", method)
            answer = self._handlers[method.path](request, call)
            for data in answer if method.streams_responses else [answer]:
                yield msgspec.json.encode(to_json(method.response_type.FromString(data))) + b"\n"

    async def _lines(self, answers: Iterator[bytes], call: Call) -> AsyncIterator[bytes]:
        endings: list[Callable[[], object]] = []
        call.on_end = endings.append
        try:
            while line := await self._in_thread(next, answers, b""):
                yield line
        except TocsinError as error:
            yield _error_body(error)
        finally:
            for ending in endings:
                ending()


class _Stream(StreamingResponse):
    """Notices that the caller has gone even while there is nothing to send."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with anyio.create_task_group() as tasks:

            async def respond() -> None:
                with suppress(TimeoutError):
                    await self.stream_response(send)
                tasks.cancel_scope.cancel()

            tasks.start_soon(respond)
            await self.listen_for_disconnect(receive)
            tasks.cancel_scope.cancel()


async def _read_body(request: Request, place: Place) -> bytes:
    body, declared = bytearray(), int(request.headers.get("content-length", 0))
    with anyio.fail_after(MAX_STALL_SECONDS) as patience:
        chunks = request.stream()
        while (size := max(declared, len(body))) <= MAX_MESSAGE_BYTES:
            place.hold(size)
            if (chunk := await anext(chunks, None)) is None:
                return bytes(body)
            body += chunk
            patience.deadline = anyio.current_time() + MAX_STALL_SECONDS
    raise too_large(f"The request is over {MAX_MESSAGE_BYTES >> 20} MB")


async def _send_in_pieces(send: Send, message: Message) -> None:
    """The server would buffer a whole answer for a caller who does not read. This way the caller keeps its place."""
    body = message.get("body", b"")
    while len(body) > _PIECE_BYTES:
        body = memoryview(body)
        with anyio.fail_after(MAX_STALL_SECONDS):
            await send({**message, "body": bytes(body[:_PIECE_BYTES]), "more_body": True})
        body = body[_PIECE_BYTES:]
    with anyio.fail_after(MAX_STALL_SECONDS):
        await send({**message, "body": bytes(body)} if body else message)


def error_response(error: TocsinError) -> Response:
    return Response(_error_body(error), _HTTP_STATUS.get(error.code, 500), media_type="application/json")


def _error_body(error: TocsinError) -> bytes:
    return msgspec.json.encode({"error": {**to_json(to_status(error)), "status": error.code}}) + b"\n"


def _parse(body: bytes, method: Method) -> bytes:
    try:
        if has_too_many_values(text := body.decode()):
            raise too_large(f"The request has over {MAX_PARTS:,} parts")
        return parse_json(text, method.request_type).SerializeToString()
    except (ParseError, UnicodeError) as error:
        name = method.request_type.DESCRIPTOR.name
        raise InvalidArgument(f"The body is not a {name} in JSON: {error}", reason="MALFORMED_REQUEST") from None
