"""The methods of Icd9Service."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from google.longrunning.operations_proto_pb2 import Operation

from tocsin.v1 import icd9_pb2 as pb
from tocsin.v1.common_pb2 import Example
from tocsin.v1.models_pb2 import Model
from tocsin_common import icd9
from tocsin_common.documents import check_batch, check_document
from tocsin_common.errors import InvalidArgument, NotFound, TocsinError
from tocsin_common.models import Loaded, ModelData
from tocsin_common.paging import page_of
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.status import to_status
from tocsin_common.rpc.streams import first_of
from tocsin_common.runtime import Runtime
from tocsin_icd9 import gems
from tocsin_icd9.audit import audit
from tocsin_icd9.coding import Coder
from tocsin_icd9.forest import Forest
from tocsin_icd9.labels import LabelReader
from tocsin_icd9.matching.coder import MatchingCoder
from tocsin_icd9.messages import DEFAULT_TOP, MAX_TOP, CodeWriter, code_message, text_of
from tocsin_icd9.search import search
from tocsin_icd9.stack.model import StackedCoder
from tocsin_icd9.training import FORMAT, KIND, TOPIC_METHODS, check_options

if TYPE_CHECKING:
    from tocsin_icd9.hslda.coder import TopicCoder

DEFAULT_CODER = "matching"
_THRESHOLDS = [step / 2 for step in range(-8, 9)]
_MAX_THRESHOLDS = 100
_MAX_CODES = 20_000


def build_coder(manifest: Model, data: ModelData) -> Coder:
    """The coder that a stored model holds."""
    if manifest.method == "matching":
        return MatchingCoder(Forest.from_state(data.arrays))
    if manifest.method not in TOPIC_METHODS:
        return StackedCoder.from_state(data.arrays, data.values)
    from tocsin_icd9.hslda.coder import TopicCoder

    return TopicCoder.from_state(data.arrays, data.values)


class Icd9Servicer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def SuggestCodes(self, request: pb.SuggestCodesRequest, call: Call) -> pb.SuggestCodesResponse:
        check_batch(request.documents)
        if not 0 <= request.top <= MAX_TOP:
            raise InvalidArgument(f"top must be from 1 to {MAX_TOP:,}.", field="top")
        if len(request.documents) * (request.top or DEFAULT_TOP) > _MAX_CODES:
            raise InvalidArgument(
                f"An answer holds at most {_MAX_CODES:,} codes: send fewer notes at a time, or lower top.",
                reason="BATCH_TOO_LARGE",
                field="documents",
            )
        coder, response = self._coder(request.model), pb.SuggestCodesResponse()
        for document in request.documents:
            call.check()
            coding = response.results.add(id=document.id)
            try:
                check_document(document)
            except InvalidArgument as error:
                coding.error.CopyFrom(to_status(error))
                continue
            coding.model = coder.reference
            CodeWriter(coder.value, document).fill(coding, request.top)
        return response

    def AuditCodes(self, request: pb.AuditCodesRequest, call: Call) -> pb.AuditCodesResponse:
        check_batch(request.examples, "examples")
        coder, response = self._coder(request.model), pb.AuditCodesResponse()
        reader = _label_reader(coder.value, request.examples)
        for example in request.examples:
            call.check()
            result = response.results.add(id=example.document.id)
            try:
                check_document(example.document)
                check_batch(example.labels, "labels")
            except InvalidArgument as error:
                result.error.CopyFrom(to_status(error))
                continue
            result.model = coder.reference
            result.codes.extend(_audited(coder.value, example, reader))
        return response

    def GetCode(self, request: pb.GetCodeRequest, call: Call) -> pb.Icd9Code:
        return code_message(icd9.lookup(request.code))

    def ListCodes(self, request: pb.ListCodesRequest, call: Call) -> pb.ListCodesResponse:
        parent = icd9.lookup(request.parent) if request.parent else None
        if request.query.strip():
            found = search(request.query, cast(MatchingCoder, self._coder(f"{DEFAULT_CODER}@0").value))
            nodes = [node for node in found if parent is None or parent in icd9.ancestors(node.code)]
        else:
            nodes = icd9.children(parent.code if parent else "")
        page, token = page_of(nodes, request)
        return pb.ListCodesResponse(codes=map(code_message, page), next_page_token=token)

    def MapCodes(self, request: pb.MapCodesRequest, call: Call) -> pb.MapCodesResponse:
        check_batch(request.codes, "codes")
        response = pb.MapCodesResponse()
        for text in request.codes:
            call.check()
            try:
                code, title, targets = gems.to_icd9(text) if request.from_icd10 else gems.to_icd10(text)
            except (InvalidArgument, NotFound) as error:
                response.results.add(code=text, error=to_status(error))
            else:
                response.results.add(code=code, title=title, equivalents=[target._asdict() for target in targets])
        return response

    def TrainCoder(self, requests: Iterator[pb.TrainCoderRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        self._runtime.models.check_name(first.options.name, KIND)
        check_options(first.options)
        return self._runtime.operations.start("train-coder", requests)

    def GetCodeTopics(self, request: pb.GetCodeTopicsRequest, call: Call) -> pb.CodeTopics:
        if request.topics < 0 or not 0 <= request.words <= 100:
            raise InvalidArgument("topics must be above 0, and words from 1 to 100.")
        loaded = self._topic_coder(request.model)
        tree = loaded.value.tree
        node = tree.nodes[tree.index[LabelReader(tree, ()).read(request.code.strip())]]
        topics = loaded.value.topics(node.id, count=request.topics or 3, words=request.words or 10)
        return pb.CodeTopics(
            code=pb.CodeHeading(code=node.id, title=node.title),
            topics=[pb.CodeTopic(topic=number, weight=weight, words=words) for number, weight, words in topics],
            model=loaded.reference,
        )

    def TraceCoderRoc(self, request: pb.TraceCoderRocRequest, call: Call) -> pb.CoderRoc:
        check_batch(request.examples, "examples")
        thresholds = list(request.thresholds) or _THRESHOLDS
        if len(thresholds) > _MAX_THRESHOLDS or not all(map(math.isfinite, thresholds)):
            raise InvalidArgument(f"Give at most {_MAX_THRESHOLDS} finite thresholds.", field="thresholds")
        coder = self._topic_coder(request.model).value
        reader = _label_reader(coder, request.examples)

        def cases() -> Iterator[tuple[str, list[str]]]:
            for example in request.examples:
                call.check()
                read = _read_each(reader, example)
                yield text_of(example.document), [label for label in read.values() if isinstance(label, str)]

        roc = coder.roc(cases(), thresholds)
        points = [
            pb.CoderRocPoint(threshold=threshold, true_positive_rate=hits, false_positive_rate=false_alarms)
            for threshold, hits, false_alarms in zip(thresholds, *roc[:2], strict=True)
        ]
        return pb.CoderRoc(points=points, positives=roc.positives, negatives=roc.negatives)

    def _coder(self, model: str) -> Loaded[Coder]:
        return self._runtime.models.load(model or DEFAULT_CODER, KIND, build_coder, format=FORMAT)

    def _topic_coder(self, model: str) -> "Loaded[TopicCoder]":
        loaded = self._coder(model)
        if loaded.manifest.method not in TOPIC_METHODS:
            raise InvalidArgument(
                f"{loaded.reference} has no topics: that takes one of the methods {', '.join(TOPIC_METHODS)}.",
                reason="NO_TOPICS",
                field="model",
            )
        return cast("Loaded[TopicCoder]", loaded)


def _label_reader(coder: Coder, examples: Sequence[Example]) -> LabelReader:
    return LabelReader(coder.tree, (label for example in examples for label in example.labels))


def _read_each(reader: LabelReader, example: Example) -> dict[str, str | TocsinError]:
    """Each label as typed, with its spelling in the tree or what is wrong with it."""
    read: dict[str, str | TocsinError] = {}
    for text in reader.split(example.labels):
        try:
            read[text] = reader.read(text)
        except (InvalidArgument, NotFound) as error:
            read[text] = error
    return read


def _audited(coder: Coder, example: Example, reader: LabelReader) -> Iterator[pb.AuditedCode]:
    read, writer = _read_each(reader, example), CodeWriter(coder, example.document)
    given = [coder.tree.index[label] for label in read.values() if isinstance(label, str)]
    verdicts = (
        pb.AuditedCode(code=writer.code(code, score, evidence), verdict=verdict, detail=detail)
        for code, verdict, score, evidence, detail in audit(coder, writer.text, given)
    )
    for text, label in read.items():
        if isinstance(label, str):
            yield next(verdicts)
        else:
            yield pb.AuditedCode(code=pb.SuggestedCode(label=text), verdict="invalid", detail=label.message)
    yield from verdicts
