"""Putting documents in, and asking how the installation is."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from tocsin.client.arguments import as_document
from tocsin.client.signals import SignalMethods
from tocsin.v1 import health_pb2, ingest_pb2, signals_pb2
from tocsin.v1.common_pb2 import Document
from tocsin.v1.health_pb2_grpc import HealthServiceStub
from tocsin.v1.ingest_pb2_grpc import IngestServiceStub
from tocsin.v1.signals_pb2_grpc import SignalServiceStub
from tocsin_common.documents import MAX_DOCUMENT_CHARACTERS, batches, check_document
from tocsin_common.errors import InvalidArgument
from tocsin_common.pipelining import pipelined
from tocsin_common.progress import Progress

if TYPE_CHECKING:
    from tocsin.readers import ReadOptions

T = TypeVar("T")

PIPELINE = ("ner", "relevance", "signals", "ingest")
_MAX_PROBLEMS = 1000


@dataclass
class IngestReport:
    accepted: int = 0
    updated: int = 0
    duplicates: int = 0
    rejected: int = 0
    problems: list[str] = field(default_factory=list)
    """Where and why, for the first 1,000 that were rejected."""

    def reject(self, problem: object) -> None:
        self.rejected += 1
        if len(self.problems) < _MAX_PROBLEMS:
            self.problems.append(str(problem))


class IngestMethods(SignalMethods):
    def ingest(
        self,
        documents: str | os.PathLike[str] | Document | Mapping[str, Any] | Iterable[Document | Mapping[str, Any]],
        *,
        replace: bool = False,
        options: "ReadOptions | None" = None,
    ) -> IngestReport:
        """Store documents, or those in a file or folder, read with `options`. On return the signals are up to date.

        With `replace`, a document takes the place of the one with its source and id.
        """
        report = IngestReport()
        if isinstance(documents, str | os.PathLike):
            from tocsin.readers import ReadOptions, read_documents

            rows = read_documents(
                os.fspath(documents), options or ReadOptions(), dates="required", on_reject=report.reject
            )
            self.ingest_each(rows, report, lambda row, cause: report.reject(row.rejection(cause)), replace=replace)
        else:
            numbered = _numbered([documents] if isinstance(documents, Document | Mapping) else documents, report)
            self.ingest_each(
                numbered, report, lambda n, cause: report.reject(f"document {n}: {cause}"), replace=replace
            )
        self.update_signals_now()
        return report

    def ingest_each(
        self,
        items: Iterable[tuple[Document, T]],
        report: IngestReport,
        on_reject: Callable[[T, str], object],
        *,
        replace: bool = False,
    ) -> None:
        """Stream documents in, each with something of the caller's by which `on_reject` is told of it.

        Stored documents are counted in `report` as they are acknowledged. The signals are left to follow.
        """
        self.prepare(*PIPELINE)
        stub = IngestServiceStub(self.channel)

        def send(batch: list[tuple[Document, T]]) -> Iterable[tuple[tuple[Document, T], signals_pb2.StoreResult]]:
            documents = [document for document, _ in batch]
            request = ingest_pb2.IngestDocumentsRequest(documents=documents, replace=replace, defer_signals=True)
            return zip(batch, stub.IngestDocuments(request).results, strict=True)

        groups = batches(_sendable(items, on_reject), size=lambda item: item[0].ByteSize())
        # When rows replace each other, the later must arrive later.
        for results in pipelined(send, groups, ahead=1 if replace else 4):
            statuses: Counter[int] = Counter()
            for (_, item), result in results:
                statuses[result.status] += 1
                if result.status == signals_pb2.STORE_STATUS_REJECTED:
                    on_reject(item, result.error.message)
            report.accepted += statuses[signals_pb2.STORE_STATUS_ACCEPTED]
            report.updated += statuses[signals_pb2.STORE_STATUS_UPDATED]
            report.duplicates += statuses[signals_pb2.STORE_STATUS_DUPLICATE]

    def reprocess(
        self, *, source: str = "", since: str = "", until: str = "", progress: Progress | None = None
    ) -> ingest_pb2.ReprocessDocumentsResponse:
        """Run stored documents through the pipeline again, as after new terms or a new filter."""
        self.prepare(*PIPELINE, "gateway")
        request = ingest_pb2.ReprocessDocumentsRequest(source=source, since=since, until=until)
        operation = IngestServiceStub(self.channel).ReprocessDocuments(request)
        return self.wait(operation, ingest_pb2.ReprocessDocumentsResponse, progress)

    def status(self) -> signals_pb2.IndexSummary:
        """How many documents and signals there are."""
        return SignalServiceStub(self.channel).GetIndexSummary(signals_pb2.GetIndexSummaryRequest())

    def installation(self) -> health_pb2.Installation:
        """The gateway's version, and any notice about its data."""
        return HealthServiceStub(self.channel).GetInstallation(health_pb2.GetInstallationRequest())

    def health(self) -> health_pb2.CheckServicesResponse:
        """Whether each service is ready."""
        return HealthServiceStub(self.channel).CheckServices(health_pb2.CheckServicesRequest())


def _numbered(items: Iterable[Any], report: IngestReport) -> Iterator[tuple[Document, int]]:
    for number, item in enumerate(items, 1):
        try:
            yield as_document(item), number
        except InvalidArgument as error:
            report.reject(f"document {number}: {error.message}")


def _sendable(
    items: Iterable[tuple[Document, T]], on_reject: Callable[[T, str], object]
) -> Iterator[tuple[Document, T]]:
    """Hold back an oversized document, which could take its whole batch over the size of a message."""
    for document, item in items:
        try:
            if document.ByteSize() > MAX_DOCUMENT_CHARACTERS:
                check_document(document)
        except InvalidArgument as error:
            on_reject(item, error.message)
        else:
            yield document, item
