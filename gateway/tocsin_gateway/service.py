"""The gateway: the services that have no single owner, and the front door to all."""

from tocsin_common.runtime import Runtime
from tocsin_common.service import Service
from tocsin_common.settings import load_settings
from tocsin_common.telemetry.metrics import add_gauges
from tocsin_gateway.access.gate import Gate
from tocsin_gateway.access.keys import Keys
from tocsin_gateway.backup import BackupServicer
from tocsin_gateway.front import open_front
from tocsin_gateway.gauges import installation_gauges
from tocsin_gateway.health import HealthServicer
from tocsin_gateway.models import ModelServicer
from tocsin_gateway.operations import OperationsServicer
from tocsin_gateway.settings import GatewaySettings

_SWEEP_SECONDS = 300


def build(runtime: Runtime) -> dict[str, object]:
    settings, keys = load_settings(GatewaySettings), Keys(runtime.records)
    gate = Gate(settings, keys, runtime.settings.token)
    runtime.every(_SWEEP_SECONDS, "sweep-operations", runtime.ledger.sweep)
    servicers = {
        "google.longrunning.Operations": OperationsServicer(runtime.ledger),
        "tocsin.v1.BackupService": BackupServicer(runtime),
        "tocsin.v1.HealthService": HealthServicer(runtime.channel, runtime.settings.notice, gate.is_locked),
        "tocsin.v1.KeyService": keys,
        "tocsin.v1.ModelService": ModelServicer(runtime.models),
    }
    add_gauges(*installation_gauges(runtime))
    open_front(runtime, settings, gate)
    return servicers


SERVICE = Service(build)
