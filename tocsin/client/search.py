"""Searching signals and documents."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from tocsin.client.arguments import as_list
from tocsin.client.connection import Connection
from tocsin.v1 import search_pb2 as pb
from tocsin.v1.search_pb2_grpc import SearchServiceStub
from tocsin.v1.signals_pb2 import Signal
from tocsin_common.paging import paged

Values = str | Sequence[str]


def search_filter(
    query: str | pb.SearchFilter = "",
    *,
    condition: Values = (),
    country: Values = (),
    since: str | date = "",
    until: str | date = "",
    alerted_since: str | date = "",
    today: str | date = "",
    box: tuple[float, float, float, float] | None = None,
    **facets: Values,
) -> pb.SearchFilter:
    """A filter from keywords. Conditions and countries go by any name; `box` is south, west, north, east.

    Any other keyword chooses values of the facet of that name, as in `status=["new", "watching"]`.
    """
    message = pb.SearchFilter(
        conditions=as_list(condition),
        countries=as_list(country),
        since=str(since)[:10],
        until=str(until)[:10],
        alerted_since=str(alerted_since)[:10],
        today=str(today)[:10],
        box=dict(zip(("south", "west", "north", "east"), box, strict=True)) if box else None,
        selections=[pb.FacetSelection(facet=name, values=as_list(values)) for name, values in facets.items()],
    )
    message.MergeFrom(pb.SearchFilter(query=query) if isinstance(query, str) else query)
    return message


class SearchMethods(Connection):
    """Each method takes free text or a SearchFilter, and the keywords of `search_filter`."""

    def signals(
        self, query: str | pb.SearchFilter = "", *, order_by: str = "", limit: int = 0, **filters: Any
    ) -> Iterator[Signal]:
        """All the signals that match, or the first `limit`."""
        request = pb.SearchSignalsRequest(filter=search_filter(query, **filters), order_by=order_by)
        return (
            hit.signal for hit in paged(SearchServiceStub(self.channel).SearchSignals, request, "hits", limit=limit)
        )

    def documents(
        self,
        query: str | pb.SearchFilter = "",
        *,
        order_by: str = "",
        limit: int = 0,
        whole: bool = False,
        **filters: Any,
    ) -> Iterator[pb.DocumentHit]:
        """All the documents that match, or the first `limit`. With `whole`, each hit holds `stored`."""
        chosen = search_filter(query, **filters)
        request = pb.SearchDocumentsRequest(filter=chosen, order_by=order_by, whole=whole, highlight=not whole)
        return paged(SearchServiceStub(self.channel).SearchDocuments, request, "hits", limit=limit)

    def search_signals(self, query: str | pb.SearchFilter = "", **options: Any) -> pb.SearchSignalsResponse:
        """One page with its total. It also takes the fields of the request and of SummaryOptions, such as `facets`."""
        return SearchServiceStub(self.channel).SearchSignals(search_request(pb.SearchSignalsRequest, query, **options))

    def search_documents(self, query: str | pb.SearchFilter = "", **options: Any) -> pb.SearchDocumentsResponse:
        """The same for documents."""
        return SearchServiceStub(self.channel).SearchDocuments(
            search_request(pb.SearchDocumentsRequest, query, **options)
        )

    def complete(self, prefix: str, *, limit: int = 0) -> list[pb.NameCompletion]:
        """The conditions, countries and places whose names begin so."""
        request = pb.CompleteNameRequest(prefix=prefix, limit=limit)
        return list(SearchServiceStub(self.channel).CompleteName(request).completions)


def search_request(kind: Any, query: str | pb.SearchFilter, **options: Any) -> Any:
    """A request of either kind, from its own fields, those of SummaryOptions and the keywords of `search_filter`."""

    def take(message: Any) -> dict[str, Any]:
        return {name: options.pop(name) for name in message.DESCRIPTOR.fields_by_name if name in options}

    summary = take(pb.SummaryOptions)
    summary["facets"] = as_list(summary.get("facets", ()))
    own = {"summary": summary} | take(kind)
    return kind(filter=search_filter(query, **options), **own)
