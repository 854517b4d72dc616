"""The gateway: the services that have no single owner, and the front door to all."""

from tocsin_common.rpc.contract import methods
from tocsin_common.rpc.server import Server
from tocsin_common.runtime import Runtime
from tocsin_common.service import Service
from tocsin_common.settings import load_settings
from tocsin_gateway.backup import BackupServicer
from tocsin_gateway.front import LOOPBACK, admit, forwarders
from tocsin_gateway.health import HealthServicer
from tocsin_gateway.models import ModelServicer
from tocsin_gateway.operations import OperationsServicer
from tocsin_gateway.settings import GatewaySettings

_SWEEP_SECONDS = 300


def build(runtime: Runtime) -> dict[str, object]:
    settings = load_settings(GatewaySettings)
    servicers: dict[str, object] = {
        "google.longrunning.Operations": OperationsServicer(runtime.ledger),
        "tocsin.v1.BackupService": BackupServicer(runtime),
        "tocsin.v1.HealthService": HealthServicer(runtime.channel, runtime.settings.notice),
        "tocsin.v1.ModelService": ModelServicer(runtime.models),
    }
    runtime.every(_SWEEP_SECONDS, "sweep-operations", runtime.ledger.sweep)
    _open_front(runtime, settings)
    return servicers


def _open_front(runtime: Runtime, settings: GatewaySettings) -> None:
    handlers = forwarders(runtime.channel)
    grace = runtime.settings.stop_seconds
    if settings.grpc_port is not None:
        listen = f"{LOOPBACK}:{settings.grpc_port}"
        server = Server(listen, list(methods().values()), admit, max_calls=4 * runtime.settings.max_calls)
        runtime.on_close(lambda: server.stop(grace=grace))
        server.ready(handlers)
    if settings.http_port is not None:
        from tocsin_gateway.web.server import WebServer

        web = WebServer(LOOPBACK, settings.http_port, handlers, admit)
        runtime.on_close(web.stop)


SERVICE = Service(build)
