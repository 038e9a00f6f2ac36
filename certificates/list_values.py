"""Stored records as lists need them: plain values, since model instances cost more than making the rows does.

The fields are named as the lookups that fill them.
"""

from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from certificates.models import Certificate
from certificates.rows import CertificateFacts, Place
from certificates.standing import Standing
from reading.statements.records import CertificateKind, OtherPaper


class Paper(NamedTuple):
    """A `Certificate`."""

    pk: int
    public_id: UUID
    lease_id: int | None
    current_for_id: int | None
    current_check_id: int | None
    document_id: int
    standing: str
    order_unclear: bool
    accompanies: bool
    kind: str
    paper: str
    reaffirms: date | None
    place: int
    suite: str
    tenant: str
    dated: date | None
    is_date_unsure: bool
    received_on: date
    created_at: datetime
    document__name: str
    document__sha256: str
    document__used_ocr: bool
    current_check__never_mentioned: list[str]
    current_check__data: str


class Letting(NamedTuple):
    """A `Lease`."""

    pk: int
    public_id: UUID
    property_id: int
    tenant: str
    suite_label: str
    area: int | None
    monthly_rent: int | None
    in_file: bool
    is_major: bool
    requested_on: date | None
    due_on: date | None
    assignee_id: int | None


def stored_facts(
    stored: Certificate | Paper, closing: date | None, place: Place | None = None, review_by: date | None = None
) -> CertificateFacts:
    if isinstance(stored, Paper):
        document, sha256, by_ocr = stored.document__name, stored.document__sha256, stored.document__used_ocr
    else:
        document, sha256, by_ocr = stored.document.name, stored.document.sha256, stored.document.used_ocr
    return CertificateFacts(
        id=str(stored.public_id),
        place=place or Place("", stored.suite, stored.tenant or document),
        document=document,
        standing=Standing(stored.standing),
        counts=stored.current_for_id is not None,
        order_unclear=stored.order_unclear,
        dated=stored.dated,
        by_ocr=by_ocr,
        received_on=stored.received_on,
        review_by=review_by,
        kind=CertificateKind(stored.kind),
        paper=OtherPaper(stored.paper) if stored.paper else None,
        accompanies=stored.accompanies,
        reaffirms=stored.reaffirms,
        closing=closing,
        uploaded_on=stored.created_at.date(),
        fingerprint=(sha256, stored.place),
        is_date_unsure=stored.is_date_unsure,
    )
