"""The servicer of IngestService."""

from google.longrunning.operations_proto_pb2 import Operation

from tocsin.v1 import ingest_pb2 as pb
from tocsin_common.documents import check_batch
from tocsin_common.operations import Operations
from tocsin_common.rpc.call import Call
from tocsin_ingest.pipeline import Pipeline


class IngestServicer:
    def __init__(self, pipeline: Pipeline, operations: Operations) -> None:
        self._pipeline, self._operations = pipeline, operations

    def IngestDocuments(self, request: pb.IngestDocumentsRequest, call: Call) -> pb.IngestDocumentsResponse:
        check_batch(request.documents)
        results = self._pipeline.store(request.documents, replace=request.replace, defer_signals=request.defer_signals)
        return pb.IngestDocumentsResponse(results=results)

    def ReprocessDocuments(self, request: pb.ReprocessDocumentsRequest, call: Call) -> Operation:
        return self._operations.start("reprocess", [request])
