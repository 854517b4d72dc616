"""Suggest ICD-9-CM codes for clinical notes, each with its evidence."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect
from tocsin_common.errors import InvalidArgument


@click.command()
@click.argument("files", nargs=-1)
@click.option("--text", default="", help="Code this text, in place of FILES.")
@click.option("--model", default="", metavar="NAME", help="A trained coder. Default: one that needs no training.")
@click.option("--top", type=click.IntRange(1, 1000), help="Codes for each note. Default: 10, or all that are assigned.")
@reading_options
def command(files: tuple[str, ...], text: str, model: str, top: int | None, reader: FileReader) -> None:
    """Suggest codes for each note in FILES. The notes are never stored or logged."""
    if bool(files) == bool(text.strip()):
        raise click.UsageError("Give FILES, or else --text.")
    rows = reader.documents(files, dates="ignored") if files else ()
    code = partial(connect("icd9").code, model=model, top=top or 0)

    def coded() -> Iterator[tuple[Any, Any]]:
        if files:
            yield from ((coding, row) for coding, _, row in reader.answered(rows, code))
            return
        (coding,) = code([text])
        if coding.error.code:
            raise InvalidArgument(coding.error.message)
        yield coding, None

    if output.wants_json():
        output.show((coding for coding, _ in coded()), {})
    else:
        headings = ["Note", "Code", "Score", "Assigned", "Title", "Evidence"]
        output.table(headings, (line for coding, row in coded() for line in _lines(coding, row)))


def _lines(coding: Any, row: Any) -> Iterator[list[object]]:
    name = coding.id or (row.where if row else "")
    excluded = {code.label for code in coding.excluded}
    for code in [*(code for code in coding.labels if code.label not in excluded), *coding.excluded]:
        how = "" if code.assertion in ("", "affirmed") else f" ({code.assertion.replace('_', ' ')})"
        words = "; ".join(dict.fromkeys(" ".join(cue.text.split()) for cue in code.cues))
        yield [name, code.label, code.score or None, code.assigned, code.title, words + how]
    if not (coding.labels or coding.excluded):
        yield [name, "", None, None, "No code was found.", ""]
