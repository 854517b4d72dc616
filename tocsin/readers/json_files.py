"""JSON Lines."""

import codecs
from collections.abc import Iterator
from functools import partial

import msgspec

from tocsin.readers.opened import MAX_RECORD_SIZE, OpenFile
from tocsin.readers.rows import Rejection, Row


def read_json_lines(file: OpenFile) -> Iterator[Row | Rejection]:
    """Read one object from each line."""
    decode, name = msgspec.json.Decoder(dict).decode, file.name
    for number, line in enumerate(_byte_lines(file), 1):
        try:
            yield Row(name, number, decode(line))
        except (ValueError, RecursionError) as error:
            if line.strip():
                yield Rejection(name, number, f"not a JSON object: {error}", line.decode(errors="replace"))


def _byte_lines(file: OpenFile) -> Iterator[bytes]:
    if not file.is_utf8:
        yield from (line.encode() for line in file.lines())
        return
    for line in iter(partial(file.stream.readline, MAX_RECORD_SIZE), b""):
        yield line.removeprefix(codecs.BOM_UTF8)
