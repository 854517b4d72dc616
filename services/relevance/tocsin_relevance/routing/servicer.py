"""RoutingService. The numerical libraries are loaded when a router is first asked for."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from google.longrunning.operations_proto_pb2 import Operation

from tocsin.v1 import routing_pb2 as pb
from tocsin.v1.models_pb2 import Model
from tocsin_common.documents import check_batch
from tocsin_common.errors import InvalidArgument
from tocsin_common.names import check_name
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.streams import first_of
from tocsin_common.runtime import Runtime
from tocsin_relevance.checks import require
from tocsin_relevance.routing.settings import KIND, Settings, check_recall
from tocsin_relevance.screening.lessons import Lessons

if TYPE_CHECKING:
    from tocsin_common.models import Loaded
    from tocsin_relevance.routing.router import Router

_MAX_LESSONS = 1000
_TERMS, _MAX_TERMS = 20, 1000


class RoutingServicer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def RouteDocuments(self, request: pb.RouteDocumentsRequest, call: Call) -> pb.RouteDocumentsResponse:
        from tocsin_relevance.routing.answers import route

        check_batch(request.documents)
        return route(self._taught(request.model), request, _recall(request))

    def TrainRouter(self, requests: Iterator[pb.TrainRouterRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        self._runtime.models.check_name(first.name, KIND)
        Settings(**{field.name: value for field, value in first.options.ListFields()})
        return self._runtime.operations.start("train-router", requests)

    def TeachRouter(self, request: pb.TeachRouterRequest, call: Call) -> Model:
        from tocsin_relevance.routing.catalogue import teach

        if len(request.examples) > _MAX_LESSONS:
            raise InvalidArgument(f"Send at most {_MAX_LESSONS:,} examples at a time.", reason="BATCH_TOO_LARGE")
        Lessons(self._runtime).catch_up(check_name(request.name))  # first, since the later lesson is the one that holds
        return teach(self._runtime, request.name, request.examples)

    def DescribeRouter(self, request: pb.DescribeRouterRequest, call: Call) -> pb.RouterReport:
        from tocsin_relevance.routing.answers import report

        require(request, terms=(0 <= request.terms <= _MAX_TERMS, f"at most {_MAX_TERMS:,}"))
        return report(self._taught(request.model), request.terms or _TERMS, _recall(request))

    def _taught(self, model: str) -> "Loaded[Router]":
        """A router that has learnt all that the experts of screening projects have said."""
        from tocsin_relevance.routing.catalogue import load_router

        Lessons(self._runtime).catch_up(model)
        return load_router(self._runtime.models, model)


def _recall(request: pb.RouteDocumentsRequest | pb.DescribeRouterRequest) -> float | None:
    return check_recall(request.recall if request.HasField("recall") else None)
