"""Taking a wrong upload out of view, and bringing it back. The original and its findings are kept."""

from django.db import transaction

from abstracts.services.acquisitions import locked, request_refresh
from certificates.models import BlankForm, Certificate, Document, EventKind
from certificates.services.handling import handling
from foundation.accounts.models import User
from foundation.activity import log
from foundation.jobs.queue import enqueue


def withdraw(certificate: Certificate, by: User | None, reason: str = "") -> None:
    with handling(certificate, by, EventKind.WITHDRAWN, reason=reason):
        certificate.point(withdrawn=True)


def reinstate(certificate: Certificate, by: User | None) -> None:
    with handling(certificate, by, EventKind.REINSTATED):
        certificate.point(withdrawn=False)
        certificate.document.point(withdrawn=False)
        # The file may have gained its lease meanwhile.
        enqueue("certificates.recheck", certificate.pk, certificate.acquisition.public_id)


def withdraw_document(document: Document, by: User | None, reason: str = "") -> None:
    """With its certificates and, for a ZIP or mail, its members."""
    _set_withdrawn(document, True, by, reason)


def reinstate_document(document: Document, by: User | None) -> None:
    _set_withdrawn(document, False, by, "")


@transaction.atomic
def _set_withdrawn(document: Document, withdrawn: bool, by: User | None, reason: str) -> None:
    acquisition = locked(document.acquisition_id)
    document.refresh_from_db()
    if document.withdrawn == withdrawn:
        return
    for each in (document, *document.members.all()):
        each.point(withdrawn=withdrawn)
        for certificate in each.certificates.exclude(withdrawn=withdrawn):
            if withdrawn:
                withdraw(certificate, by, reason)
            else:
                reinstate(certificate, by)
    action, verb = ("document.withdrawn", "Withdrew") if withdrawn else ("document.reinstated", "Brought back")
    log.record(acquisition, by, action, f"{verb} {document.name}" + (f": {reason}" if reason else ""), document)
    if BlankForm.objects.of(acquisition).filter(document=document).exists():
        request_refresh(acquisition)
