"""The operations that fit clusterings."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime
from itertools import chain

from tocsin.v1 import clusters_pb2 as pb
from tocsin.v1 import signals_pb2
from tocsin.v1.common_pb2 import Document
from tocsin.v1.ner_pb2 import AnnotateResult
from tocsin.v1.search_pb2 import SearchFilter
from tocsin.v1.signals_pb2_grpc import SignalServiceStub
from tocsin_common.documents import batches, day_of
from tocsin_common.errors import FailedPrecondition
from tocsin_common.names import new_id
from tocsin_common.operations import Job
from tocsin_common.operations.ledger import metadata_of
from tocsin_common.pipelining import pipelined
from tocsin_common.progress import part
from tocsin_common.settings import load_settings
from tocsin_topics.clustering import display, fitting
from tocsin_topics.clustering.growth import Growth, growth_of
from tocsin_topics.clustering.reading import annotate, surrogate_of
from tocsin_topics.clustering.settings import MAX_DOCUMENTS, EmergingSettings, completed
from tocsin_topics.clustering.store import EMERGING, Clusterings, Outcome, Run, edits_of
from tocsin_topics.clustering.surrogates import Surrogate
from tocsin_topics.documents import found_documents

_READING = 0.5
_RELEVANT = ("in_signal", "no_event")
_ASKED_DOCUMENTS = 5

Grow = Callable[[list[list[Surrogate]]], list[Growth]]


def cluster_documents(job: Job) -> pb.Clustering:
    first = next(job.requests(pb.ClusterDocumentsRequest))
    total = sum(len(request.documents) for request in job.requests(pb.ClusterDocumentsRequest))
    sent = chain.from_iterable(request.documents for request in job.requests(pb.ClusterDocumentsRequest))
    channel = job.runtime.channel

    def read(batch: list[Document]) -> Iterator[tuple[Document, AnnotateResult]]:
        return zip(batch, annotate(channel, batch), strict=True)

    documents = []
    for results in pipelined(read, batches(sent)):
        for document, result in results:
            problem = result.error.message
            documents.append(
                Surrogate(id=document.id, problem=problem) if problem else surrogate_of(document, result.annotation)
            )
        job.progress(_READING * len(documents) / total, "Finding entities")
    return _run(job, _new(job, first.name, first.settings), documents)


def cluster_search(job: Job) -> pb.Clustering:
    (request,) = job.requests(pb.ClusterSearchRequest)
    clustering = _new(job, request.name, request.settings)
    clustering.filter.CopyFrom(request.filter)
    clustering.filter.SetInParent()
    return _run_search(job, clustering)


def rerun(job: Job) -> pb.Clustering:
    (request,) = job.requests(pb.RerunClusteringRequest)
    clusterings = Clusterings(job.runtime)
    clustering = clusterings.get(request.name).clustering
    if request.name == EMERGING:
        return _run_emerging(job, date.fromisoformat(clustering.filter.until))
    if clustering.HasField("filter"):
        return _run_search(job, clustering)
    return _run(job, clustering, clusterings.open(request.name)[1].documents)


def find_emerging(job: Job) -> pb.Clustering:
    (request,) = job.requests(pb.FindEmergingClustersRequest)
    today = datetime.now(UTC).date()
    summary = SignalServiceStub(job.runtime.channel).GetIndexSummary(signals_pb2.GetIndexSummaryRequest())
    return _run_emerging(job, day_of(request.day) or min(day_of(summary.last_day) or today, today))


def _new(job: Job, name: str, settings: pb.ClusterSettings) -> pb.Clustering:
    creator = metadata_of(job.runtime.ledger.read(job.name)).creator
    return pb.Clustering(
        name=name or f"temporary-{new_id()}", temporary=not name, settings=completed(settings), creator=creator
    )


def _search(job: Job, search: SearchFilter) -> list[Surrogate]:
    pages = found_documents(job.runtime.channel, search, part(job.progress, 0, _READING), most=MAX_DOCUMENTS)
    return [surrogate_of(stored.document, stored.annotation, stored.key) for page in pages for stored in page]


def _run_search(job: Job, clustering: pb.Clustering) -> pb.Clustering:
    if not (documents := _search(job, clustering.filter)):
        raise FailedPrecondition("The search finds no document.", reason="NOTHING_TO_CLUSTER", field="filter")
    return _run(job, clustering, documents)


def _run_emerging(job: Job, last: date) -> pb.Clustering:
    settings = load_settings(EmergingSettings)
    window = range(max(1, last.toordinal() - settings.emerging_days + 1), last.toordinal() + 1)
    entry = Clusterings(job.runtime).find(EMERGING)
    clustering = entry.clustering if entry else _new(job, EMERGING, pb.ClusterSettings())
    since = date.fromordinal(window.start).isoformat()
    selections = [{"facet": "outcome", "values": _RELEVANT}]
    clustering.filter.CopyFrom(SearchFilter(since=since, until=last.isoformat(), selections=selections))
    documents = _search(job, clustering.filter)
    signals = SignalServiceStub(job.runtime.channel)

    def grow(clusters: list[list[Surrogate]]) -> list[Growth]:
        found = growth_of(clusters, documents, window, settings.emerging_recent_days)
        for members, growth in zip(clusters, found, strict=True):
            if growth.growing:
                recent = [member for member in members if member.day >= window.stop - settings.emerging_recent_days]
                growth.signal_id = _covering_signal(signals, recent)
        return found

    return _run(job, clustering, documents, grow)


def _covering_signal(signals: SignalServiceStub, documents: Sequence[Surrogate]) -> str:
    """The signal of the disease that most of the documents name. A signal of one symptom, or of unexplained illness at
    large, does not say that these reports belong together, so it covers nothing."""
    named = [document for document in documents if document.condition]
    for document in named[:_ASKED_DOCUMENTS] if 2 * len(named) >= len(documents) else ():
        for explanation in signals.ExplainDocument(signals_pb2.ExplainDocumentRequest(id=document.key)).explanations:
            for membership in explanation.signals:
                return membership.signal_id
    return ""


def _run(job: Job, clustering: pb.Clustering, documents: list[Surrogate], grow: Grow | None = None) -> pb.Clustering:
    settings = clustering.settings
    edited = list(map(edits_of(settings).apply, documents))
    # Clusters that were drawn together by their dates would all seem to grow or fade.
    options = fitting.Options(
        settings.method == "thesis", settings.clusters, settings.restarts, settings.seed, timed=not grow
    )
    fit = fitting.fit(edited, options, part(job.progress, _READING, 0.95))
    members = fit.members()
    names = display.names([[edited[row] for row in rows] for rows in members])
    growth = grow([[documents[row] for row in rows] for rows in members]) if grow else []
    job.progress(0.95, "Saving")
    return Clusterings(job.runtime).save(clustering, Run(documents, Outcome(fit, names, growth)))
