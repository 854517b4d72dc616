"""What every command that reads files shares: the reading options, reports of rejected rows, and progress."""

from __future__ import annotations

import functools
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tocsin.cli import output
from tocsin.cli.options import together
from tocsin_common.errors import InvalidArgument

if TYPE_CHECKING:
    from tocsin.readers import Inputs, ReadOptions, Rejection, Row
    from tocsin.readers.documents import Dates
    from tocsin.v1.common_pb2 import Document, Example

T = TypeVar("T")

_MAX_SHOWN = 20
_PROSE_WORDS = 8
_COLUMN_OPTIONS = {
    "id": "id",
    "title": "title",
    "text": "text",
    "date": "published",
    "url": "url",
    "place": "place",
    "source": "source",
}
_OPTIONS = (
    click.option("--encoding", default="utf-8", help="The files' encoding, such as cp1252 or utf-16. Default: UTF-8."),
    click.option("--input-format", default="", metavar="NAME", help="Such as csv, jsonl or lines. Default: detected."),
    click.option("--sheet", default="", metavar="NAME", help="The workbook's sheet. Default: the one with the data."),
    *(
        click.option(f"--{word}-column", metavar="NAME", help=f"The column that holds the {word}.")
        for word in _COLUMN_OPTIONS
    ),
    click.option("--published", default="", metavar="DAY", help="The date of documents that have none."),
    click.option("--day-first/--month-first", default=None, help="How to read 01/02/2024, if no other row tells."),
    click.option(
        "--source-name", default="", metavar="NAME", help="Where the rows are from. Default: the file's name."
    ),
    click.option(
        "--source-kind",
        type=click.Choice(["official", "news", "posts"], case_sensitive=False),
        help="The kind of publisher. Default: news.",
    ),
    click.option("--source-country", default="", metavar="CC", help="The country that the source reports on."),
    click.option(
        "--rejects",
        type=click.Path(dir_okay=False, writable=True, path_type=Path),
        help="Write rejected rows to this .csv or .jsonl file, to mend and send again.",
    ),
)


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the reading options to a command, which gets them as one argument, `reader`, a `FileReader`.

    The command exits with status 1, after doing its work on the rest, if one of its files could not be read.
    """

    @functools.wraps(command)
    def with_reader(*arguments: Any, **given: Any) -> Any:
        from tocsin.readers import ReadOptions

        options = ReadOptions(
            encoding=given.pop("encoding"),
            format=given.pop("input_format").lower(),
            sheet=given.pop("sheet"),
            columns={part: name for word, part in _COLUMN_OPTIONS.items() if (name := given.pop(f"{word}_column"))},
            published=given.pop("published"),
            day_first=given.pop("day_first"),
            source_name=given.pop("source_name"),
            source_kind=given.pop("source_kind") or "",
            source_country=given.pop("source_country"),
        )
        reader = FileReader(options, given.pop("rejects"))
        try:
            result = command(*arguments, reader=reader, **given)
        finally:
            reader.close()
        if reader.unreadable_files:
            raise click.exceptions.Exit(1)
        return result

    return together(*_OPTIONS)(with_reader)


class FileReader:
    """Reads a command's files, showing progress and rejected rows on standard error.

    Each way of reading raises InvalidArgument at its end if it found nothing to use.
    """

    def __init__(self, options: ReadOptions, rejects: Path | None = None) -> None:
        from tocsin.readers.rejects import RejectsFile

        if rejects and not rejects.parent.is_dir():
            raise InvalidArgument(f"--rejects: there is no folder {str(rejects.parent)!r}.")
        self.options = options
        self.rejected = 0
        self.unreadable_files = 0
        self.formats: dict[str, str] = {}
        self._rejects = RejectsFile(rejects) if rejects else None
        self._advance: Callable[[int], object] = lambda _: None
        self._only_file = False

    def rows(self, inputs: Inputs, *, columns: Iterable[str] = ()) -> Iterator[Row]:
        """Yield raw rows. `columns` names those that the command is after, which helps to find a table's header."""
        from tocsin.readers import read_rows

        return self._read(read_rows, inputs, columns=columns)

    def documents(
        self, inputs: Inputs, *, dates: Dates = "optional", columns: Iterable[str] = ()
    ) -> Iterator[tuple[Document, Row]]:
        """Yield each document with its row."""
        from tocsin.readers import read_documents

        return self._read(read_documents, inputs, dates=dates, columns=columns)

    def examples(self, inputs: Inputs, label: str, *, split: bool = True) -> Iterator[tuple[Example, Row]]:
        """Yield each document with the labels in its field `label`, and its row."""
        from tocsin.readers import read_examples

        return self._read(read_examples, inputs, label=label, split=split)

    def answered(
        self, read: Iterable[tuple[T, Row]], answer: Callable[[Iterator[T]], Iterable[Any]]
    ) -> Iterator[tuple[Any, T, Row]]:
        """Yield a service's result for each item, with the item and its row. Report the rows that it refused."""
        sent: deque[tuple[T, Row]] = deque()

        def items() -> Iterator[T]:
            for item, row in read:
                sent.append((item, row))
                yield item

        for result in answer(items()):
            item, row = sent.popleft()
            if result.error.code:
                self.reject(row, result.error.message)
            else:
                yield result, item, row

    def reject(self, row: Row, cause: str) -> None:
        """Report a row that the command or a service refused."""
        self._report(row.rejection(cause))

    def opened(self, name: str, format_name: str) -> None:
        """Note a file's format."""
        self.formats[name] = format_name

    def advanced(self, size: int) -> None:
        """Move the progress bar."""
        self._advance(size)

    def close(self) -> None:
        """Write the rejects file, and sum up the rejected rows."""
        if self._rejects:
            self._rejects.close()
        if not self.rejected:
            return
        summary = f"{self.rejected:,} {'row was' if self.rejected == 1 else 'rows were'} rejected"
        if self._rejects:
            output.note(f"{summary}, and written to {self._rejects.path}.")
        elif self.rejected > _MAX_SHOWN:
            output.note(f"{summary}; the first {_MAX_SHOWN} are shown. --rejects FILE saves them all.")

    def _read(self, read: Callable[..., Iterator[T]], inputs: Inputs, **arguments: Any) -> Iterator[T]:
        from tocsin.readers.files import list_files

        files = list_files(inputs)  # now, so that a wrong name is refused before any service starts
        paths = [file for file in files if isinstance(file, Path)]
        if self._rejects and self._rejects.path.exists() and any(map(self._rejects.path.samefile, paths)):
            raise InvalidArgument(f"--rejects would overwrite {self._rejects.path}, which is being read.")
        self._only_file = len(files) == 1
        size = sum(path.stat().st_size for path in paths) if len(paths) == len(files) else None
        return self._watched(read(files, options=self.options, on_reject=self._report, watcher=self, **arguments), size)

    def _watched(self, items: Iterator[T], size: int | None) -> Iterator[T]:
        with _progress_bar(size) as self._advance:
            for first in items:
                self._only_file = False
                if isinstance(first, tuple):
                    self._mention_unread_prose(first[1])
                yield first
                yield from items
                return
        raise InvalidArgument("No row could be used.", reason="NOTHING_READ")

    def _mention_unread_prose(self, row: Row) -> None:
        """A table whose text column has an unusual name would be read by its titles alone, with nobody the wiser."""
        from tocsin.readers.columns import find_columns

        found = find_columns(row.fields, self.options.columns)
        unread = (name for name in row.fields if name not in found.values())
        if "text" not in found and (prose := next((n for n in unread if len(row.text(n).split()) >= _PROSE_WORDS), "")):
            output.note(f"{row.file}: only the titles are read. If {prose!r} holds the text, give --text-column.")

    def _report(self, rejection: Rejection) -> None:
        if rejection.whole_file and self._only_file:
            raise InvalidArgument(f"{rejection}.", reason="UNREADABLE_FILE")
        if rejection.whole_file:
            self.unreadable_files += 1
        else:
            self.rejected += 1
        if rejection.whole_file or self.rejected <= _MAX_SHOWN:
            output.note(str(rejection))
        if self._rejects:
            self._rejects.add(rejection)


@contextmanager
def _progress_bar(size: int | None) -> Iterator[Callable[[int], object]]:
    """Show how many of the bytes have been read, if there are many and somebody is watching."""
    if not sys.stderr.isatty() or (size is not None and size < 2**19):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        yield functools.partial(progress.advance, progress.add_task("Reading", total=size))
