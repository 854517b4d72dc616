"""Citations in the tagged formats (RIS, PubMed's .nbib, Web of Science), and RIS written again.

A citation's row has the plain fields id, title, abstract, authors, journal, year, published, doi, url and keywords,
and after them every original tag, with a list for one that is repeated.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import Any

from tocsin.readers.columns import find_columns
from tocsin.readers.dates import parse_date
from tocsin.readers.opened import MAX_RECORD_SIZE, TOO_LONG, OpenFile
from tocsin.readers.rows import Rejection, Row, Unreadable, as_text

Tags = dict[str, list[str]]

# A word processor may have turned the hyphens into dashes.
_RIS_LINE = re.compile(r"([A-Z][A-Z0-9])\s{1,3}[-–—](?:\s(.*)|$)", re.DOTALL)
_MEDLINE_LINE = re.compile(r"([A-Z][A-Z0-9]{1,3})\s{0,2}[-–—](?:\s(.*)|$)", re.DOTALL)
_WOS_LINE = re.compile(r"([A-Z][A-Z0-9])(?:\s(.*)|$)", re.DOTALL)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # from a terminal; it would hide a tag
_RIS_TAG = re.compile(r"[A-Z][A-Z0-9]")
_COPYRIGHT_NOTICE = re.compile(r"Copyright\b|©")
_PUBMED = "https://pubmed.ncbi.nlm.nih.gov/"

# The tag of each part of a citation, and the names that the exports of databases give its column.
_RIS_COLUMNS = {
    "AU": ("authors", "author", "author names"),
    "T2": ("journal", "publication title", "source title", "journal/book"),
    "PY": ("year", "publication year"),
    "VL": ("volume", "VI", "VL"),
    "IS": ("issue", "IP"),
    "SP": ("pages", "first page", "page start", "start page", "BP", "PG"),
    "DO": ("doi",),
    "KW": ("keywords", "author keywords", "manual tags"),
}


def read_ris(file: OpenFile) -> Iterator[Row]:
    """Read RIS, from reference managers and databases."""
    for line, tags in _records(file, _RIS_LINE, "TY"):
        first = _picker(tags)
        paragraphs = tags.get("AB") or tags.get("N2") or []
        plain = {
            "id": first("ID", "AN", "DO"),
            "title": first("TI", "T1", "CT", "BT"),
            "abstract": "\n".join(chain(paragraphs[:1], (p for p in paragraphs[1:] if not _COPYRIGHT_NOTICE.match(p)))),
            "authors": _lines(tags, "AU", "A1"),
            "journal": first("JF", "T2", "JO", "JA"),
            **dated(first("PY", "Y1", "DA"), first("DA"), first("Y1"), first("PY"), f"{first('DA')} {first('PY')}"),
            "doi": first("DO"),
            "url": next(iter(_lines(tags, "UR")), ""),
            "keywords": _lines(tags, "KW"),
        }
        yield citation_row(file.name, line, plain, tags)


def read_medline(file: OpenFile) -> Iterator[Row]:
    """Read PubMed's own format, which it saves as .nbib or .txt."""
    for line, wrapped in _records(file, _MEDLINE_LINE, "PMID"):
        yield medline_row(file.name, line, {tag: [_one_line(value) for value in wrapped[tag]] for tag in wrapped})


def medline_row(name: str, line: int, tags: Tags) -> Row:
    """Make the row of a record with MEDLINE's tags."""
    first = _picker(tags)
    identifiers = tags.get("LID", []) + tags.get("AID", [])
    plain = {
        "id": first("PMID"),
        "title": first("TI", "BTI", "TT"),
        "abstract": "\n".join(tags.get("AB") or tags.get("OAB") or []),
        "authors": tags.get("FAU") or tags.get("AU") or tags.get("CN") or [],
        "journal": first("JT", "TA"),
        **dated(first("DP"), first("DP"), first("DEP")),
        "doi": next((value.removesuffix(" [doi]") for value in identifiers if value.endswith(" [doi]")), ""),
        "url": f"{_PUBMED}{first('PMID')}/",
        "keywords": tags.get("MH", []) + tags.get("OT", []),
    }
    return citation_row(name, line, plain, tags)


def read_web_of_science(file: OpenFile) -> Iterator[Row | Rejection]:
    """Read Web of Science's "plain text" export."""
    for line, tags in _records(file, _WOS_LINE, "PT"):
        yield _web_of_science_row(file.name, line, tags)


def read_web_of_science_table(file: OpenFile) -> Iterator[Row | Rejection]:
    """Read Web of Science's tab-delimited export, in which quotation marks are just text."""
    header: list[str] = []
    for number, line in enumerate(file.lines(), 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if cells[0] == "PT":
            header = list(filter(None, cells))
        elif any(cells[len(header) :]):
            yield Rejection(file.name, number, f"{len(cells)} cells under a header of {len(header)}", line)
        elif any(cells):
            yield _web_of_science_row(file.name, number, {tag: [c] for tag, c in zip(header, cells, strict=False) if c})


def _web_of_science_row(name: str, line: int, tags: Tags) -> Row:
    first = _picker(tags)
    plain = {
        "id": first("UT", "DI"),
        "title": first("TI"),
        "abstract": "\n".join(tags.get("AB", [])),
        "authors": [author.strip() for names in _lines(tags, "AF", "AU") for author in names.split(";")],
        "journal": first("SO"),
        **dated(first("PY"), first("PD"), f"{first('PD')} {first('PY')}"),
        "doi": first("DI"),
        "url": f"https://doi.org/{first('DI')}" if first("DI") else "",
        "keywords": [word.strip() for word in first("DE").split(";") if word.strip()],
    }
    return citation_row(name, line, plain, tags)


def citation_row(name: str, line: int, plain: dict[str, Any], tags: Tags) -> Row:
    return Row(name, line, plain | {tag: values[0] if len(values) == 1 else values for tag, values in tags.items()})


def dated(year: str, *candidates: str) -> dict[str, str]:
    """The year, and the first of the candidates that names a day. Most citations name none."""
    found = re.search(r"\b\d{4}\b", year)
    for candidate in candidates:
        try:
            day = parse_date(candidate)
        except ValueError:
            continue
        if day and isinstance(day, str):
            return {"year": found[0] if found else day[:4], "published": day}
    return {"year": found[0] if found else "", "published": ""}


def _records(file: OpenFile, pattern: re.Pattern[str], opening: str) -> Iterator[tuple[int, Tags]]:
    """Yield each record's line and tags. A line with no tag continues the one before, or else is between records."""
    start, size = 0, 0
    record: list[tuple[str, list[str]]] = []
    for number, raw in enumerate(file.lines(), 1):
        line = _COLOUR_CODE.sub("", raw).rstrip()
        match = pattern.match(line)
        tag = match[1] if match else ""
        if record and tag in (opening, "ER"):
            yield start, _gathered(record)
            record = []
        if match and tag != "ER" and (record or tag not in ("FN", "VR", "EF")):
            start, size = (start, size) if record else (number, 0)
            record.append((tag, [(match[2] or "").strip()]))
        elif record and line:
            record[-1][1].append(line.strip())
        if (size := size + len(line)) > MAX_RECORD_SIZE:
            raise Unreadable(TOO_LONG, start)
    if record:
        yield start, _gathered(record)


def _gathered(record: list[tuple[str, list[str]]]) -> Tags:
    tags: Tags = {}
    for tag, lines in record:
        tags.setdefault(tag, []).append("\n".join(lines).strip())
    return tags


def _one_line(value: str) -> str:
    return value.replace("\n", " ")


def _picker(tags: Tags) -> Callable[..., str]:
    return lambda *names: next((_one_line(value) for name in names for value in tags.get(name, ()) if value), "")


def _lines(tags: Tags, *names: str) -> list[str]:
    values = next((tags[name] for name in names if name in tags), [])
    return [line for value in values for line in value.split("\n") if line]


def to_ris(fields: Mapping[str, Any], extra: Mapping[str, str | list[str]] | None = None) -> str:
    """Write a row's fields as a RIS record, with the tags in `extra` added.

    A row from a RIS file keeps every tag. Any other gives the parts for which RIS has one.
    """
    tags = [(tag, value) for tag, value in fields.items() if _RIS_TAG.fullmatch(tag)] if "TY" in fields else None
    pairs = chain(tags or _ris_tags(Row("", 0, dict(fields))), (extra or {}).items())
    lines = []
    for tag, values in sorted(pairs, key=lambda pair: pair[0] != "TY"):
        for value in values if isinstance(values, list) else [values]:
            first, *rest = as_text(value).splitlines() or [""]
            lines += [f"{tag}  - {first}", *(f" {line}" if _RIS_LINE.match(line) else line for line in rest)]
    return "\n".join([*lines, "ER  - ", "", ""])


def _ris_tags(row: Row) -> Iterator[tuple[str, Any]]:
    yield "TY", "JOUR"
    columns = find_columns(row.fields, {})
    for tag, part in (("ID", "id"), ("TI", "title"), ("AB", "text"), ("UR", "url")):
        if value := row.text(columns.get(part, part)):
            yield tag, value
    for tag, names in _RIS_COLUMNS.items():
        if not (name := next(filter(row.text, names), None)):
            continue
        if tag in ("AU", "KW") and not isinstance(row.get(name), list):
            yield tag, [item.strip() for item in re.split(";| and " if tag == "AU" else ";", row.text(name))]
        else:
            yield tag, row.get(name)
