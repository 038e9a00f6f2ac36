"""The jobs that read and recheck. The registry names them."""

from collections.abc import Iterator
from contextlib import contextmanager

from abstracts.models import LeaseDocument
from abstracts.services import lease_reading
from abstracts.services.acquisitions import locked
from certificates.models import Certificate, Document, DocumentStatus
from certificates.services import renewal
from certificates.services.arrivals import request_joining
from certificates.services.checking import bring_up_to_date
from certificates.services.hosted import read_leases
from certificates.services.lease_matching import find_lease
from certificates.services.pages import scan_document
from certificates.services.reading import read_again, read_document
from certificates.services.withdrawal import settle_view
from foundation.jobs.attempt import Attempt
from foundation.jobs.queue import enqueue_each
from foundation.records.stored import storable
from reading.intake import Refused


def read(attempt: Attempt) -> None:
    document = Document.unscoped.select_related("acquisition__catalogue_version").get(pk=attempt.subject)
    if document.status in (DocumentStatus.QUEUED, DocumentStatus.SCANNING, DocumentStatus.READING):
        with _refusal_shown(attempt, document, DocumentStatus.REFUSED):
            read_document(attempt, document)


def scan(attempt: Attempt) -> None:
    document = Document.unscoped.get(pk=attempt.subject)
    with _refusal_shown(attempt, document, DocumentStatus.REFUSED):
        scan_document(attempt, document)


def read_lease(attempt: Attempt) -> None:
    document = LeaseDocument.unscoped.select_related("acquisition", "uploaded_by").get(pk=attempt.subject)
    lease_reading.read(attempt, document, lambda pages: read_leases(document.acquisition, pages, attempt.give_way))


def reread(attempt: Attempt) -> None:
    rows = Certificate.unscoped.select_related("acquisition__catalogue_version", "document")
    certificate = rows.get(pk=attempt.subject)
    with _refusal_shown(attempt, certificate.document, DocumentStatus.FAILED):
        read_again(attempt, certificate)


def renew(attempt: Attempt) -> None:
    rows = Certificate.unscoped.select_related("acquisition__catalogue_version", "document")
    certificate = rows.get(pk=attempt.subject)
    with _refusal_shown(attempt, certificate.document, DocumentStatus.FAILED):
        renewal.renew(attempt, certificate)


def recheck(attempt: Attempt) -> None:
    rows = Certificate.unscoped.filter(pk=attempt.subject)
    with attempt.finishing():
        acquisition = locked(rows.values_list("acquisition", flat=True).get())
        certificate = rows.select_related("document", "current_reading__catalogue_version", "lease__extract").get()
        former_lease_id = certificate.lease_id
        find_lease(acquisition, certificate)
        bring_up_to_date(acquisition, certificate, former_lease_id)
        _settle_if_joined(certificate.document)


def refresh(attempt: Attempt) -> None:
    in_view = Certificate.objects.of(int(attempt.subject)).filter(withdrawn=False).order_by("id")
    with attempt.finishing():
        enqueue_each("certificates.recheck", in_view.values_list("pk", flat=True), attempt.job.scope)


@contextmanager
def _refusal_shown(attempt: Attempt, document: Document, status: DocumentStatus) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        with attempt.finishing():
            locked(document.acquisition_id)
            document.refresh_from_db()
            document.point(status=status, reason=storable(refused.reason))
            request_joining(document)
            _settle_if_joined(document)


def _settle_if_joined(document: Document) -> None:
    if document.part_ids or document.joined_into_id:
        settle_view(document, None, "Joined with other pages")
