"""Records for tests. `certificate_for` stores a reading as given and runs the real recheck on it."""

import itertools
from datetime import date
from pathlib import Path

import factory
from django.core.files.base import ContentFile
from django.db import transaction

from abstracts.lease_file import FileValue, LeaseFile
from abstracts.models import Extract, Lease, Membership, Property, Role, Suite
from abstracts.services.acquisitions import create_acquisition, locked
from certificates.models import Document, DocumentPage, DocumentStatus
from certificates.services.checking import bring_up_to_date
from certificates.services.storing import Read, store_certificate
from foundation.accounts.models import User
from foundation.records.files import keep
from foundation.records.stored import dump
from reading.catalogue import default_catalogue
from reading.intake.pages import Origin, Page
from reading.readers.records import Basis, ItemReading, Reading
from reading.statements import records as said
from reading.values import parse_value

PASSWORD = "a long test password"
DATA = Path(__file__).parent / "data"
DEMO = Path(__file__).parent.parent / "review" / "demo"
FILE_VALUES = {
    "base-rent": "5000.00",
    "security-deposit": "10000.00",
    "prepaid-rent": "0.00",
    "lease-expiration": "2030-06-30",
    "renewal-options": "1",
    "landlord-default": "No",
}
_serial = itertools.count(1)


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    email = factory.Sequence(lambda n: f"person{n}@example.com")
    name = factory.Sequence(lambda n: f"Person {n}")
    password = factory.django.Password(PASSWORD)


class AcquisitionFactory(factory.Factory):
    """Through the service, so it has a catalogue, and `by` is its manager."""

    class Meta:
        model = create_acquisition

    name = factory.Sequence(lambda n: f"Acquisition {n}")
    by = factory.SubFactory(UserFactory)


class MembershipFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Membership

    acquisition = factory.SubFactory(AcquisitionFactory)
    user = factory.SubFactory(UserFactory)
    role = Role.ANALYST


def lease_in(acquisition, suite=None, tenant=None, area=2000, building="Alder Court", values=None, **tracking):
    """A lease with an extract. `values` changes FILE_VALUES by key; None takes a value out."""
    suite = suite or str(100 + next(_serial))
    catalogue = default_catalogue()
    carried = {
        key: FileValue(parse_value(catalogue.item(key).kind, text), "rent-roll.csv, row 2", date(2026, 9, 1))
        for key, text in (FILE_VALUES | (values or {})).items()
        if text is not None
    }
    file = LeaseFile(building, (suite,), tenant or f"Tenant of {suite} LLC", area, carried)
    home, _ = Property.unscoped.get_or_create(acquisition=acquisition, name=building)
    lease = Lease(acquisition=acquisition, property=home, **tracking)
    lease.follow(file)
    lease.save()
    lease.suites.add(Suite.unscoped.get_or_create(acquisition=acquisition, property=home, name=suite)[0])
    lease.extract = Extract.objects.create(acquisition=acquisition, lease=lease, data=dump(file))
    lease.save()
    return lease


def certificate_for(lease, boxes=None, remarks=None, note="", acquisition=None, received_on=None, **header):
    """A text certificate, read and checked. It agrees with FILE_VALUES unless told otherwise.

    boxes: {key: entry}, with None for a blank. remarks: {key: (text, certified or None, basis)}.
    note: a statement outside the items. header: kind, signed, dated, tenant.
    With no lease, name the acquisition: the certificate lands in the unmatched tray.
    """
    acquisition = acquisition or lease.acquisition
    tenant, suite = (lease.tenant, lease.suite_label) if lease else ("Nobody Known LLC", "999")
    page, statements, reading = as_read(suite, boxes, remarks, note, **{"tenant": tenant} | header)
    with transaction.atomic():
        acquisition = locked(acquisition.pk)
        document = _document(acquisition, page, received_on or date(2026, 9, 15))
        certificate = store_certificate(document, 0, Read(statements, reading, acquisition.catalogue_version))
        certificate.point(lease=lease)
        bring_up_to_date(acquisition, certificate)
    return certificate


def as_read(suite, boxes=None, remarks=None, note="", **header):
    """A certificate's page, its statements and their reading. An item whose box is `...` is never mentioned."""
    boxes = {key: entry for key, entry in (FILE_VALUES | (boxes or {})).items() if entry is not ...}
    header = said.Header(suites=(suite,), signer="A. Signer", **{"signed": True, "dated": date(2026, 9, 14)} | header)
    page = _page(header, boxes, remarks or {}, note)
    items = {key: _item(page, key, boxes[key], (remarks or {}).get(key)) for key in boxes}
    notes = (said.Note(_pin(page, note)),) if note else ()
    statements = said.Statements(1, 1, header, {key: pair[0] for key, pair in items.items()}, notes)
    return page, statements, Reading("local", "test", {key: pair[1] for key, pair in items.items()})


def _row(key, entry):
    return f"{default_catalogue().item(key).label}: {entry or '--'}"


def _page(header, boxes, remarks, note):
    lines = [f"Estoppel certificate {next(_serial)}", f"Tenant: {header.tenant}", f"Suite: {header.suites[0]}"]
    lines += [_row(key, entry) for key, entry in boxes.items()]
    return Page(1, "\n".join([*lines, *(remark[0] for remark in remarks.values()), note]), Origin.PLAIN)


def _pin(page, words):
    start = page.text.index(words)
    return page.pin(start, start + len(words))


def _item(page, key, entry, remark):
    kind, row = default_catalogue().item(key).kind, _pin(page, _row(key, entry))
    value = parse_value(kind, entry) if entry else None
    box = said.Box(said.BoxState.VALUE if value else said.BoxState.BLANK, value, row)
    if not remark:
        return said.ItemStatement(key, box), ItemReading(value, Basis.RECORDS, "local", row)
    text, certified, basis = remark
    pin, certified = _pin(page, text), parse_value(kind, certified) if certified else None
    reading = ItemReading(certified, Basis(basis), "local", row, pin, probability=0.99)
    return said.ItemStatement(key, box, (said.Remark(pin, text),)), reading


def _document(acquisition, page, received_on):
    content = page.text.encode()
    document = Document.objects.create(
        acquisition=acquisition,
        name=f"return-{next(_serial)}.txt",
        sha256=page.sha256,
        size=len(content),
        original=keep(acquisition.public_id, ContentFile(content)),
        received_on=received_on,
        status=DocumentStatus.CHECKING,
        media_type="text/plain",
        page_count=1,
    )
    DocumentPage.objects.create(
        acquisition=acquisition, document=document, number=1, sha256=page.sha256, data=dump(page)
    )
    return document
