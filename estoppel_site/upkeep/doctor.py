"""The checks of `estoppel doctor`. They change nothing."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from django import db
from django.conf import settings
from django.core import checks

from abstracts.models import LeaseDocument, LeaseDocumentStatus
from certificates.models import Document, DocumentStatus
from certificates.selectors import reader_status
from estoppel_site.upkeep.integrity import broken_pins, damaged_files
from estoppel_site.upkeep.migrating import NewerDatabase, pending_migrations
from foundation.jobs.broker import broker_answers
from foundation.jobs.models import Job, JobState
from foundation.jobs.selectors import unfinished_jobs, unserved_queues
from reading.encoder.base_files import base_files
from reading.encoder.verified import ModelDamaged, ModelUnavailable

LOW_ON_ROOM = 1024**3


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Symptom:
    part: str
    health: Health
    message: str


Signs = Iterator[tuple[Health, str]]


def examine() -> Iterator[Symptom]:
    yield from _of("settings", _settings, "Nothing is amiss.")
    yield from _of("data directory", _data_directory, f"{settings.DATA_DIR} can be written.")
    yield from _of("models", _models, "The reading model and OCR are at hand.")
    if settings.REDIS_URL:
        yield from _of("broker", _broker, "Redis answers.")
    database = list(_of("database", _database, f"{db.connection.display_name} answers and is up to date."))
    yield from database
    if all(symptom.health is Health.OK for symptom in database):
        yield from _of("workers", _workers, "Every queue has a worker, and no job has failed.")
        yield from _of("files", lambda: _faults(damaged_files()), "Every stored file matches its hash.")
        yield from _of("pins", lambda: _faults(broken_pins()), "Every quote is at its pin.")


def _of(part: str, check: Callable[[], Signs], all_well: str) -> Iterator[Symptom]:
    try:
        found = list(check())
    except Exception as error:  # one part that cannot be examined must not hide the others
        found = [(Health.FAULT, f"Could not be checked: {' '.join(str(error).split())}")]
    return (Symptom(part, health, message) for health, message in found or [(Health.OK, all_well)])


def _faults(messages: Iterator[str]) -> Signs:
    return ((Health.FAULT, message) for message in messages)


def _settings() -> Signs:
    is_shared = bool(settings.REDIS_URL or settings.SITE_URL)
    if is_shared and not settings.SITE_URL.startswith("https://"):
        yield Health.WARNING, "ESTOPPEL_URL is not an https address, so passwords and documents travel in the clear."
    elif is_shared and not settings.TRUSTED_PROXY:
        yield Health.FAULT, "ESTOPPEL_TRUSTED_PROXY is not set, so every https request is redirected without end."
    if settings.DEBUG:
        yield Health.FAULT, "ESTOPPEL_DEBUG is on: error pages show settings and documents."
    for message in checks.run_checks(include_deployment_checks=settings.SECURE_SSL_REDIRECT):
        if message.level >= checks.WARNING and not message.is_silenced():
            yield Health.FAULT if message.is_serious() else Health.WARNING, f"{message.id}: {message.msg}"


def _data_directory() -> Signs:
    with tempfile.TemporaryFile(dir=settings.DATA_DIR, buffering=0) as probe:
        probe.write(b"probe")
    if (free := shutil.disk_usage(settings.DATA_DIR).free) < LOW_ON_ROOM:
        yield Health.WARNING, f"Only {free // 1024**2} MB are free in {settings.DATA_DIR}."


def _models() -> Signs:
    try:
        base_files(download=False)
    except ModelUnavailable as error:
        yield Health.FAULT if isinstance(error, ModelDamaged) else Health.WARNING, str(error)
    from reading.intake.scan.engine import Engine

    Engine()


def _broker() -> Signs:
    if not broker_answers():
        yield Health.FAULT, "Redis does not answer. Uploads are kept, and read once it is back."


def _database() -> Signs:
    try:
        if pending := pending_migrations():
            yield Health.WARNING, f"{len(pending)} migrations are waiting. `estoppel serve` applies them."
    except NewerDatabase as error:
        yield Health.FAULT, str(error)
    if db.connection.vendor == "sqlite":
        with db.connection.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            yield from ((Health.FAULT, line) for (line,) in cursor.fetchall() if line != "ok")


def _workers() -> Signs:
    if queues := unserved_queues():
        waiting = unfinished_jobs().filter(queue__in=queues).count()
        yield Health.FAULT if waiting else Health.WARNING, f"No worker serves {', '.join(queues)}; {waiting} jobs wait."
    if fault := reader_status().model_fault:
        yield Health.WARNING, f"A worker last reported: {fault}"
    failed: list[Document | LeaseDocument] = [*Document.unscoped.filter(status=DocumentStatus.FAILED, withdrawn=False)]
    failed += LeaseDocument.unscoped.filter(status=LeaseDocumentStatus.FAILED)
    for document in failed:
        yield Health.WARNING, f"{document.name} in {document.acquisition} failed. {document.reason}"
    # The failure of any other job has no row on a screen.
    for job in Job.objects.filter(state=JobState.FAILED, name__in=["certificates.refresh", "abstracts.erase_files"]):
        yield Health.FAULT, f"The job {job} failed. {job.error}"
