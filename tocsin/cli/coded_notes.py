"""Notes with their codes, as hospitals keep them: in one file, or in two that share a column."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader
from tocsin.cli.options import together
from tocsin_common.errors import InvalidArgument

if TYPE_CHECKING:
    from tocsin.readers import Row
    from tocsin.v1.common_pb2 import Example

_OPTIONS = (
    click.option("--label", required=True, metavar="FIELD", help="The field with the codes, in FILES or in --codes."),
    click.option(
        "--codes", "codes_file", default="", metavar="FILE", help="A file of diagnoses, to join to the notes."
    ),
    click.option("--join", default="", metavar="COLUMN", help="The column that both files have, such as HADM_ID."),
    click.option(
        "--where", multiple=True, metavar="COLUMN=VALUE", help='Only these notes, such as "CATEGORY=Discharge summary".'
    ),
)


@dataclass(frozen=True)
class CodedNotes:
    """Where a command's codes are."""

    label: str
    codes_file: str
    join: str
    where: Sequence[tuple[str, str]]

    def read(self, reader: FileReader, files: Sequence[str]) -> Iterator[tuple[Example, Row]]:
        """Each note with its codes. Notes that share a value of the joining column become one, with that as its id."""
        if self.codes_file:
            return self._joined(reader, files)
        return ((example, row) for example, row in reader.examples(files, self.label) if self._is_wanted(row))

    def _joined(self, reader: FileReader, files: Sequence[str]) -> Iterator[tuple[Example, Row]]:
        from tocsin.v1.common_pb2 import Document, Example

        codes = self._codes(reader)
        texts: dict[str, list[str]] = {}
        rows: dict[str, Row] = {}
        uncoded = 0
        for document, row in reader.documents(files, dates="ignored", columns=[self.join]):
            if not self._is_wanted(row):
                continue
            if (key := _key(row, self.join)) in codes:
                texts.setdefault(key, []).extend(filter(None, (document.title, document.text)))
                rows.setdefault(key, row)
            else:
                uncoded += 1
        if not texts:
            raise InvalidArgument(f"No note has a {self.join} that is in {self.codes_file}.", reason="NOTHING_JOINED")
        if uncoded:
            output.note(f"Notes left out for having no row in {self.codes_file}: {uncoded:,}.")
        for key, row in rows.items():
            yield Example(document=Document(id=key, text="\n\n".join(texts.pop(key))), labels=codes[key]), row

    def _codes(self, reader: FileReader) -> dict[str, list[str]]:
        codes: dict[str, list[str]] = {}
        other_versions = 0
        for row in reader.rows([self.codes_file], columns=[self.join, self.label]):
            _require(row, self.label)
            # MIMIC-IV mixes the two classifications, some of whose codes look the same.
            if row.text("icd_version") not in ("", "9"):
                other_versions += 1
            elif key := _key(row, self.join):
                codes.setdefault(key, []).extend(row.strings(self.label))
            else:
                reader.reject(row, f"no {self.join}")
        if other_versions:
            output.note(f"Diagnoses left out for an icd_version other than 9: {other_versions:,}.")
        return codes

    def _is_wanted(self, row: Row) -> bool:
        return all(_key(row, column).casefold() == value.casefold() for column, value in self.where)


def coded_notes_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that say where the codes are. The command gets them as one argument, `notes`."""

    @functools.wraps(command)
    def with_notes(*arguments: Any, label: str, codes_file: str, join: str, where: Sequence[str], **rest: Any) -> Any:
        if bool(codes_file) != bool(join):
            raise click.UsageError("--codes and --join go together.")
        if not all("=" in condition for condition in where):
            raise click.UsageError("--where takes COLUMN=VALUE.")
        conditions = [(column.strip(), value.strip()) for column, value in (one.split("=", 1) for one in where)]
        return command(*arguments, notes=CodedNotes(label, codes_file, join, conditions), **rest)

    return together(*_OPTIONS)(with_notes)


def _require(row: Row, column: str) -> None:
    from tocsin.readers.rows import listed

    if row.column(column) is None:
        raise InvalidArgument(
            f"{row.where} has no field {column!r}. Its fields are {listed(row.fields)}.", reason="NO_SUCH_FIELD"
        )


def _key(row: Row, column: str) -> str:
    """A field's value. pandas writes whole numbers as 100001.0 in a column that has gaps."""
    _require(row, column)
    return re.sub(r"^(\d+)\.0$", r"\1", row.text(column))
