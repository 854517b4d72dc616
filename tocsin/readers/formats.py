"""The formats, and how a file's is told from its name and first bytes."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import PurePath

from tocsin.readers.opened import OpenFile, not_in_encoding
from tocsin.readers.rows import Rejection, Row, Unreadable
from tocsin.readers.tables import starts_with_header

Reader = Callable[[OpenFile], Iterator[Row | Rejection]]

_READERS = {
    "jsonl": "json_files.read_json_lines",
    "json": "json_files.read_json",
    "csv": "tables.read_separated",
    "tsv": "tables.read_separated",
    "xlsx": "workbooks.read_workbook",
    "text": "prose.read_text",
    "lines": "prose.read_lines",
    "html": "web_files.read_html",
    "pdf": "pdf.read_pdf",
    "feed": "web_files.read_feed",
    "bookmarks": "web_files.read_bookmarks",
    "ris": "citations.read_ris",
    "nbib": "citations.read_medline",
    "pubmed-xml": "pubmed_xml.read_pubmed_xml",
    "wos": "citations.read_web_of_science",
    "wos-table": "citations.read_web_of_science_table",
}
FORMATS = tuple(_READERS)

_BY_MAGIC = {b"%PDF-": "pdf", b"PK\x03\x04": "xlsx"}
_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx, CSV or PDF",
    b"{\\rtf": "rich text. Save it as plain text or PDF",
    b"PAR1": "a Parquet file. Save it as CSV or JSON Lines",
    b"\x89PNG": "a picture, not text",
    b"\xff\xd8\xff": "a picture, not text",
    b"GIF8": "a picture, not text",
    b"\xfd7zXZ": "compressed with xz. Unpack it, or use gzip",
    b"BZh91AY": "compressed with bzip2. Unpack it, or use gzip",
}
_PROLOG = r"(?:<!--(?s:.*?)(?:-->|\Z)\s*|<[?!][^>]*>\s*|\]>\s*)*+"
# Exports are often misnamed, so these beginnings count for more than the name.
_BY_BEGINNING = {
    "json": r"(?:```\w*\s*)?(?:\[\s*(?:\{|\]\s*$)|\{[ \t]*[\r\n])",
    "wos-table": r"PT\t(?:[^\r\n]*\t)?TI\t",
    "wos": r"FN\s[^\r\n]*+\s++VR\s\d|(?:[^\r\n]{0,200}[\r\n]++){0,3}?PT\s[A-Z]\s*?[\r\n]++[A-Z]{2}\s",
    "nbib": r"PMID[-–—]\s",
    "ris": r"(?:[^\r\n]{0,200}[\r\n]++){0,10}?TY\s{1,3}[-–—]\s",
    "pubmed-xml": _PROLOG + r"<Pubmed(?:Book)?Article",
    "feed": _PROLOG + r"<(?:rss|feed|rdf:RDF)\b",
    "bookmarks": r"(?i:<!doctype netscape-bookmark)",
    "html": rf"(?i:<!doctype html|{_PROLOG}<(?:html|head|body)\b)",
}
_BY_SUFFIX = {
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".tsv", ".tab"), "tsv"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".rss", ".atom", ".rdf"), "feed"),
    ".csv": "csv",
    ".xlsx": "xlsx",
    ".pdf": "pdf",
    ".ris": "ris",
    ".nbib": "nbib",
    ".ciw": "wos",
    ".md": "text",
}


def reader_for(format_name: str) -> Reader:
    """Import a format's reader."""
    module, function = _READERS[format_name].split(".")
    return getattr(import_module(f"tocsin.readers.{module}"), function)


def plain_name(name: str) -> str:
    """Return a file's name without its folder or a closing ".gz"."""
    return re.sub(r"(?i)\.gz$", "", PurePath(name).name)


def tell_format(file: OpenFile, head: bytes) -> str:
    """Name the format of a file that begins with `head`."""
    if binary := next((name for magic, name in _BY_MAGIC.items() if head.startswith(magic)), None):
        return binary
    if what := next((what for magic, what in _NOT_READ.items() if head.startswith(magic)), None):
        raise Unreadable(f"this is {what}")
    text = head.decode(file.options.encoding, errors="replace").lstrip("\ufeff \t\r\n")
    if not text:
        raise Unreadable("the file is empty")
    if text.count("\0") * 10 > len(text):
        raise Unreadable(not_in_encoding(file.options.encoding))
    return file.options.format or _text_format(file, text)


def _text_format(file: OpenFile, text: str) -> str:
    suffix = PurePath(plain_name(file.name)).suffix.lower()
    named = _BY_SUFFIX.get(suffix)
    begins = next((name for name, pattern in _BY_BEGINNING.items() if re.match(pattern, text)), None)
    if begins == "html" and named not in (None, "html"):
        raise Unreadable(f"this is a web page, not a {suffix} file, as a failed download leaves")
    if begins == "ris" and named in ("csv", "tsv"):  # a cell may quote a citation
        return named
    if found := begins or named:
        return found
    if suffix == ".json" or re.match(r'\{\s*"', text):
        return "jsonl" if re.match(r"\{[^\r\n]*\}[^\S\r\n]*+[\r\n]\s*+\S", text) else "json"
    if suffix == ".xml" or text.startswith("<?xml"):
        raise Unreadable("this XML is neither a feed nor PubMed's. Export it as RIS or CSV")
    if suffix == ".bib":
        raise Unreadable("BibTeX is not read. Export it as RIS")
    return "csv" if starts_with_header(text, file.expected) else "text"
