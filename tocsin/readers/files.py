"""Finds and opens the files, and hands each to its format's reader."""

import codecs
import gzip
import io
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Protocol

from tocsin.readers.columns import USUAL_KEYS, USUAL_NAMES
from tocsin.readers.formats import FORMATS, reader_for, tell_format
from tocsin.readers.opened import OpenFile, not_in_encoding
from tocsin.readers.options import ReadOptions
from tocsin.readers.rows import OnReject, Rejection, Row, Unreadable, listed, name_key, refuse
from tocsin_common.errors import InvalidArgument, NotFound

_HEAD_SIZE = 2**16
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


@dataclass(frozen=True)
class Stream:
    """An open binary stream, with the name of the file that it holds. It need not be seekable, and is left open."""

    name: str
    content: IO[bytes]


Input = str | os.PathLike[str] | Stream  # a file, a folder, "-" for standard input, or a stream
Inputs = Input | Iterable[Input]


class Watcher(Protocol):
    """Hears how the reading goes."""

    def opened(self, name: str, format_name: str) -> None:
        """A file is about to be read."""

    def advanced(self, size: int) -> None:
        """So many more bytes were taken from a file."""


def read_rows(
    inputs: Inputs,
    options: ReadOptions | None = None,
    *,
    columns: Iterable[str] = (),
    on_reject: OnReject = refuse,
    watcher: Watcher | None = None,
) -> Iterator[Row]:
    """Yield the rows of files. The names in `columns` help to find a table's header below its title rows.

    Each bad row or unreadable file goes to `on_reject`, and reading goes on. By default it raises InvalidArgument.
    """
    options = checked(options)
    for file in list_files(inputs):
        yield from rows_of(file, options, columns, on_reject, watcher)


def checked(options: ReadOptions | None) -> ReadOptions:
    """Return the options, or the defaults, having refused any that mean nothing."""
    options = options or ReadOptions()
    try:
        codecs.lookup(options.encoding)
        "a".encode(options.encoding)
    except (LookupError, ValueError):
        raise InvalidArgument(f"Unknown encoding {options.encoding!r}. Try utf-8, cp1252 or utf-16.") from None
    if options.format and options.format not in FORMATS:
        raise InvalidArgument(f"Unknown format {options.format!r}. The formats are {listed(FORMATS, 99)}.")
    if unknown := options.columns.keys() - USUAL_NAMES.keys():
        raise InvalidArgument(f"A document has no {listed(unknown)}. Its parts are {listed(USUAL_NAMES)}.")
    return options


def list_files(inputs: Inputs) -> list[Path | Stream]:
    """Replace folders by the files under them, and check that everything exists before anything is read."""
    files: list[Path | Stream] = []
    for given in [inputs] if isinstance(inputs, str | os.PathLike | Stream) else inputs:
        if isinstance(given, Stream):
            files.append(given)
        elif given == "-":
            files.append(Stream("stdin", sys.stdin.buffer))
        elif (path := Path(given)).is_dir():
            files.extend(_files_under(path))
        elif path.exists():
            files.append(path)
        else:
            raise NotFound(f"There is no file or folder {str(given)!r}.", reason="FILE_NOT_FOUND")
    return files


def _files_under(folder: Path) -> list[Path]:
    found = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(_is_hidden(part) for part in path.relative_to(folder).parts)
    ]
    if not found:
        raise NotFound(f"The folder {str(folder)!r} holds no files.", reason="FILE_NOT_FOUND")
    return found


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES  # "~$" marks Excel's lock files


def name_of(file: Path | Stream) -> str:
    """Return the name to show for a file. Bytes that a path holds but text cannot become question marks."""
    return (file.name if isinstance(file, Stream) else str(file)).encode(errors="replace").decode()


def rows_of(
    file: Path | Stream, options: ReadOptions, columns: Iterable[str], on_reject: OnReject, watcher: Watcher | None
) -> Iterator[Row]:
    """Yield the rows of one file."""
    expected = USUAL_KEYS | {name_key(name) for name in (*columns, *options.columns.values())}
    for item in _items_of(file, options, expected, watcher):
        if isinstance(item, Row):
            yield item
        else:
            on_reject(item)


def _items_of(
    file: Path | Stream, options: ReadOptions, expected: frozenset[str], watcher: Watcher | None
) -> Iterator[Row | Rejection]:
    name = name_of(file)
    try:
        with ExitStack() as stack:
            raw = file.content if isinstance(file, Stream) else stack.enter_context(file.open("rb"))
            head, stream = _peek(raw, watcher.advanced if watcher else None)
            if head.startswith(b"\x1f\x8b"):
                head, stream = _peek(gzip.GzipFile(fileobj=stream), _meter(options.max_unzipped))
            opened = OpenFile(name, stream, options, expected)
            format_name = tell_format(opened, head)
            if watcher:
                watcher.opened(name, format_name)
            items = reader_for(format_name)(opened)
            if (first := next(items, None)) is None:
                raise Unreadable("the file holds no rows")
            yield first
            yield from items
    except Unreadable as error:
        yield Rejection(name, error.line, error.cause, whole_file=True)
    except UnicodeError:
        yield Rejection(name, 0, not_in_encoding(options.encoding), whole_file=True)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        yield Rejection(name, 0, f"the compressed file is damaged or cut short ({error})", whole_file=True)
    except OSError as error:
        yield Rejection(name, 0, f"cannot be read: {error.strerror or error}", whole_file=True)


def _meter(most: int) -> Callable[[int], None]:
    """Return a function that adds up sizes, and refuses a total above `most`, unless that is 0."""
    total = 0

    def add(size: int) -> None:
        nonlocal total
        if 0 < most < (total := total + size):
            raise Unreadable(f"it unzips to over {most >> 20} MB. Split it, or read it with the command line")

    return add


def _peek(stream: Any, on_read: Callable[[int], None] | None) -> tuple[bytes, IO[bytes]]:
    """Return a stream's first bytes, and a stream that still begins with them."""
    head = b""
    read = getattr(stream, "read1", stream.read)  # one read at a time, so that an archive gives all before its cut
    try:
        while len(head) < _HEAD_SIZE and (piece := read(_HEAD_SIZE - len(head))):
            head += piece
    except EOFError:  # it comes again when the head has been used
        if not head:
            raise
    return head, io.BufferedReader(_Rejoined(head, read, on_read), 2**18)


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, read_rest: Callable[[int], bytes], on_read: Callable[[int], None] | None) -> None:
        self._head = io.BytesIO(head)
        self._read_rest = read_rest
        self._on_read = on_read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self._head.read(len(buffer)) or self._read_rest(len(buffer))
        buffer[: len(piece)] = piece
        if self._on_read:
            self._on_read(len(piece))
        return len(piece)
