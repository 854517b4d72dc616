"""ICD-9-CM: the code tree, coding and auditing notes, and training coders."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from tocsin.client.arguments import DocumentLike, as_document, as_documents
from tocsin.client.connection import Connection
from tocsin.v1 import icd9_pb2 as pb
from tocsin.v1.common_pb2 import Example
from tocsin.v1.icd9_pb2_grpc import Icd9ServiceStub
from tocsin_common.documents import batches
from tocsin_common.errors import InvalidArgument
from tocsin_common.paging import paged
from tocsin_common.pipelining import pipelined
from tocsin_common.progress import Progress

CodedNote = Example | tuple[DocumentLike, str | Iterable[str]]
"""A message, or a note and its codes."""

_CODES_AN_ANSWER = 5000
"""A suggested code with its ancestors takes some 500 bytes, so an answer is far larger than its request."""
_NOTES_A_REQUEST = 200


def _as_examples(notes: Iterable[CodedNote]) -> Iterator[Example]:
    for note in notes:
        if isinstance(note, Example):
            yield note
            continue
        codes = [note[1]] if isinstance(note[1], str | int | float) else list(note[1])
        if not all(isinstance(code, str) for code in codes):
            raise InvalidArgument("Codes must be strings: a number has lost its zeros.", reason="ZEROS_STRIPPED")
        yield Example(document=as_document(note[0]), labels=codes)


class Icd9Methods(Connection):
    def code(
        self, documents: DocumentLike | Iterable[DocumentLike], *, model: str = "", top: int = 0
    ) -> Iterator[pb.Coding]:
        """Each note's suggested codes, in order. The default coder needs no training."""
        send = Icd9ServiceStub(self.channel).SuggestCodes
        groups = batches(as_documents(documents), most=min(_NOTES_A_REQUEST, _CODES_AN_ANSWER // max(top, 1)))
        for answer in pipelined(
            send, (pb.SuggestCodesRequest(documents=group, model=model, top=top) for group in groups)
        ):
            yield from answer.results

    def audit_codes(self, notes: Iterable[CodedNote], *, model: str = "") -> Iterator[pb.CodeAudit]:
        """For each note, a verdict on every code that it was given, and the codes that are likely missing."""
        groups = batches(_as_examples(notes), most=_NOTES_A_REQUEST)
        requests = (pb.AuditCodesRequest(examples=group, model=model) for group in groups)
        for answer in pipelined(Icd9ServiceStub(self.channel).AuditCodes, requests):
            yield from answer.results

    def icd9_code(self, code: str) -> pb.Icd9Code:
        """A node of the tree, by its code with or without the dot."""
        return Icd9ServiceStub(self.channel).GetCode(pb.GetCodeRequest(code=code))

    def icd9_codes(self, query: str = "", *, parent: str = "", limit: int = 0) -> Iterator[pb.Icd9Code]:
        """The nodes that match a query or, without one, the children of `parent`, which by default are the chapters."""
        request = pb.ListCodesRequest(query=query, parent=parent)
        return paged(Icd9ServiceStub(self.channel).ListCodes, request, "codes", limit=limit)

    def map_codes(self, codes: str | Iterable[str], *, from_icd10: bool = False) -> Iterator[pb.CodeMapping]:
        """Each ICD-9-CM code's equivalents in ICD-10-CM, or the reverse."""
        for group in batches([codes] if isinstance(codes, str) else codes, size=len, most=_NOTES_A_REQUEST):
            request = pb.MapCodesRequest(codes=group, from_icd10=from_icd10)
            yield from Icd9ServiceStub(self.channel).MapCodes(request).results

    def train_coder(
        self,
        name: str,
        notes: Iterable[CodedNote],
        *,
        tree: Iterable[pb.LabelNode] | Mapping[str, str | None] = (),
        progress: Progress | None = None,
        **options: Any,
    ) -> pb.TrainCoderResponse:
        """Train the coder `name`, and activate it.

        `tree` replaces ICD-9-CM; as a mapping it gives each label's parent. `options` are the fields of CoderOptions.
        """
        nodes = (pb.LabelNode(id=node, parent=tree[node]) for node in tree) if isinstance(tree, Mapping) else tree
        first = pb.TrainCoderRequest(options=pb.CoderOptions(name=name, **options))

        def requests() -> Iterator[pb.TrainCoderRequest]:
            yield first
            yield from (pb.TrainCoderRequest(tree=group) for group in batches(nodes))
            yield from (pb.TrainCoderRequest(examples=group) for group in batches(_as_examples(notes)))

        self.prepare("icd9", "gateway")
        return self.wait(Icd9ServiceStub(self.channel).TrainCoder(requests()), pb.TrainCoderResponse, progress)

    def code_topics(self, code: str, *, model: str, topics: int = 0, words: int = 0) -> pb.CodeTopics:
        """The topics of an HSLDA coder that speak most for a code, with their words."""
        request = pb.GetCodeTopicsRequest(model=model, code=code, topics=topics, words=words)
        return Icd9ServiceStub(self.channel).GetCodeTopics(request)

    def coder_roc(self, notes: Iterable[CodedNote], *, model: str, thresholds: Sequence[float] = ()) -> pb.CoderRoc:
        """An HSLDA coder's ROC curve over the probit threshold, on notes that it was not trained on."""
        send = Icd9ServiceStub(self.channel).TraceCoderRoc
        groups = batches(_as_examples(notes), most=_NOTES_A_REQUEST)
        parts = [send(pb.TraceCoderRocRequest(model=model, examples=group, thresholds=thresholds)) for group in groups]
        whole = pb.CoderRoc(
            positives=sum(part.positives for part in parts), negatives=sum(part.negatives for part in parts)
        )
        for points in zip(*(part.points for part in parts), strict=True):
            joined = whole.points.add(threshold=points[0].threshold)
            for point, part in zip(points, parts, strict=True):
                joined.true_positive_rate += point.true_positive_rate * part.positives / max(whole.positives, 1)
                joined.false_positive_rate += point.false_positive_rate * part.negatives / max(whole.negatives, 1)
        return whole
