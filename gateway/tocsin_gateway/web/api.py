"""Every method of the contract as `POST /PACKAGE.SERVICE/METHOD`, with JSON in and out. A stream is JSON Lines."""

from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from typing import Any

import anyio
import msgspec
from google.protobuf.json_format import Parse, ParseError
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tocsin_common.errors import InvalidArgument, ResourceExhausted, TocsinError, Unimplemented
from tocsin_common.rpc.call import REQUEST_ID_HEADER, Call
from tocsin_common.rpc.contract import MAX_MESSAGE_BYTES, Method, methods
from tocsin_common.rpc.messages import to_json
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


class Api:
    def __init__(self, handlers: Mapping[str, Handler], admit: Admit, max_calls: int) -> None:
        self._handlers, self._admit = handlers, admit
        self._threads = anyio.CapacityLimiter(max_calls)

    async def endpoint(self, request: Request) -> Response:
        if (method := methods().get(request.url.path)) is None:
            raise Unimplemented(f"There is no method {request.url.path[:200]}.")
        call = new_call(request.headers)
        await self._in_thread(self._admit, method, request.headers, call)
        body = await _read_body(request)
        headers = {REQUEST_ID_HEADER: call.request_id}
        answers = self._answers(method, body, call)
        if method.streams_responses:
            return _Stream(self._lines(answers, call), media_type="application/jsonl", headers=headers)
        (answer,) = await self._in_thread(list, answers)
        return Response(answer, media_type="application/json", headers=headers)

    async def _in_thread(self, function: Callable[..., Any], *arguments: Any) -> Any:
        if self._threads.available_tokens < 1:
            raise ResourceExhausted("The gateway is busy. Try again shortly.", reason="OVERLOADED")
        return await anyio.to_thread.run_sync(function, *arguments, limiter=self._threads, abandon_on_cancel=True)

    def _answers(self, method: Method, body: bytes, call: Call) -> Iterator[bytes]:
        with serving(method, call, "http"):
            if method.streams_requests:
                request: Any = [_parse(line, method) for line in body.splitlines() if line.strip()]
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
                await self.stream_response(send)
                tasks.cancel_scope.cancel()

            tasks.start_soon(respond)
            await self.listen_for_disconnect(receive)
            tasks.cancel_scope.cancel()


async def _read_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            raise ResourceExhausted(f"The request is over {MAX_MESSAGE_BYTES >> 20} MiB.", reason="REQUEST_TOO_LARGE")
    return bytes(body)


def error_response(error: TocsinError) -> Response:
    return Response(_error_body(error), _HTTP_STATUS.get(error.code, 500), media_type="application/json")


def _error_body(error: TocsinError) -> bytes:
    return msgspec.json.encode({"error": {**to_json(to_status(error)), "status": error.code}}) + b"\n"


def _parse(text: bytes, method: Method) -> bytes:
    try:
        return Parse(text, method.request_type()).SerializeToString()
    except (ParseError, UnicodeError) as error:
        name = method.request_type.DESCRIPTOR.name
        raise InvalidArgument(f"The body is not a {name} in JSON: {error}", reason="MALFORMED_REQUEST") from None
