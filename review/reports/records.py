"""Everything that a report prints. The screens' ledger and `estoppel compare` each fill these in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property

from abstracts.folding.records import LeaseAbstract
from abstracts.lease_file import LeaseFile
from certificates.rows import Place, Row, Sides, TeamNote
from certificates.rulebook.records import RULEBOOK_VERSION
from reading.catalogue import Total
from review.coverage.arithmetic import Level
from review.listing.disclosures import Disclosures
from review.listing.totals import AtIssue
from review.listing.tracker import LeaseRow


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
    share: Decimal  # the percent that the terms ask for
    closing: date  # the day against which freshness is measured
    stale_from: dict[date, tuple[str, ...]]  # leases, by the first closing date for which each is stale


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
class Abstracted:
    """A lease that has papers."""

    place: Place
    file: LeaseFile
    notes: Mapping[str, tuple[TeamNote, ...]] = field(default_factory=dict)  # by term or topic

    @property
    def abstract(self) -> LeaseAbstract:
        assert self.file.abstract
        return self.file.abstract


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
    rows: Sequence[Row]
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
    draft_rows: Sequence[Row] = ()  # on the seller's drafts, which are not on the list
    chosen: frozenset[str] | None = None  # the tenants and rows that an analyst chose for a document. None: all
    has_lease_papers: bool = False
    differences: Sequence[Sides] = ()  # between the file and the lease papers
    abstracts: Sequence[Abstracted] = ()  # only in a team copy

    @cached_property
    def disclosures(self) -> Disclosures:
        return Disclosures(self.rows)

    @property
    def naming_columns(self) -> tuple[str, ...]:
        """The columns that tell one lease from another. Three buildings may each have a Suite 100."""
        several = len({lease.place.building for lease in self.leases}) > 1
        return ("Property", "Suite", "Tenant") if several else ("Suite", "Tenant")
