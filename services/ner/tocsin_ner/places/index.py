"""An index of places by name, in SQLite, so that it opens at once and stays on disk however large it is."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from tocsin_common.errors import ResourceExhausted
from tocsin_common.settings import cache_folder

FORMAT = 1
# How many namesakes are weighed. A full GeoNames file has thousands of places called San Antonio.
MAX_NAMESAKES = 200
UNUSED_DAYS = 90
_BATCH = 10_000
_MAPPED_BYTES = 64 << 20

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE places (id, name, kind, country, region_id, latitude, longitude, population);
CREATE TEMP TABLE unsorted (key, place, rank);
CREATE TABLE names (key TEXT, place INTEGER, rank REAL, PRIMARY KEY (key, place)) WITHOUT ROWID;
"""
_FINISH = """
INSERT OR IGNORE INTO names SELECT * FROM unsorted ORDER BY key, place;
CREATE INDEX ids ON places (id);
"""


class Row(NamedTuple):
    """A place as it is stored."""

    id: str
    name: str
    kind: str
    country: str
    region_id: str
    latitude: float | None
    longitude: float | None
    population: int


# A place, with the key of each of its names and how likely that name is to mean it: about log10 of its population.
Entry = tuple[Row, dict[str, float]]


class Index:
    """A read-only index that threads may share."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._lock = threading.Lock()

    def __del__(self) -> None:
        self._connection.close()

    @classmethod
    def in_memory(cls, entries: Iterable[Entry]) -> "Index":
        connection = sqlite3.connect(":memory:", check_same_thread=False)
        _fill(connection, entries)
        return cls(connection)

    @classmethod
    def cached(cls, digest: str, entries: Callable[[], Iterable[Entry]], *, can_repeat: bool = True) -> "Index":
        """The index filed under `digest` in the user's cache folder. Of several processes, one builds it.

        If the cache cannot be written and `entries` can be called again, the index is built in memory.
        """
        path = cache_folder().absolute() / "gazetteer" / f"{FORMAT}-{digest}.sqlite"
        if connection := _open(path):
            with suppress(OSError):
                os.utime(path)
            return cls(connection)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(path.with_suffix(".lock")):
                connection = _open(path) or _build(path, entries())
        except (OSError, sqlite3.OperationalError) as error:
            if not can_repeat:
                cure = "Free some space there, or set TOCSIN_CACHE to another folder."
                raise ResourceExhausted(f"Cannot write the gazetteer to {path.parent}: {error}. {cure}") from error
        return cls(connection) if connection else cls.in_memory(entries())

    def named(self, key: str) -> list[tuple[Row, float]]:
        """The places filed under a key, with their ranks, best first."""
        query = "SELECT places.*, rank FROM names JOIN places ON places.rowid = place WHERE key = ? ORDER BY rank DESC"
        return [(Row._make(row[:-1]), row[-1]) for row in self._rows(f"{query} LIMIT {MAX_NAMESAKES}", key)]

    def starting(self, key: str) -> list[tuple[str, float]]:
        """The key itself and those that add words to it, each with its best rank."""
        return self._rows("SELECT key, max(rank) FROM names WHERE key >= ? AND key < ? GROUP BY key", key, key + "!")

    def with_id(self, id_: str) -> Row | None:
        return next(map(Row._make, self._rows("SELECT * FROM places WHERE id = ?", id_)), None)

    def _rows(self, query: str, *values: str) -> list:
        with self._lock:
            return self._connection.execute(query, values).fetchall()


def _open(path: Path) -> sqlite3.Connection | None:
    """A connection to a whole index, or None if the file is missing or cut short."""
    try:
        connection = sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False)
    except sqlite3.OperationalError:
        return None
    try:
        connection.execute(f"PRAGMA mmap_size = {_MAPPED_BYTES}")
        connection.execute("SELECT id FROM places INDEXED BY ids ORDER BY id DESC LIMIT 1").fetchall()
    except sqlite3.DatabaseError:
        connection.close()
        return None
    return connection


def _build(path: Path, entries: Iterable[Entry]) -> sqlite3.Connection | None:
    _sweep(path.parent)
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(partial)) as connection:
            _fill(connection, entries)
            # A synchronous write flushes the whole file before it gets its name.
            connection.executescript(f"PRAGMA synchronous = FULL; PRAGMA user_version = {FORMAT};")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return _open(path)


def _sweep(folder: Path) -> None:
    """Remove the indexes of earlier versions and of removed GeoNames files, once nobody has opened them for long."""
    for path in folder.glob("*.sqlite"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > UNUSED_DAYS * 86_400:
                path.unlink()


def _fill(connection: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    connection.executescript(_SCHEMA)
    numbered = enumerate(entries, 1)
    while batch := list(islice(numbered, _BATCH)):
        connection.executemany("INSERT INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [row for _, (row, _) in batch])
        names = [(key, number, rank) for number, (_, ranks) in batch for key, rank in ranks.items() if key]
        connection.executemany("INSERT INTO unsorted VALUES (?, ?, ?)", names)
    connection.executescript(_FINISH)
