"""Bringing the database to this release. SQLite is copied first, and processes that start together take turns."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import BaseFileLock, FileLock

_OUR_PACKAGES = ("estoppel_site", "foundation", "reading", "abstracts", "certificates", "review", "evals")
_COPY_PREFIX = "before-migration-"
_ADVISORY_LOCK = 0x6573746F70  # any number that no other program on this database uses


class NewerDatabase(Exception):
    """A later release has migrated the database."""


def our_apps() -> list[str]:
    return [app.label for app in apps.get_app_configs() if app.name.split(".")[0] in _OUR_PACKAGES]


def pending_migrations() -> list[str]:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    known = set(loader.disk_migrations) | {old for new in loader.disk_migrations.values() for old in new.replaces}
    if unknown := [".".join(key) for key in loader.applied_migrations if key[0] in our_apps() and key not in known]:
        raise NewerDatabase(f"A later release has used this database (it has {unknown[0]}). Upgrade Estoppel Desk.")
    return [str(migration) for migration, _ in executor.migration_plan(loader.graph.leaf_nodes())]


def migrate(say: Callable[[str], None]) -> None:
    with _one_at_a_time():
        if not pending_migrations():
            return
        if connection.vendor == "sqlite" and connection.introspection.table_names():
            copy = _copies_folder() / f"{_COPY_PREFIX}{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
            copy_sqlite(copy)
            say(f"Copied the database to {copy}")
        say("Preparing the database")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def copy_sqlite(copy: Path) -> None:
    """A consistent copy, whoever else is writing."""
    copy.parent.mkdir(exist_ok=True)
    draft = copy.with_suffix(".partial")
    connection.ensure_connection()
    try:
        with closing(sqlite3.connect(draft)) as target:
            connection.connection.backup(target)
        draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def automatic_copies() -> Iterator[list[Path]]:
    """Those that `migrate` made, and no other file in their folder. No new one is made meanwhile."""
    if not _copies_folder().is_dir():
        yield []
        return
    with _file_lock():
        for draft in _copies_folder().glob(f"{_COPY_PREFIX}*.partial*"):
            draft.unlink()  # of a process that died while copying
        yield sorted(_copies_folder().glob(f"{_COPY_PREFIX}*.sqlite3"))


def _copies_folder() -> Path:
    return settings.DATA_DIR / "backups"


def _file_lock() -> BaseFileLock:
    return FileLock(settings.DATA_DIR / "migrating.lock")


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        with _file_lock():
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
