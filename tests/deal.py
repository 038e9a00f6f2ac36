"""A small deal with every kind of row, and ways to read its exports back."""

import csv
import io
import zipfile
from datetime import date
from decimal import Decimal
from types import SimpleNamespace

import openpyxl
import pypdfium2
from django.core.files.base import ContentFile
from django.test import Client

from abstracts.models import Membership
from certificates.services.uploads import upload
from foundation.jobs.running import drain
from foundation.records.files import read_kept
from reading.readers.records import Basis
from reading.statements.records import CertificateKind
from review.models import DeliveryTerms, ExportStatus
from review.reports.formats import Format
from review.services import annotations
from review.services.exports import request_export
from review.services.tokens import issue_token
from tests.factories import certificate_for, lease_in

SECRETS = ("Use this to chip the deal", "The seller is slow", "The scan shows a nine")
ABATED = "Rent is abated to $3,800.00 under the Second Amendment."


def fill(acquisition, analyst):
    """By the machine, rent at issue is -950.00 and balances -540.00. An analyst's reading makes that -440.00."""

    def lease(suite, tenant, **more):
        return lease_in(acquisition, suite, tenant, **more)

    deal = SimpleNamespace(acquisition=acquisition)
    deal.asserted = certificate_for(
        lease("100", "Anchor Grocers LLC", area=9000, is_major=True),
        boxes={"security-deposit": "9460.00"},
        remarks={"base-rent": (ABATED, "3800.00", "asserts")},
    )
    deal.clerical = certificate_for(lease("110", "Birch Dental"), {"base-rent": "5250.00", "prepaid-rent": None})
    deal.to_read = certificate_for(lease("120", "Cobalt Books"), note="The roof leaks over the stockroom.")
    deal.clear = certificate_for(lease("130", "Dune Yoga"))
    deal.outstanding = lease("140", "Elm Tailors")
    certificate_for(lease("150", "Fig Florist"), {"base-rent": "1.00"}, kind=CertificateKind.DRAFT, signed=False)
    elsewhere = lease("100", "Gull Marine", building="Birch Row", values={"renewal-options": None})
    certificate_for(elsewhere, {"lease-expiration": "2031-06-30"}, dated=date(2026, 8, 1))
    deal.elsewhere = certificate_for(elsewhere, {"lease-expiration": "2032-06-30"})
    deal.unmatched = certificate_for(None, {"base-rent": "777.00"}, acquisition=acquisition)
    upload(acquisition, ContentFile(b"", name="empty.pdf"), analyst)
    DeliveryTerms.objects.create(acquisition=acquisition, share=Decimal(75))
    annotations.add_note(deal.asserted, "base-rent", analyst, SECRETS[0])
    annotations.add_note(deal.asserted, "", analyst, SECRETS[1])
    annotations.mark_read(deal.asserted, "base-rent", analyst)
    annotations.set_follow_up(deal.asserted, "base-rent", analyst, "counsel", date(2026, 10, 2))
    annotations.record_reading(deal.clear, "security-deposit", analyst, "10,100", Basis.RECORDS, SECRETS[2])
    return deal


def export_of(acquisition, user, kind, **options):
    membership = Membership.objects.get(acquisition=acquisition, user=user)
    export = request_export(membership, Format(kind), **options)
    drain()
    export.refresh_from_db()
    assert export.status == ExportStatus.READY, export.reason
    return export


def exported(acquisition, user, kind, **options):
    return read_kept(export_of(acquisition, user, kind, **options).file.name)


def api_client_of(user):
    return Client(headers={"Authorization": f"Bearer {issue_token(user, 'test')}"})


def csv_rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def workbook_in(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def sheet_rows(sheet):
    header, *rows = sheet.iter_rows(values_only=True)
    return [dict(zip(header, row, strict=True)) for row in rows]


def pdf_text(data):
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]
    return " ".join(" ".join(pages).replace("\ufffe", "-").split())


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def all_text(data):
    """Every word of an export, through any nesting."""
    if data.startswith(b"%PDF"):
        return pdf_text(data)
    if data.startswith(b"PK\x03\x04"):
        return " ".join(map(all_text, members_of(data).values()))
    return data.decode(errors="replace")
