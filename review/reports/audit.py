"""The rules that every report obeys, checked on the cells that it will print. One that breaks any is not written."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from certificates.rows import Outcome, Row, TeamNotes
from certificates.rulebook.records import Finding, Verdict
from reading.catalogue import Total
from review.listing.totals import AtIssue, Split
from review.reports import quality
from review.reports.cells import Money
from review.reports.exception_table import TOTAL_NAMES, amount_cell, counts_toward, file_cell
from review.reports.outsiders import outsiders_difference, outsiders_finding
from review.reports.records import CoverageCounts, Report


class UnsoundReport(Exception):
    """The message names each rule that the report would have broken."""


class _Sums:
    """One total, added up from the cells of its rows."""

    def __init__(self) -> None:
        self.splits = {Verdict.TENANT_ASSERTED: Split(), Verdict.CLERICAL: Split()}
        self.uncertified = self.uncertified_rows = self.no_verdict_rows = 0

    def add(self, finding: Finding) -> None:
        if finding.verdict is None:
            self.no_verdict_rows += finding.is_exception
        elif finding.verdict is Verdict.NOT_CERTIFIED and isinstance(file := file_cell(finding), Money):
            self.uncertified += file.cents
            self.uncertified_rows += 1
        elif (split := self.splits.get(finding.verdict)) and isinstance(amount := amount_cell(finding), Money):
            split.up += max(amount.cents, 0)
            split.down += min(amount.cents, 0)
            split.rows += 1

    def as_total(self, total: Total) -> AtIssue:
        asserted, clerical = self.splits.values()
        return AtIssue(total, asserted, clerical, self.uncertified, self.uncertified_rows, self.no_verdict_rows)


class _Seen:
    """What the rows say, from one reading of them."""

    def __init__(self, report: Report) -> None:
        self.faults: list[str] = []
        self.sums: dict[str, _Sums] = defaultdict(_Sums)  # by what a row says that it counts toward
        self.own_sums: dict[str, _Sums] = defaultdict(_Sums)
        self.with_exceptions: set[str] = set()  # leases
        self.to_read: set[str] = set()
        self.unread = 0
        for row in report.rows:
            self.faults += (f"{row.certificate.place}, {row.key}: {fault}" for fault in _row_faults(report, row))
            self._count(row)

    def _count(self, row: Row) -> None:
        lease_id = row.certificate.place.lease_id
        self.unread += row.is_unread
        if row.needs_reading:
            self.to_read.add(lease_id)
        if finding := row.finding:
            self.sums[counts_toward(row)].add(finding)
            self.own_sums[counts_toward(row)].add(row.own or finding)
            if row.certificate.in_totals and finding.is_exception:
                self.with_exceptions.add(lease_id)


def audit(report: Report) -> None:
    seen = _Seen(report)
    faults = [
        *seen.faults,
        *_total_faults(report.totals, seen.sums),
        *_total_faults(report.own_totals or report.totals, seen.own_sums),
        *_tracker_faults(report, seen),
        *(fault for counts in report.coverage for fault in _coverage_faults(report, counts)),
        *_quality_faults(report, seen),
        *_lease_faults(report),
    ]
    if faults:
        raise UnsoundReport(f"The report failed its own checks, so it was not written: {'; '.join(faults[:5])}.")


def _row_faults(report: Report, row: Row) -> Iterator[str]:
    if not report.with_notes and row.team != TeamNotes():
        yield "it holds the team's notes, which this copy leaves out"
    for finding in filter(None, (row.finding, row.own)):
        yield from _amount_faults(finding)
        if not report.with_notes and finding != outsiders_finding(finding):
            yield "it holds more of the buyer's file than the value compared"
        if finding.file and not finding.file.source:
            yield "the file value has no source"
    if row.finding and row.finding.certified and row.citation is None and row.finding.verdict is not Verdict.AGREES:
        yield "the certified value has no quote"


def _lease_faults(report: Report) -> Iterator[str]:
    if not report.with_notes and (report.abstracts or any(e != outsiders_difference(e) for e in report.differences)):
        yield "it holds more of the leases and the buyer's file than the values compared and their clauses"
    every = [(row.certificate.place, row.key, row.lease) for row in report.rows if row.lease]
    for place, key, lease in (*every, *((each.place, each.key, each.lease) for each in report.differences)):
        if lease.value and not lease.citations:
            yield f"{place}, {key}: the lease's value has no clause"


def _amount_faults(finding: Finding) -> Iterator[str]:
    printed, file, certified = amount_cell(finding), finding.file, finding.certified
    if not isinstance(printed, Money):
        return
    if file is None or certified is None:
        yield "an unknown amount would be printed as a number"
    elif printed.cents != certified.cents - file.value.cents:
        yield "the amount is not the certified value less the file's"


def _total_faults(totals: dict[Total, AtIssue], sums: dict[str, _Sums]) -> Iterator[str]:
    """Each total is of its own rows alone, which is how rent and balances are kept from being added."""
    if set(totals) != set(Total):
        yield "the totals are not monthly rent and balances, apart"
    for total, stated in totals.items():
        if stated != sums[TOTAL_NAMES[total]].as_total(total):
            yield f"{stated.label.lower()} is not the sum of its rows"


def _tracker_faults(report: Report, seen: _Seen) -> Iterator[str]:
    for lease in report.leases:
        if not lease.is_heard_from:
            continue
        lease_id = lease.place.lease_id
        hides_a_row = lease.outcome is Outcome.CLEAR and lease_id in seen.to_read
        if hides_a_row or (lease.outcome is Outcome.EXCEPTIONS) != (lease_id in seen.with_exceptions):
            yield f"{lease.place}: the tracker says {lease.outcome}, and the rows do not"


def _coverage_faults(report: Report, counts: CoverageCounts) -> Iterator[str]:
    weights = {lease.place.lease_id: lease.monthly_rent if counts.by_rent else lease.area for lease in report.leases}
    for tally in counts.tallies:
        if sum(weights.get(lease_id) or 0 for lease_id in tally.tenants) != tally.tenant_weight:
            yield f"coverage under {counts.terms} is not the sum of the tracker's rows"


def _quality_faults(report: Report, seen: _Seen) -> Iterator[str]:
    named = Counter({line.topic: len(line.names) for line in report.quality})
    yield from (f'run quality lacks "{topic}"' for topic in quality.REQUIRED if topic not in named)
    if named[quality.OUTSTANDING] != sum(not lease.is_returned for lease in report.leases):
        yield "run quality does not name every outstanding lease"
    if named[quality.UNREAD] != seen.unread:
        yield "run quality does not name every unread row"
