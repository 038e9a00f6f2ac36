"""Papers on a form, with no model, and ways to read the outgoing documents back."""

import io
from dataclasses import replace
from datetime import date

import docx
import pypdfium2
from django.db import transaction
from docx.table import Table

from abstracts.models import Extract
from abstracts.services.acquisitions import locked
from certificates.services.checking import bring_up_to_date
from certificates.services.storing import Read, store_certificate
from foundation.records.stored import dump
from reading.intake.pages import Origin, Page
from reading.statements.amendments import named_amendments
from reading.statements.lease_dates import lease_dates
from reading.statements.records import CertificateKind
from reading.statements.redline import redline
from tests.factories import _document, _pin, as_read

NO_DEFAULT = "Landlord is not in default under the Lease and nothing has happened that would become a default."
NO_OFFSET = "Tenant has no defense, claim or right of offset against the rent."
LEASE = "Tenant holds the Premises under the Lease dated ________, as changed by the papers on Exhibit A."
FORM = (LEASE, NO_DEFAULT, NO_OFFSET)
DRAFT = {"kind": CertificateKind.DRAFT, "signed": False, "dated": None}


def on_the_form(lease, *paragraphs, notices=(), lists_amendments=False, **more):
    """A paper whose paragraphs stand in place of FORM's. `more` is for `as_read`."""
    own, statements, reading = as_read(lease.suite_label, note="\n\n".join(paragraphs), tenant=lease.tenant, **more)
    opening = own.text[: own.text.index(paragraphs[0])]
    page, form = (Page(1, text, Origin.PDF) for text in (own.text, opening + "\n".join(FORM) + "\n"))
    amendments = named_amendments((words, _pin(page, words)) for words in paragraphs)
    statements = replace(statements, notes=(), notices=tuple(notices), redline=redline([form], [page]))
    statements = replace(statements, amendments=amendments, lists_amendments=lists_amendments)
    statements = replace(statements, lease_dates=lease_dates([page]))
    with transaction.atomic():
        acquisition = locked(lease.acquisition.pk)
        document = _document(acquisition, page, date(2026, 9, 15))
        certificate = store_certificate(document, 0, Read(statements, reading, acquisition.catalogue_version))
        certificate.point(lease=lease)
        bring_up_to_date(acquisition, certificate)
    return certificate


def with_file(lease, **changes):
    file = replace(lease.extract.lease_file, **changes)
    lease.extract = Extract.objects.create(acquisition=lease.acquisition, lease=lease, data=dump(file))
    lease.save()
    return lease


def word_lines(data):
    """Each paragraph and table row, with [-struck words-] and [+added ones+] marked."""

    def marked(paragraph):
        runs = paragraph.runs
        return "".join(f"[-{r.text}-]" if r.font.strike else f"[+{r.text}+]" if r.underline else r.text for r in runs)

    def of_row(row):
        return " | ".join(" / ".join(map(marked, cell.paragraphs)) for cell in row.cells)

    parts = docx.Document(io.BytesIO(data)).iter_inner_content()
    lines = (line for part in parts for line in (map(of_row, part.rows) if isinstance(part, Table) else [marked(part)]))
    return [" ".join(line.split()) for line in lines]


def word_text(data):
    return "\n".join(word_lines(data))


def pdf_pages(data):
    pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))
    return [" ".join(page.replace("\ufffe", "-").split()) for page in pages]
