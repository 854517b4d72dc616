"""Turns rows into documents."""

import tempfile
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from pathlib import PurePath
from typing import Any, Literal

import msgspec

from tocsin.readers.columns import USUAL_NAMES, find_columns
from tocsin.readers.dates import EitherOrder, PartialDate, parse_date
from tocsin.readers.files import Inputs, Watcher, checked, list_files, name_of, rows_of
from tocsin.readers.options import ReadOptions
from tocsin.readers.rows import OnReject, Row, as_text, listed, name_key, refuse
from tocsin.v1.common_pb2 import Document, Example, SourceKind
from tocsin_common.documents import MAX_DOCUMENT_CHARACTERS, MAX_NAME_CHARACTERS, day_of
from tocsin_common.errors import InvalidArgument

SOURCE_KINDS = {
    "official": SourceKind.SOURCE_KIND_OFFICIAL,
    "news": SourceKind.SOURCE_KIND_NEWS,
    "posts": SourceKind.SOURCE_KIND_POSTS,
}

# "required" rejects a row with no date. "optional" rejects one with a bad date, and "lenient" leaves that date out.
# "ignored" leaves all dates out, for a job that has no use for them.
Dates = Literal["required", "optional", "lenient", "ignored"]


def read_documents(
    inputs: Inputs,
    options: ReadOptions | None = None,
    *,
    dates: Dates = "optional",
    columns: Iterable[str] = (),
    on_reject: OnReject = refuse,
    watcher: Watcher | None = None,
) -> Iterator[tuple[Document, Row]]:
    """Yield each document of the files, in order, with the row that it came from. See `read_rows` for the rest."""
    options = checked(options)
    if options.source_kind and options.source_kind not in SOURCE_KINDS:
        raise InvalidArgument(f"Unknown kind of source {options.source_kind!r}. The kinds are {listed(SOURCE_KINDS)}.")
    day_of(options.published)
    for file in list_files(inputs):
        maker = _DocumentMaker(PurePath(name_of(file)).name, options, dates, on_reject)
        yield from maker.documents(rows_of(file, options, columns, on_reject, watcher))


def read_examples(
    inputs: Inputs,
    label: str,
    options: ReadOptions | None = None,
    *,
    split: bool = True,
    on_reject: OnReject = refuse,
    watcher: Watcher | None = None,
) -> Iterator[tuple[Example, Row]]:
    """Yield each document with the labels in its field `label`, as `Row.strings` gives them, and no bad date."""
    names: dict[str, None] = {}
    labelled = False
    for document, row in read_documents(
        inputs, options, dates="lenient", columns=[label], on_reject=on_reject, watcher=watcher
    ):
        labelled = labelled or row.column(label) is not None
        if not labelled and len(names) < 100:
            names |= dict.fromkeys(row.fields)
        yield Example(document=document, labels=row.strings(label, split=split)), row
    if names and not labelled:
        raise InvalidArgument(f"No row has a field {label!r}. The fields are {listed(names)}.", reason="NO_SUCH_FIELD")


class _OrderUnknown(Exception):
    """A date cannot be read until the rest of its column has been seen."""


class _DocumentMaker:
    """Makes the documents of one file."""

    def __init__(self, file_name: str, options: ReadOptions, dates: Dates, on_reject: OnReject) -> None:
        self._file_name = file_name
        self._options = options
        self._dates = dates
        self._on_reject = on_reject
        self._columns = lru_cache(maxsize=256)(self._find_columns)
        # The lines that show the day, and the month, to come first. None until the whole column has been seen.
        self._proof: dict[str, int] | None = None

    def _find_columns(self, names: tuple[str, ...]) -> tuple[str | None, ...]:
        found = find_columns(names, self._options.columns)
        if missing := [name for part, name in self._options.columns.items() if part not in found]:
            raise ValueError(f"no {listed(missing)} among the fields {listed(names)}")
        return tuple(found.get(part) for part in USUAL_NAMES)

    def documents(self, rows: Iterator[Row]) -> Iterator[tuple[Document, Row]]:
        for row in rows:
            try:
                document = self._document(row)
            except _OrderUnknown:
                yield from self.documents(self._after_settling(chain([row], rows)))
            except ValueError as error:
                self._on_reject(row.rejection(str(error)))
            else:
                yield document, row

    def _after_settling(self, rows: Iterator[Row]) -> Iterator[Row]:
        """Yield the rows once all their dates have been seen. They wait on disk: a stream cannot be read twice."""
        proof: dict[str, int] = {}
        date_column = lru_cache(256)(lambda names: find_columns(names, self._options.columns).get("published", ""))
        with tempfile.SpooledTemporaryFile(max_size=2**23) as waiting:
            for row in rows:
                waiting.write(msgspec.json.encode(row) + b"\n")
                column = date_column(tuple(row.fields))
                if order := _order_shown_by(as_text(row.fields.get(column))):
                    proof.setdefault(order, row.line)
            self._proof = proof
            waiting.seek(0)
            yield from map(msgspec.json.Decoder(Row).decode, waiting)

    def _document(self, row: Row) -> Document:
        fields: dict[Any, Any] = row.fields
        columns = self._columns(tuple(fields))
        identifier, title, text, published, url, source, kind, place = map(fields.get, columns)
        title, text, identifier = _prose(title, "title"), _prose(text, "text"), as_text(identifier)
        if not (text and not text.isspace()) and not title.strip():
            raise ValueError(self._why_empty(row))
        if (size := len(title) + len(text)) > MAX_DOCUMENT_CHARACTERS:
            raise ValueError(f"{size:,} characters, over the limit of {MAX_DOCUMENT_CHARACTERS:,} for a document")
        if len(identifier) > MAX_NAME_CHARACTERS:
            raise ValueError(f"the id is longer than {MAX_NAME_CHARACTERS} characters")
        document = Document(id=identifier, title=title, text=text)
        if published is not None and self._dates != "ignored":
            try:
                document.published = self._date(as_text(published), columns[2] or "")
            except ValueError:
                if self._dates != "lenient":
                    raise
        if self._options.published and not document.published:
            document.published = self._options.published
        if self._dates == "required" and not document.published:
            raise ValueError(self._why_undated(row))
        if url and isinstance(url, str):
            document.url = url.strip()
        if place and isinstance(place, str) and len(place) <= MAX_NAME_CHARACTERS:
            document.place = place.strip()
        self._set_source(document, source, kind)
        return document

    def _set_source(self, document: Document, name: Any, kind: Any) -> None:
        options, country = self._options, None
        if isinstance(name, dict):  # as the contract writes it
            name, kind, country = name.get("name"), name.get("kind", kind), name.get("country")
        source = document.source
        source.name = options.source_name or as_text(name).strip()[:MAX_NAME_CHARACTERS] or self._file_name
        if kind := options.source_kind or kind:
            word = name_key(as_text(kind)).removeprefix("sourcekind")
            if word not in SOURCE_KINDS and word != "unspecified":
                raise ValueError(f"the kind of source is {as_text(kind)[:40]!r}, not one of {listed(SOURCE_KINDS)}")
            source.kind = SOURCE_KINDS.get(word, SourceKind.SOURCE_KIND_UNSPECIFIED)
        if country := options.source_country or country:
            source.country = as_text(country).strip().upper()

    def _date(self, written: str, text_column: str) -> str:
        try:
            parsed = parse_date(written)
        except ValueError as error:
            # A citation's date is free text, such as "Spring 2019", and its lack does no harm.
            harmless = isinstance(error, PartialDate) or name_key(text_column).startswith("abstract")
            if self._dates == "required" or not harmless:
                raise
            return ""
        return parsed if isinstance(parsed, str) else self._in_order(written, parsed)

    def _in_order(self, written: str, readings: EitherOrder) -> str:
        if (day_first := self._options.day_first) is not None:
            if chosen := readings.day_first if day_first else readings.month_first:
                return chosen
            raise ValueError(f"{written!r} is not a date with the {'day' if day_first else 'month'} first")
        if self._proof is None:
            raise _OrderUnknown
        if not (readings.day_first and readings.month_first):
            return readings.day_first or readings.month_first
        if len(self._proof) == 1:
            return readings.day_first if "day" in self._proof else readings.month_first
        why = "no other row settles it"
        if self._proof:
            why = f"the column has both orders (lines {self._proof['day']} and {self._proof['month']})"
        raise ValueError(
            f"{written!r} could be {readings.day_first[:10]} or {readings.month_first[:10]}, and {why}. "
            "Give --day-first or --month-first"
        )

    def _why_empty(self, row: Row) -> str:
        if find_columns(row.fields, self._options.columns).keys() & {"title", "text"}:
            return "neither title nor text"
        return f"no title or text among the fields {listed(row.fields)}. Name one with --text-column"

    def _why_undated(self, row: Row) -> str:
        if column := find_columns(row.fields, self._options.columns).get("published"):
            return f"no date in {column!r}. --published gives one to rows that have none"
        return f"no date among the fields {listed(row.fields)}. Give --date-column, or --published with a day"


def _prose(value: Any, part: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return "\n".join(value)
    if isinstance(value, dict | list):
        raise ValueError(f"the {part} is nested JSON, not a string")
    return as_text(value)


def _order_shown_by(written: str) -> str:
    """Return "day" or "month" for a date that can only be read with that first."""
    try:
        parsed = parse_date(written)
    except ValueError:
        return ""
    if isinstance(parsed, str) or (parsed.day_first and parsed.month_first):
        return ""
    return "day" if parsed.day_first else "month"
