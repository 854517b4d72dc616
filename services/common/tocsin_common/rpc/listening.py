"""A bare gRPC server, and ending a call on it with an error."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, NoReturn

import grpc

from tocsin_common.errors import FailedPrecondition, TocsinError
from tocsin_common.rpc.contract import MAX_MESSAGE_BYTES
from tocsin_common.rpc.status import DETAILS_TRAILER, to_status

# gRPC does not watch DNS. Clients look again, and so find new replicas, when a connection is retired.
_CONNECTION_MILLISECONDS = 30_000


def abort(context: Any, error: TocsinError, *trailers: tuple[str, str]) -> NoReturn:
    """End a gRPC call with an error and its details."""
    status = to_status(error)
    context.set_trailing_metadata([(DETAILS_TRAILER, status.SerializeToString()), *trailers])
    raise context.abort(grpc.StatusCode[error.code], status.message)


def plain_server(max_calls: int, *, shared: bool = False) -> grpc.Server:
    """A server that refuses calls beyond `max_calls` with RESOURCE_EXHAUSTED, and will not share its port."""
    options = [("grpc.so_reuseport", 0), ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES)]
    if shared:
        options.append(("grpc.max_connection_age_ms", _CONNECTION_MILLISECONDS))
    return grpc.server(ThreadPoolExecutor(max_calls), options=options, maximum_concurrent_rpcs=max_calls)


def listen_on(server: grpc.Server, listen: str, credentials: Any = None) -> str:
    """Start a server on HOST:PORT, where port 0 is any free one, and return its address."""
    try:
        port = server.add_secure_port(listen, credentials) if credentials else server.add_insecure_port(listen)
    except RuntimeError:
        raise FailedPrecondition(f"Cannot listen on {listen}. Is the port in use?", reason="PORT_IN_USE") from None
    server.start()
    return f"{listen.rpartition(':')[0]}:{port}"
