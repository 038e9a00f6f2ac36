"""Readings, and what the recheck derives from them. `record` on each is the pure stage's own dataclass."""

import hashlib
from collections.abc import Collection
from functools import cached_property

from django.db import models

from abstracts.lease_file import LeaseFile
from abstracts.models import CatalogueVersion, Extract, Scoped
from certificates.models.certificates import Certificate
from certificates.models.documents import Document
from certificates.rows import fingerprint_of
from certificates.rulebook import records as rulebook
from foundation.records.base import AppendOnly
from foundation.records.stored import load
from reading.readers import records as readers
from reading.statements.records import Statements


class Reading(Scoped, AppendOnly):
    """One reader's two readings of each item, and the statements that it read."""

    certificate = models.ForeignKey(Certificate, models.CASCADE, related_name="readings")
    catalogue_version = models.ForeignKey(CatalogueVersion, models.CASCADE, related_name="+")
    # What it was aligned to: the lease's own draft and the blank form, where there were such.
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
    # Sentences' digests with spaces between, kept so that a deal's form is learnt without loading any statements.
    wording = models.TextField(blank=True)
    doubted_wording = models.TextField(blank=True)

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
    """The recheck of one reading against one extract, under one catalogue and rulebook, less some shared wording."""

    certificate = models.ForeignKey(Certificate, models.CASCADE, related_name="checks")
    reading = models.ForeignKey(Reading, models.CASCADE, related_name="checks")
    extract = models.ForeignKey(Extract, models.CASCADE, null=True, related_name="+")  # None while unmatched
    catalogue_version = models.ForeignKey(CatalogueVersion, models.CASCADE, related_name="+")
    rulebook_version = models.CharField(max_length=40)
    shared = models.JSONField(default=list)  # the doubted sentences that were taken for the form's
    shared_digest = models.CharField(max_length=64, blank=True)  # the list itself may be too long for an index

    never_mentioned = models.JSONField(default=list)  # items' keys, kept so that a list need not load the statements
    data = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["reading", "extract", "catalogue_version", "rulebook_version", "shared_digest"],
                name="one_check_of_the_same",
            ),
            # Two NULLs are not equal, so the constraint above does not reach a check with no extract.
            models.UniqueConstraint(
                fields=["reading", "catalogue_version", "rulebook_version", "shared_digest"],
                condition=models.Q(extract=None),
                name="one_unmatched_check_of_the_same",
            ),
        ]

    def __str__(self) -> str:
        return self.record.disposition

    @staticmethod
    def digest_of(shared: Collection[str]) -> str:
        return hashlib.sha256(" ".join(sorted(shared)).encode()).hexdigest() if shared else ""

    @cached_property
    def record(self) -> rulebook.Check:
        return load(self.data, rulebook.Check)

    @property
    def lease_file(self) -> LeaseFile | None:
        """What the certificate was compared with."""
        return self.extract.lease_file if self.extract else self.reading.packet_file


class Finding(Scoped, AppendOnly):
    """The public id of one item of a check. What was found is stored once, in the check."""

    recheck = models.ForeignKey(Check, models.CASCADE, related_name="findings", db_index=False)  # Django owns "check"
    certificate = models.ForeignKey(Certificate, models.CASCADE, related_name="findings")
    key = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["recheck", "key"], name="one_finding_an_item")]

    def __str__(self) -> str:
        return self.key

    @property
    def record(self) -> rulebook.Finding:
        return next(finding for finding in self.recheck.record.findings if finding.key == self.key)

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.record)
