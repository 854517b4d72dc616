"""Writing tables that are safe to open in a spreadsheet: text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import IO

Cell = str | int | float | None

_MAX_CELL_CHARACTERS = 32_767


def csv_cell(value: Cell) -> Cell:
    """The value, with an apostrophe before text that a spreadsheet would run as a formula."""
    is_formula = isinstance(value, str) and (value.startswith(("\t", "\r")) or value.lstrip().startswith(tuple("=+-@")))
    return f"'{value}" if is_formula else value


def write_csv(file: IO[bytes], rows: Iterable[Sequence[Cell]]) -> None:
    """With the byte order mark by which Excel knows UTF-8."""
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    try:
        csv.writer(text).writerows(map(csv_cell, row) for row in rows)
    finally:
        text.detach()


def write_xlsx(file: IO[bytes], rows: Iterable[Sequence[Cell]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Results")
    sheet.freeze_panes = "A2"

    def cell(value: Cell) -> object:
        if not isinstance(value, str):
            return value
        made = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value[:_MAX_CELL_CHARACTERS]))
        made.data_type = "s"
        return made if value else None

    try:
        for row in rows:
            sheet.append([cell(value) for value in row])
    finally:
        # Only saving removes the sheet's temporary file.
        book.save(file)
