from django.db import models
from django.utils import timezone


class Queue(models.TextChoices):
    """In the order that the built-in worker serves them."""

    QUICK = "quick"  # rechecks, exports, housekeeping
    READING = "reading"
    OCR = "ocr"


class JobState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Job(models.Model):
    """The record of one piece of work. A broker, where there is one, only carries its id."""

    name = models.CharField(max_length=80)
    subject = models.CharField(max_length=80)  # the task's one argument, usually a primary key
    scope = models.UUIDField(null=True)  # the acquisition's public id
    queue = models.CharField(max_length=20, choices=Queue)
    state = models.CharField(max_length=20, choices=JobState, default=JobState.QUEUED)
    attempts = models.PositiveIntegerField(default=0)  # also the fencing token: only the latest attempt may write
    worker = models.CharField(max_length=200, blank=True)
    error = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    run_after = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)  # when its id last went to the broker
    leased_until = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["state", "queue", "id"]),
            models.Index(fields=["subject", "name", "state"]),
            models.Index(fields=["scope", "state"]),
        ]

    def __str__(self) -> str:
        return f"{self.name}({self.subject})"


class Worker(models.Model):
    """A worker process's sign of life."""

    name = models.CharField(max_length=200, unique=True)
    queues = models.CharField(max_length=100)  # separated by commas
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
