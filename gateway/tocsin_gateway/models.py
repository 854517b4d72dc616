"""The servicer of the model catalogue."""

from tocsin.v1 import models_pb2 as pb
from tocsin_common.models import Models
from tocsin_common.paging import page_of
from tocsin_common.rpc.call import Call


class ModelServicer:
    def __init__(self, models: Models) -> None:
        self._models = models

    def ListModels(self, request: pb.ListModelsRequest, call: Call) -> pb.ListModelsResponse:
        found = self._models.versions(request.name) if request.name else self._models.active()
        models, token = page_of([model for model in found if request.kind in ("", model.kind)], request)
        return pb.ListModelsResponse(models=models, next_page_token=token)

    def GetModel(self, request: pb.GetModelRequest, call: Call) -> pb.Model:
        return self._models.get(request.model)

    def ActivateModel(self, request: pb.ActivateModelRequest, call: Call) -> pb.Model:
        return self._models.activate(request.model)

    def RollBackModel(self, request: pb.RollBackModelRequest, call: Call) -> pb.Model:
        return self._models.roll_back(request.name)

    def DeleteModel(self, request: pb.DeleteModelRequest, call: Call) -> pb.DeleteModelResponse:
        return pb.DeleteModelResponse(deleted=self._models.delete(request.model))
