"""The model catalogue and operations."""

from collections.abc import Iterator

from google.longrunning import operations_proto_pb2 as longrunning
from google.longrunning.operations_pb2_grpc import OperationsStub

from tocsin.client.connection import Connection
from tocsin.v1 import models_pb2 as pb
from tocsin.v1.models_pb2_grpc import ModelServiceStub
from tocsin_common.paging import paged


class ModelMethods(Connection):
    def models(self, name: str = "", *, kind: str = "") -> list[pb.Model]:
        """The active version of every model or, given a name, every version of that one."""
        request = pb.ListModelsRequest(name=name, kind=kind)
        return list(paged(ModelServiceStub(self.channel).ListModels, request, "models"))

    def model(self, model: str) -> pb.Model:
        """The manifest of NAME or NAME@VERSION."""
        return ModelServiceStub(self.channel).GetModel(pb.GetModelRequest(model=model))

    def activate_model(self, model: str) -> pb.Model:
        """Put NAME@VERSION to use."""
        return ModelServiceStub(self.channel).ActivateModel(pb.ActivateModelRequest(model=model))

    def roll_back_model(self, name: str) -> pb.Model:
        """Go back to the version that was active before."""
        return ModelServiceStub(self.channel).RollBackModel(pb.RollBackModelRequest(name=name))

    def delete_model(self, model: str) -> int:
        """Delete NAME@VERSION, or all trained versions of NAME, and return how many went."""
        return ModelServiceStub(self.channel).DeleteModel(pb.DeleteModelRequest(model=model)).deleted

    def operations(self, *, limit: int = 0) -> Iterator[longrunning.Operation]:
        """Running and recent operations, newest first."""
        request = longrunning.ListOperationsRequest()
        return paged(OperationsStub(self.channel).ListOperations, request, "operations", limit=limit)

    def cancel_operation(self, name: str) -> None:
        OperationsStub(self.channel).CancelOperation(longrunning.CancelOperationRequest(name=name))
