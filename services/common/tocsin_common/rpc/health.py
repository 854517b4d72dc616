"""The standard gRPC health service."""

import threading
from collections.abc import Callable, Collection
from typing import Any

import grpc
from grpc_health.v1.health_pb2 import HealthCheckResponse, HealthListResponse

SERVICE_NAME = "grpc.health.v1.Health"


class Health:
    """One status, for the whole server ("") and each of its services. It starts as NOT_SERVING.

    gRPC's own servicer deadlocks the server when one watcher leaves while another is being answered: it sends while
    holding a lock that the thread which completes sends also takes. Here, leaving takes no lock.
    """

    def __init__(self, services: Collection[str]) -> None:
        self._names = {"", *services}
        self._status = HealthCheckResponse.NOT_SERVING
        self._watchers: dict[Callable[[Any], None], str] = {}
        self._sending = threading.Lock()

    def report(self, *, serving: bool) -> None:
        self._status = HealthCheckResponse.SERVING if serving else HealthCheckResponse.NOT_SERVING
        with self._sending:
            for send, name in self._watchers.copy().items():
                send(self._answer(name))

    def Check(self, request: Any, context: Any) -> HealthCheckResponse:
        if request.service not in self._names:
            context.abort(grpc.StatusCode.NOT_FOUND, "There is no such service.")
        return self._answer(request.service)

    def List(self, request: Any, context: Any) -> HealthListResponse:
        return HealthListResponse(statuses={name: self._answer(name) for name in self._names})

    def Watch(self, request: Any, context: Any, send: Callable[[Any], None]) -> None:
        def leave() -> None:
            self._watchers.pop(send, None)
            send(None)

        with self._sending:
            self._watchers[send] = request.service
            if context.add_callback(leave):
                send(self._answer(request.service))
            else:
                leave()

    # gRPC then passes `send`, and a watcher holds no thread.
    Watch.experimental_non_blocking = True  # type: ignore[attr-defined]

    def _answer(self, name: str) -> HealthCheckResponse:
        return HealthCheckResponse(status=self._status if name in self._names else HealthCheckResponse.SERVICE_UNKNOWN)
