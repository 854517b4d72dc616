"""Routing abstracts to domains, and training routers."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from tocsin.client.arguments import DocumentLike, as_document, as_list, each_result
from tocsin.client.connection import Connection
from tocsin.v1 import routing_pb2 as pb
from tocsin.v1.common_pb2 import Example
from tocsin.v1.models_pb2 import Model
from tocsin.v1.routing_pb2_grpc import RoutingServiceStub
from tocsin_common.documents import batches
from tocsin_common.progress import Progress

DomainExample = pb.RouterExample | Example | tuple[DocumentLike, str | Iterable[str]]
"""A message, or a document with its domain or domains."""


class RoutingMethods(Connection):
    def route(
        self,
        documents: DocumentLike | Iterable[DocumentLike],
        *,
        model: str,
        recall: float | None = None,
        explain: bool = False,
    ) -> Iterator[pb.Routing]:
        """Each document's domains, in order. A higher `recall` sends more documents, and to more experts."""
        send = RoutingServiceStub(self.channel).RouteDocuments
        return each_result(
            lambda batch: (
                send(pb.RouteDocumentsRequest(documents=batch, model=model, recall=recall, explain=explain)).results
            ),
            documents,
        )

    def train_router(
        self,
        name: str,
        examples: Iterable[DomainExample],
        *,
        exclusion_terms: Iterable[str] = (),
        exclusion_journals: Iterable[str] = (),
        data: str = "",
        progress: Progress | None = None,
        **options: Any,
    ) -> Model:
        """Train the router `name` and activate it. `options` are the fields of RouterOptions, such as `background`."""
        first = pb.TrainRouterRequest(
            name=name,
            options=pb.RouterOptions(**options),
            data=data,
            exclusion_terms=exclusion_terms,
            exclusion_journals=exclusion_journals,
        )
        parts = (pb.TrainRouterRequest(examples=batch) for batch in batches(map(_as_message, examples)))
        self.prepare("relevance", "gateway")
        return self.wait(RoutingServiceStub(self.channel).TrainRouter(chain([first], parts)), Model, progress)

    def teach_router(self, name: str, examples: Iterable[DomainExample]) -> Model:
        """Confirm or correct the domains of up to 1,000 documents. Three of a new domain start it."""
        request = pb.TeachRouterRequest(name=name, examples=map(_as_message, examples))
        return RoutingServiceStub(self.channel).TeachRouter(request)

    def describe_router(self, model: str, *, terms: int = 0, recall: float | None = None) -> pb.RouterReport:
        """A router's ten-fold confusion matrix, and each domain's commonest and most distinctive terms."""
        request = pb.DescribeRouterRequest(model=model, terms=terms, recall=recall)
        return RoutingServiceStub(self.channel).DescribeRouter(request)


def _as_message(example: DomainExample) -> pb.RouterExample:
    if isinstance(example, pb.RouterExample):
        return example
    document, domains = (example.document, example.labels) if isinstance(example, Example) else example
    return pb.RouterExample(document=as_document(document), domains=as_list(domains))
