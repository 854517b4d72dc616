"""Page sizes and page tokens, as AIP-158 has them."""

import base64
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, TypeVar

import msgspec

from tocsin_common.errors import InvalidArgument

T = TypeVar("T")

DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 1000


def page_size(request: Any, *, default: int = DEFAULT_PAGE_SIZE, most: int = MAX_PAGE_SIZE) -> int:
    """How many items to return for a request with `page_size`."""
    if request.page_size < 0:
        raise InvalidArgument("page_size may not be negative.", reason="BAD_PAGE_SIZE", field="page_size")
    return min(request.page_size or default, most)


def page_token(request: Any, cursor: object) -> str:
    """The `next_page_token` that continues this request from `cursor`, which is any JSON value."""
    return base64.urlsafe_b64encode(msgspec.json.encode([_fingerprint(request), cursor])).decode()


def page_cursor(request: Any, kind: Any = str) -> Any:
    """The cursor, of the type `kind`, in a request's `page_token`. None on the first page."""
    if not request.page_token:
        return None
    try:
        fingerprint, cursor = msgspec.json.decode(base64.urlsafe_b64decode(request.page_token), type=tuple[int, kind])
    except (ValueError, msgspec.DecodeError):
        fingerprint, cursor = -1, None
    if fingerprint != _fingerprint(request):
        raise InvalidArgument(
            "page_token does not belong to this request: keep the other fields as they were on the first page.",
            reason="BAD_PAGE_TOKEN",
            field="page_token",
        )
    return cursor


def page_of(items: Sequence[T], request: Any) -> tuple[Sequence[T], str]:
    """The page and `next_page_token` that answer a request, from a list that is all in memory."""
    start = page_cursor(request, Annotated[int, msgspec.Meta(ge=0)]) or 0
    end = start + page_size(request)
    return items[start:end], page_token(request, end) if end < len(items) else ""


def pages(method: Callable[[Any], Any], request: Any) -> Iterator[Any]:
    """Each response of a list method, to its last page."""
    while True:
        yield (page := method(request))
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token


def paged(method: Callable[[Any], Any], request: Any, field: str, *, limit: int = 0) -> Iterator[Any]:
    """The items in `field` of all pages of a list method, or the first `limit` of them."""
    given = 0
    request.page_size = min(limit or MAX_PAGE_SIZE, MAX_PAGE_SIZE)
    for page in pages(method, request):
        items = getattr(page, field)
        yield from items
        given += len(items)
        if 0 < limit <= given:
            return
        if limit:
            request.page_size = min(limit - given, MAX_PAGE_SIZE)


def _fingerprint(request: Any) -> int:
    rest = type(request)()
    rest.CopyFrom(request)
    rest.ClearField("page_token")
    rest.ClearField("page_size")
    return zlib.crc32(rest.SerializeToString(deterministic=True))
