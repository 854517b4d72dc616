"""The servicer that reports every service's health."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tocsin.v1 import health_pb2 as pb
from tocsin_common.errors import TocsinError
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.channel import Channel, error_of
from tocsin_common.service import service_names

_CHECK_SECONDS = 3


class HealthServicer:
    def __init__(self, channel: Channel, notice: str, is_locked: Callable[[], bool]) -> None:
        self._channel, self._notice, self._is_locked = channel, notice, is_locked

    def GetInstallation(self, request: pb.GetInstallationRequest, call: Call) -> pb.Installation:
        return pb.Installation(version=version("tocsin"), notice=self._notice, user=call.user, locked=self._is_locked())

    def CheckServices(self, request: pb.CheckServicesRequest, call: Call) -> pb.CheckServicesResponse:
        names = service_names()
        with ThreadPoolExecutor(len(names)) as pool:
            problems = list(pool.map(self._problem, names))
        services = [
            pb.ServiceHealth(name=name, serving=not problem, problem=problem)
            for name, problem in zip(names, problems, strict=True)
        ]
        return pb.CheckServicesResponse(services=services)

    def _problem(self, name: str) -> str:
        try:
            stub = health_pb2_grpc.HealthStub(self._channel.to(name))
            answer = stub.Check(health_pb2.HealthCheckRequest(), timeout=_CHECK_SECONDS)
        except TocsinError as error:
            return error.message
        except grpc.RpcError as failure:
            return error_of(failure, f"the {name} service").message
        return "" if answer.status == answer.SERVING else "It is starting or stopping."
