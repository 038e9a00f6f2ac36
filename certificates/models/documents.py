from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from abstracts.models import Scoped
from foundation.records.base import AppendOnly
from foundation.records.files import read_kept
from foundation.records.stored import load
from reading.intake.formats import PDF
from reading.intake.pages import Page


class DocumentStatus(models.TextChoices):
    QUEUED = "queued", "Waiting"
    SCANNING = "scanning", "Reading the scan"
    READING = "reading", "Reading"
    CHECKING = "checking", "Comparing with the file"
    READ = "read", "Read"
    UNPACKED = "unpacked", "Unpacked"  # a ZIP or mail, whose members are documents of their own
    REFUSED = "refused", "Refused"  # the file is at fault
    FAILED = "failed", "Failed"  # the attempts ran out


class Document(Scoped, AppendOnly):
    """Original bytes, as uploaded or as found in a ZIP or mail; or several such files joined into one return."""

    POINTERS = frozenset(
        {"status", "reason", "media_type", "page_count", "used_ocr", "scanned_with"}
        | {"withdrawn", "withdrawn_itself", "withdrawn_places"}
        | {"joined_pdf", "joined_into", "arranged_by_person"}
    )
    UNFINISHED = (DocumentStatus.QUEUED, DocumentStatus.SCANNING, DocumentStatus.READING, DocumentStatus.CHECKING)

    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="members")  # where it first came
    name = models.CharField(max_length=500)  # for a member, its path within the parent
    sha256 = models.CharField(max_length=64)
    size = models.BigIntegerField()
    original = models.FileField(max_length=255, blank=True)  # blank where it was refused unopened: empty or too large
    is_form = models.BooleanField(default=False)  # uploaded as the deal's blank form, so it holds no certificate
    received_on = models.DateField(default=timezone.localdate)
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    status = models.CharField(max_length=20, choices=DocumentStatus, default=DocumentStatus.QUEUED)
    reason = models.TextField(blank=True)  # why it was refused or failed
    media_type = models.CharField(max_length=100, blank=True)
    page_count = models.PositiveIntegerField(default=0)  # while it is being scanned, the pages done so far
    used_ocr = models.BooleanField(default=False)
    scanned_with = models.CharField(max_length=100, blank=True)  # the package whose OCR models made its pages
    withdrawn = models.BooleanField(default=False)  # out of view, for whatever reason
    withdrawn_itself = models.BooleanField(default=False)  # by a person, and not merely with its ZIP or mail
    withdrawn_places = models.JSONField(default=list)  # of its certificates that were withdrawn one by one

    # A joined document has no original of its own, and its hash is of its parts' hashes.
    part_ids = models.JSONField(default=list)  # in the order of its pages
    joined_pdf = models.FileField(max_length=255, blank=True)
    joined_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    arranged_by_person = models.BooleanField(default=False)  # who joined it or kept it apart, so the machine does not

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["acquisition", "sha256"], condition=~models.Q(original=""), name="one_document_a_hash"
            )
        ]
        indexes = [models.Index(fields=["acquisition", "status"]), models.Index(fields=["acquisition", "sha256"])]

    def __str__(self) -> str:
        return self.name

    @property
    def stored_as(self) -> str:
        return str(self.original or self.joined_pdf)

    @property
    def has_page_pictures(self) -> bool:
        return self.page_count > 0 and (self.used_ocr or self.media_type == PDF)

    def content(self) -> bytes:
        return read_kept(self.stored_as)

    def load_parts(self) -> list["Document"]:
        found = Document.unscoped.in_bulk(self.part_ids)
        return [found[pk] for pk in self.part_ids]

    def load_pages(self) -> list[Page]:
        return [row.page for row in self.pages.order_by("number")]


class Arrival(Scoped, AppendOnly):
    """One time that a document's bytes came in: alone, or in a ZIP or mail."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="arrivals")
    container = models.ForeignKey(Document, models.CASCADE, null=True, related_name="contents")
    path = models.CharField(max_length=500)  # within the container, or the name that it was uploaded under
    batch = models.UUIDField(null=True, db_index=True)  # the same for the files of one upload

    def __str__(self) -> str:
        return self.path


class DocumentPage(Scoped, AppendOnly):
    """The immutable text that pins point into."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="pages", db_index=False)
    number = models.PositiveIntegerField()
    sha256 = models.CharField(max_length=64)
    data = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="one_page_a_number")]

    def __str__(self) -> str:
        return f"Page {self.number}"

    @cached_property
    def page(self) -> Page:
        return load(self.data, Page)


class ScannedPage(Scoped):
    """A page that OCR has finished, kept until the whole document is stored, so that none is OCRed twice."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="scanned_pages", db_index=False)
    number = models.PositiveIntegerField()
    data = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="one_scanned_page_a_number")]

    def __str__(self) -> str:
        return f"Page {self.number}"


class BlankForm(Scoped, AppendOnly):
    """A naming of the deal's blank form. The latest is in force; one with no document means there is none."""

    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="+")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.document or "No blank form")
