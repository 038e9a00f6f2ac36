"""A lease's papers, made up, for uploads and the command alike. Only the reader is stood in for."""

from dataclasses import replace
from datetime import date
from email.message import EmailMessage

from reading.intake.pages import Origin, Page
from reading.readers.records import Reading
from reading.statements.records import CertificateKind, Header, Note, Statements
from tests.factories import FILE_VALUES, as_read
from tests.packets import COLUMNS

TENANTS = {"100": "Oak LLC", "200": "Elm Tailors Inc."}
ROLL = "\n".join(
    [f"{COLUMNS},Renewal Options Remaining,Landlord Default"]
    + [f"Alder Court,{suite},{tenant},2000,{','.join(FILE_VALUES.values())}" for suite, tenant in TENANTS.items()]
)
ROOF = "Landlord has not repaired the roof."


class Papers:
    """Any text that it did not write is read as a cover letter, which discloses ROOF if it has those words."""

    def __init__(self, monkeypatch):
        self._known = {}
        for module in ("certificates.pipeline", "certificates.services.reading"):
            monkeypatch.setattr(f"{module}.find_statements", self.find_statements)
        monkeypatch.setattr("reading.readers.read", lambda _, pages, *__, **___: self._read(pages[0])[1])

    def find_statements(self, pages, *_):
        return [self._read(pages[0])[0]]

    def certificate(self, suite="100", **more):
        page, *read = as_read(suite, **{"tenant": TENANTS[suite]} | more)
        self._known[page.text] = read
        return page.text.encode()

    def read_otherwise(self, content, **header):
        statements, reading = self._known[content.decode()]
        self._known[content.decode()] = replace(statements, header=replace(statements.header, **header)), reading

    def _read(self, page: Page):
        if page.text in self._known:
            return self._known[page.text]
        assert page.origin is Origin.PLAIN
        start = page.text.find(ROOF)
        notes = (Note(page.pin(start, start + len(ROOF)), topic="landlord-work"),) if start >= 0 else ()
        named = [(suite, tenant) for suite, tenant in TENANTS.items() if tenant in page.text] or [("", "")]
        suite, tenant = named[0]
        header = Header(CertificateKind.COVER_LETTER, suites=(suite,) if suite else (), tenant=tenant)
        return Statements(1, 1, replace(header, dated=date(2026, 9, 30)), notes=notes), Reading("local")


def mail(words, **attachments):
    message = EmailMessage()
    message["From"], message["Subject"], message["Date"] = "ida@oak.example", "Re: estoppel", "14 Sep 2026 10:00 -0400"
    message.set_content(words)
    for name, content in attachments.items():
        message.add_attachment(content, "application", "octet-stream", filename=f"{name}.txt")
    return message.as_bytes()
