"""A large acquisition in its third week, stored through the product's own services. Django must be set up first."""

import random
import secrets
from datetime import timedelta
from decimal import Decimal

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from abstracts.models import Acquisition, Lease
from abstracts.services.acquisitions import create_acquisition, locked
from abstracts.services.imports import import_files
from certificates.models import Certificate, Document, DocumentPage, DocumentStatus
from certificates.pipeline import Compared, compare
from certificates.services.checking import bring_up_to_date
from certificates.services.storing import Read, store_certificate
from evals.corpus import building_corpus
from evals.keys import KeyCase
from evals.sets import RollRow, rent_roll
from foundation.accounts.models import User
from foundation.records.files import keep
from foundation.records.stored import dump
from reading.readers.records import Basis
from review.models import DeliveryTerms, Measure, Party
from review.services import annotations

SUITES_A_PROPERTY = 250
DAYS_COLLECTING = 18
ORIGINAL_BYTES = 300_000  # a two-page scan


def portfolio_of(suites: int) -> Acquisition:
    """Nine leases in ten have returned, and the team has been through half of those."""
    corpus = building_corpus(suites)
    returns = [each for each in compare(corpus.documents, reader="columns") if isinstance(each, Compared)]
    today, by = timezone.localdate(), User.objects.create_user(f"manager-{secrets.token_hex(4)}@example.com")
    acquisition = create_acquisition("Benchmark", by, closing_date=today + timedelta(days=14))
    import_files(acquisition, [rent_roll(map(_roll_row, range(suites), corpus.key, returns))], by)
    leases = Lease.objects.of(acquisition)
    leases.update(requested_on=today - timedelta(days=DAYS_COLLECTING), due_on=today - timedelta(days=2), assignee=by)
    # Random bytes, since a scan does not compress either.
    scan = keep(acquisition.public_id, ContentFile(random.Random(0).randbytes(ORIGINAL_BYTES)))
    with transaction.atomic():
        acquisition = locked(acquisition.pk)
        for place, (lease, compared) in enumerate(zip(leases.order_by("suite_order"), returns, strict=True)):
            if place % 10:
                _annotate(_store(acquisition, lease, compared, place, scan), place, by)
    for party, measure in ((Party.AGREEMENT, Measure.LEASED_AREA), (Party.LENDER, Measure.RENT)):
        DeliveryTerms.objects.create(
            acquisition=acquisition,
            party=party,
            measure=measure,
            share=Decimal(95),
            fresh_days=30,
            business_days=True,
            major_area=10_000,
        )
    return acquisition


def _roll_row(place: int, case: KeyCase, compared: Compared) -> RollRow:
    building, area = f"Building {place // SUITES_A_PROPERTY + 1}", 900 + place * 37 % 9400
    values = {key: item.file for key, item in case.items.items()}
    return RollRow(building, str(1000 + place), compared.statements.header.tenant, area, values)


def _store(acquisition: Acquisition, lease: Lease, compared: Compared, place: int, original: str) -> Certificate:
    document = Document.objects.create(
        acquisition=acquisition,
        original=original,
        sha256=compared.pages[0].sha256,
        name=compared.source,
        size=len(compared.pages[0].text),
        received_on=timezone.localdate() - timedelta(days=place % DAYS_COLLECTING),
        status=DocumentStatus.CHECKING,
    )
    for page in compared.pages:
        DocumentPage.objects.create(acquisition=acquisition, document=document, number=page.number, data=dump(page))
    assert acquisition.catalogue_version
    read = Read(compared.statements, compared.reading, acquisition.catalogue_version)
    certificate = store_certificate(document, 0, read).point(lease=lease)
    bring_up_to_date(acquisition, certificate)
    return certificate


def _annotate(certificate: Certificate, place: int, by: User) -> None:
    assert certificate.current_check
    listed = [each.key for each in certificate.current_check.record.findings if each.is_exception or each.needs_reading]
    for key in listed if place % 2 else ():
        annotations.mark_read(certificate, key, by)
    if listed and place % 5 == 1:
        annotations.add_note(certificate, listed[0], by, "Asked the seller for the ledger.")
        annotations.set_follow_up(certificate, listed[0], by, "seller", timezone.localdate())
    if place % 50 == 1:
        annotations.record_reading(certificate, "base-rent", by, "1000", Basis.ASSERTS, "Written in the margin.")
