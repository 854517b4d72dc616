"""A service's answer for each document in some files."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from tocsin.cli import output
from tocsin.cli.files import FileReader
from tocsin.cli.output import opening


def show_answers(
    reader: FileReader,
    files: tuple[str, ...],
    answer: Callable[[Iterator[Any]], Iterable[Any]],
    columns: Mapping[str, Callable[[Any], object]],
    *,
    dates: Any = "ignored",
) -> None:
    """Print a service's answer for each document in the files, and report the rows that it refused."""
    answered = reader.answered(reader.documents(files, dates=dates), answer)
    if output.wants_json():
        output.show((result for result, _, _ in answered), {})
    else:
        cells = (
            [result.id, *(cell(result) for cell in columns.values()), opening(document)]
            for result, document, _ in answered
        )
        output.table(["Id", *columns, "Document"], cells)
