"""One kind of record, as typed values."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, TypeVar

import msgspec
from google.protobuf.message import Message

from tocsin_common.errors import Aborted, AlreadyExists, NotFound, newer_format
from tocsin_common.paging import page_cursor, page_size, page_token
from tocsin_common.records.interface import ABSENT, Record, Records

T = TypeVar("T")

_SCAN_PAGE = 1000
_UPDATE_ATTEMPTS = 100


class Table(Generic[T]):
    """Records whose values are one protobuf message type, or anything that msgspec can encode, such as a Struct.

    `kind` is a singular noun with hyphens, such as "labelling-task": it is stored, and errors use it.
    Raise `format` when a change to the type is more than a new field with a default.
    """

    def __init__(self, records: Records, kind: str, value_type: type[T], *, format: int = 1) -> None:
        self._records, self._kind, self._format = records, kind, format
        self._noun = kind.replace("-", " ")
        self._encode: Callable[[Any], bytes]
        self._decode: Callable[[bytes], Any]
        if isinstance(value_type, type) and issubclass(value_type, Message):
            self._encode, self._decode = value_type.SerializeToString, value_type.FromString
        else:
            self._encode, self._decode = msgspec.msgpack.encode, msgspec.msgpack.Decoder(value_type).decode

    def find(self, key: str) -> T | None:
        return self.read(key)[0]

    def get(self, key: str) -> T:
        """The value, or a NotFound error."""
        if (value := self.find(key)) is None:
            raise self._missing(key)
        return value

    def read(self, key: str) -> tuple[T | None, str]:
        """The value and its revision, for a later `put` with `expect`. The revision also serves as an etag."""
        record = self._records.get(self._kind, key)
        return (self._value(record), record.revision) if record else (None, ABSENT)

    def put(self, key: str, value: T, *, expect: str | None = None) -> str:
        """Store a value and return its revision. Raises Aborted if `expect` is given and is not the current one."""
        revision = self._records.put(self._kind, key, self._encode(value), self._format, expect=expect)
        if revision is None:
            raise Aborted(f"Somebody else has changed the {self._noun} {key!r}. Read it again.", reason="STALE_ETAG")
        return revision

    def create(self, key: str, value: T) -> str:
        try:
            return self.put(key, value, expect=ABSENT)
        except Aborted:
            raise self.taken(key) from None

    def create_many(self, values: Mapping[str, T]) -> set[str]:
        """Store the values whose keys are free, in one write, and return those keys."""
        encoded = {key: self._encode(value) for key, value in values.items()}
        return self._records.create_many(self._kind, encoded, self._format)

    def put_many(self, values: Mapping[str, T]) -> None:
        self._records.put_many(self._kind, {key: self._encode(value) for key, value in values.items()}, self._format)

    def update(self, key: str, change: Callable[[T], object], *, default: Callable[[], T] | None = None) -> T:
        """Let `change` edit the value in place and store it, starting again whenever another writer came first."""
        for _ in range(_UPDATE_ATTEMPTS):
            value, revision = self.read(key)
            if value is None:
                if default is None:
                    raise self._missing(key)
                value = default()
            change(value)
            if self._records.put(self._kind, key, self._encode(value), self._format, expect=revision):
                return value
        raise Aborted(f"Too many others are changing the {self._noun} {key!r}. Try again.", reason="CONTENDED")

    def items(self, prefix: str = "", *, after: str = "") -> Iterator[tuple[str, T]]:
        """Keys and values in key order, read a page at a time."""
        while True:
            records = self._records.scan(self._kind, prefix=prefix, after=after, limit=_SCAN_PAGE)
            yield from ((record.key, self._value(record)) for record in records)
            if len(records) < _SCAN_PAGE:
                return
            after = records[-1].key

    def values(self, prefix: str = "") -> Iterator[T]:
        return (value for _, value in self.items(prefix))

    def page(self, request: Any, prefix: str = "") -> tuple[list[T], str]:
        """The values and `next_page_token` that answer a list request."""
        size = page_size(request)
        records = self._records.scan(self._kind, prefix=prefix, after=page_cursor(request) or "", limit=size + 1)
        token = page_token(request, records[size - 1].key) if len(records) > size else ""
        return [self._value(record) for record in records[:size]], token

    def count(self, prefix: str = "") -> int:
        return self._records.count(self._kind, prefix=prefix)

    def delete(self, key: str, *, expect: str | None = None) -> bool:
        return self._records.delete(self._kind, key, expect=expect)

    def delete_all(self, prefix: str) -> None:
        self._records.delete_all(self._kind, prefix=prefix)

    def taken(self, key: str) -> AlreadyExists:
        return AlreadyExists(f"The {self._noun} {key!r} already exists.")

    def _value(self, record: Record) -> T:
        if record.format > self._format:
            raise newer_format(f"The {self._noun} {record.key!r}", record.format, self._format)
        return self._decode(record.value)

    def _missing(self, key: str) -> NotFound:
        return NotFound(f"There is no {self._noun} {key!r}.")
