"""Readings, and what the recheck derives from them. `record` on each is the pure stage's own dataclass."""

from functools import cached_property

from django.db import models

from abstracts.lease_file import LeaseFile
from abstracts.models import CatalogueVersion, Extract, Scoped
from certificates.models.certificates import DISPOSITIONS, Certificate
from certificates.models.documents import Document
from certificates.rulebook import records as rulebook
from foundation.records.base import AppendOnly
from foundation.records.stored import load
from reading.catalogue import Total
from reading.readers import records as readers
from reading.statements.records import Statements
from reading.values import Kind


class Reading(Scoped, AppendOnly):
    """One reader's two readings of each item, and the statements that it read."""

    certificate = models.ForeignKey(Certificate, models.CASCADE, related_name="readings")
    catalogue_version = models.ForeignKey(CatalogueVersion, models.CASCADE, related_name="+")
    # What it was aligned to: the lease's own draft, else the blank form, else nothing.
    draft = models.ForeignKey(Certificate, models.CASCADE, null=True, related_name="+")
    form = models.ForeignKey(Document, models.CASCADE, null=True, related_name="+")
    reader = models.CharField(max_length=40)
    model = models.CharField(max_length=300, blank=True)
    made_with = models.TextField(blank=True)  # the local models and reading code; blank where it is not known
    lacked_model = models.BooleanField(default=False)  # it needed the local model, which could not be had
    stepped_down = models.BooleanField(default=False)  # some item fell back to another reader

    calls = models.PositiveIntegerField(default=0)
    prompt_tokens = models.BigIntegerField(default=0)
    completion_tokens = models.BigIntegerField(default=0)
    seconds = models.FloatField(default=0)
    cost_microdollars = models.BigIntegerField(null=True)
    cached = models.BooleanField(default=False)

    data = models.TextField()
    statements_data = models.TextField()
    packet_data = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Reading by {self.reader}"

    @cached_property
    def record(self) -> readers.Reading:
        return load(self.data, readers.Reading)

    @cached_property
    def statements(self) -> Statements:
        return load(self.statements_data, Statements)

    @cached_property
    def packet_file(self) -> LeaseFile | None:
        """The extract that the document carries, if it is a packet."""
        return load(self.packet_data, LeaseFile) if self.packet_data else None


class Check(Scoped, AppendOnly):
    """The recheck of one reading against one extract, under one catalogue and rulebook version."""

    certificate = models.ForeignKey(Certificate, models.CASCADE, related_name="checks")
    reading = models.ForeignKey(Reading, models.CASCADE, related_name="checks")
    extract = models.ForeignKey(Extract, models.CASCADE, null=True, related_name="+")  # None while unmatched
    catalogue_version = models.ForeignKey(CatalogueVersion, models.CASCADE, related_name="+")
    rulebook_version = models.CharField(max_length=40)

    disposition = models.CharField(max_length=20, choices=DISPOSITIONS)
    needs_reading = models.BooleanField()
    notes_to_read = models.PositiveIntegerField(default=0)  # notes and notices that need reading
    monthly_rent_at_issue = models.BigIntegerField()
    balances_at_issue = models.BigIntegerField()
    data = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["reading", "extract", "catalogue_version", "rulebook_version"], name="one_check_of_the_same"
            ),
            # Two NULLs are not equal, so the constraint above does not reach a check with no extract.
            models.UniqueConstraint(
                fields=["reading", "catalogue_version", "rulebook_version"],
                condition=models.Q(extract=None),
                name="one_unmatched_check_of_the_same",
            ),
        ]

    def __str__(self) -> str:
        return self.disposition

    @cached_property
    def record(self) -> rulebook.Check:
        return load(self.data, rulebook.Check)

    @property
    def lease_file(self) -> LeaseFile | None:
        """What the certificate was compared with."""
        return self.extract.lease_file if self.extract else self.reading.packet_file


class Finding(Scoped, AppendOnly):
    """One item of a check, in columns to filter and sum by."""

    recheck = models.ForeignKey(Check, models.CASCADE, related_name="findings", db_index=False)  # Django owns "check"
    certificate = models.ForeignKey(Certificate, models.CASCADE, related_name="findings")
    number = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=100)
    kind = models.CharField(max_length=20, choices={kind.value: kind.value for kind in Kind})
    total = models.CharField(max_length=20, choices={total.value: total.value for total in Total}, blank=True)
    file_value = models.CharField(max_length=40, blank=True)  # canonical text; blank where there is none
    file_cents = models.BigIntegerField(null=True)
    certified_value = models.CharField(max_length=40, blank=True)
    basis = models.CharField(max_length=20, choices={basis.value: basis.value for basis in readers.Basis})
    verdict = models.CharField(max_length=20, choices={v.value: v.value for v in rulebook.Verdict}, blank=True)
    amount_at_issue = models.BigIntegerField(null=True)  # cents
    confidence = models.CharField(max_length=10, choices={band.value: band.value for band in rulebook.Confidence})
    is_exception = models.BooleanField()
    needs_reading = models.BooleanField()
    not_stated = models.BooleanField(default=False)  # the document never mentions the item
    # Equal for two findings that say the same. "I have read this" holds only while it is unchanged.
    fingerprint = models.CharField(max_length=32)
    data = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["recheck", "key"], name="one_finding_an_item")]
        indexes = [
            models.Index(
                fields=["acquisition", "recheck"],
                condition=models.Q(is_exception=True) | models.Q(needs_reading=True),
                name="listed_findings",
            )
        ]

    def __str__(self) -> str:
        return f"{self.key}: {self.verdict or 'no verdict'}"

    @cached_property
    def record(self) -> rulebook.Finding:
        return load(self.data, rulebook.Finding)
