"""Show how files are understood, storing nothing."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin_common.text import clipped

if TYPE_CHECKING:
    from tocsin.readers import Row
    from tocsin.v1.common_pb2 import Document

_SHOWN = 10


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(0), help=f"How many to show, 0 for all. Default: {_SHOWN}; all in JSON.")
@reading_options
def command(files: tuple[str, ...], limit: int | None, reader: FileReader) -> None:
    """Show the documents in FILES as any other command would read them, and the rows that it would reject."""
    as_json = output.wants_json()
    limit = (0 if as_json else _SHOWN) if limit is None else limit
    shown: list[tuple[Document, Row]] = []
    counts: Counter[str] = Counter()
    days: set[str] = set()
    for document, row in reader.documents(files):
        counts["documents"] += 1
        if not limit or counts["documents"] <= limit:
            if as_json:
                output.print_json(document)
            else:
                shown.append((document, row))
        if not as_json:
            counts["undated"] += not document.published
            days.add(document.published[:10])
    if as_json:
        return
    _show_columns(shown[0][1], reader)
    output.table(
        ["Line", "Id", "Published", "Source", "Title", "Text"],
        (
            [
                *(row.line or None, clipped(document.id, 24), document.published[:10]),
                *(clipped(document.source.name, 24), clipped(document.title, 60), clipped(document.text, 60)),
            ]
            for document, row in shown
        ),
    )
    dated = sorted(days - {""})
    output.say()
    output.show_one(
        {
            "documents": counts["documents"],
            "published": f"{dated[0]} to {dated[-1]}" if dated else "",
            "undated": f"{counts['undated']:,} (ingest needs a date)" if counts["undated"] else "",
            "rejected": reader.rejected,
        }
    )


def _show_columns(row: Row, reader: FileReader) -> None:
    from tocsin.readers.columns import find_columns
    from tocsin.readers.rows import listed

    found = find_columns(row.fields, reader.options.columns)
    others = [name for name in row.fields if name not in found.values()]
    files = len(reader.formats)
    output.show_one(
        {
            "format": ", ".join(dict.fromkeys(reader.formats.values())) + (f" ({files:,} files)" if files > 1 else ""),
            "fields": ", ".join(part if part == name else f"{part} from {name!r}" for part, name in found.items()),
            "other_fields": listed(others, 8),
        }
    )
    output.say()
