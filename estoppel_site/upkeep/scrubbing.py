"""Clearing deleted rows' bytes out of an SQLite file: its free pages, the slack in its pages, and its log."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

PATIENCE_SECONDS = 1  # waiting for a reader holds every writer up, so it is better to come back


class InUse(Exception):
    """Somebody's open transaction still needs the old pages."""


def scrub_mark(path: Path) -> int:
    """What the last finished `scrub` of this file was given. A copy of the file carries it along."""
    with _opened(path) as database:
        return int(database.execute("PRAGMA user_version").fetchone()[0])


def scrub(path: Path, mark: int) -> None:
    """Each step is SQLite's own and atomic, and the mark is written last, so after a crash it is simply done again."""
    with _opened(path) as database:
        _empty_the_log(database)  # first, or each try beside a long reader would add the whole database to the log
        database.execute("VACUUM")  # secure_delete misses the copies of rows that were left behind when pages split
        _empty_the_log(database)
        database.execute(f"PRAGMA user_version = {mark:d}")


def _empty_the_log(database: sqlite3.Connection) -> None:
    was_held_up, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if was_held_up:
        raise InUse


@contextmanager
def busy_as_in_use() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        code = getattr(error.__cause__ or error, "sqlite_errorcode", 0)  # Django wraps SQLite's error
        if code & 0xFF == sqlite3.SQLITE_BUSY:
            raise InUse from error
        raise


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    with busy_as_in_use(), closing(sqlite3.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)) as database:
        yield database
