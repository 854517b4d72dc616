"""The HTTP server, in a thread of the gateway."""

import mimetypes
import socket
import threading
from collections.abc import Iterable
from pathlib import Path

import uvicorn
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.routing import Mount, Route, Router
from starlette.staticfiles import StaticFiles

from tocsin_common.errors import FailedPrecondition
from tocsin_gateway.settings import GatewaySettings
from tocsin_gateway.web.api import Api
from tocsin_gateway.web.guard import Guard

# Windows may have these registered as plain text, which a browser refuses to run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

# Longer than proxies and clients keep an idle connection, or one could send a request on it just as it closes.
_IDLE_SECONDS = 75


class WebServer:
    def __init__(self, settings: GatewaySettings, port: int, names: Iterable[str], api: Api) -> None:
        """`names` are the host names that it answers to, besides this machine's loopback ones."""
        host = settings.host
        routes = [
            Route("/{service}/{method}", api, methods=["POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("console"), html=True)),
        ]
        config = uvicorn.Config(
            Guard(ExceptionMiddleware(Router(routes)), {name.lower() for name in names if name}),
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=10,
            ssl_certfile=settings.tls_cert_file or None,
            ssl_keyfile=settings.tls_key_file or None,
        )
        try:
            listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            raise FailedPrecondition(f"Cannot listen on {host}:{port}: {error}.", reason="PORT_IN_USE") from None
        # Accepted sockets inherit this. Without it, a response in two writes waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), name="http", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._server.should_exit = True
        self._thread.join()
