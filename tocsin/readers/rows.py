"""Rows as they stand in a file, and those that could not be read."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec

from tocsin_common.errors import InvalidArgument

_NOT_IN_KEYS = re.compile(r"[\W_]+")
_LIST_ITEM = re.compile(r""""([^"]*)"|'([^']*)'|([^\s,;][^,;]*)""")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Reduce a column's name to what matters, so that "Pub Date", "pub_date" and "pubDate" are one."""
    return _NOT_IN_KEYS.sub("", unicodedata.normalize("NFKC", name).casefold()) or name


def as_text(value: Any) -> str:
    """Write a cell or JSON value as a user would: nothing for null, and 7 for a spreadsheet's 7.0."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return msgspec.json.encode(value).decode()


def listed(names: Iterable[str], most: int = 12) -> str:
    """Quote names for a message."""
    quoted = [repr(name[:40]) for name in names]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most} more" if len(quoted) > most else "")


def _place(file: str, line: int, sheet: str) -> str:
    return file + (f", sheet {sheet!r}" if sheet else "") + (f", line {line}" if line else "")


class Row(msgspec.Struct, gc=False):
    """One record of a file. `fields` holds JSON values under the file's own names; the methods take them in any case.

    `line` is where the record starts, from 1, or 0 in a format that has no lines to point at.
    """

    file: str
    line: int
    fields: dict[str, Any]
    sheet: str = ""

    @property
    def where(self) -> str:
        """The file and line, for a message."""
        return _place(self.file, self.line, self.sheet)

    def column(self, name: str) -> str | None:
        """Return the file's own spelling of a field's name, if the row has that field."""
        if name in self.fields:
            return name
        key = name_key(name)
        return next((own for own in self.fields if name_key(own) == key), None)

    def get(self, name: str, default: Any = None) -> Any:
        """Return a field's raw value: any JSON value, or a string from a table's cell."""
        own = self.column(name)
        return default if own is None else self.fields[own]

    def text(self, name: str) -> str:
        """Return a field as a trimmed string, which is empty if the field is absent or null."""
        return as_text(self.get(name)).strip()

    def strings(self, name: str, *, split: bool = True) -> list[str]:
        """Return a field as a list, be it a JSON list, one written into a cell, or a cell with , ; | or line breaks.

        With `split` off, a cell that is not written as a list is one item.
        """
        value = self.get(name)
        if not isinstance(value, list):
            value = _items(as_text(value).strip(), split)
        return [text for item in value if (text := as_text(item).strip())]

    def rejection(self, cause: str) -> "Rejection":
        """Say why this row cannot be used."""
        return Rejection(self.file, self.line, cause, self.fields, sheet=self.sheet)


def _items(cell: str, split: bool) -> list[str]:
    if cell.startswith("[") and cell.endswith("]"):  # as JSON or pandas writes a list
        return [double or single or bare for double, single, bare in _LIST_ITEM.findall(cell[1:-1])]
    if not split:
        return [cell]
    # Where a stronger separator is used, commas belong to the items: "Korea, South; Japan".
    return re.split(r"[;|\n]" if re.search(r"[;|\n]", cell) else ",", cell)


@dataclass(frozen=True)
class Rejection:
    """A row, or with `whole_file` the rest of a file, that could not be used.

    `content` is the row's fields or, if it could not be parsed, its text.
    """

    file: str
    line: int
    cause: str
    content: dict[str, Any] | str | None = None
    whole_file: bool = False
    sheet: str = ""

    def __str__(self) -> str:
        return f"{_place(self.file, self.line, self.sheet)}: {self.cause}"


OnReject = Callable[[Rejection], object]


def refuse(rejection: Rejection) -> None:
    """Stop at a rejection. This is what happens unless the caller takes them, so that no row is lost unseen."""
    raise InvalidArgument(str(rejection), reason="UNREADABLE_FILE" if rejection.whole_file else "BAD_ROW")


class Unreadable(Exception):
    """Raised by a format's reader that cannot go on with its file."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
