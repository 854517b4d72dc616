"""Running services as child processes on one machine, closed to its other users by a secret token."""

import json
import secrets
import subprocess
import threading
import time
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from typing import Any

import grpc

from tocsin_common.errors import TocsinError, Unavailable, error_class
from tocsin_common.processes import start_child
from tocsin_common.rpc.call import TOKEN_HEADER, holds_secret
from tocsin_common.rpc.channel import connect, error_of
from tocsin_common.rpc.listening import abort, listen_on, plain_server

_LOCATE = ("tocsin.Supervisor", "Locate")
_ONLY_FOR_SERVE = ("TOCSIN_HEALTH_LISTEN", "TOCSIN_METRICS_LISTEN", "TOCSIN_DRAIN_SECONDS", "TOCSIN_KUBERNETES")
_STOP_SECONDS = 30
_RESTART_PAUSES = (0.1, 30.0)


class Supervisor:
    """Starts each service when this process or another service first asks for it, and restarts it if it dies.

    `environment` is added to every service's. Those that its TOCSIN_ADDRESSES names are running elsewhere.
    """

    def __init__(self, environment: Mapping[str, str] = {}) -> None:
        self.token = environment.get("TOCSIN_TOKEN") or secrets.token_urlsafe(32)
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._addresses: dict[str, Future[str]] = {}
        for entry in filter(None, environment.get("TOCSIN_ADDRESSES", "").split(",")):
            name, _, address = entry.partition("=")
            self._addresses[name] = Future()
            self._addresses[name].set_result(address)
        self._processes: dict[str, subprocess.Popen[str]] = {}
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
        with self._lock:
            for name in names:
                if name not in self._addresses:
                    self._addresses[name] = Future()
                    threading.Thread(target=self._keep_running, args=(name,), name=name, daemon=True).start()

    def locate(self, name: str) -> str:
        """A service's address, once it is ready."""
        self.start([name])
        return self._addresses[name].result()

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

    def _keep_running(self, name: str) -> None:
        ready, (pause, longest_pause) = self._addresses[name], _RESTART_PAUSES
        try:
            address = self._launch(name, "127.0.0.1:0")
        except TocsinError as error:
            ready.set_exception(error)
            return
        ready.set_result(address)
        while True:
            self._processes[name].wait()
            if self._closing.wait(pause):
                return
            try:
                # On the same port, where its callers' channels will find it again.
                self._launch(name, address)
                pause = _RESTART_PAUSES[0]
            except TocsinError:
                pause = min(longest_pause, pause * 4)

    def _launch(self, name: str, listen: str) -> str:
        with self._lock:
            if self._closing.is_set():
                raise Unavailable("Tocsin is stopping.", reason="STOPPING")
            environment = {**self._environment, "TOCSIN_LISTEN": listen}
            process = self._processes[name] = start_child("tocsin_common.serve", name, environment=environment)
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


def ask_supervisor(address: str, token: str, service: str) -> str:
    """From a supervised process: another service's address, once it is ready."""
    with connect(address) as channel:
        try:
            locate = channel.unary_unary("/{}/{}".format(*_LOCATE))
            return locate(service.encode(), metadata=[(TOKEN_HEADER, token)]).decode()
        except grpc.RpcError as failure:
            raise error_of(failure, "the process that started Tocsin") from None
