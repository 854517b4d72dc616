"""What a user can say about how files are to be read."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read files. The defaults suit nearly all."""

    encoding: str = "utf-8"
    # One of `FORMATS`. Default: told by the file's name and first lines.
    format: str = ""
    # The column that holds each part of a document, where its name is not a usual one: {"text": "Meldung"}.
    columns: Mapping[str, str] = field(default_factory=dict)
    # Whether 01/02/2024 is in February. Default: settled by the column's other rows.
    day_first: bool | None = None
    # The day of documents that have none of their own, such as PDF files.
    published: str = ""
    # The sheet of a workbook. Default: the one that has the columns.
    sheet: str = ""
    # The most bytes that a gzip file may unpack to. Default: any number.
    max_unzipped: int = 0
    # These three replace what the file says. The name defaults to the file's; the kind is official, news or posts.
    source_name: str = ""
    source_kind: str = ""
    source_country: str = ""
