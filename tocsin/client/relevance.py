"""Classifying documents, and training filters."""

from collections.abc import Iterable, Iterator
from typing import Any

from tocsin.client.arguments import DocumentLike, as_document, as_documents, each_result
from tocsin.client.connection import Connection
from tocsin.v1 import relevance_pb2 as pb
from tocsin.v1.common_pb2 import Example
from tocsin.v1.models_pb2 import Model
from tocsin.v1.relevance_pb2_grpc import RelevanceServiceStub
from tocsin_common.documents import batches
from tocsin_common.progress import Progress

YesNoExample = Example | tuple[DocumentLike, bool | int | str | None]
"""A message, or a document and its label, such as True, 0 or "yes"."""


def as_yes_no_examples(examples: Iterable[YesNoExample | DocumentLike]) -> Iterator[Example]:
    """Examples as messages. A document alone has no label."""
    for example in examples:
        if isinstance(example, Example):
            yield example
        else:
            document, label = example if isinstance(example, tuple) else (example, None)
            yield Example(document=as_document(document), labels=[] if label is None else [str(label)])


class RelevanceMethods(Connection):
    def classify(
        self, documents: DocumentLike | Iterable[DocumentLike], *, model: str = "", threshold: float | None = None
    ) -> Iterator[pb.Relevance]:
        """Each document's verdict, in order. By default posts go to the filter "posts" and the rest to "news"."""
        self.prepare("relevance", "ner")
        send = RelevanceServiceStub(self.channel).Classify
        return each_result(
            lambda batch: send(pb.ClassifyRequest(documents=batch, model=model, threshold=threshold)).results, documents
        )

    def train_filter(
        self,
        name: str,
        examples: Iterable[YesNoExample | DocumentLike] = (),
        *,
        task: str = "",
        reports: Iterable[DocumentLike] = (),
        data: str = "",
        progress: Progress | None = None,
        **options: Any,
    ) -> Model:
        """Train the filter `name` on examples or on a labelling task, and activate it.

        `options` are the fields of FilterOptions, such as `method`. The xLabel methods take outbreak `reports`, and
        examples with no labels.
        """
        first = pb.TrainFilterRequest(name=name, options=pb.FilterOptions(**options), data=data, task=task)

        def requests() -> Iterator[pb.TrainFilterRequest]:
            yield first
            yield from (pb.TrainFilterRequest(reports=batch) for batch in batches(as_documents(reports)))
            yield from (pb.TrainFilterRequest(examples=batch) for batch in batches(as_yes_no_examples(examples)))

        self.prepare("relevance", "gateway", "ner")
        return self.wait(RelevanceServiceStub(self.channel).TrainFilter(requests()), Model, progress)

    def retrain_filter(self, name: str = "news", *, progress: Progress | None = None) -> pb.RetrainFilterResponse:
        """Correct a filter with analysts' verdicts. The result is activated only if it is no worse."""
        self.prepare("relevance", "gateway", "signals", "ner")
        operation = RelevanceServiceStub(self.channel).RetrainFilter(pb.RetrainFilterRequest(name=name))
        return self.wait(operation, pb.RetrainFilterResponse, progress)

    def drift(self, *, days: int = 0) -> list[pb.FilterDrift]:
        """How the words and scores of the latest stored documents differ from those before, by filter."""
        return list(RelevanceServiceStub(self.channel).CheckDrift(pb.CheckDriftRequest(days=days)).filters)
