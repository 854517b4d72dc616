"""One SQLite file, shared by threads and by processes."""

import shutil
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from tocsin_common.errors import DataLoss, FailedPrecondition, TocsinError, Unavailable, disk_full, newer_format

BUSY_SECONDS = 60
_MIN_FREE_BYTES = 2**20


class Database:
    """A pool of connections to a file in write-ahead mode, where a commit is on disk when it returns.

    `migrations[n]` is the SQL script that takes the file from format version n to n + 1.
    """

    def __init__(self, path: Path, migrations: Sequence[str], *, pragmas: Sequence[str] = ()) -> None:
        self.path = path
        self._pragmas = ("synchronous = FULL", "secure_delete = ON", *pragmas)
        self._idle: list[sqlite3.Connection] = []
        # SQLite's own waiting polls, so this process's writers queue here instead.
        self._writer = threading.Lock()
        # Changing the journal mode fails at once, without waiting, if another process is doing the same.
        with FileLock(f"{path}.lock"), self.read() as connection:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > len(migrations):
                raise newer_format(str(path), version, len(migrations))
            connection.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(migrations[version:], version + 1):
                connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """A connection of the caller's own. Run `BEGIN` on it if several queries must see the same state."""
        connection = None
        try:
            connection = self._take()
            yield connection
        except sqlite3.Error as error:
            if (known := self._explain(error)) is None:
                raise
            raise known from error
        finally:
            if connection is not None:
                connection.rollback()
                self._idle.append(connection)

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """A transaction, committed unless the block raises. Do not nest them."""
        with self._writer, self.read() as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def scrub(self) -> None:
        """Empty the log, which holds earlier states of pages. The file itself has zeros where anything was deleted."""
        with self._writer, self.read() as connection:
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise self._busy()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _take(self) -> sqlite3.Connection:
        try:
            return self._idle.pop()
        except IndexError:
            connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        for pragma in self._pragmas:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _explain(self, error: sqlite3.Error) -> TocsinError | None:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL:
                return disk_full(self.path)
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_IOERR if self._lacks_room():
                return disk_full(self.path)
            case sqlite3.SQLITE_BUSY:
                return self._busy()
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return DataLoss(f"{self.path} is damaged. Restore it from a backup.", reason="STORE_DAMAGED")
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_IOERR:
                return FailedPrecondition(
                    f"Cannot use {self.path}: {error}. Check its permissions and the free space on its disk.",
                    reason="STORE_UNUSABLE",
                )
        return None

    def _busy(self) -> Unavailable:
        return Unavailable(f"Another process has kept {self.path} locked.", reason="STORE_BUSY")

    def _lacks_room(self) -> bool:
        """SQLite reports a full disk as a mere I/O error when it meets it in opening the log's index."""
        return self.path.parent.exists() and shutil.disk_usage(self.path.parent).free < _MIN_FREE_BYTES
