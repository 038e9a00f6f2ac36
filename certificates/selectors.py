"""Questions about the tenant's side that more than one screen, export or task asks."""

from django.db.models import Q, QuerySet

from abstracts.models import Acquisition
from certificates.models import BlankForm, Certificate, Document, DocumentStatus, Finding, ReaderStatus, Standing
from certificates.standing import latest_draft
from reading.statements.records import CERTIFYING, CertificateKind

# What the exception list is made of. Drafts are compared with the file too, but no tenant has said them.
LISTED = (Standing.RETURNED, Standing.SELLER, Standing.UNSIGNED, Standing.UNMATCHED)


def listed_certificates(acquisition: Acquisition) -> QuerySet[Certificate]:
    return Certificate.objects.of(acquisition).filter(standing__in=LISTED)


def current_findings(acquisition: Acquisition) -> QuerySet[Finding]:
    """The findings of each listed certificate's current check, agreeing ones included."""
    return Finding.objects.of(acquisition).filter(recheck__current_of__standing__in=LISTED)


def unmatched_tray(acquisition: Acquisition) -> QuerySet[Certificate]:
    """What waits for a person to name its lease. A cover letter or an other paper may stay there."""
    waiting = Certificate.objects.of(acquisition).filter(lease=None, withdrawn=False).exclude(standing=Standing.PENDING)
    return waiting.select_related("document").order_by("id")


def blank_form(acquisition: Acquisition | int) -> Document | None:
    """The form in force: the last one named that has been read."""
    usable = Q(document=None) | Q(document__pages__number=1, document__withdrawn=False)
    naming = BlankForm.objects.of(acquisition).filter(usable).select_related("document").order_by("-id").first()
    return naming.document if naming else None


def draft_for(certificate: Certificate) -> Certificate | None:
    """The seller's latest prefilled draft of this certificate."""
    if certificate.lease_id is None or certificate.kind not in CERTIFYING:
        return None
    of_lease = Certificate.unscoped.filter(lease=certificate.lease_id, withdrawn=False)
    drafts = list(of_lease.filter(kind=CertificateKind.DRAFT).select_related("document"))
    latest = latest_draft([draft.version for draft in drafts])
    return None if latest is None else drafts[latest]


def reader_status() -> ReaderStatus:
    return ReaderStatus.objects.first() or ReaderStatus()


def due_for_renewal(status: ReaderStatus) -> QuerySet[Certificate]:
    """Of every acquisition. One whose document failed waits for a person's retry, or it would fail without end."""
    outdated = ~Q(edition=status.edition)
    due = Certificate.unscoped.filter(outdated if status.model_fault else outdated | Q(awaits_model=True))
    return due.filter(withdrawn=False).exclude(document__status=DocumentStatus.FAILED)
