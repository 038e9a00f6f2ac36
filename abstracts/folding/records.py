"""A lease's terms on one day, as its papers fix them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from reading.intake.pages import Pin
from reading.leases.records import LeasePaper, PaperKind
from reading.values import Value

# The keys of the terms. All but the last are keys of the catalogue too.
RENT, DEPOSIT, EXPIRATION, OPTIONS = "base-rent", "security-deposit", "lease-expiration", "renewal-options"
AREA, COMMENCEMENT, LETTER_OF_CREDIT = "area", "commencement-date", "letter-of-credit"
TERM_LABELS = {
    AREA: "Area in square feet",
    COMMENCEMENT: "Commencement",
    EXPIRATION: "Expiration",
    RENT: "Monthly base rent",
    DEPOSIT: "Cash deposit",
    LETTER_OF_CREDIT: "Letter of credit",
    OPTIONS: "Renewal options remaining",
}


@dataclass(frozen=True)
class Citation:
    source: str  # the file's name
    document: str  # the SHA-256 of its bytes
    pin: Pin


@dataclass(frozen=True)
class FiledPaper:
    """A paper, and the file that holds it."""

    source: str
    document: str
    paper: LeasePaper

    def cite(self, pin: Pin) -> Citation:
        return Citation(self.source, self.document, pin)


@dataclass(frozen=True)
class Term:
    """A value always has a citation. An empty one has a reason, and may cite the clause that leaves it open."""

    value: Value | None = None
    citations: tuple[Citation, ...] = ()
    working: str = ""  # where code worked it out
    reason: str = ""  # why it is empty, or unsure
    is_unsure: bool = False
    currency: str = ""


@dataclass(frozen=True)
class Step:
    period: str  # in words: "Months 13 to 24"
    starts: date | None  # None where the papers do not date it
    ends: date | None
    rent: Term  # monthly


@dataclass(frozen=True)
class Right:
    topic: str  # a disclosure topic's key
    citation: Citation
    stands: bool = True
    reason: str = ""  # why it no longer stands, or until when it does
    ended_by: Citation | None = None
    is_unsure: bool = False


@dataclass(frozen=True)
class Link:
    """One paper of the chain, or one that the others recite and that is not in hand."""

    name: str
    kind: PaperKind
    dated: date | None
    citation: Citation  # its title, or the recital
    is_in_hand: bool = True
    set_aside: str = ""  # why it changes nothing: unsigned, a copy, later than the day


@dataclass(frozen=True)
class LeaseAbstract:
    as_of: date
    tenant: str
    property: str = ""
    suites: tuple[str, ...] = ()
    former_tenants: tuple[str, ...] = ()
    terms: dict[str, Term] = field(default_factory=dict)  # every key of TERM_LABELS
    schedule: tuple[Step, ...] = ()
    rights: tuple[Right, ...] = ()  # those that have lapsed too
    chain: tuple[Link, ...] = ()  # by date
    notices: tuple[str, ...] = ()
    named_at: tuple[Citation, ...] = ()  # where the tenant and the premises are named

    def citations(self) -> Iterator[Citation]:
        yield from self.named_at
        for term in (*self.terms.values(), *(step.rent for step in self.schedule)):
            yield from term.citations
        for right in self.rights:
            yield from filter(None, (right.citation, right.ended_by))
        yield from (link.citation for link in self.chain)
