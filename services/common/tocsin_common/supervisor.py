"""Running services as child processes on one machine, closed to its other users by a secret token."""

import json
import secrets
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import grpc

from tocsin_common.errors import TocsinError, Unavailable, error_class
from tocsin_common.processes import start_child
from tocsin_common.rpc.call import TOKEN_HEADER, holds_secret
from tocsin_common.rpc.channel import connect, error_of
from tocsin_common.rpc.listening import abort, listen_on, plain_server
from tocsin_common.settings import Settings, load_settings

_LOCATE = ("tocsin.Supervisor", "Locate")
_ONLY_FOR_SERVE = ("TOCSIN_HEALTH_LISTEN", "TOCSIN_METRICS_LISTEN", "TOCSIN_DRAIN_SECONDS", "TOCSIN_KUBERNETES")
_STOP_SECONDS = 30
_MIN_RESTART_SECONDS, _MAX_RESTART_SECONDS = 0.1, 5.0


class Supervisor:
    """Starts each service when this process or another service first asks for it, and restarts it if it dies.

    `environment` is added to every service's. Those that its TOCSIN_ADDRESSES names are running elsewhere.
    Only the gateway is given its TOCSIN_METRICS_LISTEN, as one port cannot serve them all.
    """

    def __init__(self, environment: Mapping[str, str] = {}) -> None:
        self.token = environment.get("TOCSIN_TOKEN") or secrets.token_urlsafe(32)
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._addresses: dict[str, Future[str]] = {}
        self._address_elsewhere = load_settings(Settings, environment).address_of
        self._processes: dict[str, subprocess.Popen[str]] = {}
        self._metrics_listen = environment.get("TOCSIN_METRICS_LISTEN", "")
        self._server = plain_server(64)
        handlers = {_LOCATE[1]: grpc.unary_unary_rpc_method_handler(self._answer)}
        self._server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(_LOCATE[0], handlers)])
        self._environment = {
            "TOCSIN_ADDRESSES": "",
            **environment,
            "TOCSIN_SUPERVISOR": listen_on(self._server, "127.0.0.1:0"),
            "TOCSIN_TOKEN": self.token,
            **dict.fromkeys(_ONLY_FOR_SERVE, ""),
        }

    def start(self, names: Iterable[str]) -> None:
        """Start services side by side, without waiting for them."""
        for name in names:
            self._started(name)

    def locate(self, name: str) -> str:
        """A service's address, once it is ready. One that could not start is tried again at the next asking."""
        ready = self._started(name)
        try:
            return ready.result()
        except TocsinError:
            with self._lock:
                if self._addresses.get(name) is ready:
                    del self._addresses[name]
            raise

    def process_ids(self) -> dict[str, int]:
        return {name: process.pid for name, process in self._processes.items()}

    def close(self) -> None:
        """Stop every service, and wait until it has gone."""
        with self._lock:
            self._closing.set()
        for process in self._processes.values():
            if process.stdin:
                process.stdin.close()
        deadline = time.monotonic() + _STOP_SECONDS
        try:
            for process in self._processes.values():
                process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            pass
        finally:
            for process in self._processes.values():
                process.kill()
                process.wait()
            self._server.stop(None).wait()

    def _started(self, name: str) -> Future[str]:
        with self._lock:
            if name not in self._addresses:
                ready = self._addresses[name] = Future()
                if address := self._address_elsewhere(name):
                    ready.set_result(address)
                else:
                    threading.Thread(target=self._keep_running, args=(name, ready), name=name, daemon=True).start()
            return self._addresses[name]

    def _keep_running(self, name: str, ready: Future[str]) -> None:
        pause, problem = _MIN_RESTART_SECONDS, ""
        try:
            address = self._launch(name, "127.0.0.1:0")
        except TocsinError as error:
            ready.set_exception(error)
            return
        ready.set_result(address)
        while True:
            status = self._processes[name].wait()
            if self._closing.wait(pause):
                return
            _log_restart(name, problem or f"It ended with status {status}.")
            try:
                # On the same port, where its callers' channels will find it again.
                self._launch(name, address)
                pause, problem = _MIN_RESTART_SECONDS, ""
            except TocsinError as error:
                pause, problem = min(_MAX_RESTART_SECONDS, pause * 4), error.message

    def _launch(self, name: str, listen: str) -> str:
        with self._lock:
            if self._closing.is_set():
                raise Unavailable("Tocsin is stopping.", reason="STOPPING")
            environment = {**self._environment, "TOCSIN_LISTEN": listen}
            if name == "gateway":
                environment["TOCSIN_METRICS_LISTEN"] = self._metrics_listen
            try:
                process = self._processes[name] = start_child("tocsin_common.serve", name, environment=environment)
            except OSError as error:
                raise Unavailable(f"The {name} service could not be started: {error}.") from None
        assert process.stdout
        with process.stdout:
            line = process.stdout.readline()
        if not line:
            raise Unavailable(f"The {name} service ended as it started, with status {process.wait()}.")
        report = json.loads(line)
        if "address" not in report:
            raise error_class(report["code"])(report["message"], reason=report["reason"])
        return report["address"]

    def _answer(self, name: bytes, context: Any) -> bytes:
        offered = dict(context.invocation_metadata()).get(TOKEN_HEADER, "")
        if not holds_secret(offered, self.token):
            context.abort(grpc.StatusCode.UNAUTHENTICATED, "This port is for Tocsin's own processes.")
        try:
            return self.locate(name.decode()).encode()
        except TocsinError as error:
            abort(context, error)


def _log_restart(service: str, cause: str) -> None:
    """In the form of the services' logs. This process may be a user's program, whose logging must be left alone."""
    event = {"event": "restarting", "level": "warning", "service": service, "message": cause}
    with suppress(OSError):
        sys.stderr.write(json.dumps(event | {"timestamp": datetime.now(UTC).isoformat()}) + "\n")


def ask_supervisor(address: str, token: str, service: str) -> str:
    """From a supervised process: another service's address, once it is ready."""
    with connect(address) as channel:
        try:
            locate = channel.unary_unary("/{}/{}".format(*_LOCATE))
            return locate(service.encode(), metadata=[(TOKEN_HEADER, token)]).decode()
        except grpc.RpcError as failure:
            raise error_of(failure, "the process that started Tocsin") from None
