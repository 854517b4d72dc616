"""The query language, as far as the full-text query that SQLite must accept."""

import re
import sqlite3
from collections.abc import Sequence

from tocsin_signals.search import query
from tocsin_signals.search.plan import Terms
from tocsin_signals.search.sqlite import match_expression

SEEDS = ['flu OR "bird flu" -host:animal NOT (“É 霍” AND the) | condition:flu* −x'.encode()]

_DATABASE = sqlite3.connect(":memory:")
_DATABASE.execute("CREATE VIRTUAL TABLE entries USING fts5(title, text)")


def _names(phrases: Sequence[str]) -> list[list[query.Name]]:
    return [
        [query.Name(*found.span(), "condition", ("flu",), "influenza", ("grippe",)) for found in re.finditer("flu", p)]
        for p in phrases
    ]


def run(data: bytes) -> None:
    parsed = query.parse(data.decode(errors="replace"), "signals", _names, ["host", "condition"], Terms)
    for phrase in parsed.phrases:
        _DATABASE.execute("SELECT 1 FROM entries WHERE entries MATCH ?", [match_expression([phrase])]).fetchall()
