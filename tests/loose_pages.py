"""The pages of a return as separate files, and a reader for them that needs no model."""

import io
import re
from datetime import date

from reportlab.pdfgen.canvas import Canvas

from reading.statements.records import Box, BoxState, Header, ItemStatement, Note, Statements

LEAK = "The roof leaks over the stockroom."


def first_page(tenant, suite):
    return [
        "TENANT ESTOPPEL CERTIFICATE",
        f"Tenant: {tenant}",
        f"Premises: Suite {suite}, Quillon Yards, Building B",
        "1. The monthly base rent now payable under the Lease is $6,140.00.",
        "2. Landlord holds a security deposit of $12,820.00.",
    ]


def middle_page(number=3):
    return [f"{number}. The Lease expires on June 30, 2030.", f"{number + 1}. {LEAK}"]


def last_page(tenant="", number=5):
    signing = [f"TENANT: {tenant}"] if tenant else []
    return [f"{number}. Purchaser may rely on this.", *signing, "By: /s/ R. Vance", "Date: September 14, 2026"]


def pdf(lines):
    canvas = Canvas(io.BytesIO(), invariant=True)
    for number, line in enumerate(lines):
        canvas.drawString(72, 740 - 36 * number, line)
    return canvas.getpdfdata()


def find_plainly(pages, catalogue, _form=None):
    """In place of `find_statements`."""
    text = "\n".join(page.text for page in pages)
    tenant, signed = re.search(r"(?i)tenant: (.*)", text), "/s/" in text
    suites, dated = tuple(re.findall(r"Suite (\d+)", text)), date(2026, 9, 14) if signed else None
    header = Header(suites=suites, tenant=tenant[1] if tenant else "", signed=signed, dated=dated)
    notes = tuple(Note(page.pin(*found.span())) for page in pages for found in re.finditer(LEAK, page.text))
    items = {key: ItemStatement(key, Box(BoxState.NOT_STATED)) for key in catalogue.keys}
    return [Statements(pages[0].number, pages[-1].number, header, items, notes)]


def read_plainly(monkeypatch):
    for module in ("certificates.pipeline", "certificates.services.reading", "certificates.joining.grouping"):
        monkeypatch.setattr(f"{module}.find_statements", find_plainly)
