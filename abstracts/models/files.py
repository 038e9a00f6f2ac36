"""The buyer's file in its dated versions, and the catalogue in its own."""

from functools import cached_property, lru_cache

from django.conf import settings
from django.db import models

from abstracts.file_version import VersionNotes, VersionRecord
from abstracts.lease_file import LeaseFile
from abstracts.models.leases import Lease
from abstracts.rent_roll.records import Choices
from foundation.records.base import AppendOnly
from foundation.records.scoped import Scoped
from foundation.records.stored import load
from reading.catalogue import Catalogue


class SourceFile(Scoped, AppendOnly):
    """A rent roll or abstract as it was uploaded, and how it was read."""

    name = models.CharField(max_length=255)
    sha256 = models.CharField(max_length=64)
    size = models.BigIntegerField()
    original = models.FileField(max_length=255)
    as_of = models.DateField(null=True)
    data = models.TextField(blank=True)  # the choices made in its preview
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name

    @property
    def choices(self) -> Choices:
        return load(self.data, Choices) if self.data else Choices()


class FileVersion(Scoped, AppendOnly):
    number = models.PositiveIntegerField()
    as_of = models.DateField(null=True)
    sources = models.ManyToManyField(SourceFile, related_name="versions")
    summary = models.TextField(blank=True)  # why it was made
    lease_count = models.PositiveIntegerField(default=0)
    data = models.TextField(blank=True)
    notes_data = models.TextField(blank=True)  # apart from `data`, since it grows with the leases
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["acquisition", "number"], name="one_file_version_a_number")]

    def __str__(self) -> str:
        return f"Version {self.number}"

    @cached_property
    def record(self) -> VersionRecord:
        return load(self.data, VersionRecord) if self.data else VersionRecord()

    @cached_property
    def notes(self) -> VersionNotes:
        return load(self.notes_data, VersionNotes) if self.notes_data else VersionNotes()


class Extract(Scoped, AppendOnly):
    """A lease's file values in one version of the file."""

    lease = models.ForeignKey(Lease, models.CASCADE, related_name="extracts")
    version = models.ForeignKey(FileVersion, models.CASCADE, null=True, related_name="extracts")  # None: a packet's
    data = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lease", "version"], name="one_extract_a_lease_a_version")]

    def __str__(self) -> str:
        return f"Extract {self.public_id}"

    @cached_property
    def lease_file(self) -> LeaseFile:
        return load(self.data, LeaseFile)


class CatalogueVersion(Scoped, AppendOnly):
    digest = models.CharField(max_length=64)  # Catalogue.version, which findings name
    data = models.TextField()
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.digest

    @property
    def catalogue(self) -> Catalogue:
        return _catalogue_in(self.data)


@lru_cache(maxsize=32)
def _catalogue_in(data: str) -> Catalogue:
    return load(data, Catalogue)
