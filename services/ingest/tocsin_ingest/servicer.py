"""The servicer of IngestService."""

from collections.abc import Iterator
from itertools import islice

from google.longrunning.operations_proto_pb2 import Operation

from tocsin.v1 import ingest_pb2 as pb
from tocsin_common.documents import batches, check_batch
from tocsin_common.errors import InvalidArgument
from tocsin_common.operations import Operations
from tocsin_common.rpc.call import Call
from tocsin_ingest.pipeline import Pipeline
from tocsin_ingest.uploads import file_rows


class IngestServicer:
    def __init__(self, pipeline: Pipeline, operations: Operations) -> None:
        self._pipeline, self._operations = pipeline, operations

    def IngestDocuments(self, request: pb.IngestDocumentsRequest, call: Call) -> pb.IngestDocumentsResponse:
        check_batch(request.documents)
        results = self._pipeline.store(request.documents, replace=request.replace, defer_signals=request.defer_signals)
        return pb.IngestDocumentsResponse(results=results)

    def ReadFile(self, request: pb.ReadFileRequest, call: Call) -> Iterator[pb.ReadFileResponse]:
        if request.limit < 0:
            raise InvalidArgument("limit may not be negative.", field="limit")
        for rows in batches(islice(file_rows(request), request.limit or None)):
            call.check()
            yield pb.ReadFileResponse(rows=rows)

    def ReprocessDocuments(self, request: pb.ReprocessDocumentsRequest, call: Call) -> Operation:
        return self._operations.start("reprocess", [request])
