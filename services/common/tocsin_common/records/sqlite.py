"""The records in a SQLite file."""

import secrets
from collections.abc import Mapping
from pathlib import Path

from tocsin_common.records.interface import ABSENT, LAST_CHARACTER, Record
from tocsin_common.sqlite import Database

MIGRATIONS = [
    """
    CREATE TABLE records (
        kind TEXT NOT NULL, key TEXT NOT NULL, format INTEGER NOT NULL, revision TEXT NOT NULL, value BLOB NOT NULL,
        PRIMARY KEY (kind, key)
    )
    """
]
_SELECT = "SELECT key, value, format, revision FROM records"
_PUT = "INSERT OR REPLACE INTO records (kind, key, format, revision, value) VALUES (?, ?, ?, ?, ?)"
_CREATE = _PUT.replace("OR REPLACE", "OR IGNORE")
_IN_PREFIX = "WHERE kind = ? AND key >= ? AND key < ?"


class SqliteRecords:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)

    def get(self, kind: str, key: str) -> Record | None:
        with self._database.read() as connection:
            row = connection.execute(f"{_SELECT} WHERE kind = ? AND key = ?", (kind, key)).fetchone()
        return Record(*row) if row else None

    def put(self, kind: str, key: str, value: bytes, format: int, *, expect: str | None = None) -> str | None:
        revision = secrets.token_hex(8)
        with self._database.write() as connection:
            if expect is not None:
                row = connection.execute("SELECT revision FROM records WHERE kind = ? AND key = ?", (kind, key))
                if (row.fetchone() or [ABSENT])[0] != expect:
                    return None
            connection.execute(_PUT, (kind, key, format, revision, value))
        return revision

    def put_many(self, kind: str, values: Mapping[str, bytes], format: int) -> None:
        revision = secrets.token_hex(8)
        with self._database.write() as connection:
            connection.executemany(_PUT, ((kind, key, format, revision, value) for key, value in values.items()))

    def create_many(self, kind: str, values: Mapping[str, bytes], format: int) -> set[str]:
        revision = secrets.token_hex(8)
        with self._database.write() as connection:
            return {
                key
                for key, value in values.items()
                if connection.execute(_CREATE, (kind, key, format, revision, value)).rowcount
            }

    def scan(self, kind: str, *, prefix: str = "", after: str = "", limit: int) -> list[Record]:
        query = f"{_SELECT} {_IN_PREFIX} AND key != ? ORDER BY key LIMIT ?"
        with self._database.read() as connection:
            rows = connection.execute(query, (kind, max(prefix, after), prefix + LAST_CHARACTER, after, limit))
            return [Record(*row) for row in rows]

    def count(self, kind: str, *, prefix: str = "") -> int:
        with self._database.read() as connection:
            rows = connection.execute(
                f"SELECT count(*) FROM records {_IN_PREFIX}", (kind, prefix, prefix + LAST_CHARACTER)
            )
            return rows.fetchone()[0]

    def delete(self, kind: str, key: str, *, expect: str | None = None) -> bool:
        query = "DELETE FROM records WHERE kind = ? AND key = ? AND revision = coalesce(?, revision)"
        with self._database.write() as connection:
            return connection.execute(query, (kind, key, expect)).rowcount > 0

    def delete_all(self, kind: str, *, prefix: str) -> None:
        with self._database.write() as connection:
            connection.execute(f"DELETE FROM records {_IN_PREFIX}", (kind, prefix, prefix + LAST_CHARACTER))

    def kinds(self) -> list[str]:
        with self._database.read() as connection:
            return [kind for (kind,) in connection.execute("SELECT DISTINCT kind FROM records ORDER BY kind")]

    def scrub(self) -> None:
        self._database.scrub()

    def close(self) -> None:
        self._database.close()
