"""Writes rejected rows to a file that can be mended and sent again."""

import tempfile
from itertools import chain
from pathlib import Path, PurePath
from typing import Any

import msgspec

from tocsin.readers.columns import find_columns
from tocsin.readers.rows import Rejection, as_text
from tocsin_common.spreadsheets import csv_cell, write_csv

CAUSE_FIELD = "rejected_because"


def as_rejected(cell: str) -> str:
    """Take off the apostrophe that kept a cell of a rejects file from being run as a formula."""
    return cell[1:] if cell and csv_cell(cell[1:]) == cell else cell


class RejectsFile:
    """Collects rejected rows, and on closing writes them as CSV or, unless the name ends in .csv, as JSON Lines."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.count = 0
        self._as_table = path.suffix.lower() == ".csv"
        self._names: dict[str, None] = {}
        self._waiting = tempfile.SpooledTemporaryFile(max_size=2**23)  # noqa: SIM115 - closed by close()

    def add(self, rejection: Rejection) -> None:
        """Keep a row with its cause, and with the source that it would have had, so that its key stays the same."""
        content = rejection.content
        if content is None:
            return
        if self._as_table and isinstance(content, str):
            content = {"unread_line": content.rstrip("\r\n")}
        if isinstance(content, dict):
            source = find_columns(content, {}).get("source", "source")
            content = content | {
                source: content.get(source) or PurePath(rejection.file).name,
                CAUSE_FIELD: str(rejection),
            }
            self._names |= dict.fromkeys(content)
        self._waiting.write(msgspec.json.encode(content) + b"\n")
        self.count += 1

    def close(self) -> None:
        """Write the file, if any row was rejected."""
        with self._waiting as waiting:
            if not self.count:
                return
            waiting.seek(0)
            contents = map(msgspec.json.decode, waiting)
            with self.path.open("wb") as output:
                if self._as_table:
                    rows = ([as_text(content.get(name)) for name in self._names] for content in contents)
                    write_csv(output, chain([list(self._names)], rows))
                else:
                    output.writelines(_as_line(content) + b"\n" for content in contents)


def _as_line(content: dict[str, Any] | str) -> bytes:
    """A row that could not be parsed is written as it stood."""
    return content.rstrip("\r\n").encode() if isinstance(content, str) else msgspec.json.encode(content)
