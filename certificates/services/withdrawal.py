"""Taking a wrong upload out of view, and bringing it back. The original and its findings are kept.

A person's word is kept on the one thing that they said it of: a certificate, a file, or a ZIP or mail. What is in view
follows from those words and from the ways in which each file came, in whatever order these happened.
"""

from django.db import transaction

from abstracts.services.acquisitions import locked, request_refresh
from certificates.models import Arrival, BlankForm, Certificate, Document, EventKind
from certificates.services.handling import handling
from foundation.accounts.models import User
from foundation.activity import log
from foundation.jobs.queue import enqueue, enqueue_each


@transaction.atomic
def withdraw(certificate: Certificate, by: User | None, reason: str = "") -> None:
    document = _held(certificate.document)
    document.point(withdrawn_places=sorted({*document.withdrawn_places, certificate.place}))
    settle_view(document, by, reason)
    certificate.refresh_from_db()


@transaction.atomic
def reinstate(certificate: Certificate, by: User | None) -> None:
    """This one alone, where its whole file was out of view."""
    document = _held(certificate.document)
    out = document.certificates.values_list("place", flat=True) if document.withdrawn else document.withdrawn_places
    document.point(withdrawn_places=sorted(set(out) - {certificate.place}))
    _bring_back(document, by)
    certificate.refresh_from_db()


@transaction.atomic
def withdraw_document(document: Document, by: User | None, reason: str = "") -> None:
    """With its certificates and, for a ZIP or mail, the files that came in no other way."""
    if not _held(document).withdrawn_itself:
        document.point(withdrawn_itself=True)
        settle_view(document, by, reason)
        summary = f"Withdrew {document.name}" + (f": {reason}" if reason else "")
        log.record(document.acquisition, by, "document.withdrawn", summary, document)


@transaction.atomic
def reinstate_document(document: Document, by: User | None) -> None:
    """What was withdrawn separately within it stays so, unless that would leave nothing to bring back."""
    if _held(document).withdrawn:
        if _is_emptied(document):
            document.point(withdrawn_places=[])
        _bring_back(document, by)
        log.record(document.acquisition, by, "document.reinstated", f"Brought back {document.name}", document)


def settle_view(document: Document, by: User | None, reason: str = "") -> None:
    """Put it, its certificates and its files in view or out of it. The caller holds the acquisition's lock."""
    was_withdrawn = document.withdrawn
    document.point(withdrawn=document.withdrawn_itself or _is_emptied(document) or _came_only_in_withdrawn(document))
    for certificate in document.certificates.order_by("place"):
        _show(certificate, document.withdrawn or certificate.place in document.withdrawn_places, by, reason)
    if document.withdrawn == was_withdrawn:
        return
    for member in Document.unscoped.filter(pk__in=document.contents.values("document")).order_by("id"):
        settle_view(member, by, reason)
        recheck_certificates(member)
    if BlankForm.objects.of(document.acquisition_id).filter(document=document).exists():
        request_refresh(document.acquisition)


def recheck_certificates(document: Document) -> None:
    """What a paper came with can decide its lease."""
    in_view = document.certificates.filter(withdrawn=False).values_list("pk", flat=True)
    enqueue_each("certificates.recheck", in_view, document.acquisition.public_id)


def _held(document: Document) -> Document:
    locked(document.acquisition_id)
    document.refresh_from_db()
    return document


def _bring_back(document: Document, by: User | None) -> None:
    document.point(withdrawn_itself=False)
    if _came_only_in_withdrawn(document):  # it then stands as if it had been uploaded alone
        Arrival.objects.create(acquisition_id=document.acquisition_id, document=document, path=document.name)
    settle_view(document, by)


def _is_emptied(document: Document) -> bool:
    return bool(document.withdrawn_places) and len(document.withdrawn_places) == document.certificates.count()


def _came_only_in_withdrawn(document: Document) -> bool:
    return set(document.arrivals.values_list("container__withdrawn", flat=True)) == {True}


def _show(certificate: Certificate, withdrawn: bool, by: User | None, reason: str) -> None:
    if certificate.withdrawn == withdrawn:
        return
    with handling(certificate, by, EventKind.WITHDRAWN if withdrawn else EventKind.REINSTATED, reason=reason):
        certificate.point(withdrawn=withdrawn)
    if not withdrawn:  # the file may have changed meanwhile
        enqueue("certificates.recheck", certificate.pk, certificate.acquisition.public_id)
