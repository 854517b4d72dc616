"""The methods of the contract, read from the protos. Serving, routing, retries and HTTP all follow this one table."""

import importlib
import pkgutil
from dataclasses import dataclass
from functools import cache
from typing import Any

from google.longrunning import operations_proto_pb2
from google.protobuf.descriptor_pb2 import MethodOptions
from google.protobuf.message_factory import GetMessageClass

import tocsin.v1
from tocsin.v1 import options_pb2
from tocsin_common.errors import ResourceExhausted

MAX_MESSAGE_BYTES = 64 * 2**20


@dataclass(frozen=True, slots=True)
class Method:
    service: str
    name: str
    served_by: str
    role: int
    repeatable: bool
    request_type: Any
    response_type: Any
    streams_requests: bool
    streams_responses: bool

    @property
    def path(self) -> str:
        return f"/{self.service}/{self.name}"

    @property
    def shape(self) -> str:
        """As gRPC's Python functions name it, such as "unary_stream"."""
        return "_".join("stream" if many else "unary" for many in (self.streams_requests, self.streams_responses))


def too_large(what: str) -> ResourceExhausted:
    return ResourceExhausted(f"{what}. Send or ask for less at a time.", reason="REQUEST_TOO_LARGE")


def check_answer_size(size: int) -> None:
    if size > MAX_MESSAGE_BYTES:
        raise too_large(f"The answer would be over {MAX_MESSAGE_BYTES >> 20} MB")


@cache
def methods() -> dict[str, Method]:
    """Every method, by its gRPC path."""
    modules = [module.name for module in pkgutil.iter_modules(tocsin.v1.__path__) if module.name.endswith("_pb2")]
    files = [importlib.import_module(f"tocsin.v1.{name}").DESCRIPTOR for name in modules]
    found = [
        _describe(
            method,
            served_by=service.GetOptions().Extensions[options_pb2.served_by],
            role=method.GetOptions().Extensions[options_pb2.role],
            repeatable=method.GetOptions().idempotency_level != MethodOptions.IDEMPOTENCY_UNKNOWN,
        )
        for file in files
        for service in file.services_by_name.values()
        for method in service.methods
    ]
    # The standard Operations service carries none of Tocsin's options.
    found += [
        _describe(method, served_by="gateway", role=options_pb2.ROLE_ANALYST, repeatable=True)
        for method in operations_proto_pb2.DESCRIPTOR.services_by_name["Operations"].methods
    ]
    return {method.path: method for method in found}


def _describe(method: Any, *, served_by: str, role: int, repeatable: bool) -> Method:
    return Method(
        service=method.containing_service.full_name,
        name=method.name,
        served_by=served_by,
        role=role,
        repeatable=repeatable,
        request_type=GetMessageClass(method.input_type),
        response_type=GetMessageClass(method.output_type),
        streams_requests=method.client_streaming,
        streams_responses=method.server_streaming,
    )
