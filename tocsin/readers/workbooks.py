"""Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import chain, islice
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from tocsin.readers.opened import OpenFile
from tocsin.readers.rows import Rejection, Row, Unreadable, as_text, listed
from tocsin.readers.tables import HEADER_WITHIN, Cells, find_header, table_rows

MAX_UNZIPPED_SIZE = 2**30
_LAST_ROW = 2**20  # of the format; a damaged row number must not be counted up to


def read_workbook(file: OpenFile) -> Iterator[Row | Rejection]:
    """Read the chosen sheet or else the one with the most expected columns, with any others that have its header."""
    tables = []
    for sheet in _sheets(file):
        records = _records(sheet)
        head = list(islice(records, HEADER_WITHIN))
        merit, line, header = find_header(head, file.expected)
        tables.append((merit, sheet.title, header, chain(head[line:], records)))
    (known, _), _, best, _ = max(tables, key=lambda table: table[0])
    chosen = [table for table in tables if table[2] == best or table[0][0] == known > 1]
    for _, title, header, rest in chosen:
        # A sheet stores no empty cells, and a note beside the table is no fault of its row.
        width = len(header)
        whole = ((line, (cells + [""] * width)[:width]) for line, cells in rest)
        yield from table_rows(file, header, whole, sheet=title if len(tables) > 1 else "")


def _sheets(file: OpenFile) -> list[Any]:
    content = io.BytesIO(file.whole())
    try:
        with zipfile.ZipFile(content) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Unreadable("not a workbook, or one that is damaged or cut short") from None
    if not any(part.filename.startswith("xl/") for part in parts):
        raise Unreadable("a zip archive, but not an .xlsx workbook. Unzip it, or save it as .xlsx, text or PDF")
    if sum(part.file_size for part in parts) > MAX_UNZIPPED_SIZE:
        raise Unreadable(f"the workbook unzips to over {MAX_UNZIPPED_SIZE >> 30} GB. Save it as CSV")
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which do not matter here
    try:
        sheets = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False).worksheets
    except Exception as error:  # openpyxl lets out whatever a damaged part leads to
        raise Unreadable(f"the workbook is damaged ({error})") from None
    if wanted := file.options.sheet:
        chosen = [sheet for sheet in sheets if sheet.title.casefold() == wanted.casefold()]
    else:
        chosen = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    if not chosen:
        problem = f"there is no sheet {wanted!r}" if wanted else "no sheet is visible"
        raise Unreadable(f"{problem}. Give --sheet one of {listed(s.title for s in sheets)}")
    return chosen


def _records(sheet: Any) -> Iterator[Cells]:
    sheet.reset_dimensions()  # some programs state a wrong size, and rows would be lost
    number = 0
    try:
        for number, values in enumerate(islice(sheet.iter_rows(values_only=True), _LAST_ROW), 1):
            yield number, [_cell(value) for value in values]
    except Exception as error:
        raise Unreadable(f"the sheet {sheet.title!r} is damaged ({error})", number + 1) from None


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return unescape(value).replace("\r\n", "\n").strip()
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value) if isinstance(value, timedelta) else as_text(value)
