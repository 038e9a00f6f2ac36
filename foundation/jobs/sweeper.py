"""Recovery: jobs whose worker died go back in the queue, and ids that the broker lost are sent again."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from foundation.activity.log import deleted_acquisitions
from foundation.jobs import broker
from foundation.jobs.attempt import Attempt
from foundation.jobs.models import Job, JobState, Queue, Worker
from foundation.jobs.queue import request_erasure

WORKER_DIED = "The worker stopped while it was on this file, which may be damaged or too large."
KEEP_DONE = timedelta(days=7)


def sweep() -> None:
    for job in Job.objects.filter(state=JobState.RUNNING, leased_until__lt=Now()):
        Attempt(job).fail(WORKER_DIED, only_if_lapsed=True)
    if settings.REDIS_URL:
        for queue in Queue.values:
            _send_again(queue)


def release_jobs_of(worker: str) -> None:
    """The process is known to be dead, so nobody need wait for its lease to lapse."""
    for job in Job.objects.filter(state=JobState.RUNNING, worker=worker):
        Attempt(job).fail(WORKER_DIED)


def prune() -> None:
    before = timezone.now() - KEEP_DONE
    Job.objects.filter(state=JobState.DONE, finished_at__lt=before).delete()
    Worker.objects.filter(seen_at__lt=before).delete()
    SessionStore.clear_expired()
    if deleted_acquisitions():
        request_erasure()  # for what an earlier release, a failed job or an upload under way has left


def _send_again(queue: str) -> None:
    now = timezone.now()
    due = Job.objects.filter(state=JobState.QUEUED, queue=queue, run_after__lte=now).order_by("id")
    if not due.exists() or (backlog := broker.backlog(queue)) is None:
        return
    # Behind a backlog a long wait is normal, and only the very oldest jobs can have been passed over.
    oldest = list(due.values_list("id", flat=True)[: 5 if backlog else 1000])
    overdue = Q(id__in=oldest, sent_at__lt=now - timedelta(seconds=settings.JOB_LEASE_SECONDS))
    job_ids = list(due.filter(Q(sent_at=None) | overdue).values_list("id", flat=True)[:1000])
    if job_ids and broker.send(queue, job_ids):
        Job.objects.filter(id__in=job_ids).update(sent_at=now)
