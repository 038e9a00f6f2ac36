"""Certificates with made-up disclosures, so that no test rests on what a model says."""

from dataclasses import replace
from datetime import date

from django.db import transaction

from abstracts.services.acquisitions import locked
from certificates.models import DocumentPage
from certificates.services.checking import bring_up_to_date
from certificates.services.storing import Read, store_certificate, store_reading
from foundation.records.stored import dump
from reading.intake.pages import Mark, MarkKind, Origin, Page
from reading.statements.records import Note, Particular
from reading.values import Kind, parse_value
from tests.factories import _document, _pin, as_read

ALLOWANCE = ("allowance", "Landlord still owes $22,500.00 of the improvement allowance.", "22500")
LEAVES = ("termination-right", "Tenant may end the Lease on 90 days' notice.", None)
LETTER = ("deposit-form", "Landlord holds a letter of credit for $50,000.00.", "50000")
BROKEN = ("offset", "Tenant will deduct from its rent\fthe $4,100.50 that it spent on the roof.", "4100.50")


def disclosing(lease, *said, figures=(), notices=(), struck="", acquisition=None, **more):
    """Each of `said` is (topic, words, sum), and of `figures` (topic, words, value).

    A form feed in the last words is a page break, and `struck` is struck out after it. `more` is for `as_read`.
    """
    acquisition = acquisition or lease.acquisition
    tenant, suite = (lease.tenant, lease.suite_label) if lease else ("Nobody Known LLC", "999")
    text, _, rest = "\n".join(dict.fromkeys(words for _, words, _ in (*figures, *said))).partition("\f")
    first, statements, reading = as_read(suite, note=text, **{"tenant": tenant} | more)
    marks = (Mark(kind=MarkKind.STRUCK, start=rest.index(struck), end=rest.index(struck) + len(struck)),)
    pages = [first, Page(2, rest, Origin.PLAIN, marks if struck else ())] if rest else [first]
    statements = replace(
        statements,
        last_page=len(pages),
        notes=tuple(_note(pages, *each) for each in said),
        particulars=tuple(Particular(topic, value, _pin(first, words)) for topic, words, value in figures),
        notices=tuple(notices),
    )
    with transaction.atomic():
        acquisition = locked(acquisition.pk)
        document = _document(acquisition, first, date(2026, 9, 15))
        for page in pages[1:]:
            stored = {"number": page.number, "sha256": page.sha256, "data": dump(page)}
            DocumentPage.objects.create(acquisition=acquisition, document=document, **stored)
        certificate = store_certificate(document, 0, Read(statements, reading, acquisition.catalogue_version))
        certificate.point(lease=lease)
        bring_up_to_date(acquisition, certificate)
    return certificate


def read_as(certificate, *notes):
    """Read it again, and find these disclosures."""
    stored, acquisition = certificate.current_reading, certificate.acquisition
    statements = replace(stored.statements, notes=notes)
    store_reading(certificate, Read(statements, stored.record, acquisition.catalogue_version))
    bring_up_to_date(acquisition, certificate)


def _note(pages, topic, words, amount):
    pin, *continued = map(_pin, pages, words.split("\f"))
    return Note(pin, topic=topic, amount=amount and parse_value(Kind.MONEY, amount), continued=tuple(continued))
