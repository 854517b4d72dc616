"""The query language, on whatever anybody types."""

import sqlite3

from hypothesis import given, settings
from hypothesis import strategies as st

from tocsin_signals.search import highlights, query
from tocsin_signals.search.folding import fold, words
from tocsin_signals.search.plan import Terms
from tocsin_signals.search.sqlite import match_expression

PIECES = (
    '"',
    "“",
    "-",
    " ",
    " OR ",
    " NOT ",
    " AND ",
    "(",
    ")",
    ":",
    "*",
    "host:",
    "flu",
    "the",
    "É",
    "霍",
    "\0",
    "🦠",
    "^",
)
TYPED = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)


@settings(max_examples=300)
@given(typed=TYPED, text=TYPED)
def test_nothing_typed_is_an_error_and_every_highlight_lies_in_its_text(typed, text):
    parsed = query.parse(typed, "signals", lambda phrases: [[]] * len(phrases), ["host"], lambda *own: Terms(*own))
    (marked,) = highlights.mark([f"{text} {typed} " * 9], parsed.phrases)
    passage = highlights.passage(marked)
    assert all(0 <= start < end <= len(passage.text) for start, end in passage.matches)


@given(text=st.text(max_size=30))
def test_sqlite_finds_a_text_by_its_own_words(text):
    parsed = query.parse(f'"{" ".join(words(text))}"', "documents", lambda phrases: [[]] * len(phrases), [], Terms)
    db = sqlite3.connect(":memory:")
    db.execute("CREATE VIRTUAL TABLE words USING fts5 (title, tokenize = 'porter ascii')")
    db.execute("INSERT INTO words VALUES (?)", (fold(text),))
    for phrase in parsed.phrases:
        assert db.execute("SELECT 1 FROM words WHERE words MATCH ?", (match_expression([phrase]),)).fetchall()
    db.close()


def test_folding_drops_case_and_accents_and_splits_unspaced_scripts():
    assert words("São Tomé’s H5N1—ＳＴＲＡßE🦠x") == ("sao", "tome", "s", "h5n1", "strasse", "x")
    assert words("霍乱 हैजा") == ("霍", "乱", "हैजा")
