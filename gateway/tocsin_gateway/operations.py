"""The servicer of `google.longrunning.Operations`, for all services."""

import time

from google.longrunning import operations_proto_pb2 as pb
from google.protobuf.empty_pb2 import Empty

from tocsin_common.errors import FailedPrecondition, InvalidArgument
from tocsin_common.operations import Ledger
from tocsin_common.rpc.call import Call

_MAX_WAIT_SECONDS = 30
_POLL_SECONDS = 0.05


class OperationsServicer:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def ListOperations(self, request: pb.ListOperationsRequest, call: Call) -> pb.ListOperationsResponse:
        if request.filter:
            raise InvalidArgument("Operations cannot be filtered.", field="filter")
        operations, token = self._ledger.page(request)
        return pb.ListOperationsResponse(operations=operations, next_page_token=token)

    def GetOperation(self, request: pb.GetOperationRequest, call: Call) -> pb.Operation:
        return self._ledger.get(request.name)

    def WaitOperation(self, request: pb.WaitOperationRequest, call: Call) -> pb.Operation:
        asked = request.timeout.seconds + request.timeout.nanos / 1e9
        until = time.monotonic() + min(asked or _MAX_WAIT_SECONDS, _MAX_WAIT_SECONDS)
        while not (operation := self._ledger.get(request.name)).done and time.monotonic() < until:
            call.check()
            time.sleep(_POLL_SECONDS)
        return operation

    def CancelOperation(self, request: pb.CancelOperationRequest, call: Call) -> Empty:
        if not self._ledger.get(request.name).done:
            self._ledger.note(request.name, cancel_requested=True)
        return Empty()

    def DeleteOperation(self, request: pb.DeleteOperationRequest, call: Call) -> Empty:
        if not self._ledger.get(request.name).done:
            raise FailedPrecondition(f"{request.name} is still running. Cancel it first.", reason="OPERATION_RUNNING")
        self._ledger.delete(request.name)
        return Empty()
