"""How well the reader tells one kind of paper from another, on a set that names each paper's kind."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from email.message import EmailMessage
from itertools import takewhile
from typing import Literal

from evals.rendering import printed_text, render
from reading.catalogue import default_catalogue
from reading.intake import Refused, read_pages, unpack
from reading.statements import find_statements
from reading.statements.records import CertificateKind, Header

REFUSED, WAITS = "refused", "waits"
_HEADER = re.compile(r"(?:from|to|cc|date|subject):", re.IGNORECASE)


@dataclass(frozen=True)
class KeyedPaper:
    id: str
    text: str
    kind: CertificateKind
    format: Literal["pdf", "docx", "eml", "txt"] = "pdf"


@dataclass(frozen=True)
class Told:
    paper: KeyedPaper
    headers: Sequence[Header]  # one for each paper that was found in the file

    @property
    def outcome(self) -> str:
        """Whatever counts as a return comes first, since that is what would displace another."""
        sure = [each.kind for each in self.headers if not each.is_kind_unsure]
        if CertificateKind.RETURN in sure:
            return CertificateKind.RETURN
        if len(sure) < len(self.headers):
            return WAITS
        return self.paper.kind if self.paper.kind in sure else next(iter(sure), REFUSED)


def tell(paper: KeyedPaper, style: int) -> Told:
    try:
        members = unpack(f"paper.{paper.format}", _file(paper, style))
        documents = [read_pages(each.path or f"paper.{paper.format}", each.data) for each in members]
        found = [each for pages in documents for each in find_statements(pages, default_catalogue())]
    except Refused:
        found = []
    return Told(paper, [each.header for each in found])


def summary(told: Sequence[Told]) -> Iterator[str]:
    returns = [each for each in told if each.paper.kind is CertificateKind.RETURN]
    others = [each for each in told if each.paper.kind is not CertificateKind.RETURN]
    for title, among, outcomes in (
        ("Other papers counted as returns", others, {CertificateKind.RETURN}),
        ("True returns that wait for a person", returns, {WAITS}),
        ("True returns misfiled", returns, {*CertificateKind, REFUSED} - {CertificateKind.RETURN}),
        ("Other papers that wait for a person", others, {WAITS}),
    ):
        ids = [each.paper.id for each in among if each.outcome in outcomes]
        yield f"{title}: {len(ids)} of {len(among)}. {', '.join(ids)}".rstrip()


def table(told: Sequence[Told]) -> list[list[str]]:
    """A row for each true kind, and a column for each outcome."""
    counts, outcomes = Counter((each.paper.kind, each.outcome) for each in told), [*CertificateKind, WAITS, REFUSED]
    rows = [[kind, *(str(counts[kind, outcome]) for outcome in outcomes)] for kind in CertificateKind]
    return [["Is, and was read as", *outcomes], *rows]


def _file(paper: KeyedPaper, style: int) -> bytes:
    if paper.format in ("pdf", "docx"):
        return render(paper.text, paper.format, style)
    pages = [printed_text(page) for page in paper.text.split("\n---\n")]
    return "\f".join(pages).encode() if paper.format == "txt" else _mail("\n".join(pages))


def _mail(text: str) -> bytes:
    """Header lines at the top of the text become the mail's own."""
    lines, mail = text.splitlines(), EmailMessage()
    given = list(takewhile(_HEADER.match, lines))
    headers = {"From": "sender@example.com", "To": "buyer@example.com", "Subject": ""}
    headers |= {name.title(): value.strip() for name, value in (line.split(":", 1) for line in given)}
    for name, value in headers.items():
        mail[name] = value
    mail.set_content("\n".join(lines[len(given) :]))
    return mail.as_bytes()
