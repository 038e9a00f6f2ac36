from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from abstracts.models import Property, Scoped
from foundation.records.base import AppendOnly
from foundation.records.stored import load
from review.reports.changes import Snapshot
from review.reports.formats import Format
from review.reports.originals import safe_name

FORMATS = {kind.value: kind.label for kind in Format}


class ExportStatus(models.TextChoices):
    QUEUED = "queued", "Being made"
    READY = "ready", "Ready"
    FAILED = "failed", "Failed"


class Export(Scoped, AppendOnly):
    """A file as it was handed out. What lies below `status` is filled in once, when the file is made."""

    format = models.CharField(max_length=20, choices=FORMATS)
    building = models.ForeignKey(Property, models.CASCADE, null=True, related_name="+")  # None: the whole acquisition
    with_notes = models.BooleanField()  # a team copy, which does not exist for a viewer. Any other is for outsiders
    since = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    chosen = models.JSONField(null=True)  # the keys of a document's tenants and rows. None: all of them
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    status = models.CharField(max_length=20, choices=ExportStatus, default=ExportStatus.QUEUED)
    reason = models.TextField(blank=True)  # why it failed
    made_at = models.DateTimeField(null=True)
    file = models.FileField(max_length=255, blank=True)
    sha256 = models.CharField(max_length=64, blank=True)
    size = models.BigIntegerField(null=True)
    row_count = models.PositiveIntegerField(null=True)
    key_fingerprint = models.CharField(max_length=64, blank=True)  # of a pack's seal
    snapshot_data = models.TextField(blank=True)

    POINTERS = frozenset(
        {"status", "reason", "made_at", "file", "sha256", "size", "row_count", "key_fingerprint", "snapshot_data"}
    )

    def __str__(self) -> str:
        return f"{self.get_format_display()}, {self.scope}"

    @property
    def scope(self) -> str:
        return str(self.building or "Whole acquisition")

    @property
    def audience(self) -> str:
        return Format(self.format).audience(for_team=self.with_notes)

    @property
    def file_name(self) -> str:
        name = self.building.name if self.building and self.building.name else self.acquisition.name
        day = timezone.localdate(self.made_at or self.created_at)
        audience = f"{self.audience.lower()} " if self.with_notes else ""
        return f"{safe_name(name)} {day} {audience}{Format(self.format).ending}"

    @cached_property
    def snapshot(self) -> Snapshot:
        return load(self.snapshot_data, Snapshot)
