"""The replies already paid for, and the count of today's calls."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Protocol

from reading.readers.hosted.settings import NotSetUp

# The tables carry their format's number, so that a later release can lay new ones beside them.
_TABLES = """
CREATE TABLE IF NOT EXISTS replies_1 (fingerprint TEXT PRIMARY KEY, reply TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS calls_1 (day TEXT PRIMARY KEY, calls INTEGER NOT NULL);
"""


class ReplyCache(Protocol):
    def get(self, fingerprint: str) -> str | None: ...

    def put(self, fingerprint: str, reply: str) -> None: ...


class CallCap(Protocol):
    def take(self, day: date, most: int) -> bool:
        """Count one call unless the day has had its most, in one step whoever else is counting."""


def call_day() -> date:
    """Workers in different time zones must agree on when the day turns."""
    return datetime.now(UTC).date()


class FileLedger:
    """Both, for the command. SQLite does the locking between runs that overlap."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)  # replies quote the documents
            with self._open() as database:
                database.executescript(_TABLES)
        except (OSError, sqlite3.Error) as error:
            raise NotSetUp(f"The replies cannot be kept in {path}: {error}. Set ESTOPPEL_DATA_DIR.") from error

    def get(self, fingerprint: str) -> str | None:
        with self._open() as database:
            row = database.execute("SELECT reply FROM replies_1 WHERE fingerprint = ?", [fingerprint]).fetchone()
        return str(row[0]) if row else None

    def put(self, fingerprint: str, reply: str) -> None:
        with self._open() as database:
            database.execute("INSERT OR REPLACE INTO replies_1 VALUES (?, ?)", [fingerprint, reply])

    def take(self, day: date, most: int) -> bool:
        with self._open() as database:
            database.execute("INSERT OR IGNORE INTO calls_1 VALUES (?, 0)", [str(day)])
            count = "UPDATE calls_1 SET calls = calls + 1 WHERE day = ? AND calls < ?"
            return database.execute(count, [str(day), most]).rowcount == 1

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=30)) as database, database:
            yield database
