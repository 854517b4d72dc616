"""Rows as the contract's citations, and back."""

import re
from typing import NamedTuple

from tocsin.readers.rows import Row, as_text, name_key
from tocsin.v1.common_pb2 import Document
from tocsin.v1.screening_pb2 import Citation

# Where each part may stand, best first.
_PARTS = {
    "authors": ("authors", "author", "author names", "first author"),
    "year": ("year", "publication year"),
    "journal": ("journal", "publication title", "source title", "journal/book", "source"),
    "doi": ("doi",),
    "pmid": ("pmid", "pubmed id", "medline pmid"),
}
_KEYS = [[name_key(name) for name in names] for names in _PARTS.values()]


class Reference(NamedTuple):
    """Where a paper appeared. Any part may be empty."""

    author: str
    """The first."""
    year: str
    journal: str
    doi: str
    """The DOI, perhaps as an address."""
    pmid: str


def to_citation(document: Document, row: Row) -> Citation:
    """A citation that keeps every field of its row."""
    citation = Citation(document=document)
    for name, value in row.fields.items():
        citation.fields.add(name=name, values=map(as_text, value if isinstance(value, list) else [value]))
    return citation


def original_fields(citation: Citation) -> dict[str, str | list[str]]:
    """A citation's fields as its row had them or, if it came with none, its document's."""
    if not citation.fields:
        document = citation.document
        return {"id": document.id, "title": document.title, "abstract": document.text, "url": document.url}
    return {field.name: field.values[0] if len(field.values) == 1 else list(field.values) for field in citation.fields}


def reference_of(citation: Citation) -> Reference:
    first = {name_key(field.name): field.values[0] for field in citation.fields if field.values}
    authors, year, journal, doi, pmid = (next(filter(None, map(first.get, keys)), "").strip() for keys in _KEYS)
    author = re.split(r"[;,]| and ", authors, maxsplit=1)[0]
    published, url = citation.document.published, citation.document.url
    return Reference(author, year or published[:4], journal, doi or (url if "doi.org/" in url else ""), pmid)
