"""The front door: gRPC and HTTP servers that pass each call on to the process that serves it."""

import ssl
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import grpc

from tocsin_common.errors import InvalidArgument
from tocsin_common.rpc.addresses import join_address
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.capacity import Capacity
from tocsin_common.rpc.channel import Channel
from tocsin_common.rpc.contract import Method, methods
from tocsin_common.rpc.server import Handler, Server
from tocsin_common.runtime import Runtime
from tocsin_gateway.access.gate import Gate
from tocsin_gateway.settings import GatewaySettings


def open_front(runtime: Runtime, settings: GatewaySettings, gate: Gate) -> None:
    if settings.grpc_port is None and settings.http_port is None:
        return
    gate.check_start()
    handlers, credentials = _forwarders(runtime.channel), _credentials(settings)
    capacity = Capacity(2 * runtime.settings.max_calls)
    if settings.grpc_port is not None:
        server = Server(
            join_address(settings.host, settings.grpc_port),
            list(methods().values()),
            gate.admit,
            capacity=capacity,
            side="grpc",
            credentials=credentials,
        )
        runtime.before_stop(lambda: server.stop(grace=runtime.settings.stop_seconds))
        server.ready(handlers)
    if settings.http_port is not None:
        from tocsin_gateway.web.api import Api
        from tocsin_gateway.web.server import WebServer

        names = [*settings.allowed_hosts, urlsplit(runtime.settings.console_url).hostname or ""]
        runtime.before_stop(WebServer(settings, settings.http_port, names, Api(handlers, gate.admit, capacity)).stop)


def _forwarders(channel: Channel) -> dict[str, Handler]:
    def forwarder(method: Method) -> Handler:
        send = channel.method(method.path)

        def forward(request: Any, call: Call) -> Any:
            answer = send(_while_allowed(request, call) if method.streams_requests else request)
            return _while_allowed(answer, call) if method.streams_responses else answer

        return forward

    return {path: forwarder(method) for path, method in methods().items()}


def _while_allowed(messages: Iterable[bytes], call: Call) -> Iterator[bytes]:
    """A stream may outlast its caller's key, so each message is checked."""
    for message in messages:
        call.check_access()
        yield message


def _credentials(settings: GatewaySettings) -> grpc.ServerCredentials | None:
    certificate, key = settings.tls_cert_file, settings.tls_key_file
    if not (certificate or key):
        return None
    try:
        # gRPC would report a bad pair only as a port that cannot be bound.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except OSError as error:
        message = f"TOCSIN_TLS_CERT_FILE and TOCSIN_TLS_KEY_FILE must name a certificate and its key, in PEM: {error}"
        raise InvalidArgument(message, reason="BAD_SETTING") from None
    return grpc.ssl_server_credentials([(Path(key).read_bytes(), Path(certificate).read_bytes())])
