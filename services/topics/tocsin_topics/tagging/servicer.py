"""TaggingService, and the operations behind it."""

from collections.abc import Iterator

from google.longrunning.operations_pb2 import Operation

from tocsin.v1 import tagging_pb2 as pb
from tocsin.v1.archive_pb2 import DocumentTags, TagDocumentsRequest
from tocsin.v1.archive_pb2_grpc import ArchiveServiceStub
from tocsin.v1.common_pb2 import Document
from tocsin.v1.models_pb2 import Model
from tocsin_common.models import ModelData
from tocsin_common.models.catalogue import Loaded
from tocsin_common.operations import Job
from tocsin_common.progress import part
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.results import open_results
from tocsin_common.rpc.streams import first_of
from tocsin_common.runtime import Runtime
from tocsin_topics.corpus.store import Corpora
from tocsin_topics.documents import at_most, check_range, found_documents
from tocsin_topics.saving import from_data, to_data
from tocsin_topics.tagging import tagger
from tocsin_topics.tagging.pages import Page
from tocsin_topics.tagging.tagger import Tagger

KIND = "tagger"
_MAX_LISTED = 100


class TaggingServicer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def TrainTagger(self, requests: Iterator[pb.TrainTaggerRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        self._runtime.models.check_name(first.name, KIND)
        tagger.check_method(first.method)
        check_range("min_pages", first.min_pages, tagger.MAX_PAGES)
        if first.corpus:
            Corpora(self._runtime).get(first.corpus)
        return self._runtime.operations.start("train-tagger", requests)

    def Tag(self, request: pb.TagRequest, call: Call) -> pb.TagResponse:
        top = request.top if request.HasField("top") else 5
        check_range("top", top, _MAX_LISTED)
        loaded = _load(self._runtime, request.model)
        response = pb.TagResponse(model=loaded.reference)
        documents, results = open_results(request.documents, response.results)
        found = loaded.value.tag(
            list(map(_page, documents)), top=top, blocked=request.blocked_tags, explain=request.explain
        )
        for result, proposals in zip(results, found, strict=True):
            call.check()
            for tag, score, assigned, cues in proposals:
                label = result.labels.add(label=tag, score=score, assigned=assigned)
                for text, weight in cues:
                    label.cues.add(text=text, weight=weight)
        return response

    def ApplyTagger(self, request: pb.ApplyTaggerRequest, call: Call) -> Operation:
        self._runtime.models.get(request.model, KIND)
        return self._runtime.operations.start("apply-tagger", [request])


def train(job: Job) -> pb.TrainTaggerResponse:
    first = next(job.requests(pb.TrainTaggerRequest))
    sent = (example for request in job.requests(pb.TrainTaggerRequest) for example in request.examples)
    examples = [(_page(example.document), list(example.labels)) for example in at_most(sent, tagger.MAX_PAGES, "pages")]
    examples = [(page, tags) for page, tags in examples if page.title.strip() or page.text.strip()]
    tests: list[tuple[Page, list[str]]] = []
    for page in Corpora(job.runtime).pages(first.corpus) if first.corpus else ():
        (tests if page.test else examples).append((Page(page.title, page.text), list(page.tags)))
    method, min_pages = tagger.check_method(first.method), first.min_pages or 1
    trained = tagger.train(
        [page for page, _ in examples],
        [tags for _, tags in examples],
        method=method,
        blocked=first.blocked_tags,
        min_pages=min_pages,
        progress=part(job.progress, 0, 0.9),
    )
    manifest = Model(
        name=first.name,
        kind=KIND,
        method=method,
        data=first.data or (f"the corpus {first.corpus}" if first.corpus else ""),
        examples=trained.pages,
        scores=trained.measures,
        parameters={"tags": str(len(trained.tagger.tags)), "min_pages": str(min_pages)},
    )
    if first.blocked_tags:
        manifest.parameters["blocked_tags"] = ", ".join(first.blocked_tags)
    if tests:
        job.progress(0.9, "Scoring on the test pages")
        measures = trained.tagger.measure(
            [page for page, _ in tests], [tags for _, tags in tests], blocked=first.blocked_tags
        )
        manifest.scores.update({f"test_{name}": value for name, value in measures.items()})
        manifest.parameters["test_pages"] = str(len(tests))
    job.progress(0.95, "Saving")
    return pb.TrainTaggerResponse(
        model=job.runtime.models.save(manifest, to_data(trained.tagger)),
        scan=[pb.TagThreshold(multiple=multiple, **measures) for multiple, measures in trained.scan.items()],
    )


def apply(job: Job) -> pb.ApplyTaggerResponse:
    (request,) = job.requests(pb.ApplyTaggerRequest)
    loaded = _load(job.runtime, request.model)
    versions = job.runtime.models.versions(loaded.manifest.name)
    known = {tag for one in versions for tag in _load(job.runtime, f"{one.name}@{one.version}").value.tags}
    archive = ArchiveServiceStub(job.runtime.channel)
    response = pb.ApplyTaggerResponse(model=loaded.reference)
    for stored in found_documents(job.runtime.channel, request.filter, job.progress):
        found = loaded.value.tag([_page(one.document) for one in stored], top=0, blocked=request.blocked_tags)
        tagged = [
            DocumentTags(key=one.key, tags=[proposal.tag for proposal in proposals])
            for one, proposals in zip(stored, found, strict=True)
        ]
        stale = known.intersection(tag for one in stored for tag in one.tags)
        statuses = archive.TagDocuments(TagDocumentsRequest(documents=tagged, remove=stale)).results
        response.documents += len(tagged)
        response.tagged += sum(bool(one.tags) and not status.code for one, status in zip(tagged, statuses, strict=True))
    return response


def _page(document: Document) -> Page:
    return Page(document.title, document.text)


def _load(runtime: Runtime, model: str) -> Loaded[Tagger]:
    return runtime.models.load(model, KIND, _build)


def _build(manifest: Model, data: ModelData) -> Tagger:
    return from_data(data, tagger.SAVED_CLASSES)
