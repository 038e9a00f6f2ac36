"""The leases and amendments that the team has supplied. Nothing that came in as a return is among them."""

from functools import cached_property

from django.conf import settings
from django.db import models

from abstracts.arranging import Place, Sorting
from foundation.records.base import AppendOnly
from foundation.records.files import read_kept
from foundation.records.scoped import Scoped
from foundation.records.stored import load
from reading.intake.pages import Page
from reading.leases.records import LeasePaper


class LeaseDocumentStatus(models.TextChoices):
    QUEUED = "queued", "Waiting"
    SCANNING = "scanning", "Reading the scan"
    READING = "reading", "Reading"
    READ = "read", "Read"
    UNPACKED = "unpacked", "Unpacked"  # a ZIP, whose members are documents of their own
    REFUSED = "refused", "Refused"  # the file is at fault
    FAILED = "failed", "Failed"  # the attempts ran out


class LeaseDocument(Scoped, AppendOnly):
    """One file of the lease folder, as it came. A citation names it by its hash."""

    POINTERS = frozenset({"status", "reason", "page_count", "has_all_pages", "reading"})
    UNFINISHED = (LeaseDocumentStatus.QUEUED, LeaseDocumentStatus.SCANNING, LeaseDocumentStatus.READING)

    name = models.CharField(max_length=500)  # its path in the folder or ZIP where it first came
    sha256 = models.CharField(max_length=64)
    size = models.BigIntegerField()
    original = models.FileField(max_length=255, blank=True)  # blank where it was refused unopened: empty or too large
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    status = models.CharField(max_length=20, choices=LeaseDocumentStatus, default=LeaseDocumentStatus.QUEUED)
    reason = models.TextField(blank=True)  # why it was refused or failed
    page_count = models.PositiveIntegerField(default=0)  # while it is being scanned, the pages done so far
    has_all_pages = models.BooleanField(default=False)
    reading = models.ForeignKey("abstracts.LeaseReading", models.SET_NULL, null=True, related_name="+")  # the latest

    class Meta:
        constraints = [models.UniqueConstraint(fields=["acquisition", "sha256"], name="one_lease_document_a_hash")]

    def __str__(self) -> str:
        return self.name

    def content(self) -> bytes:
        return read_kept(str(self.original))

    def load_pages(self) -> list[Page]:
        return [row.page for row in self.pages.order_by("number")]


class LeasePage(Scoped, AppendOnly):
    """The immutable text that citations point into. A scan's are stored one by one, so that none is OCRed twice."""

    document = models.ForeignKey(LeaseDocument, models.CASCADE, related_name="pages", db_index=False)
    number = models.PositiveIntegerField()
    sha256 = models.CharField(max_length=64)
    data = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="one_lease_page_a_number")]

    def __str__(self) -> str:
        return f"Page {self.number}"

    @cached_property
    def page(self) -> Page:
        return load(self.data, Page)


class LeaseReading(Scoped, AppendOnly):
    """The papers that one reader found in a document."""

    document = models.ForeignKey(LeaseDocument, models.CASCADE, related_name="readings")
    reader = models.CharField(max_length=200)
    note = models.TextField(blank=True)  # why a hosted model was not heard, in whole or in part
    data = models.TextField()

    def __str__(self) -> str:
        return f"Reading {self.public_id}"

    @cached_property
    def papers(self) -> tuple[LeasePaper, ...]:
        return load(self.data, tuple[LeasePaper, ...])


class PaperSorting(Scoped, AppendOnly):
    """What a person said of one paper. The latest for a paper is in force, and outlives a new reading."""

    data = models.TextField()
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Sorting {self.public_id}"

    @cached_property
    def said(self) -> tuple[Place, Sorting]:
        return load(self.data, tuple[Place, Sorting])


class LeaseUsage(Scoped, AppendOnly):
    """What one go at a lease document asked of a hosted model. One that gave way to a return has paid too."""

    model = models.CharField(max_length=200)
    stepped_down = models.BooleanField()
    calls = models.PositiveIntegerField()
    prompt_tokens = models.BigIntegerField()
    completion_tokens = models.BigIntegerField()
    seconds = models.FloatField()
    cost_microdollars = models.BigIntegerField(null=True)
    cached = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.model}: {self.calls} calls"
