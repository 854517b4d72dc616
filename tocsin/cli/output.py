"""What commands print: tables or JSON Lines on standard output, notes and progress on standard error."""

import itertools
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import click
import msgspec
from google.protobuf.message import Message

from tocsin.cli.layout import layout
from tocsin_common.rpc.messages import to_json
from tocsin_common.text import clipped

T = TypeVar("T")

_ROWS_A_TABLE = 500
_PIPED_WIDTH = 200
# A document must not be able to move the cursor, recolour the terminal or reverse a line.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def wants_json() -> bool:
    return click.get_current_context().meta.get("json", False)


def print_json(item: Message | Mapping[str, Any]) -> None:
    """One line of JSON Lines."""
    sys.stdout.buffer.write(msgspec.json.encode(item, enc_hook=to_json) + b"\n")


def show(items: Iterable[T], columns: Mapping[str, Callable[[T], object]], *, empty: str = "") -> None:
    """Stream items as JSON Lines, or as a table with these columns. `empty` is what to say if there are none."""
    if not wants_json():
        table(list(columns), ([cell(item) for cell in columns.values()] for item in items), empty=empty)
        return
    for item in items:
        print_json(item)  # type: ignore[arg-type]


def show_one(item: Message | Mapping[str, Any], fields: Mapping[str, object] | None = None) -> None:
    """One item as a JSON line, or as a list of names and values, which by default are its own."""
    if wants_json():
        print_json(item)
        return
    fields = fields or {key.replace("_", " ").capitalize(): value for key, value in _plain(item).items()}
    table([], [(name, value) for name, value in fields.items() if _cell(value)])


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str = "") -> None:
    """Print rows in aligned columns, numbers to the right. A long stream is printed in parts. Nothing is cut off."""
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED_WIDTH
    rows, printed = iter(rows), False
    while part := list(itertools.islice(rows, _ROWS_A_TABLE)):
        for line in layout(headings, [[_cell(value) for value in row] for row in part], _numeric(headings, part), room):
            click.echo(line)
        printed = True
    if empty and not printed:
        note(empty)


def _numeric(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> list[bool]:
    return [
        bool(headings) and all(type(value) in (int, float) or value in (None, "") for value in column)
        for column in zip(*rows, strict=True)
    ]


def say(text: str = "", *, bold: bool = False) -> None:
    """A line of readable output."""
    click.secho(_CONTROLS.sub(" ", text), bold=bold or None)


def note(text: str) -> None:
    """A line on standard error."""
    print(_CONTROLS.sub(" ", text), file=sys.stderr)  # noqa: T201 (a progress bar redirects this, and not click.echo)


@contextmanager
def progress(title: str) -> Iterator[Callable[[float, str], None]]:
    """A progress bar, on a terminal only. Yields the function to call with the fraction done and the present stage."""
    if not sys.stderr.isatty():
        yield lambda fraction, stage: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TaskProgressColumn())
    with bars.Progress(
        *columns,
        bars.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(title, total=1)
        yield lambda fraction, stage: bar.update(task, completed=fraction, description=stage or title)


def optional(message: Any, field: str) -> Any:
    """A field's value, or None if it is absent, which a table shows as an empty cell and not as 0."""
    return getattr(message, field) if message.HasField(field) else None


def opening(document: Any) -> str:
    """Enough of a document to know it by."""
    return clipped(document.title or document.text, 70)


def _plain(item: Message | Mapping[str, Any]) -> Mapping[str, Any]:
    return to_json(item) if isinstance(item, Message) else item


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:,.3f}"
        case str():
            return _CONTROLS.sub(" ", value)
        case Mapping():
            return ", ".join(f"{_cell(key)} {_cell(item)}" for key, item in sorted(value.items()))
        case Iterable():
            return ", ".join(map(_cell, value))
    return _cell(str(value))
