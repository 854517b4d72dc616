"""The whole of Tocsin on one machine: every service and the gateway, each in its own process."""

import os
import secrets
import socket
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tocsin.local import claim
from tocsin_common.errors import FailedPrecondition
from tocsin_common.service import service_names
from tocsin_common.settings import Settings
from tocsin_common.supervisor import Supervisor

LOOPBACK = "127.0.0.1"

# Below the ports that systems hand out unasked, one of which another service could get before the gateway has started.
_QUIET_PORTS = range(20_000, 32_000)


@dataclass(frozen=True)
class Stack:
    console: str
    gateway: str
    data: Path
    supervisor: Supervisor


@contextmanager
def run_stack(data: Path, *, port: int = 0, grpc_port: int = 0, environment: Mapping[str, str] = {}) -> Iterator[Stack]:
    """Start everything, yield when it is ready, and stop it all afterwards. Port 0 is any free one."""
    folder = Settings(data=str(data)).make_data_folder()
    with claim(folder) as publish:
        with ExitStack() as held:
            port = held.enter_context(_reserve(port, "--port")).getsockname()[1]
            grpc_port = held.enter_context(_reserve(grpc_port, "--grpc-port")).getsockname()[1]
        given = {**os.environ, **environment}
        secure = given.get("TOCSIN_TLS_CERT_FILE")
        console = f"{'https' if secure else 'http'}://{LOOPBACK}:{port}"
        addresses = {
            "TOCSIN_HTTP_PORT": str(port),
            "TOCSIN_GRPC_PORT": str(grpc_port),
            "TOCSIN_CONSOLE_URL": given.get("TOCSIN_CONSOLE_URL") or console,
            "TOCSIN_METRICS_LISTEN": given.get("TOCSIN_METRICS_LISTEN", ""),
        }
        with closing(Supervisor({**environment, **addresses, "TOCSIN_DATA": str(folder)})) as supervisor:
            supervisor.start(service_names())
            for name in service_names():
                supervisor.locate(name)
            gateway = f"{LOOPBACK}:{grpc_port}"
            # A gateway's certificate does not name loopback, so commands then start services of their own.
            if not secure:
                publish(gateway, supervisor.token)
            yield Stack(console, gateway, folder, supervisor)


def _reserve(port: int, option: str) -> socket.socket:
    for _ in range(0 if port else 20):
        with suppress(OSError):
            return socket.create_server((LOOPBACK, secrets.choice(_QUIET_PORTS)))
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        raise FailedPrecondition(
            f"Port {port} is in use or not allowed. Stop the program that has it, or choose another with {option}.",
            reason="PORT_IN_USE",
        ) from None
