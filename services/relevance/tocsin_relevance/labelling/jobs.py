"""The labelling service's long work: filling tasks, and simulations."""

import hashlib
import random
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from tocsin.v1 import labelling_pb2 as pb
from tocsin.v1 import signals_pb2
from tocsin.v1.common_pb2 import Document
from tocsin.v1.models_pb2 import Model
from tocsin.v1.signals_pb2_grpc import SignalServiceStub
from tocsin_common.documents import check_document
from tocsin_common.errors import FailedPrecondition, InvalidArgument
from tocsin_common.operations import Job
from tocsin_common.paging import pages
from tocsin_common.rpc.call import ANONYMOUS, current_call
from tocsin_relevance.catalogue import packed
from tocsin_relevance.examples import labelled, naming, places_of, use_embeddings
from tocsin_relevance.filters.stored import StoredFilter
from tocsin_relevance.filters.words import WIDTH, embed_texts
from tocsin_relevance.labelling.session import Session
from tocsin_relevance.labelling.simulation import Snapshot, simulate
from tocsin_relevance.labelling.tasks import MAX_ITEMS, NewItems, Tasks, options_of
from tocsin_relevance.labelling.votes import Ballots
from tocsin_relevance.measures import figures
from tocsin_relevance.messages import plain_reading
from tocsin_relevance.reader import Reader

_CURVE_TESTS = 5000


def create_task(job: Job) -> pb.LabellingTask:
    first = next(job.requests(pb.CreateLabellingTaskRequest))
    task = pb.LabellingTask(name=first.task.name, question=first.task.question, options=first.task.options)
    items = [item for request in job.requests(pb.CreateLabellingTaskRequest) for item in request.items]
    if first.sample_dropped:
        if items:
            raise InvalidArgument("Send items or set sample_dropped, not both.", field="sample_dropped")
        sample, task.dropped_documents = _sample_dropped(job, first)
        items = [pb.LabellingItem(document=document) for document in sample]
        task.options.strategy, task.options.resolution, task.options.embeddings = "random", "none", False
        task.question = task.question or "Does it report current illness or an outbreak?"
    else:
        items = _unseen(items, ())
    if not items:
        raise InvalidArgument("A task needs at least one item.", field="items")
    task.options.embeddings = use_embeddings(task.options)
    task.options.MergeFrom(pb.LabellingOptions(**vars(options_of(task.options))))
    task.creator = _user()
    task.create_time.GetCurrentTime()
    tasks = Tasks(job.runtime)
    tasks.create(task, _prepared(job, items, WIDTH * task.options.embeddings))
    with tasks.open(task.name) as created:
        return created.described()


def add_items(job: Job) -> pb.LabellingTask:
    name, tasks = next(job.requests(pb.AddLabellingItemsRequest)).task, Tasks(job.runtime)
    with tasks.open(name) as task:
        sent = (item for request in job.requests(pb.AddLabellingItemsRequest) for item in request.items)
        if items := _unseen(sent, task.documents()):
            _check_size(task.size + len(items))
            tasks.add(name, _prepared(job, items, task.embedding_width()))
    with tasks.open(name) as task:
        return task.described()


def simulate_labelling(job: Job) -> pb.SimulateLabellingResponse:
    first = next(job.requests(pb.SimulateLabellingRequest))
    documents, labels = labelled(one for request in job.requests(type(first)) for one in request.examples)
    _check_size(len(documents))
    known = places_of(first.known, documents)
    options, embed = options_of(first.options), use_embeddings(first.options)
    texts = [plain_reading(document).text for document in documents]
    session = Session(texts, embed_texts(texts, job.progress) if embed else None, options, Ballots({}))
    steps, snapshots = simulate(
        session, labels.item, known, budget=first.budget, batch=first.batch or 1, progress=job.progress
    )
    trained, _ = session.filter()

    tests, test_labels = labelled((one for request in job.requests(type(first)) for one in request.tests), needed=False)
    if not tests:
        unasked = np.setdiff1d(np.arange(len(documents)), [*known, *(step.item for step in steps if step.asked)])
        unasked = unasked[:: 1 + len(unasked) // _CURVE_TESTS]
        tests, test_labels = [documents[place] for place in unasked], labels[unasked]
    response = pb.SimulateLabellingResponse(curve=_curve(snapshots, tests, test_labels))
    for step in steps:
        response.steps.add(id=documents[step.item].id, asked=step.asked, relevant=step.relevant)
    if resolved := [step.relevant == labels[step.item] for step in steps if not step.asked]:
        response.resolved_accuracy = float(np.mean(resolved))
    manifest = Model(name=first.name, method="words", data=first.data, examples=len(known) + len(steps))
    manifest.parameters.update(strategy=options.strategy, resolution=options.resolution, embeddings=str(embed).lower())
    for point in response.curve.points[-1:]:
        manifest.scores.update(f1=point.f1, precision=point.precision, recall=point.recall)
    stored = StoredFilter(trained, Reader(job.runtime.channel).languages(documents))
    response.model.CopyFrom(job.runtime.models.save(*packed(manifest, stored)))
    return response


def _curve(snapshots: Sequence[Snapshot], tests: Sequence[Document], labels: np.ndarray) -> pb.LearningCurve:
    curve = pb.LearningCurve()
    if tests:
        inputs = snapshots[0].filter.inputs([plain_reading(document).text for document in tests])
        for given, resolved, trained in snapshots:
            verdicts = trained.probabilities(inputs) >= trained.threshold
            curve.points.add(labels=given, resolved=resolved, **figures(labels, verdicts))
    return curve


def _sample_dropped(job: Job, request: pb.CreateLabellingTaskRequest) -> tuple[list[Document], int]:
    """A reservoir sample of the dropped documents, and how many there are."""
    outcomes = {signals_pb2.DOCUMENT_OUTCOME_IRRELEVANT}
    if request.include_no_condition:
        outcomes.add(signals_pb2.DOCUMENT_OUTCOME_NO_CONDITION)
    draw, seen = random.Random(request.task.options.seed), 0
    sample: list[Document] = []
    for stored in _stored_documents(job, request.since):
        if stored.outcome in outcomes:
            seen += 1
            place = len(sample) if len(sample) < request.sample_dropped else draw.randrange(seen)
            if place < request.sample_dropped:
                # A copy, or else each sampled document would keep its whole page in memory.
                sample[place : place + 1] = [Document.FromString(stored.document.SerializeToString())]
    if not sample:
        raise FailedPrecondition("No stored document has been dropped, so there is none to review.")
    return sample, seen


def _stored_documents(job: Job, since: str) -> Iterator[signals_pb2.StoredDocument]:
    signals = SignalServiceStub(job.runtime.channel)
    total, done = signals.GetIndexSummary(signals_pb2.GetIndexSummaryRequest()).documents, 0
    request = signals_pb2.ListStoredDocumentsRequest(page_size=5000, since=since, omit_analysis=True)
    job.progress(0, "Sampling")
    for page in pages(signals.ListStoredDocuments, request):
        yield from page.documents
        done += len(page.documents)
        job.progress(0.9 * done / max(total, done, 1), "Sampling")


def _unseen(items: Iterable[pb.LabellingItem], held: Iterable[Document]) -> list[pb.LabellingItem]:
    """The items, checked, without those whose id, title and text have come before."""
    seen, fresh = set(map(_identity, held)), []
    for number, item in enumerate(items, 1):
        with naming("Item", number, item.document):
            check_document(item.document)
            if item.gold and not item.HasField("relevant"):
                raise InvalidArgument("A gold question needs its right answer.", field="relevant")
        if (identity := _identity(item.document)) not in seen:
            seen.add(identity)
            fresh.append(item)
    _check_size(len(fresh))
    return fresh


def _identity(document: Document) -> bytes:
    return hashlib.blake2b(repr((document.id, document.title, document.text)).encode(), digest_size=16).digest()


def _check_size(items: int) -> None:
    if items > MAX_ITEMS:
        raise InvalidArgument(
            f"That makes {items:,} items; a pool holds at most {MAX_ITEMS:,}.", reason="POOL_TOO_LARGE"
        )


def _prepared(job: Job, items: Sequence[pb.LabellingItem], width: int) -> NewItems:
    """The items with embeddings of this width, or with none if it is 0."""
    documents = [item.document for item in items]
    embeddings = (
        embed_texts([plain_reading(one).text for one in documents], job.progress, width=width) if width else None
    )
    job.progress(0.9, "Storing")
    return NewItems(items, embeddings, Reader(job.runtime.channel).languages(documents), _user())


def _user() -> str:
    call = current_call.get()
    return call.user if call else ANONYMOUS
