"""The way of a document: ner, then relevance, then signals."""

from collections.abc import Sequence

from google.rpc.status_pb2 import Status

from tocsin.v1.common_pb2 import Document
from tocsin.v1.ner_pb2 import AnnotateRequest
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin.v1.relevance_pb2 import ClassifyRequest
from tocsin.v1.relevance_pb2_grpc import RelevanceServiceStub
from tocsin.v1.signals_pb2 import STORE_STATUS_REJECTED, StoreDocumentsRequest, StoreResult, UpdateSignalsRequest
from tocsin.v1.signals_pb2_grpc import SignalServiceStub
from tocsin_common.documents import batches
from tocsin_common.errors import InvalidArgument
from tocsin_common.rpc.channel import Channel
from tocsin_common.rpc.status import to_status
from tocsin_common.telemetry.metrics import count_documents

_UNDATED = to_status(
    InvalidArgument(
        "The document has no date of publication, so it cannot be counted on any day.",
        reason="MISSING_DATE",
        field="published",
    )
)
_UPDATE_SECONDS = 3600


class Pipeline:
    def __init__(self, channel: Channel) -> None:
        self._ner = NerServiceStub(channel)
        self._relevance = RelevanceServiceStub(channel)
        self._signals = SignalServiceStub(channel)

    def store(
        self,
        documents: Sequence[Document],
        *,
        replace: bool = False,
        reannotate: bool = False,
        defer_signals: bool = False,
    ) -> list[StoreResult]:
        """Store any number of documents, and return a result for each. The options are those of StoreDocuments."""
        results = []
        for batch in batches(documents):
            request = StoreDocumentsRequest(replace=replace, reannotate=reannotate, defer_signals=True)
            refusals = self._analyse(batch, request)
            stored = iter(self._signals.StoreDocuments(request).results if request.documents else ())
            count_documents({"stored": len(request.documents)})
            results += [
                StoreResult(status=STORE_STATUS_REJECTED, error=refusals[at]) if at in refusals else next(stored)
                for at in range(len(batch))
            ]
        if not defer_signals:
            self.update_signals()
        return results

    def update_signals(self) -> None:
        self._signals.UpdateSignals(UpdateSignalsRequest(), timeout=_UPDATE_SECONDS)

    def _analyse(self, batch: list[Document], request: StoreDocumentsRequest) -> dict[int, Status]:
        """Add to the request the documents that every stage accepts, and return why the others were refused."""
        refusals, annotations = {}, {}
        count_documents({"received": len(batch)})
        answer = self._ner.Annotate(AnnotateRequest(documents=batch, only_with_condition=True))
        for at, result in enumerate(answer.results):
            if result.HasField("error"):
                refusals[at] = result.error
            elif not batch[at].published:
                refusals[at] = _UNDATED
            else:
                annotations[at] = result.annotation
        count_documents({"annotated": len(annotations), "rejected": len(refusals)})
        if not annotations:
            return refusals
        asked = ClassifyRequest(documents=[batch[at] for at in annotations], annotations=annotations.values())
        for (at, annotation), verdict in zip(annotations.items(), self._relevance.Classify(asked).results, strict=True):
            if verdict.HasField("error"):
                refusals[at] = verdict.error
            else:
                request.documents.add(document=batch[at], annotation=annotation, relevance=verdict)
        count_documents({"classified": len(request.documents)})
        return refusals
