"""Reading a file that arrives in a request."""

import io
from collections.abc import Iterator

from tocsin.readers import ReadOptions, Rejection, Stream, read_documents
from tocsin.readers.documents import SOURCE_KINDS, Dates
from tocsin.v1.ingest_pb2 import FileRow, ReadFileRequest

_KIND_NAMES = {number: name for name, number in SOURCE_KINDS.items()}


def file_rows(request: ReadFileRequest) -> Iterator[FileRow]:
    """The file's documents, with the rows that could not be used among them."""
    options = ReadOptions(
        encoding=request.encoding or "utf-8",
        columns=dict(request.columns),
        day_first=request.day_first if request.HasField("day_first") else None,
        source_name=request.source.name,
        source_kind=_KIND_NAMES.get(request.source.kind, ""),
        source_country=request.source.country,
    )
    problems: list[FileRow] = []

    def reject(rejection: Rejection) -> None:
        problems.append(FileRow(line=rejection.line, problem=rejection.cause))

    file = Stream(request.name or "upload", io.BytesIO(request.content))
    dates: Dates = "required" if request.require_dates else "optional"
    for document, row in read_documents(file, options, dates=dates, on_reject=reject):
        yield from problems
        problems.clear()
        yield FileRow(line=row.line, document=document)
    yield from problems
