"""Files that hold running text."""

import re
from collections.abc import Iterator

from tocsin.readers.formats import plain_name
from tocsin.readers.opened import MAX_RECORD_SIZE, OpenFile
from tocsin.readers.rows import Row

_TRAILING_SPACE = re.compile(r"(?<![^\S\n])[^\S\n]++(?=\n)")


def read_text(file: OpenFile) -> Iterator[Row]:
    """Read the whole file as one document, whose id is the file's name."""
    text = _TRAILING_SPACE.sub("", file.decoded(file.whole(MAX_RECORD_SIZE)))
    yield Row(file.name, 0, {"id": plain_name(file.name), "text": text.rstrip()})


def read_lines(file: OpenFile) -> Iterator[Row]:
    """Read each line as a document, whose id is the line's number."""
    for number, line in enumerate(file.lines(), 1):
        if text := line.rstrip():
            yield Row(file.name, number, {"id": str(number), "text": text})
