"""The pack's format. Fields may be added with defaults. Anything else is a new FORMAT, with this one still read."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from abstracts.lease_file import LeaseFile
from abstracts.lease_sides import InLease
from reading.catalogue import Total
from reading.intake.pages import Page, Pin
from reading.readers.records import Basis
from review.reports.records import Source

FORMAT = 2
# Format 1 held every original whole, and the buyer's sources and whole extracts in every copy.
FORMATS_READ = (1, 2)
MANIFEST = "manifest.json"
SIGNATURE = "manifest.sig"  # 64 raw bytes, over the manifest's own bytes
ISSUER = "issuer.pem"
RECEIPT = "receipt.md"
GAPS = "gaps.json"
CSV = "reports/exceptions.csv"
WORKBOOK = "reports/exceptions.xlsx"
MEMO = "reports/exceptions.pdf"
LEASES = "leases/"
# In each certificate's folder.
STATEMENTS, READING, EXTRACT, CLAIMS = "statements.json", "reading.json", "extract.json", "claims.json"


@dataclass(frozen=True, slots=True)
class Listed:
    path: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Manifest:
    format: int
    release: str
    title: str
    made_at: datetime
    made_by: str
    rulebook: str
    totals: dict[Total, str]
    certificates: list[str]  # their folders
    files: list[Listed]  # every member but the manifest and its signature
    scope: str = ""  # a property, or the whole acquisition
    with_notes: bool = False  # a team copy
    originals: dict[str, str] = field(default_factory=dict)  # by path, the name that each was given under
    sources: list[Source] = field(default_factory=list)  # of the buyer's file
    leases: list[str] = field(default_factory=list)  # the path of each LeaseClaims
    lease_papers: dict[str, str] = field(default_factory=dict)  # by a cited document's SHA-256, its Text or Clauses


@dataclass(frozen=True)
class Text:
    """What was extracted from one original."""

    original: str
    original_sha256: str
    pages: list[Page]  # numbered as in the document that was received
    cut_from_sha256: str = ""  # of that document, where `original` is only these pages of it


@dataclass(frozen=True)
class Clauses:
    """All that a copy for outsiders has of a lease paper."""

    name: str
    original_sha256: str
    clauses: list[Pin]


class Status(StrEnum):
    BOUND = "BOUND"
    GAP = "GAP"


@dataclass(frozen=True)
class Claim:
    """One finding. Values are spelled as in the JSON of `estoppel compare`."""

    key: str
    status: Status
    gap: str  # its name, for a GAP
    pin: Pin | None  # the words that the reading rests on
    file_value: str | None
    certified_value: str | None
    remark_basis: Basis
    verdict: str | None
    term: str | None
    amount_at_issue: str | None
    citation: Pin | None
    analyst: str = ""  # who, where the reading is a person's


@dataclass(frozen=True)
class Passage:
    """A disclosure, or a notice."""

    status: Status
    gap: str
    pin: Pin | None
    continued: tuple[Pin, ...] = ()  # where the words run on across a page break
    topic: str = ""
    amount: str | None = None  # the sum that the words state
    file_value: str | None = None  # the file's figure, where the words give another
    analyst: str = ""  # who listed the words, where the machine had not


@dataclass(frozen=True)
class Claims:
    certificate_id: str
    suite: str
    tenant: str
    standing: str
    in_totals: bool
    text: str  # paths within the pack
    catalogue: str
    rulebook: str
    disposition: str
    totals: dict[Total, str]
    items: list[Claim]
    analysts_readings: list[Claim]
    passages: list[Passage]
    property: str = ""
    in_lease: dict[str, InLease] = field(default_factory=dict)  # by item or topic, for the rows on the list


@dataclass(frozen=True)
class Difference:
    key: str
    file_value: str
    lease: InLease


@dataclass(frozen=True)
class LeaseClaims:
    """One lease that has papers. A copy for outsiders has those that differ from the file, without their extracts."""

    lease_id: str
    property: str
    suite: str
    tenant: str
    differences: list[Difference]
    extract: LeaseFile | None
