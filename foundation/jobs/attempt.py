"""One worker's hold on one job: claimed by a conditional UPDATE, kept by a lease, fenced by its number."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import DateTimeField, Expression, ExpressionWrapper, F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.module_loading import import_string

from foundation.jobs.models import Job, JobState
from foundation.jobs.registry import TASKS
from foundation.jobs.turns import job_ahead_of


class LeaseLost(Exception):
    """The job was cancelled or given to another worker, so this attempt may write nothing more."""


class GaveWay(Exception):
    """The job has stopped for one of an earlier turn, and a new job will go on from what it has stored."""


class JobFailed(Exception):
    """The message names the cause and quotes no document, so it may be stored and shown."""


def in_seconds(seconds: float) -> Expression:
    """A time by the database's clock, the only one that workers on several machines share."""
    return ExpressionWrapper(Now() + timedelta(seconds=seconds), output_field=DateTimeField())


@dataclass
class Attempt:
    job: Job
    finished: bool = False
    lane: Sequence[str] = ()  # the queues that its worker serves

    @classmethod
    def claim(cls, job_id: int, worker: str, lane: Sequence[str] = ()) -> "Attempt | None":
        """None where another worker was first, or the job is done or not yet due."""
        job = Job.objects.filter(pk=job_id, state=JobState.QUEUED, run_after__lte=timezone.now()).first()
        if job is None:
            return None
        claimed = Job.objects.filter(pk=job_id, state=JobState.QUEUED, attempts=job.attempts).update(
            state=JobState.RUNNING,
            attempts=F("attempts") + 1,
            worker=worker,
            leased_until=in_seconds(settings.JOB_LEASE_SECONDS),
        )
        job.attempts += 1
        return cls(job, lane=lane) if claimed else None

    @property
    def subject(self) -> str:
        return self.job.subject

    def held(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, state=JobState.RUNNING, attempts=self.job.attempts)

    def renew(self) -> bool:
        return bool(self.held().update(leased_until=in_seconds(settings.JOB_LEASE_SECONDS)))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that opens only while this attempt still holds the job."""
        with transaction.atomic():
            if not self.renew():
                raise LeaseLost
            yield

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """The last write. The job is done if and only if it commits."""
        with transaction.atomic():
            if not self.held().update(state=JobState.DONE, finished_at=timezone.now()):
                raise LeaseLost
            yield
        self.finished = True

    @transaction.atomic
    def fail(self, reason: str, *, only_if_lapsed: bool = False) -> None:
        """Queue the job again after a pause or, with no attempt left, have its task show the failure."""
        held = self.held().filter(leased_until__lt=Now()) if only_if_lapsed else self.held()
        if self.job.attempts < settings.JOB_ATTEMPTS:
            pause = timedelta(seconds=settings.JOB_LEASE_SECONDS * (self.job.attempts - 1) / 3)
            held.update(state=JobState.QUEUED, error=reason, run_after=timezone.now() + pause, sent_at=None)
        elif held.update(state=JobState.FAILED, error=reason, finished_at=timezone.now()):
            task = TASKS.get(self.job.name)
            if task and task.give_up:
                import_string(task.give_up)(self.subject, f"Tried {self.job.attempts} times. {reason}")

    def hand_back(self) -> None:
        """The worker is being stopped. That is no fault of the job's, so a new one starts with all its attempts."""
        self._leave_to_a_new_job("Handed back.", seconds=0)

    def postpone(self, seconds: float) -> None:
        """The job has to wait for somebody else. However long that takes, it uses up no attempt."""
        self._leave_to_a_new_job("Postponed.", seconds)
        self.finished = True

    def give_way(self) -> None:
        """Raises GaveWay if this worker has a job of an earlier turn to do. It uses up no attempt."""
        if job_ahead_of(self.job.name, self.lane):
            self._leave_to_a_new_job("Gave way.", seconds=0)
            raise GaveWay

    def _leave_to_a_new_job(self, reason: str, seconds: float) -> None:
        job, now = self.job, timezone.now()
        with transaction.atomic():
            if self.held().update(state=JobState.DONE, error=reason, finished_at=now):
                due = now + timedelta(seconds=seconds)
                Job.objects.create(name=job.name, subject=job.subject, scope=job.scope, queue=job.queue, run_after=due)
