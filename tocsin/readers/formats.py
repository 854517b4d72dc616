"""The formats, and how a file's is told from its name and first bytes."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import PurePath

from tocsin.readers.opened import OpenFile, not_in_encoding
from tocsin.readers.rows import Rejection, Row, Unreadable
from tocsin.readers.tables import starts_with_header

Reader = Callable[[OpenFile], Iterator[Row | Rejection]]

_READERS = {
    "jsonl": "json_files.read_json_lines",
    "csv": "tables.read_separated",
    "tsv": "tables.read_separated",
    "text": "prose.read_text",
    "lines": "prose.read_lines",
}
FORMATS = tuple(_READERS)

_BY_SUFFIX = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".md": "text"}


def reader_for(format_name: str) -> Reader:
    """Import a format's reader."""
    module, function = _READERS[format_name].split(".")
    return getattr(import_module(f"tocsin.readers.{module}"), function)


def plain_name(name: str) -> str:
    """Return a file's name without its folder or a closing ".gz"."""
    return re.sub(r"(?i)\.gz$", "", PurePath(name).name)


def tell_format(file: OpenFile, head: bytes) -> str:
    """Name the format of a file that begins with `head`."""
    text = head.decode(file.options.encoding, errors="replace").lstrip("\ufeff \t\r\n")
    if not text:
        raise Unreadable("the file is empty")
    if text.count("\0") * 10 > len(text):
        raise Unreadable(not_in_encoding(file.options.encoding))
    if file.options.format:
        return file.options.format
    if known := _BY_SUFFIX.get(PurePath(plain_name(file.name)).suffix.lower()):
        return known
    if text.startswith("{"):
        return "jsonl"
    return "csv" if starts_with_header(text, file.expected) else "text"
