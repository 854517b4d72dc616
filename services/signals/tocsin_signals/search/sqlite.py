"""Search in the embedded index: FTS5 finds the words, and a copy of the entries in memory counts and sorts."""

import json
import sqlite3
import threading
from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from tocsin_signals.index.interface import DocumentRow, SignalRow
from tocsin_signals.search.entries import document_entry, signal_entry
from tocsin_signals.search.plan import NUMBERS, TITLE_WEIGHT, Entry, Found, Hit, Kind, Plan, Words

if TYPE_CHECKING:
    from tocsin_signals.search.columns import Columns

# Each write gives an entry a new `change`, so a reader catches up by reading those after its last. A deleted entry
# stays as a row without values. The words table holds no text, so removing words needs the text that was added.
_TABLES = (
    """CREATE TABLE {kind}_entries (
        change INTEGER PRIMARY KEY AUTOINCREMENT, number INTEGER NOT NULL UNIQUE, key TEXT, numbers BLOB, terms BLOB
    )""",
    "CREATE TABLE {kind}_terms (id INTEGER PRIMARY KEY, term TEXT NOT NULL UNIQUE)",
    "CREATE VIRTUAL TABLE {kind}_words USING fts5 (title, text, content = '', tokenize = 'porter ascii')",
)
SCHEMA = ";\n".join(table.format(kind=kind) for kind in NUMBERS for table in _TABLES)

_ROWS_A_READ = 50_000


def index_documents(
    db: sqlite3.Connection, changes: Iterable[tuple[int, DocumentRow | None, DocumentRow | None]]
) -> None:
    """Follow changes to documents, each a row number with the old and the new row, in the writer's transaction."""

    def entry(row: DocumentRow | None) -> Entry | None:
        return document_entry(row) if row else None

    _index(db, "documents", [(number, entry(old), entry(new)) for number, old, new in changes])


def index_signals(db: sqlite3.Connection, changes: Iterable[tuple[int, SignalRow | None, SignalRow | None]]) -> None:
    """The same for signals, of which only the live ones are searched."""

    def entry(row: SignalRow | None) -> Entry | None:
        return signal_entry(row) if row and row.live else None

    _index(db, "signals", [(number, entry(old), entry(new)) for number, old, new in changes])


def _index(db: sqlite3.Connection, kind: Kind, changes: Sequence[tuple[int, Entry | None, Entry | None]]) -> None:
    rewritten = [
        (number, old, new)
        for number, old, new in changes
        if not (old and new and (old.title, old.text) == (new.title, new.text))
    ]
    # FTS5 starts a new segment whenever row numbers go backwards.
    rewritten.sort(key=lambda change: change[0])
    db.executemany(
        f"INSERT INTO {kind}_words ({kind}_words, rowid, title, text) VALUES ('delete', ?, ?, ?)",
        [(number, old.title, old.text) for number, old, _ in rewritten if old],
    )
    _add_words(db, kind, [(number, new) for number, _, new in rewritten if new])
    distinct = {new.terms for *_, new in changes if new}
    ids = _term_ids(db, kind, set().union(*distinct))
    packed = {terms: array("i", map(ids.__getitem__, terms)).tobytes() for terms in distinct}
    db.executemany(
        f"INSERT OR REPLACE INTO {kind}_entries (number, key, numbers, terms) VALUES (?, ?, ?, ?)",
        [
            (number, new.key, array("q", new.numbers).tobytes(), packed[new.terms])
            if new
            else (number, None, None, None)
            for number, _, new in changes
        ],
    )


def merge_words(db: sqlite3.Connection) -> None:
    """Drop the words of deleted entries, which FTS5 only hides until it merges the segments that hold them."""
    for kind in NUMBERS:
        db.execute(f"INSERT INTO {kind}_words ({kind}_words) VALUES ('optimize')")


def rewrite_words(
    db: sqlite3.Connection, documents: Iterable[tuple[int, DocumentRow]], signals: Iterable[tuple[int, SignalRow]]
) -> None:
    """Index afresh the words of all documents and all live signals, each given with its row number."""
    for kind in NUMBERS:
        db.execute(f"INSERT INTO {kind}_words ({kind}_words) VALUES ('delete-all')")
    _add_words(db, "documents", ((number, document_entry(row)) for number, row in documents))
    _add_words(db, "signals", ((number, signal_entry(row)) for number, row in signals))


def _add_words(db: sqlite3.Connection, kind: Kind, entries: Iterable[tuple[int, Entry]]) -> None:
    rows = ((number, entry.title, entry.text) for number, entry in entries)
    db.executemany(f"INSERT INTO {kind}_words (rowid, title, text) VALUES (?, ?, ?)", rows)


def _term_ids(db: sqlite3.Connection, kind: Kind, terms: set[str]) -> dict[str, int]:
    listed = (json.dumps(list(terms), ensure_ascii=False),)
    db.execute(f"INSERT OR IGNORE INTO {kind}_terms (term) SELECT value FROM json_each(?)", listed)
    return dict(db.execute(f"SELECT term, id FROM {kind}_terms WHERE term IN (SELECT value FROM json_each(?))", listed))


def match_expression(phrases: Iterable[Words]) -> str:
    """Any of the phrases, in FTS5's language. Words hold no quotes, so none can break out."""
    return " OR ".join(f'{"title : " if phrase.title_only else ""}"{" ".join(phrase.words)}"' for phrase in phrases)


class SqliteSearcher:
    """`reading` gives a connection in a snapshot of the index."""

    def __init__(self, reading: Callable[[], AbstractContextManager[sqlite3.Connection]]) -> None:
        self._reading = reading
        self._columns: dict[Kind, Columns] = {}
        self._locks = {kind: threading.Lock() for kind in NUMBERS}

    def find(self, plan: Plan) -> Found:
        from tocsin_signals.search.evaluation import Evaluation

        kind, lock = plan.kind, self._locks[plan.kind]
        words = f"{kind}_words"
        with self._reading() as db:
            # The snapshot begins with the first read, so under the lock it is never older than the columns.
            with lock:
                columns = self._columns[kind] = self._catch_up(db, kind)

            def matching(phrase: Words) -> str:
                query = f"SELECT group_concat(rowid, ' ') FROM {words} WHERE {words} MATCH ?"
                return db.execute(query, (match_expression([phrase]),)).fetchone()[0] or ""

            def scores() -> list[tuple[int, float]]:
                query = f"SELECT rowid, -bm25({words}, {TITLE_WEIGHT}, 1) FROM {words} WHERE {words} MATCH ?"
                return db.execute(query, (match_expression(plan.ranked_by),)).fetchall() if plan.ranked_by else []

            evaluation = Evaluation(columns, plan, matching, scores)
            page = evaluation.page()
            keys = dict(
                db.execute(
                    f"SELECT number, key FROM {kind}_entries WHERE number IN (SELECT value FROM json_each(?))",
                    (json.dumps(list(page)),),
                )
            )
        hits = [Hit(keys[number], sort_values) for number, sort_values in page.items()]
        return Found(evaluation.total(), hits, {count.facet: evaluation.count(count) for count in plan.counts})

    def _catch_up(self, db: sqlite3.Connection, kind: Kind) -> "Columns":
        from tocsin_signals.search.columns import Columns

        columns = self._columns.get(kind)
        if columns is None or columns.mostly_dead():
            columns = Columns.empty(NUMBERS[kind])
        known = columns.vocabulary
        known.add(db.execute(f"SELECT id, term FROM {kind}_terms WHERE id >= ? ORDER BY id", (len(known.values),)))
        query = f"SELECT change, number, numbers, terms FROM {kind}_entries WHERE change > ? ORDER BY change"
        rows = db.execute(query, (columns.change,))
        return columns.extended(iter(lambda: rows.fetchmany(_ROWS_A_READ), []))
