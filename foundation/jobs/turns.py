"""Which waiting job comes next."""

from collections.abc import Sequence

from django.utils import timezone

from foundation.jobs.models import Job, JobState
from foundation.jobs.registry import TASKS, Turn


def next_job_id(queues: Sequence[str], before: Turn | None = None) -> int | None:
    """By turn, then in the order of the queues, then by age."""
    due = Job.objects.filter(state=JobState.QUEUED, run_after__lte=timezone.now()).order_by("id")
    for turn in list(Turn)[:before]:
        in_turn = due.exclude(name__in=[name for name, task in TASKS.items() if task.turn > turn])
        for queue in queues:
            if job_id := in_turn.filter(queue=queue).values_list("id", flat=True).first():
                return job_id
    return None


def job_ahead_of(name: str, queues: Sequence[str]) -> int | None:
    """One that a job of this name must wait for."""
    return next_job_id(queues, before=TASKS[name].turn) if name in TASKS else None
