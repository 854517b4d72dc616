"""The job that runs stored documents through the pipeline again."""

from collections import Counter

from tocsin.v1 import signals_pb2
from tocsin.v1.ingest_pb2 import ReprocessDocumentsRequest, ReprocessDocumentsResponse
from tocsin.v1.signals_pb2_grpc import SignalServiceStub
from tocsin_common.documents import BATCH_ITEMS
from tocsin_common.operations import Job
from tocsin_common.paging import pages
from tocsin_ingest.pipeline import Pipeline


def reprocess(job: Job) -> ReprocessDocumentsResponse:
    (asked,) = job.requests(ReprocessDocumentsRequest)
    pipeline, signals = Pipeline(job.runtime.channel), SignalServiceStub(job.runtime.channel)
    at_most = max(1, signals.GetIndexSummary(signals_pb2.GetIndexSummaryRequest()).documents)
    listing = signals_pb2.ListStoredDocumentsRequest(
        source=asked.source, since=asked.since, until=asked.until, omit_analysis=True, page_size=BATCH_ITEMS
    )
    statuses: Counter[int] = Counter()
    for page in pages(signals.ListStoredDocuments, listing):
        documents = [stored.document for stored in page.documents]
        statuses.update(result.status for result in pipeline.store(documents, reannotate=True, defer_signals=True))
        job.progress(0.9 * statuses.total() / at_most, "Reading documents again")
    job.progress(0.9, "Updating signals")
    pipeline.update_signals()
    return ReprocessDocumentsResponse(
        documents=statuses.total(),
        updated=statuses[signals_pb2.STORE_STATUS_UPDATED],
        failed=statuses[signals_pb2.STORE_STATUS_REJECTED],
    )
