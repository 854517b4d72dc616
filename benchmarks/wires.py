"""The contract as another system calls it, with nothing of Tocsin's client: by plain gRPC, or by JSON over HTTP.

Requests are dictionaries of fields, and a method is named without its service. One description of a feature's calls
thus serves both protocols.
"""

import base64
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import grpc
import httpx
import msgspec
from google.protobuf import descriptor_pool
from google.protobuf.message_factory import GetMessageClass

from benchmarks.data import Row
from tocsin_common.documents import BATCH_BYTES, BATCH_ITEMS
from tocsin_common.paging import MAX_PAGE_SIZE
from tocsin_common.pipelining import pipelined
from tocsin_common.rpc.contract import MAX_MESSAGE_BYTES, Method, methods
from tocsin_common.rpc.messages import to_json
from tocsin_common.slices import slices

METHODS = {method.name: method for method in methods().values()}
_JSON = msgspec.json.Encoder(enc_hook=to_json)


class Wire(ABC):
    @abstractmethod
    def send(self, method: Method, requests: Iterable[Row]) -> Iterable[Any]:
        """The responses to one call, of any shape."""

    @abstractmethod
    def field(self, response: Any, name: str) -> Any:
        """A response's field, which is empty or false if it is not set."""

    @abstractmethod
    def result(self, operation: Any) -> Any:
        """The response of an operation that is done."""

    def stream(self, name: str, /, **request: Any) -> Iterable[Any]:
        return self.send(METHODS[name], [request])

    def call(self, name: str, /, **request: Any) -> Any:
        (response,) = self.stream(name, **request)
        return response

    def each(
        self, name: str, field: str, items: Sequence[Any], /, most: int = BATCH_ITEMS, **request: Any
    ) -> list[Any]:
        """The `results` of a batch method for all the items, with two calls in flight."""
        responses = pipelined(lambda part: self.call(name, **request, **{field: part}), _batches(items, most))
        return [result for response in responses for result in self.field(response, "results")]

    def pages(self, name: str, field: str, /, **request: Any) -> Iterator[Any]:
        token = ""
        while True:
            page = self.call(name, **request, page_size=MAX_PAGE_SIZE, page_token=token)
            yield from self.field(page, field)
            if not (token := self.field(page, "next_page_token")):
                return

    def operate(self, name: str, first: Row, /, **streamed: Sequence[Any]) -> Any:
        """An operation's result. The items of each keyword follow the first request, in the field of that name."""
        rest = ({field: part} for field, items in streamed.items() for part in _batches(items))
        (operation,) = self.send(METHODS[name], chain([first], rest))
        while not self.field(operation, "done"):
            operation = self.call("WaitOperation", name=self.field(operation, "name"))
        if problem := self.field(self.field(operation, "error"), "message"):
            raise RuntimeError(f"{name} failed: {problem}")
        return self.result(operation)

    def save(self, pieces: Iterable[Any], path: Path) -> None:
        """Write a file that comes as a stream."""
        with path.open("wb") as file:
            for piece in pieces:
                content = self.field(piece, "content")
                file.write(content if isinstance(content, bytes) else base64.b64decode(content))


class Grpc(Wire):
    def __init__(self, address: str, headers: Mapping[str, str]) -> None:
        self._metadata = tuple(headers.items())
        options = {"grpc.max_receive_message_length": MAX_MESSAGE_BYTES, "grpc.enable_http_proxy": 0}
        self._channel = grpc.insecure_channel(address, list(options.items()))

    def send(self, method: Method, requests: Iterable[Row]) -> Iterable[Any]:
        call = getattr(self._channel, method.shape)(
            method.path, method.request_type.SerializeToString, method.response_type.FromString
        )
        messages = (method.request_type(**request) for request in requests)
        answer = call(messages if method.streams_requests else next(messages), metadata=self._metadata)
        return answer if method.streams_responses else [answer]

    def field(self, response: Any, name: str) -> Any:
        return getattr(response, name)

    def result(self, operation: Any) -> Any:
        kind = descriptor_pool.Default().FindMessageTypeByName(operation.response.TypeName())
        return GetMessageClass(kind).FromString(operation.response.value)

    def close(self) -> None:
        self._channel.close()


class Http(Wire):
    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        self._client = httpx.Client(base_url=url, headers=headers, timeout=3600, trust_env=False)

    def send(self, method: Method, requests: Iterable[Row]) -> Iterable[Any]:
        response = self._client.post(method.path, content=b"\n".join(map(_JSON.encode, requests)))
        if response.is_error:
            raise RuntimeError(f"{method.name} failed: {response.text}")
        return map(msgspec.json.decode, response.content.splitlines())

    def field(self, response: Any, name: str) -> Any:
        return response.get(name, ()) if response else ()

    def result(self, operation: Any) -> Any:
        return {name: value for name, value in operation["response"].items() if name != "@type"}

    def close(self) -> None:
        self._client.close()


def _batches(items: Sequence[Any], most: int = BATCH_ITEMS) -> Iterator[Sequence[Any]]:
    """Of about the size that the client sends, judged by the first few items."""
    mean_bytes = len(msgspec.json.encode(items[:20])) / max(1, len(items[:20]))
    step = max(1, min(most, int(BATCH_BYTES / mean_bytes)))
    return slices(items, step)
