"""Answering Classify: choosing each document's filter, and keeping one bad document from harming the rest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tocsin.v1.annotation_pb2 import Annotation
from tocsin.v1.common_pb2 import SOURCE_KIND_POSTS, Document
from tocsin.v1.relevance_pb2 import ClassifyRequest, ClassifyResponse, Relevance
from tocsin_common.documents import batches, check_batch, check_document
from tocsin_common.errors import InvalidArgument
from tocsin_common.models import Loaded, Models
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.status import to_status
from tocsin_relevance.catalogue import load_filter
from tocsin_relevance.filters.stored import StoredFilter
from tocsin_relevance.messages import fill_relevance, fits, to_reading
from tocsin_relevance.reader import Reader
from tocsin_relevance.reading import Reading

NEWS, POSTS = "news", "posts"


class _Pending(NamedTuple):
    result: Relevance
    reading: Reading
    annotation: Annotation


def default_filter(document: Document) -> str:
    return POSTS if document.source.kind == SOURCE_KIND_POSTS else NEWS


def classify(request: ClassifyRequest, call: Call, models: Models, reader: Reader) -> ClassifyResponse:
    _check(request)
    model, documents = request.model, list(request.documents)
    filters = {model: load_filter(models, model)} if model else {}
    response = ClassifyResponse()
    results = [response.results.add(id=document.id) for document in documents]
    groups: defaultdict[str, list[_Pending]] = defaultdict(list)
    annotations = request.annotations or _annotations(documents, results, reader)
    for document, annotation, result in zip(documents, annotations, results, strict=True):
        if annotation is not None and (reading := _reading(document, annotation, result)):
            groups[model or default_filter(document)].append(_Pending(result, reading, annotation))
    for name, pending in groups.items():
        loaded = filters.get(name) or load_filter(models, name)
        threshold = request.threshold if request.HasField("threshold") else loaded.value.filter.threshold
        _judge(loaded, pending, threshold, call, reader)
    return response


def _check(request: ClassifyRequest) -> None:
    check_batch(request.documents)
    if request.annotations and len(request.annotations) != len(request.documents):
        raise InvalidArgument(
            f"There are {len(request.documents):,} documents and {len(request.annotations):,} annotations. "
            "Send one for each document, or none.",
            field="annotations",
        )
    if not 0 <= request.threshold <= 1:
        raise InvalidArgument(f"The threshold must be from 0 to 1, not {request.threshold:g}.", field="threshold")


def _annotations(documents: list[Document], results: list[Relevance], reader: Reader) -> Iterator[Annotation | None]:
    for result, annotated in zip(results, reader.annotate(documents), strict=True):
        if annotated.error.code:
            result.error.CopyFrom(annotated.error)
        yield None if annotated.error.code else annotated.annotation


def _reading(document: Document, annotation: Annotation, result: Relevance) -> Reading | None:
    try:
        check_document(document)
        reading = to_reading(document, annotation)
        if not fits(reading) or not (reading.sentences or annotation.unreadable):
            raise InvalidArgument("The annotation is not that of this document.", field="annotations")
    except InvalidArgument as error:
        result.error.CopyFrom(to_status(error))
        return None
    return reading


def _judge(
    loaded: Loaded[StoredFilter], pending: Sequence[_Pending], threshold: float, call: Call, reader: Reader
) -> None:
    stored, reference = loaded.value, loaded.reference
    readable = []
    for one in pending:
        one.result.model = reference
        if one.annotation.language in stored.languages:
            readable.append(one)
        else:
            one.result.reason = "unread_language"
    for batch in batches(readable, size=lambda one: len(one.reading.text)):
        call.check()
        readings = [one.reading for one in batch]
        judgements = stored.filter.judge(reader.parse(readings) if stored.parses else readings)
        for (result, reading, _), judgement in zip(batch, judgements, strict=True):
            fill_relevance(result, reading, judgement, threshold)
