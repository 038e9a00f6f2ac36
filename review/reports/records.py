"""Everything that a report prints. The screens' ledger and `estoppel compare` each fill these in."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

from certificates.rulebook.records import RULEBOOK_VERSION, Check, Finding
from reading.catalogue import Total
from reading.intake.pages import Mark, Pin
from reading.statements.records import Note, Notice
from review.coverage.arithmetic import Level
from review.listing.entries import Entry, Outcome
from review.listing.totals import AtIssue
from review.reports.cells import Records


class Standing(StrEnum):
    RETURNED = "Returned"
    SELLER = "Seller's certificate"
    UNSIGNED = "Unsigned"
    DRAFT = "Draft"
    SUPERSEDED = "Earlier version"
    COVER_LETTER = "Cover letter"
    UNMATCHED = "Unmatched"

    @property
    def is_listed(self) -> bool:
        return self not in (Standing.DRAFT, Standing.SUPERSEDED)

    @property
    def is_delivered(self) -> bool:
        return self in (Standing.RETURNED, Standing.SELLER)


@dataclass(frozen=True, slots=True)
class Place:
    """A lease or, for a certificate that matches none, what the certificate says of itself."""

    building: str
    suite: str
    tenant: str
    lease_id: str = ""
    is_major: bool = False

    def __str__(self) -> str:
        return f"{self.tenant or 'No tenant named'} ({self.suite})" if self.suite else self.tenant or "No tenant named"


@dataclass(frozen=True, slots=True)
class CertificateFacts:
    id: str
    place: Place
    document: str
    standing: Standing
    in_totals: bool  # a lease's amounts count once
    dated: date | None = None
    by_ocr: bool = False
    step_downs: tuple[str, ...] = ()
    order_unclear: bool = False


@dataclass(frozen=True, slots=True)
class TeamNotes:
    """What the team typed beside a row. A report without notes holds none of it."""

    notes: tuple[str, ...] = ()
    reading_reason: str = ""
    waiting_on: str = ""
    follow_up_on: date | None = None


@dataclass(frozen=True, slots=True)
class Row:
    certificate: CertificateFacts
    key: str
    subject: Finding | Note | Notice
    is_exception: bool  # otherwise it is a "to read" row
    citation: Pin | None
    own: Finding | None = None  # the recheck of an analyst's reading
    own_by: str = ""
    read_by: tuple[str, ...] = ()
    team: TeamNotes = TeamNotes()
    strikes: tuple[Mark, ...] = ()  # within the citation

    @property
    def finding(self) -> Finding | None:
        return self.subject if isinstance(self.subject, Finding) else None

    @property
    def kind(self) -> str:
        return "exception" if self.is_exception else "to read"

    @property
    def identity(self) -> str:
        """The same from one export to the next, though a later version of the certificate has come."""
        certificate = self.certificate
        return f"{certificate.place.lease_id if certificate.in_totals else certificate.id}/{self.key}"


@dataclass(frozen=True, slots=True)
class LeaseRow:
    """A row of the tracker."""

    place: Place
    area: int | None
    monthly_rent: int | None
    share: Decimal | None = None
    standing: Standing | None = None  # None where nothing has come
    outcome: Outcome | None = None
    own_outcome: Outcome | None = None
    requested_on: date | None = None
    due_on: date | None = None
    returned_on: date | None = None
    signed_on: date | None = None
    days_outstanding: int | None = None
    review_by: date | None = None
    assignee: str = ""


@dataclass(frozen=True)
class Tally:
    """Coverage at one level. Weights are square feet, or cents of monthly rent."""

    level: Level
    tenants: tuple[str, ...]  # the leases counted by their tenants' own certificates
    tenant_weight: int
    seller_weight: int
    percent: Decimal | None
    own_percent: Decimal | None  # with analysts' readings
    short_by: int
    majors_in: int
    majors: int


@dataclass(frozen=True)
class CoverageCounts:
    terms: str  # in words
    scope: str
    by_rent: bool
    whole: int | None
    whole_source: str
    required: int | None
    tallies: tuple[Tally, ...]


@dataclass(frozen=True)
class QualityLine:
    topic: str
    names: tuple[str, ...]
    unnamed: int = 0  # how many there are, where `names` only says why they are not named

    @property
    def count(self) -> int:
        return self.unnamed or len(self.names)

    @property
    def heading(self) -> str:
        return f"{self.topic} ({self.count:,})"


@dataclass(frozen=True)
class Source:
    """A rent roll or abstract, by which whoever holds it can tell that it is the one compared."""

    name: str
    sha256: str
    as_of: date | None = None

    def __str__(self) -> str:
        return f"{self.name}{f', as of {self.as_of}' if self.as_of else ''}, SHA-256 {self.sha256}"


@dataclass(frozen=True)
class Change:
    what: str  # "New", "Changed", or "No longer listed"
    identity: str
    place: Place
    item: str
    before: str
    now: str


@dataclass(frozen=True)
class Changes:
    since: datetime
    earlier_totals: dict[Total, int]
    rows: tuple[Change, ...]


@dataclass(frozen=True)
class Report:
    title: str
    scope: str
    made_at: datetime
    rows: Records[Row]  # read them through, and keep none: there may be tens of thousands
    leases: Sequence[LeaseRow]
    totals: dict[Total, AtIssue]
    quality: Sequence[QualityLine]
    own_totals: dict[Total, AtIssue] | None = None  # only where an analyst has recorded a reading
    coverage: Sequence[CoverageCounts] = ()
    changes: Changes | None = None
    made_by: str = ""
    with_notes: bool = False  # a team copy. Any other is a copy for outsiders
    sources: Sequence[Source] = ()
    catalogue_version: str = ""
    rulebook_version: str = RULEBOOK_VERSION

    @property
    def naming_columns(self) -> tuple[str, ...]:
        """The columns that tell one lease from another. Three buildings may each have a Suite 100."""
        several = len({lease.place.building for lease in self.leases}) > 1
        return ("Property", "Suite", "Tenant") if several else ("Suite", "Tenant")


def entry_of(finding: Finding) -> Entry:
    """As much of a finding as the totals need."""
    return Entry(
        key=finding.key,
        fingerprint="",
        total=finding.total or "",
        file_cents=finding.file.value.cents if finding.file and finding.total else None,
        verdict=finding.verdict or "",
        amount_at_issue=finding.amount_at_issue,
        is_exception=finding.is_exception,
    )


def step_downs_of(check: Check) -> tuple[str, ...]:
    return tuple(dict.fromkeys(step for finding in check.findings for step in finding.step_downs))
