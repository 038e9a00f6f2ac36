from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet

from foundation.jobs.attempt import in_seconds
from foundation.jobs.models import Job, JobState, Queue, Worker


def unfinished_jobs(scope: UUID | None = None) -> QuerySet[Job]:
    jobs = Job.objects.filter(state__in=[JobState.QUEUED, JobState.RUNNING])
    return jobs.filter(scope=scope) if scope else jobs


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gte=in_seconds(-settings.JOB_LEASE_SECONDS))


def unserved_queues() -> list[str]:
    served = {queue for queues in live_workers().values_list("queues", flat=True) for queue in queues.split(",")}
    return [queue for queue in Queue.values if queue not in served]
