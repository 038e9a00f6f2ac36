"""Asking for work. The job is written in the caller's transaction, so it exists exactly when its cause does."""

from collections.abc import Iterable
from functools import partial
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from foundation.jobs.broker import send
from foundation.jobs.models import Job, JobState
from foundation.jobs.registry import TASKS


def enqueue(name: str, subject: object, scope: UUID | None = None) -> None:
    """Queue a task, unless the same one is already waiting."""
    waiting = Job.objects.filter(name=name, subject=str(subject), state=JobState.QUEUED)
    # An UPDATE and not a read: it holds the waiting job back until the caller's own change has committed.
    if not waiting.update(run_after=timezone.now()):
        enqueue_each(name, [subject], scope)


def enqueue_each(name: str, subjects: Iterable[object], scope: UUID | None = None) -> None:
    queue, now = TASKS[name].queue, timezone.now()
    rows = [Job(name=name, subject=str(subject), scope=scope, queue=queue, sent_at=now) for subject in subjects]
    jobs = Job.objects.bulk_create(rows, batch_size=500)
    if settings.REDIS_URL:
        transaction.on_commit(partial(send, queue, [job.pk for job in jobs]))


def request_erasure() -> None:
    """Of whatever is left of any deleted acquisition."""
    enqueue("abstracts.erase_files", "deleted")


def cancel_jobs(scope: UUID) -> None:
    """A worker in the middle of one finds at its next write that its job is gone."""
    Job.objects.filter(scope=scope).delete()
