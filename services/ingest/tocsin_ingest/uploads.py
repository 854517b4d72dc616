"""Reading a file that arrives in a request."""

import io
from collections.abc import Iterator
from contextlib import suppress

from tocsin.readers import ReadOptions, Rejection, Stream, read_documents
from tocsin.readers.documents import SOURCE_KINDS, Dates
from tocsin.v1.ingest_pb2 import FileRow, ReadFileRequest
from tocsin_common.rpc.contract import MAX_MESSAGE_BYTES

MAX_PROBLEMS_IN_A_ROW = 10_000

_KIND_NAMES = {number: name for name, number in SOURCE_KINDS.items()}


class _Hopeless(Exception):
    """Problems wait in memory for the next document, so there must be an end to them."""


def file_rows(request: ReadFileRequest) -> Iterator[FileRow]:
    """The file's documents, with the rows that could not be used among them."""
    options = ReadOptions(
        encoding=request.encoding or "utf-8",
        columns=dict(request.columns),
        day_first=request.day_first if request.HasField("day_first") else None,
        published=request.published,
        sheet=request.sheet,
        max_unzipped=MAX_MESSAGE_BYTES,
        source_name=request.source.name,
        source_kind=_KIND_NAMES.get(request.source.kind, ""),
        source_country=request.source.country,
    )
    problems: list[FileRow] = []

    def reject(rejection: Rejection) -> None:
        problems.append(FileRow(line=rejection.line, problem=rejection.cause))
        if len(problems) > MAX_PROBLEMS_IN_A_ROW:
            problems[
                -1
            ].problem = f"the {MAX_PROBLEMS_IN_A_ROW:,} rows before this were rejected, so the rest was not read"
            raise _Hopeless

    file = Stream(request.name or "upload", io.BytesIO(request.content))
    dates: Dates = "required" if request.require_dates else "ignored" if request.ignore_dates else "optional"
    with suppress(_Hopeless):
        for document, row in read_documents(file, options, dates=dates, on_reject=reject):
            yield from problems
            problems.clear()
            yield FileRow(line=row.line, document=document)
    yield from problems
