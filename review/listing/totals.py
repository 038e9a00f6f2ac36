"""The two totals. One is a rate and one a balance, so nothing adds them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from certificates.rows import Row
from certificates.rulebook.records import Finding, Verdict
from reading.catalogue import Total

TOTAL_LABELS = {Total.MONTHLY_RENT: "Monthly rent at issue", Total.BALANCES: "Balances at issue"}


@dataclass
class Split:
    """In cents. A net can hide two large differences, so the gross amounts stand beside it."""

    up: int = 0
    down: int = 0  # negative
    rows: int = 0

    @property
    def net(self) -> int:
        return self.up + self.down


@dataclass(frozen=True)
class AtIssue:
    total: Total
    asserted: Split
    clerical: Split
    uncertified: int  # the file's amounts on NOT-CERTIFIED rows, in cents
    uncertified_rows: int
    no_verdict_rows: int  # their amounts are unknown

    @property
    def label(self) -> str:
        return TOTAL_LABELS[self.total]

    @property
    def both(self) -> Split:
        asserted, clerical = self.asserted, self.clerical
        return Split(asserted.up + clerical.up, asserted.down + clerical.down, asserted.rows + clerical.rows)

    @property
    def net(self) -> int:
        return self.both.net


def totals_of(rows: Iterable[Row], *, with_analysts: bool = False) -> dict[Total, AtIssue]:
    """By the machine's readings, or with an analyst's in place of the machine's wherever there is one."""
    counted = (row.finding_by(analysts=with_analysts) for row in rows if row.certificate.in_totals)
    exceptions = [finding for finding in counted if finding and finding.is_exception]
    return {total: _at_issue(total, [each for each in exceptions if each.total is total]) for total in Total}


def both_totals(rows: Sequence[Row]) -> list[tuple[AtIssue, AtIssue]]:
    """Each total by the machine's readings, and beside it with the analysts'."""
    machine, own = totals_of(rows), totals_of(rows, with_analysts=True)
    return [(machine[total], own[total]) for total in machine]


def _at_issue(total: Total, findings: list[Finding]) -> AtIssue:
    uncertified = [each.file.value.cents for each in findings if each.file and each.verdict is Verdict.NOT_CERTIFIED]
    asserted, clerical = _split(findings, Verdict.TENANT_ASSERTED), _split(findings, Verdict.CLERICAL)
    return AtIssue(total, asserted, clerical, sum(uncertified), len(uncertified), sum(not f.verdict for f in findings))


def _split(findings: list[Finding], verdict: Verdict) -> Split:
    amounts = [finding.amount_at_issue or 0 for finding in findings if finding.verdict is verdict]
    return Split(sum(a for a in amounts if a > 0), sum(a for a in amounts if a < 0), len(amounts))
