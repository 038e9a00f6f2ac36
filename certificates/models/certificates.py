from django.conf import settings
from django.db import models
from django.utils import timezone

from abstracts.models import Lease, Scoped
from certificates.models.documents import Document
from certificates.relying_parties import unnamed_party_notices
from certificates.rows import standing_label
from certificates.rulebook.records import Disposition
from certificates.standing import STANDING_LABELS, Standing, Version
from foundation.records.base import AppendOnly
from reading.intake.pages import Page
from reading.statements.records import CERTIFYING, CertificateKind, OtherPaper

KIND_LABELS = {
    CertificateKind.RETURN.value: "Tenant's return",
    CertificateKind.SELLER.value: "Seller's certificate",
    CertificateKind.DRAFT.value: "Draft",
    CertificateKind.COVER_LETTER.value: "Cover letter or rider",
    CertificateKind.BRING_DOWN.value: "Bring-down",
    CertificateKind.OTHER_PAPER.value: "Other paper",
}
DISPOSITIONS = {disposition.value: disposition.value for disposition in Disposition}


class Certificate(Scoped, AppendOnly):
    """Pages of a document. The rest sums up its readings, checks and events, so that lists need no join."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="certificates", db_index=False)
    place = models.PositiveIntegerField(default=0)  # among the certificates of its document
    first_page = models.PositiveIntegerField()
    last_page = models.PositiveIntegerField()

    # As read, unless a person has said otherwise.
    kind = models.CharField(max_length=20, choices=KIND_LABELS, default=CertificateKind.RETURN.value)
    kind_by_person = models.BooleanField(default=False)
    read_as_unsure = models.BooleanField(default=False)  # the reader was unsure of the kind
    paper = models.CharField(max_length=40, blank=True)  # what the reader takes an other paper for
    reaffirms = models.DateField(null=True)  # the date of the certificate that a bring-down names
    tenant = models.TextField(blank=True)
    suite = models.TextField(blank=True)
    signer = models.TextField(blank=True)
    signed = models.BooleanField(default=False)
    signed_by_person = models.BooleanField(default=False)
    dated = models.DateField(null=True)
    dated_by_person = models.BooleanField(default=False)
    is_date_unsure = models.BooleanField(default=False)
    received_on = models.DateField(default=timezone.localdate)

    lease = models.ForeignKey(Lease, models.SET_NULL, null=True, related_name="certificates")
    matched_by_person = models.BooleanField(default=False)
    match_reason = models.TextField(blank=True)
    suggestions = models.JSONField(default=list)  # primary keys of likely leases, for the unmatched tray

    withdrawn = models.BooleanField(default=False)
    standing = models.CharField(max_length=20, choices=STANDING_LABELS, default=Standing.PENDING.value)
    # Set on the one certificate that the tracker shows for a lease.
    current_for = models.OneToOneField(Lease, models.SET_NULL, null=True, related_name="current_certificate")
    order_unclear = models.BooleanField(default=False)  # dates do not say which version is latest: a person chooses
    chosen_at = models.DateTimeField(null=True)
    came_with = models.JSONField(default=list)  # a cover letter's papers, each as its document's hash and its place
    accompanies = models.BooleanField(default=False)  # a bring-down or cover letter of the one that counts

    current_reading = models.OneToOneField("certificates.Reading", models.SET_NULL, null=True, related_name="+")
    current_check = models.OneToOneField("certificates.Check", models.SET_NULL, null=True, related_name="current_of")
    edition = models.CharField(max_length=16, blank=True)  # the reader and rulebook that it was last brought to
    awaits_model = models.BooleanField(default=False)  # it is to be read again once the local model can be had
    shared_wording = models.JSONField(default=list)  # its doubted sentences that another tenant's paper has too
    wording_counted_as = models.TextField(blank=True)  # its reading and tenant, as the deal's shared wording has them
    disposition = models.CharField(max_length=20, choices=DISPOSITIONS, blank=True)
    needs_reading = models.BooleanField(default=False)  # on the one that counts: or another of its lease's papers does
    has_assertion = models.BooleanField(default=False)
    exception_count = models.PositiveIntegerField(default=0)
    monthly_rent_at_issue = models.BigIntegerField(default=0)  # cents
    balances_at_issue = models.BigIntegerField(default=0)

    POINTERS = frozenset(
        {"kind", "kind_by_person", "tenant", "suite", "signer", "signed", "signed_by_person"}
        | {"dated", "dated_by_person", "received_on", "lease", "matched_by_person", "match_reason", "suggestions"}
        | {"withdrawn", "standing", "current_for", "order_unclear", "chosen_at"}
        | {"current_reading", "current_check", "disposition", "needs_reading", "has_assertion"}
        | {"exception_count", "monthly_rent_at_issue", "balances_at_issue", "edition", "awaits_model"}
        | {"shared_wording", "wording_counted_as", "read_as_unsure", "paper", "reaffirms", "came_with", "accompanies"}
        | {"first_page", "last_page", "is_date_unsure"}
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "place"], name="one_certificate_a_place")]
        indexes = [models.Index(fields=["acquisition", "standing"])]

    def __str__(self) -> str:
        return self.tenant or self.document.name

    @property
    def version(self) -> Version:
        return Version(
            CertificateKind(self.kind),
            self.signed,
            self.dated,
            fingerprint=(self.document.sha256, self.place),
            received_on=self.received_on,
            added_at=self.created_at,
            chosen_at=self.chosen_at,
            has_assertion=self.has_assertion,
            exception_count=self.exception_count,
            is_kind_unsure=self.is_kind_unsure,
            reaffirms=self.reaffirms,
            came_with=frozenset(map(tuple, self.came_with)),
        )

    @property
    def is_kind_unsure(self) -> bool:
        return self.read_as_unsure and not self.kind_by_person

    @property
    def has_moved_out(self) -> bool:
        return self.lease is not None and not self.lease.in_file

    @property
    def label(self) -> str:
        paper = OtherPaper(self.paper) if self.paper else None
        return standing_label(Standing(self.standing), paper, self.order_unclear, self.has_moved_out)

    @property
    def is_plain_return(self) -> bool:
        return self.standing == Standing.RETURNED and not self.has_moved_out

    @property
    def is_beside(self) -> bool:
        return Standing(self.standing).is_beside

    @property
    def party_notices(self) -> list[str]:
        buyer, lender = self.acquisition.buyer, self.acquisition.lender
        is_asked = (buyer or lender) and self.kind in (*CERTIFYING, CertificateKind.DRAFT)
        return unnamed_party_notices(self.load_pages(), buyer, lender) if is_asked else []

    def load_pages(self) -> list[Page]:
        rows = self.document.pages.filter(number__range=(self.first_page, self.last_page))
        return [row.page for row in rows.order_by("number")]


class EventKind(models.TextChoices):
    MATCHED = "matched", "Matched to a lease"
    UNMATCHED = "unmatched", "Put in the unmatched tray"
    KIND = "kind", "Kind changed"
    DATED = "dated", "Signing date supplied"
    SIGNATURE = "signature", "Signature looked at"
    RECEIVED = "received", "Date of receipt changed"
    CHOSEN = "chosen", "Chosen as the latest version"
    WITHDRAWN = "withdrawn", "Withdrawn from view"
    REINSTATED = "reinstated", "Brought back into view"


class CertificateEvent(Scoped, AppendOnly):
    """A step in a certificate's history: every match, and whatever a person said of it."""

    certificate = models.ForeignKey(Certificate, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=20, choices=EventKind)
    lease = models.ForeignKey(Lease, models.CASCADE, null=True, related_name="+")
    value = models.CharField(max_length=40, blank=True)  # the new kind or date
    reason = models.TextField(blank=True)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")  # None: the system

    def __str__(self) -> str:
        return self.get_kind_display()
