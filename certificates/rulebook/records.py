"""What the recheck derives from one reading and one extract."""

from dataclasses import dataclass, field
from enum import StrEnum

from abstracts.lease_file import FileValue
from abstracts.lease_sides import InLease
from reading.catalogue import Total
from reading.intake.pages import Pin
from reading.readers.records import Basis
from reading.statements.records import Note, Notice, Particular
from reading.values import Kind, Value

RULEBOOK_VERSION = "ESTOPPEL-2026.2"


class Verdict(StrEnum):
    NOT_CERTIFIED = "NOT-CERTIFIED"
    TENANT_ASSERTED = "TENANT-ASSERTED"
    CLERICAL = "CLERICAL"
    AGREES = "AGREES"


TERMS = {
    Verdict.NOT_CERTIFIED: "certification",
    Verdict.TENANT_ASSERTED: "tenant-assertion",
    Verdict.CLERICAL: "record-difference",
    Verdict.AGREES: "none",
}


class Disposition(StrEnum):
    CLEAR = "CLEAR"
    EXCEPTIONS = "EXCEPTIONS"


class Confidence(StrEnum):
    HIGH = "HIGH"
    MEDIUM = "MEDIUM"
    LOW = "LOW"


@dataclass(frozen=True)
class Finding:
    number: int
    key: str
    label: str
    kind: Kind
    total: Total | None
    file: FileValue | None
    certified: Value | None
    basis: Basis
    verdict: Verdict | None  # None where the file has no value or the entry cannot be read
    amount_at_issue: int | None  # cents; None where there is no verdict
    citation: Pin | None
    needs_reading: bool
    confidence: Confidence
    reason: str
    working: str = ""
    qualifier: str = ""
    step_downs: tuple[str, ...] = ()
    compared: bool = True  # False where a manager left the item uncompared
    parts: tuple[Pin, ...] = ()  # where the cited sentence crosses a page break: each page's share, the citation's too

    @property
    def term(self) -> str | None:
        return TERMS[self.verdict] if self.verdict else None

    @property
    def is_exception(self) -> bool:
        if not self.compared:
            return self.basis is Basis.ASSERTS
        return self.verdict is not Verdict.AGREES

    @property
    def is_in_doubt(self) -> bool:
        """A flagged figure that agrees is not: its words may only say more."""
        return self.needs_reading and self.verdict is not Verdict.AGREES

    @property
    def has_amount(self) -> bool:
        """Whether the amount is dollars to print. Otherwise screens and reports print words."""
        return self.kind is Kind.MONEY and self.verdict not in (None, Verdict.NOT_CERTIFIED)


@dataclass(frozen=True)
class Check:
    findings: tuple[Finding, ...]
    notes: tuple[Note, ...]
    notices: tuple[Notice, ...]
    catalogue_version: str
    rulebook_version: str = RULEBOOK_VERSION
    in_lease: dict[str, InLease] = field(default_factory=dict)  # by item or topic. No verdict rests on it
    particulars: tuple[Particular, ...] = ()  # the certificate's area and commencement, to stand beside those

    @property
    def exception_items(self) -> list[int]:
        return [finding.number for finding in self.findings if finding.is_exception]

    @property
    def disposition(self) -> Disposition:
        return Disposition.EXCEPTIONS if self.exception_items else Disposition.CLEAR

    @property
    def monthly_rent_at_issue(self) -> int:
        return self._total(Total.MONTHLY_RENT)

    @property
    def balances_at_issue(self) -> int:
        return self._total(Total.BALANCES)

    @property
    def needs_reading(self) -> bool:
        parts: tuple[Finding | Note | Notice, ...] = (*self.findings, *self.notes, *self.notices)
        return any(part.needs_reading for part in parts)

    def _total(self, total: Total) -> int:
        return sum(finding.amount_at_issue or 0 for finding in self.findings if finding.total is total)
