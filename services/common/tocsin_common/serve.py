"""Run one service: `python -m tocsin_common.serve NAME`."""

import gc
import json
import signal
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import closing

import structlog

from tocsin_common.errors import FailedPrecondition, TocsinError, Unauthenticated, explain
from tocsin_common.logs import configure_logs
from tocsin_common.processes import follow_parent
from tocsin_common.rpc.addresses import host_of, is_loopback
from tocsin_common.rpc.call import TOKEN_HEADER, Call, holds_secret
from tocsin_common.rpc.capacity import Capacity
from tocsin_common.rpc.contract import Method, methods
from tocsin_common.rpc.server import Server, bind
from tocsin_common.runtime import Runtime
from tocsin_common.service import load_service
from tocsin_common.settings import Settings, load_settings
from tocsin_common.telemetry.metrics import serve_metrics
from tocsin_common.telemetry.traces import start_tracing

log = structlog.get_logger()


def serve(name: str, settings: Settings, stopping: threading.Event, on_ready: Callable[[str], object]) -> None:
    """Serve until `stopping` is set."""

    def admit(_method: Method, headers: Mapping[str, str], _call: Call) -> None:
        if settings.token and not holds_secret(headers.get(TOKEN_HEADER, ""), settings.token):
            raise Unauthenticated("This port is for Tocsin's own processes. Call the gateway.", reason="BAD_TOKEN")

    if not settings.token and not is_loopback(host_of(settings.listen)):
        raise FailedPrecondition(
            f"A service will not listen on {settings.listen} without TOCSIN_TOKEN.", reason="NO_TOKEN"
        )
    service = load_service(name)
    configure_logs(name, settings.log_level, confidential=service.confidential)
    own = [method for method in methods().values() if method.served_by == name]
    server = Server(settings.listen, own, admit, capacity=Capacity(settings.max_calls))
    with closing(Runtime(name, settings)) as runtime:
        try:
            if settings.health_listen:
                server.serve_probes(settings.health_listen)
            if settings.metrics_listen:
                serve_metrics(settings.metrics_listen)
            runtime.on_close(start_tracing(name))
            servicers = service.build(runtime)
            server.ready({method.path: bind(method, servicers.get(method.service)) for method in own})
            # What is loaded by now lives as long as the process, so the collector need not visit it again.
            gc.freeze()
            gc.set_threshold(50_000)
            on_ready(server.address)
            runtime.start_tasks()
            log.info("ready", address=server.address)
            # On Windows, a wait with no time limit would not see a signal.
            while not stopping.wait(1):
                pass
        finally:
            server.drain(settings.drain_seconds)
            runtime.stopping()
            server.stop(grace=settings.stop_seconds)
    log.info("stopped")


def main(name: str) -> int:
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    tell_parent = follow_parent(stopping.set)
    configure_logs(name, "info")
    try:
        settings = load_settings(Settings)
        serve(name, settings, stopping, lambda address: tell_parent(json.dumps({"address": address})))
    except Exception as error:
        if (known := explain(error)) is None:
            log.exception("service failed")
            known = TocsinError(f"The {name} service could not start: {error!r}")
        problem = {"code": known.code, "reason": known.reason, "message": known.message}
        if not tell_parent(json.dumps(problem)):
            log.error("service failed", **problem)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
