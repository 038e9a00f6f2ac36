from django.conf import settings
from django.db import models

from abstracts.models import Scoped
from certificates.models import Certificate
from foundation.records.base import AppendOnly
from foundation.records.stored import load
from reading.intake.pages import Pin
from reading.readers.records import Basis


class AnnotationKind(models.TextChoices):
    NOTE = "note", "Note"
    READ = "read", "I have read this"
    READING = "reading", "Analyst's reading"
    FOLLOW_UP = "follow-up", "Follow-up"
    COMMENT = "comment", "Comment for outsiders"
    ADDED = "added", "Row added by an analyst"


class WaitingOn(models.TextChoices):
    SELLER = "seller"
    TENANT = "tenant"
    COUNSEL = "counsel"
    US = "us"


OF_ITS_PAPER = {"lease_id": models.F("certificate__lease"), "certificate_kind": models.F("certificate__kind")}


class Annotation(Scoped, AppendOnly):
    """What a person adds beside a finding. It is keyed to the certificate and item, so it outlives a recheck.

    It is shown beside the same row of its lease's other versions too.
    """

    certificate = models.ForeignKey(Certificate, models.CASCADE, related_name="annotations", db_index=False)
    item_key = models.CharField(max_length=100, blank=True)  # or a quoted note's key; blank for the whole certificate
    kind = models.CharField(max_length=20, choices=AnnotationKind)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField(blank=True)  # the note or comment, or the reason for a reading
    fingerprint = models.CharField(max_length=32, blank=True)  # of the finding that the author was looking at

    certified_value = models.CharField(max_length=40, blank=True)  # canonical text; blank where nothing is certified
    basis = models.CharField(max_length=20, choices={basis.value: basis.value for basis in Basis}, blank=True)
    waiting_on = models.CharField(max_length=20, choices=WaitingOn, blank=True)
    follow_up_on = models.DateField(null=True, blank=True)

    # An added row's.
    topic = models.CharField(max_length=100, blank=True)
    pins = models.TextField(blank=True)
    amount = models.BigIntegerField(null=True, blank=True)  # cents: the sum that its words state

    # Where a query has annotated OF_ITS_PAPER.
    lease_id: int | None
    certificate_kind: str

    class Meta:
        indexes = [models.Index(fields=["certificate", "item_key"]), models.Index(fields=["acquisition", "kind"])]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} by {self.author}"

    @property
    def quote(self) -> tuple[Pin, ...]:
        return load(self.pins, tuple[Pin, ...]) if self.pins else ()
