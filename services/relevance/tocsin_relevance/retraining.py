"""The job behind RetrainFilter: learning from triage."""

import zlib
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tocsin.v1.common_pb2 import Document
from tocsin.v1.models_pb2 import Model
from tocsin.v1.relevance_pb2 import RetrainFilterRequest, RetrainFilterResponse
from tocsin.v1.signals_pb2 import ListVerdictsRequest
from tocsin.v1.signals_pb2_grpc import SignalServiceStub
from tocsin_common.errors import FailedPrecondition
from tocsin_common.models import reference
from tocsin_common.operations import Job
from tocsin_common.runtime import Runtime
from tocsin_relevance.catalogue import load_filter, packed
from tocsin_relevance.classifying import POSTS, default_filter
from tocsin_relevance.filters.corrected import CorrectedFilter
from tocsin_relevance.labelling.tasks import Tasks
from tocsin_relevance.measures import figures
from tocsin_relevance.reader import Reader
from tocsin_relevance.reading import Filter, Reading

_ONE_IN = 4
_MIN_SET_ASIDE = 3  # of each class
_MIN_TO_LEARN = 10


def retrain_filter(job: Job) -> RetrainFilterResponse:
    name, models = next(job.requests(RetrainFilterRequest)).name, job.runtime.models
    active = load_filter(models, name)
    job.progress(0, "Collecting verdicts")
    # By text, so that the latest word on it counts and its copies cannot stand on both sides of the comparison.
    judged = {
        (document.title, document.text): (document, relevant)
        for document, relevant in (*_reviews(job.runtime), *_verdicts(job.runtime))
        if (default_filter(document) == POSTS) == (name == POSTS)
    }.values()
    job.progress(0.2, "Annotating")
    reader = Reader(job.runtime.channel)
    read = zip(reader.read([document for document, _ in judged]), judged, strict=True)
    usable = [(reading, label) for (reading, language), (_, label) in read if language in active.value.languages]
    readings, labels = [reading for reading, _ in usable], np.array([label for _, label in usable], bool)
    aside = np.array([is_set_aside(reading.text) for reading in readings], bool)
    _check_enough(labels, aside)
    readings = reader.parse(readings) if active.value.parses else readings

    job.progress(0.6, "Training")
    learnt, tests = ([readings[place] for place in np.flatnonzero(part)] for part in (~aside, aside))
    corrected = CorrectedFilter.train(active.value.filter, learnt, labels[~aside])
    new, old = (_figures(one, tests, labels[aside]) for one in (corrected, active.value.filter))
    base = active.manifest.parameters.get("base", active.reference)
    manifest = Model(name=name, method="corrected", examples=len(learnt), scores=new, parameters={"base": base})
    manifest.data = f"{base}, corrected with analysts' verdicts and reviews of dropped documents"
    # If somebody has activated another version meanwhile, this one has not been compared with it.
    better = new["f1"] >= old["f1"] and reference(models.get(name)) == active.reference
    saved = models.save(*packed(manifest, active.value._replace(filter=corrected)), activate=better)
    return RetrainFilterResponse(
        model=saved,
        activated=better,
        previous=active.reference,
        set_aside=len(tests),
        f1=new["f1"],
        previous_f1=old["f1"],
    )


def is_set_aside(text: str) -> bool:
    """It depends on the text alone, so what one version was compared on never trains the next."""
    return zlib.crc32(text.encode()) % _ONE_IN == 0


def _verdicts(runtime: Runtime) -> Iterator[tuple[Document, bool]]:
    signals, request = SignalServiceStub(runtime.channel), ListVerdictsRequest(page_size=1000)
    while True:
        page = signals.ListVerdicts(request)
        yield from ((verdict.document, verdict.relevant) for verdict in page.verdicts)
        if not page.more:
            return
        request.cursor = page.cursor


def _reviews(runtime: Runtime) -> Iterator[tuple[Document, bool]]:
    tasks = Tasks(runtime)
    for name in tasks.names():
        with tasks.open(name, keep=False) as task:
            if task.message.dropped_documents:
                yield from ((task.document(place), label) for place, label in task.ballots.tally().labels.items())


def _check_enough(labels: NDArray[np.bool_], aside: NDArray[np.bool_]) -> None:
    relevant, irrelevant = int(labels[aside].sum()), int((~labels[aside]).sum())
    if min(relevant, irrelevant) < _MIN_SET_ASIDE or (~aside).sum() < _MIN_TO_LEARN:
        raise FailedPrecondition(
            f"There are verdicts on {labels.sum():,} relevant and {(~labels).sum():,} irrelevant documents, too few to "
            f"tell whether a new filter is better. About {2 * _ONE_IN * _MIN_SET_ASIDE} of each are needed: verify "
            "signals, mark stories irrelevant, or review dropped documents with `tocsin labelling review-dropped`.",
            reason="TOO_FEW_VERDICTS",
        )


def _figures(trained: Filter, readings: Sequence[Reading], labels: NDArray[np.bool_]) -> dict[str, float]:
    return figures(labels, np.array([judgement.score >= trained.threshold for judgement in trained.judge(readings)]))
