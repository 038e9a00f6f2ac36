"""The two totals. One is a rate and one a balance, so nothing adds them."""

from collections.abc import Sequence
from dataclasses import dataclass

from certificates.rulebook.records import Verdict
from reading.catalogue import Total
from review.listing.entries import Entry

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


def at_issue(entries: Sequence[Entry]) -> dict[Total, AtIssue]:
    return {total: _at_issue(total, [e for e in entries if e.total == total and e.is_exception]) for total in Total}


def _at_issue(total: Total, entries: list[Entry]) -> AtIssue:
    uncertified = [entry.file_cents or 0 for entry in entries if entry.verdict == Verdict.NOT_CERTIFIED]
    asserted, clerical = _split(entries, Verdict.TENANT_ASSERTED), _split(entries, Verdict.CLERICAL)
    return AtIssue(total, asserted, clerical, sum(uncertified), len(uncertified), sum(not e.verdict for e in entries))


def _split(entries: list[Entry], verdict: Verdict) -> Split:
    amounts = [entry.amount_at_issue or 0 for entry in entries if entry.verdict == verdict]
    return Split(sum(a for a in amounts if a > 0), sum(a for a in amounts if a < 0), len(amounts))
