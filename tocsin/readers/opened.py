"""An open file, as a format's reader gets it."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import IO

from tocsin.readers.options import ReadOptions
from tocsin.readers.rows import Unreadable

MAX_RECORD_SIZE = 32 * 2**20  # of one line or record; the largest document, with every character escaped, fits
MAX_WHOLE_SIZE = 256 * 2**20  # of a file in a format that cannot be read piece by piece
TOO_LONG = f"longer than the limit of {MAX_RECORD_SIZE >> 20} MB for one row"


def not_in_encoding(encoding: str) -> str:
    """The cause to give for bytes that are not text."""
    return (
        f"not {encoding.upper()} text. Name its encoding with --encoding, such as --encoding cp1252 (Excel's CSV in "
        "western Europe and the Americas) or --encoding utf-16 (Excel's Unicode text)"
    )


def is_text(decoded: str) -> bool:
    """Whether all the bytes behind a string were valid in their encoding."""
    try:
        return decoded.isascii() or bool(decoded.encode())
    except UnicodeError:
        return False


@dataclass(frozen=True)
class OpenFile:
    """A file's name and unzipped bytes. `expected` has the keys of the columns that the caller is after."""

    name: str
    stream: IO[bytes]
    options: ReadOptions
    expected: frozenset[str]

    def open_text(self) -> IO[str]:
        """Return the text, with "\\n" for every kind of line end. Bytes that are not text fail `is_text`."""
        return io.TextIOWrapper(self.stream, encoding=self.options.encoding, errors="surrogateescape")

    def lines(self, *, checked: bool = True) -> Iterator[str]:
        """Yield the lines, with no byte order marks. If `checked`, stop at the first that is not text."""
        for number, line in enumerate(iter(partial(self.open_text().readline, MAX_RECORD_SIZE), ""), 1):
            if len(line) == MAX_RECORD_SIZE:
                raise Unreadable(TOO_LONG, number)
            if checked and not is_text(line):
                raise Unreadable(not_in_encoding(self.options.encoding), number)
            yield line.removeprefix("\ufeff")

    def whole(self, most: int = MAX_WHOLE_SIZE) -> bytes:
        """Return all of the bytes, of which there may be `most`."""
        content = bytearray()
        while piece := self.stream.read(2**20):
            content += piece
            if len(content) > most:
                raise Unreadable(f"larger than the limit of {most >> 20} MB for this format. Split it")
        return bytes(content)

    def decoded(self, content: bytes) -> str:
        """Return what `whole` gave as text."""
        text = replace(self, stream=io.BytesIO(content)).open_text().read()
        if not is_text(text):
            line = next(number for number, line in enumerate(io.StringIO(text), 1) if not is_text(line))
            raise Unreadable(not_in_encoding(self.options.encoding), line)
        return text.removeprefix("\ufeff").replace("\n\ufeff", "\n")
