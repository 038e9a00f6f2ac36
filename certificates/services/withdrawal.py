"""Taking a wrong upload out of view, and bringing it back. The original and its findings are kept.

A person's word is kept on the one thing that they said it of: a certificate, a file, or a ZIP or mail. What is in view
follows from those words and from the ways in which each file came, in whatever order these happened.
"""

from django.db import transaction

from abstracts.services.acquisitions import locked, request_refresh
from certificates.models import Arrival, BlankForm, Certificate, Document, DocumentStatus, EventKind
from certificates.services.arrivals import recheck_certificates, request_joining
from certificates.services.handling import handling
from foundation.accounts.models import User
from foundation.activity import log
from foundation.jobs.queue import enqueue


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
        if not document.withdrawn:  # a joined return stays out while one of its parts is
            log.record(document.acquisition, by, "document.reinstated", f"Brought back {document.name}", document)


def settle_view(document: Document, by: User | None, reason: str = "") -> None:
    """Put it, its certificates and its files in view or out of it. The caller holds the acquisition's lock."""
    was_withdrawn, parts = document.withdrawn, document.load_parts()
    is_broken_up = any(part.withdrawn or part.joined_into_id != document.pk for part in parts)
    is_said = document.withdrawn_itself or _is_emptied(document)
    document.point(withdrawn=is_said or is_broken_up or _came_only_in_withdrawn(document))
    if document.joined_into_id:
        settle_view(Document.unscoped.get(pk=document.joined_into_id), by, reason)
    else:
        _show_certificates(document, by, reason)
    # The parts speak for themselves until the whole has been read, so that no claim is ever on no list.
    is_whole = bool(parts) and not is_broken_up and document.certificates.exclude(current_check=None).exists()
    for part in parts:
        if part.joined_into_id in (None, document.pk):
            _settle_part(part, is_whole, by, reason)
    if document.withdrawn == was_withdrawn:
        return
    request_joining(document)
    for member in Document.unscoped.filter(pk__in=document.contents.values("document")).order_by("id"):
        settle_view(member, by, reason)
        recheck_certificates(member)
    if BlankForm.objects.of(document.acquisition_id).filter(document=document).exists():
        request_refresh(document.acquisition)


def _settle_part(part: Document, is_joined: bool, by: User | None, reason: str) -> None:
    _show_certificates(part, by, reason, is_joined)
    # A signature page alone is refused as no certificate, which is no fault in a part.
    if is_joined and part.status == DocumentStatus.REFUSED:
        part.point(status=DocumentStatus.READ, reason="")
    elif not is_joined and part.status == DocumentStatus.READ and not part.certificates.exists():
        part.point(status=DocumentStatus.READING)
        enqueue("certificates.read", part.pk, part.acquisition.public_id)


def _show_certificates(document: Document, by: User | None, reason: str, is_joined: bool = False) -> None:
    for certificate in document.certificates.order_by("place"):
        _show(
            certificate, is_joined or document.withdrawn or certificate.place in document.withdrawn_places, by, reason
        )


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
