"""Marking what a query matched. SQLite does it in memory for both back ends, so that their highlights agree."""

import re
import sqlite3
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from tocsin_signals.search.plan import Words
from tocsin_signals.search.sqlite import match_expression

PASSAGE_CHARACTERS = 240

_SEARCHED_CHARACTERS = 50_000
_LEAD_CHARACTERS = 60
_MARKS = re.compile("[\0\x02\x03]")
_SPACE = re.compile(r"\s")


class Marked(NamedTuple):
    text: str
    matches: list[tuple[int, int]]


def mark(texts: Sequence[str], phrases: Sequence[Words]) -> list[Marked]:
    """The start of each text, with where it holds any of the phrases."""
    texts = [_MARKS.sub(" ", text[:_SEARCHED_CHARACTERS]) for text in texts]
    found: dict[int, str] = {}
    if phrases and texts:
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute("CREATE VIRTUAL TABLE page USING fts5 (text, tokenize = 'porter unicode61 remove_diacritics 2')")
            db.executemany("INSERT INTO page (rowid, text) VALUES (?, ?)", enumerate(texts))
            query = "SELECT rowid, highlight(page, 0, char(2), char(3)) FROM page WHERE page MATCH ?"
            found = dict(db.execute(query, (match_expression(phrases),)))
    return [Marked(text, _matches(found.get(number, ""))) for number, text in enumerate(texts)]


def passage(marked: Marked) -> Marked:
    """The few lines with the most different matches, cut between words."""
    text, matches = marked
    if len(text) <= PASSAGE_CHARACTERS:
        return marked
    ends = [end for _, end in matches]

    def variety(number: int) -> int:
        last = bisect_right(ends, matches[number][0] + PASSAGE_CHARACTERS - _LEAD_CHARACTERS)
        return len({text[start:end].lower() for start, end in matches[number:last]})

    anchor = matches[max(range(len(matches)), key=variety)] if matches else (0, 0)
    start = max(anchor[0] - _LEAD_CHARACTERS, 0)
    if start and (space := _SPACE.search(text, start, anchor[0])):
        start = space.end()
    end = max(start + PASSAGE_CHARACTERS, anchor[1])
    if end < len(text) and (last_space := text.rfind(" ", anchor[1], end)) > start:
        end = last_space
    before, after = "…" * (start > 0), "…" * (end < len(text))
    shift = len(before) - start
    inside = [(first + shift, last + shift) for first, last in matches if start <= first and last <= end]
    return Marked(before + text[start:end] + after, inside)


def _matches(highlighted: str) -> list[tuple[int, int]]:
    offsets = [found.start() - number for number, found in enumerate(_MARKS.finditer(highlighted))]
    return list(zip(offsets[::2], offsets[1::2], strict=True))
