"""One SQLite file. The default store."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memories.stores.base import Head, Store, undamaged

_SETUP = """
PRAGMA secure_delete = ON;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS heads (
    key TEXT PRIMARY KEY, owner TEXT NOT NULL, head TEXT NOT NULL, expires REAL);
CREATE TABLE IF NOT EXISTS lines (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL REFERENCES heads ON DELETE CASCADE,
    line TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS heads_by_owner ON heads (owner);
CREATE INDEX IF NOT EXISTS lines_by_key ON lines (key);
"""


class SQLiteStore(Store):
    failures = (OSError, sqlite3.Error)

    def __init__(self, path: Path, ttl: float | None = None) -> None:
        super().__init__(ttl)
        self._path = path
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _transaction(self, mode: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if self._connection is None:
                    self._path.parent.mkdir(parents=True, exist_ok=True)
                    self._path.touch(0o600)
                    self._connection = sqlite3.connect(self._path, check_same_thread=False)
                    self._connection.executescript(_SETUP)
                with self._connection:
                    self._connection.execute(f"BEGIN {mode}")
                    yield self._connection
            except sqlite3.Error:
                self.close()  # the next try starts clean
                raise

    def _head(self, owner: str, key: str) -> Head | None:
        with self._transaction() as database:
            return _head(database, owner + key)

    def _heads(self, owner: str) -> list[Head]:
        with self._transaction() as database:
            # As bytes, since text that is not UTF-8 would fail the whole query.
            rows = database.execute("SELECT CAST(head AS BLOB) FROM heads WHERE owner = ?", [owner])
            return undamaged((text for (text,) in rows), Head.parse)

    def _read(self, owner: str, key: str) -> tuple[Head, str] | None:
        with self._transaction() as database:
            if (head := _head(database, owner + key)) is None:
                return None
            rows = database.execute(
                "SELECT line FROM lines WHERE key = ? ORDER BY id", [owner + key]
            )
            return head, "".join(line for (line,) in rows)

    def _is_whole(self, owner: str, key: str, head: Head) -> bool:
        with self._transaction() as database:
            rows = database.execute("SELECT COUNT(*) FROM lines WHERE key = ?", [owner + key])
            return bool(rows.fetchone()[0] >= max(head.lines, 1))

    def _write(
        self, owner: str, key: str, head: Head, line: str, after: str | None, afresh: bool
    ) -> bool:
        with self._transaction("IMMEDIATE") as database:
            current = _head(database, owner + key)
            if (current and current.revision) != after:
                return False
            if afresh:
                database.execute("DELETE FROM lines WHERE key = ?", [owner + key])
            database.execute(
                "INSERT INTO heads VALUES (?, ?, ?, ?) "
                "ON CONFLICT (key) DO UPDATE SET head = excluded.head, expires = excluded.expires",
                [owner + key, owner, head.json(), head.expires],
            )
            database.execute("INSERT INTO lines (key, line) VALUES (?, ?)", [owner + key, line])
            return True

    def _delete(self, owner: str, key: str) -> None:
        with self._transaction("IMMEDIATE") as database:
            database.execute("DELETE FROM heads WHERE key = ?", [owner + key])

    def _purge(self) -> None:
        with self._transaction("IMMEDIATE") as database:
            database.execute("DELETE FROM heads WHERE expires <= ?", [time.time()])


def _head(database: sqlite3.Connection, key: str) -> Head | None:
    rows = database.execute("SELECT head FROM heads WHERE key = ?", [key]).fetchall()
    return Head.parse(rows[0][0]) if rows else None
