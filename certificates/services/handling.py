"""What a person may say of a certificate: its lease, kind, dates, and which version is latest. Each is logged."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db import transaction
from django.utils import timezone

from abstracts.models import Lease
from abstracts.services.acquisitions import locked
from certificates.models import Certificate, CertificateEvent, EventKind
from certificates.services.checking import bring_up_to_date
from certificates.services.lease_matching import find_lease
from foundation.accounts.models import User
from foundation.activity import log
from foundation.jobs.queue import enqueue
from foundation.records.stored import storable
from reading.statements.records import CertificateKind


@contextmanager
def handling(
    certificate: Certificate, by: User | None, kind: EventKind, value: object = "", reason: str = ""
) -> Iterator[None]:
    """Change the certificate's pointers inside; its history, the log, its check and its standing then follow."""
    with transaction.atomic():
        acquisition = locked(certificate.acquisition_id)
        certificate.refresh_from_db()
        former_lease_id = certificate.lease_id
        yield
        CertificateEvent.objects.create(
            acquisition=acquisition,
            certificate=certificate,
            kind=kind,
            lease_id=certificate.lease_id,
            value=str(value),
            reason=storable(reason),
            actor=by,
        )
        detail = certificate.lease if kind is EventKind.MATCHED else value
        summary = f"{kind.label}: {certificate}" + (f" ({detail})" if detail else "")
        log.record(acquisition, by, f"certificate.{kind.value}", summary, certificate)
        bring_up_to_date(acquisition, certificate, former_lease_id)


def move_match(certificate: Certificate, lease: Lease | None, by: User, reason: str = "") -> None:
    """Match it to that lease, or put it in the unmatched tray. No later import moves it."""
    if lease and lease.acquisition_id != certificate.acquisition_id:
        raise ValueError("The lease belongs to another acquisition")
    with handling(certificate, by, EventKind.MATCHED if lease else EventKind.UNMATCHED, reason=reason):
        why = f"Matched by {by}." if lease else f"Put in the tray by {by}."
        certificate.point(lease=lease, matched_by_person=True, match_reason=why, chosen_at=None)


def change_kind(certificate: Certificate, kind: CertificateKind, by: User) -> None:
    with handling(certificate, by, EventKind.KIND, kind.value):
        certificate.point(kind=kind.value, kind_by_person=True)
        find_lease(certificate.acquisition, certificate)  # a cover letter follows the return that it came with


def supply_date(certificate: Certificate, dated: date, by: User, reason: str = "") -> None:
    """The signing date as a person reads it. It orders versions and decides freshness, and changes no finding."""
    with handling(certificate, by, EventKind.DATED, dated, reason):
        certificate.point(dated=dated, dated_by_person=True, is_date_unsure=False)


def supply_signature(certificate: Certificate, signed: bool, by: User, reason: str = "") -> None:
    """Whether a person sees a signature on it: ink on a scan is easily missed."""
    with handling(certificate, by, EventKind.SIGNATURE, "signed" if signed else "unsigned", reason):
        certificate.point(signed=signed, signed_by_person=True)


def set_received(certificate: Certificate, received_on: date, by: User) -> None:
    with handling(certificate, by, EventKind.RECEIVED, received_on):
        certificate.point(received_on=received_on)


def choose_latest(certificate: Certificate, by: User, reason: str = "") -> None:
    with handling(certificate, by, EventKind.CHOSEN, reason=reason):
        certificate.point(chosen_at=timezone.now())


@transaction.atomic
def request_reading(certificate: Certificate, by: User) -> None:
    """Read it again with the acquisition's present reader. The earlier reading and its findings stay."""
    enqueue("certificates.reread", certificate.pk, certificate.acquisition.public_id)
    log.record(
        certificate.acquisition, by, "certificate.reread", f"Asked for a new reading: {certificate}", certificate
    )
