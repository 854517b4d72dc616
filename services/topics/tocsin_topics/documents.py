"""Where the service's documents come from: a request, or a search of the index."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from tocsin.v1.search_pb2 import SearchDocumentsRequest, SearchFilter
from tocsin.v1.search_pb2_grpc import SearchServiceStub
from tocsin.v1.signals_pb2 import StoredDocument
from tocsin_common.errors import InvalidArgument
from tocsin_common.paging import MAX_PAGE_SIZE, pages
from tocsin_common.progress import Progress
from tocsin_common.rpc.channel import Channel

T = TypeVar("T")


def check_range(field: str, value: int, most: int) -> None:
    if not 0 <= value <= most:
        raise InvalidArgument(
            f"{field} is {value:,}; it must be from 0 to {most:,}.", reason="OUT_OF_RANGE", field=field
        )


def at_most(items: Iterable[T], most: int, noun: str) -> Iterator[T]:
    for count, item in enumerate(items, 1):
        if count > most:
            raise InvalidArgument(
                f"There are more than {most:,} {noun}, which is the limit.", reason="TOO_MANY_DOCUMENTS"
            )
        yield item


def found_documents(
    channel: Channel, search: SearchFilter, progress: Progress, *, most: int = 0
) -> Iterator[list[StoredDocument]]:
    """The stored documents that a search finds, a page at a time."""
    stub = SearchServiceStub(channel)
    request = SearchDocumentsRequest(filter=search, whole=True, page_size=MAX_PAGE_SIZE)
    done = 0
    for page in pages(stub.SearchDocuments, request):
        if 0 < most < page.total:
            raise InvalidArgument(
                f"The search finds {page.total:,} documents; the limit is {most:,}. Narrow it.",
                reason="TOO_MANY_DOCUMENTS",
                field="filter",
            )
        yield [hit.stored for hit in page.hits]
        done += len(page.hits)
        progress(done / max(page.total, done, 1), "Reading stored documents")
