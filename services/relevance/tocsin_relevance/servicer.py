"""RelevanceService."""

from collections.abc import Iterator

from google.longrunning.operations_proto_pb2 import Operation

from tocsin.v1 import relevance_pb2 as pb
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.streams import first_of
from tocsin_common.runtime import Runtime
from tocsin_relevance.classifying import NEWS, classify
from tocsin_relevance.filters.stored import KIND
from tocsin_relevance.messages import recipe_of
from tocsin_relevance.reader import Reader


class RelevanceServicer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._reader = Reader(runtime.channel)

    def Classify(self, request: pb.ClassifyRequest, call: Call) -> pb.ClassifyResponse:
        return classify(request, call, self._runtime.models, self._reader)

    def TrainFilter(self, requests: Iterator[pb.TrainFilterRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        self._runtime.models.check_name(first.name, KIND)
        recipe_of(first.options)
        return self._runtime.operations.start("train-filter", requests)

    def RetrainFilter(self, request: pb.RetrainFilterRequest, call: Call) -> Operation:
        name = self._runtime.models.get(request.name or NEWS, KIND).name
        return self._runtime.operations.start("retrain-filter", [pb.RetrainFilterRequest(name=name)])

    def CheckDrift(self, request: pb.CheckDriftRequest, call: Call) -> pb.CheckDriftResponse:
        from tocsin_relevance.watching import check_drift

        return check_drift(self._runtime.channel, request.days)
