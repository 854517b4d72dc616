"""An open file, as a format's reader gets it."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass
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


@dataclass(frozen=True)
class OpenFile:
    """A file's name and unzipped bytes. `expected` has the keys of the columns that the caller is after."""

    name: str
    stream: IO[bytes]
    options: ReadOptions
    expected: frozenset[str]

    @property
    def is_utf8(self) -> bool:
        """Whether the bytes can go straight to a parser that takes UTF-8."""
        return codecs.lookup(self.options.encoding).name in ("utf-8", "utf-8-sig")

    def lines(self) -> Iterator[str]:
        """Yield the lines of text, with "\\n" for every kind of line end and no byte order marks."""
        text = io.TextIOWrapper(self.stream, encoding=self.options.encoding, errors="surrogateescape")
        number = 0
        try:
            for number, line in enumerate(iter(partial(text.readline, MAX_RECORD_SIZE), ""), 1):
                if len(line) == MAX_RECORD_SIZE:
                    raise Unreadable(TOO_LONG, number)
                if not line.isascii():
                    line.encode()  # fails on the bytes that were escaped, which tells us their line
                yield line.removeprefix("\ufeff")
        except UnicodeError:
            raise Unreadable(not_in_encoding(self.options.encoding), number) from None

    def whole(self) -> bytes:
        """Return all of the bytes."""
        content = bytearray()
        while piece := self.stream.read(2**20):
            content += piece
            if len(content) > MAX_WHOLE_SIZE:
                raise Unreadable(f"larger than the limit of {MAX_WHOLE_SIZE >> 20} MB for this format. Split it")
        return bytes(content)

    def text(self) -> str:
        """Return all of the text."""
        return "".join(OpenFile(self.name, io.BytesIO(self.whole()), self.options, self.expected).lines())
