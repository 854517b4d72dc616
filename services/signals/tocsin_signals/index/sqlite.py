"""The index in one SQLite file."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from tocsin.v1 import signals_pb2
from tocsin_common.sqlite import Database
from tocsin_signals.index.interface import FIRST_DAY, LAST_DAY, DocumentRow, Mark, SignalRow, Tally
from tocsin_signals.search import sqlite as search

_FORMAT_1 = """
CREATE TABLE documents (
    number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, day TEXT NOT NULL, source TEXT NOT NULL,
    kind INTEGER NOT NULL, outcome INTEGER NOT NULL, language TEXT NOT NULL, version INTEGER NOT NULL,
    reports BLOB, message BLOB NOT NULL
);
CREATE TABLE reports (
    series TEXT NOT NULL, day TEXT NOT NULL, document INTEGER NOT NULL, report BLOB NOT NULL,
    UNIQUE (series, day, document)
);
CREATE TABLE tallies (
    day TEXT, kind INTEGER, outcome INTEGER, language TEXT, documents INTEGER NOT NULL,
    PRIMARY KEY (day, kind, outcome, language)
) WITHOUT ROWID;
CREATE TABLE marks (id INTEGER PRIMARY KEY AUTOINCREMENT, mark BLOB NOT NULL);
CREATE TABLE signals (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, series TEXT NOT NULL, version INTEGER NOT NULL UNIQUE,
    live INTEGER NOT NULL, first_day TEXT NOT NULL, last_day TEXT NOT NULL,
    message BLOB NOT NULL, stories_by_day BLOB NOT NULL, text TEXT NOT NULL, state BLOB NOT NULL
);
CREATE INDEX signals_of_series ON signals (series);
CREATE INDEX live_signals ON signals (last_day, first_day, series) WHERE live;
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO counters VALUES ('documents', 0)
"""
_PRAGMAS = ("cache_size = -65536", "wal_autocheckpoint = 20000", "journal_size_limit = 134217728")
# In SQLite 3.40, each merge of all segments adds levels to the words table, which reads as corrupt at 2,000 of them.
# Only rewriting the table takes them away.
_SCRUBS_A_REWRITE = 500

_DOCUMENT = "SELECT number, key, day, source, kind, outcome, language, message, reports, version FROM documents"
_SIGNAL = "SELECT number, id, series, message, stories_by_day, text, state, version FROM signals"
_LISTED = "IN (SELECT value FROM json_each(?))"

_encode = msgspec.msgpack.encode
_decode = msgspec.msgpack.decode

DocumentChange = tuple[int, DocumentRow | None, DocumentRow | None]


class SqliteIndex:
    """Implements `Index`. Each write is one transaction, which also keeps the search tables in step."""

    def __init__(self, path: Path) -> None:
        self._database = Database(path, [f"{_FORMAT_1}; {search.SCHEMA}"], pragmas=_PRAGMAS)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection on which all queries see the same state."""
        with self._database.read() as db:
            db.execute("BEGIN")
            yield db

    def create_documents(self, rows: Sequence[DocumentRow], mark: Mark) -> list[bool]:
        with self._database.write() as db:
            taken = {key for (key,) in db.execute(f"SELECT key FROM documents WHERE key {_LISTED}", _list(rows, "key"))}
            if fresh := [row for row in rows if row.key not in taken]:
                first = _count_off(db, len(fresh))
                _change_documents(db, [(number, None, row) for number, row in enumerate(fresh, first)], mark)
        return [row.key not in taken for row in rows]

    def update_documents(self, rows: Sequence[DocumentRow], mark: Mark) -> list[bool]:
        with self._database.write() as db:
            stored = _documents(db, [row.key for row in rows])
            current = [row.key in stored and stored[row.key][1].version == row.version for row in rows]
            _change_documents(db, [(*stored[row.key], row) for row, ok in zip(rows, current, strict=True) if ok], mark)
        return current

    def delete_documents(self, keys: Sequence[str], mark: Mark) -> int:
        with self._database.write() as db:
            stored = _documents(db, keys)
            _change_documents(db, [(number, old, None) for number, old in stored.values()], mark)
        return len(stored)

    def get_documents(self, keys: Sequence[str]) -> dict[str, DocumentRow]:
        with self._database.read() as db:
            return {key: row for key, (_, row) in _documents(db, keys).items()}

    def find_keys(self, prefixes: Sequence[str]) -> list[str]:
        query = """SELECT DISTINCT documents.key FROM json_each(?) AS prefix CROSS JOIN documents
            ON documents.key >= prefix.value AND documents.key < prefix.value || '~' ORDER BY 1"""
        return self._column(query, _list(prefixes))

    def scan_documents(
        self, *, after: str = "", limit: int, source: str | None = None, since: str = FIRST_DAY, until: str = LAST_DAY
    ) -> list[DocumentRow]:
        query = (
            f"{_DOCUMENT} WHERE key > ? AND day BETWEEN ? AND ? AND source = coalesce(?, source) ORDER BY key LIMIT ?"
        )
        with self._database.read() as db:
            return [_document(*found[1:]) for found in db.execute(query, (after, since, until, source, limit))]

    def read_reports(self, ranges: Mapping[str, tuple[str, str]]) -> dict[str, list[bytes]]:
        query = "SELECT report FROM reports WHERE series = ? AND day BETWEEN ? AND ?"
        with self.reading() as db:
            return {name: [found for (found,) in db.execute(query, (name, *days))] for name, days in ranges.items()}

    def list_series(self) -> list[str]:
        return self._column("SELECT DISTINCT series FROM reports UNION SELECT DISTINCT series FROM signals")

    def tally(self, since: str = FIRST_DAY, until: str = LAST_DAY) -> list[Tally]:
        query = "SELECT * FROM tallies WHERE day BETWEEN ? AND ? AND documents > 0"
        with self._database.read() as db:
            return [Tally(*found) for found in db.execute(query, (since, until))]

    def add_mark(self, mark: Mark) -> None:
        with self._database.write() as db:
            _add_mark(db, mark)

    def read_marks(self) -> dict[str, Mark]:
        with self._database.read() as db:
            return {str(number): _decode(mark, type=Mark) for number, mark in db.execute("SELECT id, mark FROM marks")}

    def clear_marks(self, ids: Sequence[str]) -> int:
        with self._database.write() as db:
            return db.execute(f"DELETE FROM marks WHERE id {_LISTED}", _list([int(each) for each in ids])).rowcount

    def write_signals(self, rows: Sequence[SignalRow]) -> list[bool]:
        with self._database.write() as db:
            found = db.execute(f"{_SIGNAL} WHERE id {_LISTED}", _list(rows, "id"))
            stored: dict[str, tuple[int | None, SignalRow | None]] = {
                each[1]: (each[0], _signal(*each[1:])) for each in found
            }
            version, changes, written = _latest_version(db), [], []
            for row in rows:
                number, old = stored.get(row.id, (None, None))
                written.append(row.version == (old.version if old else 0))
                if written[-1]:
                    version += 1
                    changes.append((_put_signal(db, number, row, version), old, row))
            search.index_signals(db, changes)
        return written

    def get_signals(self, ids: Sequence[str]) -> dict[str, SignalRow]:
        return {row.id: row for row in self._signals(f"id {_LISTED}", _list(ids))}

    def read_signals(self, series: Sequence[str]) -> list[SignalRow]:
        return self._signals(f"series {_LISTED}", _list(series))

    def series_between(self, since: str, until: str) -> list[str]:
        query = """SELECT DISTINCT series FROM signals INDEXED BY live_signals
            WHERE live AND last_day >= ? AND first_day <= ?"""
        return self._column(query, (since, until))

    def changed_signals(self, after: int, limit: int) -> list[SignalRow]:
        return self._signals("version > ? ORDER BY version LIMIT ?", (after, limit))

    def latest_version(self) -> int:
        with self._database.read() as db:
            return _latest_version(db)

    def count_signals(self) -> int:
        return self._column("SELECT count(*) FROM signals WHERE live")[0]

    def scrub(self) -> None:
        with self._database.write() as db:
            db.execute("INSERT OR IGNORE INTO counters VALUES ('scrubs', 0)")
            if _count_off(db, 1, "scrubs") % _SCRUBS_A_REWRITE:
                search.merge_words(db)
            else:
                documents = db.execute(f"{_DOCUMENT} ORDER BY number")
                signals = db.execute(f"{_SIGNAL} WHERE live ORDER BY number")
                search.rewrite_words(
                    db,
                    ((each[0], _document(*each[1:])) for each in documents),
                    ((each[0], _signal(*each[1:])) for each in signals),
                )
        self._database.scrub()

    def close(self) -> None:
        self._database.close()

    def _column(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        with self._database.read() as db:
            return [value for (value,) in db.execute(query, values)]

    def _signals(self, condition: str, values: Sequence[object]) -> list[SignalRow]:
        with self._database.read() as db:
            return [_signal(*found[1:]) for found in db.execute(f"{_SIGNAL} WHERE {condition}", values)]


def _list(items: Iterable[object], attribute: str = "") -> tuple[str]:
    """The one parameter of a query with `json_each(?)`."""
    return (msgspec.json.encode([getattr(item, attribute) if attribute else item for item in items]).decode(),)


def _count_off(db: sqlite3.Connection, count: int, counter: str = "documents") -> int:
    """The first of `count` numbers that are new, so that a version is never mistaken for an earlier one."""
    (last,) = db.execute("SELECT value FROM counters WHERE name = ?", (counter,)).fetchone()
    db.execute("UPDATE counters SET value = ? WHERE name = ?", (last + count, counter))
    return last + 1


def _documents(db: sqlite3.Connection, keys: Sequence[str]) -> dict[str, tuple[int, DocumentRow]]:
    found = db.execute(f"{_DOCUMENT} WHERE key {_LISTED}", _list(keys))
    return {each[1]: (each[0], _document(*each[1:])) for each in found}


def _document(
    key: str,
    day: str,
    source: str,
    kind: int,
    outcome: int,
    language: str,
    message: bytes,
    reports: bytes,
    version: int,
) -> DocumentRow:
    parsed = signals_pb2.StoredDocument.FromString(message)
    return DocumentRow(key, day, source, kind, outcome, language, parsed, _decode(reports) if reports else {}, version)


def _change_documents(db: sqlite3.Connection, changes: list[DocumentChange], mark: Mark) -> None:
    if not changes:
        return
    olds = [(number, old) for number, old, _ in changes if old]
    news = [(number, new) for number, _, new in changes if new]
    db.executemany("DELETE FROM documents WHERE number = ?", [(number,) for number, _ in olds])
    db.executemany(
        "DELETE FROM reports WHERE series = ? AND day = ? AND document = ?",
        [(series, old.day, number) for number, old in olds for series in old.reports],
    )
    version = _count_off(db, 1)
    db.executemany(
        "INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (number, new.key, new.day, new.source, new.kind, new.outcome, new.language, version,
             _encode(new.reports) if new.reports else None, new.message.SerializeToString())
            for number, new in news
        ],
    )  # fmt: skip
    db.executemany(
        "INSERT INTO reports VALUES (?, ?, ?, ?)",
        [(series, new.day, number, report) for number, new in news for series, report in new.reports.items()],
    )
    tallies = Counter((new.day, new.kind, new.outcome, new.language) for _, new in news)
    tallies.subtract((old.day, old.kind, old.outcome, old.language) for _, old in olds)
    db.executemany(
        "INSERT INTO tallies VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (day, kind, outcome, language) DO UPDATE SET documents = documents + excluded.documents",
        [(*group, change) for group, change in tallies.items() if change],
    )
    search.index_documents(db, changes)
    _add_mark(db, mark)


def _add_mark(db: sqlite3.Connection, mark: Mark) -> None:
    db.execute("INSERT INTO marks (mark) VALUES (?)", (_encode(mark),))


def _latest_version(db: sqlite3.Connection) -> int:
    return db.execute("SELECT coalesce(max(version), 0) FROM signals").fetchone()[0]


def _signal(id: str, series: str, message: bytes, stories: bytes, text: str, state: bytes, version: int) -> SignalRow:
    return SignalRow(id, series, signals_pb2.Signal.FromString(message), _decode(stories), text, state, version)


def _put_signal(db: sqlite3.Connection, number: int | None, row: SignalRow, version: int) -> int:
    message = row.message
    found = (number, row.id, row.series, version, row.live, message.first_day, message.last_day)
    content = (message.SerializeToString(), _encode(row.stories_by_day), row.text, row.state)
    return db.execute("REPLACE INTO signals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", found + content).lastrowid or 0
