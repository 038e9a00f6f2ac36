from typing import ClassVar, Self

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from foundation.records.base import AppendOnly, RecordManager


class Activity(AppendOnly):
    """One thing that somebody did."""

    # An id and no foreign key, so that the entry for a deletion outlives the acquisition.
    scope = models.UUIDField(null=True)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=80)  # dotted: "certificate.moved"
    summary = models.TextField()
    subject = models.UUIDField(null=True)  # the public id of what it was done to
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[RecordManager[Self]] = RecordManager()

    class Meta:
        indexes = [models.Index(fields=["scope", "-id"])]
        verbose_name_plural = "activities"

    def __str__(self) -> str:
        return self.summary
