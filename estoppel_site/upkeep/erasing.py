"""Erasing what deleted acquisitions have left: their files, their bytes in SQLite, and their rows in its copies.

Each run covers every deletion that the log records, so it also finishes what a crash or an earlier release left. An
acquisition that is merely absent is kept: after the loss of a database, a copy may be all there is of it.
"""

import logging
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

from django import db
from django.conf import settings
from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import QuerySet

from abstracts.models import Acquisition
from estoppel_site.upkeep.migrating import automatic_copies
from estoppel_site.upkeep.scrubbing import PATIENCE_SECONDS, InUse, busy_as_in_use, scrub, scrub_mark
from foundation.activity.log import deleted_acquisitions
from foundation.jobs.attempt import Attempt, JobFailed
from foundation.jobs.models import Job, JobState
from foundation.records.files import acquisitions_with_files, erase_folder, folder_of
from foundation.records.logs import log_event

_COPY = "automatic-copy"


def erase_deleted(attempt: Attempt) -> None:
    deleted = deleted_acquisitions() - set(Acquisition.objects.values_list("public_id", flat=True))
    if not deleted:
        return
    mark = zlib.crc32(b"".join(sorted(each.bytes for each in deleted))) // 2 | 1  # 31 bits, and never a new file's 0
    # This run does all that an earlier one failed to do, or fails in its place.
    Job.objects.filter(name=attempt.job.name, state=JobState.FAILED).delete()
    _drop_notices(Session.objects.all())
    erasure = _Erasure()
    erasure.of("the stored files", partial(_erase_files, deleted))
    if connection.vendor == "sqlite":
        erasure.of("the database", partial(_scrub_the_database, mark))
    with automatic_copies() as copies:
        for copy in copies:
            erasure.of(f"backups/{copy.name}", partial(_erase_from_copy, copy, deleted, mark))
    if erasure.faults:
        raise JobFailed(f"A deleted acquisition could not be erased from {'; '.join(erasure.faults)}")
    if erasure.has_to_wait:
        attempt.postpone(settings.JOB_LEASE_SECONDS)


class _Erasure:
    """A place that is busy or damaged holds up no other."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.has_to_wait = False

    def of(self, place: str, erase: Callable[[], None]) -> None:
        try:
            erase()
        except InUse:
            self.has_to_wait = True
            log_event("erasure.waiting", place=place)
        except Exception as error:  # an S3 store raises classes of its own
            log_event("erasure.failed", level=logging.ERROR, error=error, place=place)
            quotes_no_document = isinstance(error, OSError | sqlite3.Error | db.IntegrityError)
            self.faults.append(f"{place} ({error if quotes_no_document else type(error).__name__})")


def _erase_files(deleted: set[UUID]) -> None:
    stored = acquisitions_with_files()
    for each in deleted:
        if str(each) in stored:
            erase_folder(folder_of(each))


def _scrub_the_database(mark: int) -> None:
    path = Path(connection.settings_dict["NAME"])
    if scrub_mark(path) != mark:
        scrub(path, mark)


def _erase_from_copy(copy: Path, deleted: set[UUID], mark: int) -> None:
    if scrub_mark(copy) != mark:
        _delete_rows(copy, deleted)
        scrub(copy, mark)


def _delete_rows(copy: Path, deleted: set[UUID]) -> None:
    """Through the models as the copy's own migrations left them, so it loses just what its release would delete."""
    with busy_as_in_use(), _connected(copy) as database:
        loader = MigrationLoader(database)
        applied = [migration for migration in loader.applied_migrations if migration in loader.graph.nodes]
        models_then = loader.project_state(applied).apps.get_models() if applied else []
        with transaction.atomic(using=_COPY):
            for model in models_then:
                rows = model._base_manager.using(_COPY)
                if model._meta.label == Acquisition._meta.label:
                    rows.filter(public_id__in=deleted).delete()
                elif model._meta.label == Session._meta.label:
                    _drop_notices(rows)
                elif any(isinstance(f, db.models.UUIDField) and f.name == "scope" for f in model._meta.fields):
                    rows.filter(scope__in=deleted).delete()  # the log and the jobs, which have no foreign key


def _drop_notices(sessions: QuerySet[Any]) -> None:
    """Notices too long for a cookie wait in the session. They name files and tenants, and not their acquisition."""
    store = SessionStore()
    for key, stored in list(sessions.values_list("pk", "session_data")):
        session = store.decode(stored)
        if session.pop(SessionStorage.session_key, None):
            sessions.filter(pk=key, session_data=stored).update(session_data=store.encode(session))


@contextmanager
def _connected(copy: Path) -> Iterator[DatabaseWrapper]:
    options = {"transaction_mode": "IMMEDIATE", "timeout": PATIENCE_SECONDS}
    database = DatabaseWrapper(connection.settings_dict | {"NAME": copy, "OPTIONS": options}, _COPY)
    connections[_COPY] = database
    try:
        yield database
    finally:
        database.close()
        del connections[_COPY]
