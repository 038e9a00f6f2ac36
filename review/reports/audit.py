"""The rules that every report obeys, checked on the cells that it will print. One that breaks any is not written."""

from collections import Counter
from collections.abc import Iterator

from abstracts.catalogue import Total
from certificates.rulebook.records import Finding, Verdict
from review.listing.entries import Outcome
from review.listing.totals import AtIssue
from review.reports import quality
from review.reports.cells import Money
from review.reports.exception_table import TOTAL_NAMES, amount_cell, counts_toward, file_cell
from review.reports.records import CoverageCounts, Report, Row, Standing, TeamNotes


class UnsoundReport(Exception):
    """The message names each rule that the report would have broken."""


def audit(report: Report) -> None:
    faults = [
        *(f"{row.certificate.place}, {row.key}: {fault}" for row in report.rows for fault in _row_faults(report, row)),
        *_total_faults(report, report.totals, with_analysts=False),
        *_total_faults(report, report.own_totals or report.totals, with_analysts=True),
        *_tracker_faults(report),
        *(fault for counts in report.coverage for fault in _coverage_faults(report, counts)),
        *_quality_faults(report),
    ]
    if faults:
        raise UnsoundReport(f"The report failed its own checks, so it was not written: {'; '.join(faults[:5])}.")


def _row_faults(report: Report, row: Row) -> Iterator[str]:
    if not report.with_notes and row.team != TeamNotes():
        yield "it holds the team's notes, which this copy leaves out"
    for finding in filter(None, (row.finding, row.own)):
        yield from _amount_faults(finding)
        if finding.file and not finding.file.source:
            yield "the file value has no source"
    if row.finding and row.finding.certified and row.citation is None and row.finding.verdict is not Verdict.AGREES:
        yield "the certified value has no quote"


def _amount_faults(finding: Finding) -> Iterator[str]:
    printed, file, certified = amount_cell(finding), finding.file, finding.certified
    if not isinstance(printed, Money):
        return
    if file is None or certified is None:
        yield "an unknown amount would be printed as a number"
    elif printed.cents != certified.cents - file.value.cents:
        yield "the amount is not the certified value less the file's"


def _total_faults(report: Report, totals: dict[Total, AtIssue], *, with_analysts: bool) -> Iterator[str]:
    """Each total is of its own rows alone, which is how rent and balances are kept from being added."""
    if set(totals) != set(Total):
        yield "the totals are not monthly rent and balances, apart"
    for total, stated in totals.items():
        rows = [row for row in report.rows if counts_toward(row) == TOTAL_NAMES[total]]
        findings = [finding for row in rows if (finding := (with_analysts and row.own) or row.finding)]
        if _figures(stated) != _added_up(findings):
            yield f"{stated.label.lower()} is not the sum of its rows"


def _figures(stated: AtIssue) -> list[int]:
    splits = [figure for split in (stated.asserted, stated.clerical) for figure in (split.up, split.down, split.rows)]
    return [*splits, stated.uncertified, stated.uncertified_rows, stated.no_verdict_rows]


def _added_up(findings: list[Finding]) -> list[int]:
    figures = []
    for verdict in (Verdict.TENANT_ASSERTED, Verdict.CLERICAL):
        amounts = _cents([amount_cell(finding) for finding in findings if finding.verdict is verdict])
        figures += [sum(max(a, 0) for a in amounts), sum(min(a, 0) for a in amounts), len(amounts)]
    uncertified = _cents([file_cell(finding) for finding in findings if finding.verdict is Verdict.NOT_CERTIFIED])
    return [*figures, sum(uncertified), len(uncertified), sum(f.is_exception and not f.verdict for f in findings)]


def _cents(cells: list[object]) -> list[int]:
    return [cell.cents for cell in cells if isinstance(cell, Money)]


def _tracker_faults(report: Report) -> Iterator[str]:
    counted = (row for row in report.rows if row.certificate.in_totals and row.finding and row.finding.is_exception)
    with_exceptions = {row.certificate.place.lease_id for row in counted}
    to_read = {row.certificate.place.lease_id for row in report.rows if row.subject.needs_reading}
    for lease in report.leases:
        if lease.standing is None or not lease.standing.is_listed:
            continue
        lease_id = lease.place.lease_id
        hides_a_row = lease.outcome is Outcome.CLEAR and lease_id in to_read
        if hides_a_row or (lease.outcome is Outcome.EXCEPTIONS) != (lease_id in with_exceptions):
            yield f"{lease.place}: the tracker says {lease.outcome}, and the rows do not"


def _coverage_faults(report: Report, counts: CoverageCounts) -> Iterator[str]:
    weights = {lease.place.lease_id: lease.monthly_rent if counts.by_rent else lease.area for lease in report.leases}
    for tally in counts.tallies:
        if sum(weights.get(lease_id) or 0 for lease_id in tally.tenants) != tally.tenant_weight:
            yield f"coverage under {counts.terms} is not the sum of the tracker's rows"


def _quality_faults(report: Report) -> Iterator[str]:
    named = Counter({line.topic: len(line.names) for line in report.quality})
    yield from (f'run quality lacks "{topic}"' for topic in quality.REQUIRED if topic not in named)
    if named[quality.OUTSTANDING] != sum(lease.standing is not Standing.RETURNED for lease in report.leases):
        yield "run quality does not name every outstanding lease"
    if named[quality.UNREAD] != sum(not row.read_by for row in report.rows):
        yield "run quality does not name every unread row"
