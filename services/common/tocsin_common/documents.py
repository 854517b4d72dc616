"""What makes a document acceptable, and how documents travel in batches."""

from collections.abc import Callable, Iterable, Iterator, Sized
from datetime import date, datetime
from typing import TypeVar

from tocsin.v1.common_pb2 import Document
from tocsin_common.errors import InvalidArgument
from tocsin_common.text import clipped

T = TypeVar("T")

MAX_DOCUMENT_CHARACTERS = 2_000_000
MAX_NAME_CHARACTERS = 512
MAX_URL_CHARACTERS = 8192
MAX_BATCH_ITEMS = 10_000
BATCH_ITEMS = 1000
BATCH_BYTES = 500_000

_HEADLINE_CHARACTERS = 160


def day_of(published: str, field: str = "published") -> date | None:
    """The day of an ISO 8601 day or time, as written and whatever its time zone. None if it is empty."""
    if not published:
        return None
    try:
        return datetime.fromisoformat(published).date()
    except ValueError:
        raise InvalidArgument(
            f"{published[:40]!r} is not an ISO 8601 date such as 2024-03-14.", reason="BAD_DATE", field=field
        ) from None


def check_document(document: Document) -> None:
    """Refuse a document that is empty or over a limit."""
    title, text, source = document.title, document.text, document.source
    if (size := len(title) + len(text)) > MAX_DOCUMENT_CHARACTERS:
        raise InvalidArgument(
            f"The document has {size:,} characters; the limit is {MAX_DOCUMENT_CHARACTERS:,}.",
            reason="DOCUMENT_TOO_LARGE",
            field="text",
        )
    if not (text.strip() or title.strip()):
        raise InvalidArgument("The document has neither title nor text.", reason="EMPTY_DOCUMENT", field="text")
    for field, value, limit in (
        ("id", document.id, MAX_NAME_CHARACTERS),
        ("source.name", source.name, MAX_NAME_CHARACTERS),
        ("source.country", source.country, MAX_NAME_CHARACTERS),
        ("published", document.published, MAX_NAME_CHARACTERS),
        ("place", document.place, MAX_NAME_CHARACTERS),
        ("url", document.url, MAX_URL_CHARACTERS),
    ):
        if len(value) > limit:
            raise InvalidArgument(
                f"The document's {field} has {len(value):,} characters; the limit is {limit:,}.",
                reason="FIELD_TOO_LONG",
                field=field,
            )


def headline(document: Document) -> str:
    """The line that stands for a document in a list: its title, or else the start of its text."""
    return clipped(document.title.strip() or document.text, _HEADLINE_CHARACTERS)


def check_batch(items: Sized, field: str = "documents") -> None:
    """Refuse a request with too many items."""
    if len(items) > MAX_BATCH_ITEMS:
        raise InvalidArgument(
            f"The request has {len(items):,} {field}; send at most {MAX_BATCH_ITEMS:,} at a time.",
            reason="BATCH_TOO_LARGE",
            field=field,
        )


def batches(
    items: Iterable[T],
    *,
    size: Callable[[T], int] = lambda message: message.ByteSize(),  # type: ignore[attr-defined]
    most: int = BATCH_ITEMS,
) -> Iterator[list[T]]:
    """Group messages, or any items with a `size` in bytes, into lists that suit one request."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if len(batch) >= most or total >= BATCH_BYTES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
