"""The screening service's long work: importing, routing and simulating."""

import hashlib
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from tocsin.readers.citation_messages import reference_of, to_citation
from tocsin.v1 import screening_pb2 as pb
from tocsin.v1.common_pb2 import Document
from tocsin_common.documents import check_document
from tocsin_common.errors import InvalidArgument
from tocsin_common.names import new_id
from tocsin_common.operations import Job
from tocsin_common.rpc.call import ANONYMOUS, current_call
from tocsin_relevance.examples import labelled, naming, places_of
from tocsin_relevance.screening.duplicates import Groups, Identity
from tocsin_relevance.screening.features import RANKER, Features
from tocsin_relevance.screening.lessons import Lessons
from tocsin_relevance.screening.options import options_of
from tocsin_relevance.screening.project import Projects
from tocsin_relevance.screening.results import described
from tocsin_relevance.screening.simulation import simulate
from tocsin_relevance.screening.store import Entry, Index, Project, Store

MAX_CITATIONS = 200_000
UNROUTED = "unrouted"

_MAX_CITATION_BYTES = 3_000_000


def create_project(job: Job) -> pb.ScreeningProject:
    given, call = next(job.requests(pb.CreateScreeningProjectRequest)).project, current_call.get()
    message = pb.ScreeningProject(name=given.name, criteria=given.criteria, creator=call.user if call else ANONYMOUS)
    message.options.CopyFrom(pb.ScreeningOptions(**vars(options_of(given.options))))
    message.create_time.GetCurrentTime()
    project = Project(new_id(), message.SerializeToString())
    _import(job, project, Index(), _sent(job.requests(pb.CreateScreeningProjectRequest)))
    return _described(job, given.name)


def add_citations(job: Job) -> pb.ScreeningProject:
    name, store = next(job.requests(pb.AddCitationsRequest)).project, Store(job.runtime)
    project = store.projects.get(name)
    _import(job, project, store.index(project), _sent(job.requests(pb.AddCitationsRequest)))
    return _described(job, name)


def route_project(job: Job) -> pb.ScreeningProject:
    from tocsin_relevance.routing.catalogue import load_router

    request, projects = next(job.requests(pb.RouteScreeningProjectRequest)), Projects(job.runtime)
    with projects.open(request.project) as project:
        index = msgspec.structs.replace(project.index)
        if not (model := request.router or index.router.partition("@")[0]):
            raise InvalidArgument("The project has no router yet. Name one.", field="router")
        lessons = Lessons(job.runtime)
        if request.teach:
            model = model.partition("@")[0]
            lessons.mark(model, request.project, {decision.record for decision in project.decisions})
        lessons.catch_up(model)
        router = load_router(job.runtime.models, model)
        if unknown := set(request.experts) - {*router.value.domains, UNROUTED}:
            domains = ", ".join(router.value.domains)
            raise InvalidArgument(f"{model} has no domain {min(unknown)[:100]!r}. It has {domains}.", field="experts")
        documents = _documents(index, project.citations())
        index.router = router.reference
        index.experts = index.experts | dict(request.experts)
        index.queues = _queues(job, index, documents, range(len(documents)))
        projects.store.commit(request.project, project.stored, index)
    return _described(job, request.project)


def simulate_screening(job: Job) -> pb.SimulateScreeningResponse:
    first = next(job.requests(pb.SimulateScreeningRequest))
    documents, included = labelled(one for request in job.requests(type(first)) for one in request.examples)
    _check_size(len(documents))
    order, *figures = simulate(
        lambda: Features.of([(one.title, one.text) for one in documents], first.criteria),
        included,
        known := places_of(first.known, documents),
        options_of(first.options),
        batch=first.batch or 1,
        progress=job.progress,
    )
    response = pb.SimulateScreeningResponse(records=len(documents) - len(known))
    response.work_saved, response.loss, response.stop_after, response.recall_at_stop = figures  # type: ignore[assignment]
    for place in order:
        response.steps.add(id=documents[place].id, included=bool(included[place]))
    return response


def _described(job: Job, name: str) -> pb.ScreeningProject:
    with Projects(job.runtime).open(name) as project:
        return described(project)


def _sent(requests: Iterable[Any]) -> Iterator[pb.Citation]:
    for request in requests:
        yield from request.citations
        for file in request.files:
            from tocsin.readers import ReadOptions, Stream, read_documents

            stream = Stream(file.name or "upload", io.BytesIO(file.content))
            for read in read_documents(stream, ReadOptions(encoding=file.encoding or "utf-8"), dates="ignored"):
                citation = to_citation(*read)
                if file.known:
                    citation.prior = citation.included = True
                yield citation


def _import(job: Job, project: Project, index: Index, sent: Iterable[pb.Citation]) -> None:
    store, message = Store(job.runtime), pb.ScreeningProject.FromString(project.message)
    job.progress(0.05, "Finding duplicates")
    held = list(store.citations(project, index))
    added = _unseen(sent, held)
    if all(citation.prior for citation in held + added):
        raise InvalidArgument("A project needs at least one result of a search.", field="citations")
    if not added:
        return
    routed = {entry.record for entry in index.entries if not entry.prior}
    _group(index, held, added)
    documents = _documents(index, held + added)
    if index.router:
        fresh = _queues(job, index, documents, (place for place in range(len(documents)) if place not in routed))
        index.queues = {name: index.queues.get(name, []) + places for name, places in fresh.items()}
    job.progress(0.8, "Reading the words")
    features = Features.of([(one.title, one.text) for one in documents], message.criteria).dump()
    index.ranker = RANKER
    job.progress(0.95, "Storing")
    store.commit(message.name, project, index, added, features)


def _group(index: Index, held: Sequence[pb.Citation], added: Sequence[pb.Citation]) -> None:
    """Enter the added citations in the index, each under its duplicates' record or a new one."""
    groups, batch = Groups(), new_id()
    for entry, citation in zip(index.entries, held, strict=True):
        groups.place(_identity(citation), entry.record)
    for citation in added:
        document = citation.document
        included = citation.included if citation.HasField("included") else None
        record, source = groups.place(_identity(citation)), document.source.name or "unnamed"
        index.entries.append(Entry(batch, record, source, len(document.text), citation.prior, included))


def _unseen(sent: Iterable[pb.Citation], held: Sequence[pb.Citation]) -> list[pb.Citation]:
    """The citations, checked, without those that the project already holds. Repeats among them are duplicates."""
    seen, fresh = set(map(_digest, held)), []
    for number, citation in enumerate(sent, 1):
        with naming("Citation", number, citation.document):
            check_document(citation.document)
            if citation.ByteSize() > _MAX_CITATION_BYTES:
                raise InvalidArgument(f"With its fields it takes more than {_MAX_CITATION_BYTES:,} bytes.")
            if citation.prior and not citation.HasField("included"):
                raise InvalidArgument("A prior citation needs its decision.", field="included")
        if not seen or _digest(citation) not in seen:
            fresh.append(citation)
            _check_size(len(held) + len(fresh))
    return fresh


def _digest(citation: pb.Citation) -> bytes:
    return hashlib.blake2b(citation.SerializeToString(deterministic=True), digest_size=16).digest()


def _identity(citation: pb.Citation) -> Identity:
    author, year, _, doi, pmid = reference_of(citation)
    return Identity.of(citation.document.title, citation.document.text, doi, year, author, pmid)


def _documents(index: Index, citations: Sequence[pb.Citation]) -> list[Document]:
    return [citations[members[0]].document for members in index.members()]


def _queues(job: Job, index: Index, documents: Sequence[Document], places: Iterable[int]) -> dict[str, list[int]]:
    """The queues of those of the places that the search found. Each is in one at least, so that none is lost."""
    from tocsin_relevance.routing.catalogue import load_router, vectors_of

    searched = {entry.record for entry in index.entries if not entry.prior}
    chosen = [place for place in places if place in searched]
    router = load_router(job.runtime.models, index.router).value
    queues: dict[str, list[int]] = {name: [] for name in (*router.domains, router.settings.background or UNROUTED)}
    if chosen:
        _, assigned = router.route(vectors_of(router, [documents[place] for place in chosen], job.progress))
        for place, row in zip(chosen, assigned.tolist(), strict=True):
            for name in [name for name, yes in zip(router.domains, row, strict=True) if yes] or [UNROUTED]:
                queues[name].append(place)
    return queues


def _check_size(citations: int) -> None:
    if citations > MAX_CITATIONS:
        raise InvalidArgument(f"A project holds at most {MAX_CITATIONS:,} citations.", reason="POOL_TOO_LARGE")
