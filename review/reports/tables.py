"""The tracker, coverage and changes, as tables."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from review.listing.tracker import LeaseRow
from review.reports.cells import LEFT_OUT, UNKNOWN, Cell, Column, Money, Table, percent_cell
from review.reports.records import Change, Changes, CoverageCounts, Report, Tally

T = TypeVar("T")
# Areas and rents that no certificate was compared with, and their sums.
_OF_THE_FILE = {"Area, sq ft", "Share of property", "Monthly rent in file"}
_OF_THE_FILE |= {"Tenants' certificates", "Seller's, within the cap", "Whole", "Asked for", "Short by"}


class CoverageRow(NamedTuple):
    counts: CoverageCounts
    tally: Tally | None  # None where the whole is unknown


def tracker_table(report: Report) -> Table[LeaseRow]:
    listed = Counter((row.certificate.place.lease_id, row.is_exception) for row in report.rows)
    differing = Counter(each.place.lease_id for each in report.differences)
    columns: list[Column[LeaseRow]] = [
        Column("Suite", 10, lambda lease: lease.place.suite),
        Column("Tenant", 28, lambda lease: lease.place.tenant),
        Column("Standing", 18, lambda lease: lease.standing_label),
        Column("Disposition", 16, lambda lease: lease.outcome),
        Column("Exceptions", 13, lambda lease: _if_in(lease, listed[lease.place.lease_id, True]), is_figure=True),
        Column("To read", 9, lambda lease: _if_in(lease, listed[lease.place.lease_id, False]), is_figure=True),
        Column("With analysts' readings", 16, lambda lease: lease.own_outcome),
        Column("Area, sq ft", 13, lambda lease: UNKNOWN if lease.area is None else lease.area, is_figure=True),
        Column("Share of property", 11, lambda lease: percent_cell(lease.share), is_figure=True),
        Column("Monthly rent in file", 14, lambda lease: _money(lease.monthly_rent), is_figure=True),
        Column("Major tenant", 10, lambda lease: "yes" if lease.place.is_major else "no"),
        Column("Requested", 13, lambda lease: lease.requested_on, is_figure=True),
        Column("Due", 13, lambda lease: lease.due_on, is_figure=True),
        Column("Returned", 13, lambda lease: lease.returned_on, is_figure=True),
        Column("Signed", 13, lambda lease: lease.signed_on, is_figure=True),
        Column("Days outstanding", 14, lambda lease: lease.days_outstanding, is_figure=True),
        Column("Review by", 13, lambda lease: lease.review_by, is_figure=True),
        Column("Assignee", 14, lambda lease: lease.assignee),
        Column("Property", 20, lambda lease: lease.place.building),
        Column("Brought down", 13, lambda lease: lease.renewed_on, is_figure=True),
        Column("Date in doubt", 10, lambda lease: "yes" if lease.is_date_unsure else None),
        Column("Lease differences", 12, lambda lease: differing.get(lease.place.lease_id), is_figure=True),
    ]
    return Table("Tracker", _as_shown(columns, report), report.leases)


def coverage_table(report: Report) -> Table[CoverageRow]:
    columns: list[Column[CoverageRow]] = [
        Column("Terms", 44, lambda row: row.counts.terms),
        Column("Counted for", 22, lambda row: row.counts.scope),
        Column("Level", 28, lambda row: row.tally.level.label if row.tally else UNKNOWN),
        Column("Tenants' certificates", 14, _weight(lambda tally: tally.tenant_weight), is_figure=True),
        Column("Seller's, within the cap", 13, _weight(lambda tally: tally.seller_weight), is_figure=True),
        Column("Whole", 14, lambda row: weight_cell(row.counts, row.counts.whole), is_figure=True),
        Column("Share", 9, lambda row: percent_cell(row.tally.percent if row.tally else None), is_figure=True),
        Column("Asked for", 14, lambda row: weight_cell(row.counts, row.counts.required), is_figure=True),
        Column("Short by", 14, _weight(lambda tally: tally.short_by), is_figure=True),
        Column("Major tenants", 10, _majors, is_figure=True),
        Column("Share with analysts' readings", 13, _own_percent, is_figure=True),
        Column("The whole is", 36, lambda row: row.counts.whole_source),
    ]
    rows = [CoverageRow(counts, tally) for counts in report.coverage for tally in (*counts.tallies,) or (None,)]
    return Table("Coverage", _as_shown(columns, report), rows)


def changes_table(changes: Changes) -> Table[Change]:
    columns: list[Column[Change]] = [
        Column("Suite", 10, lambda change: change.place.suite),
        Column("Tenant", 28, lambda change: change.place.tenant),
        Column("Change", 15, lambda change: change.what),
        Column("Item", 28, lambda change: change.item),
        Column("Before", 44, lambda change: change.before),
        Column("Now", 44, lambda change: change.now),
        Column("Property", 20, lambda change: change.place.building),
    ]
    return Table("Changes", columns, changes.rows)


def weight_cell(counts: CoverageCounts, weight: int | None) -> Cell:
    return _money(weight) if counts.by_rent or weight is None else weight


def shown_titles(report: Report, *titles: str) -> list[str]:
    """Those whose columns this copy fills in."""
    return [title for title in titles if report.with_notes or title not in _OF_THE_FILE]


def _as_shown(columns: list[Column[T]], report: Report) -> list[Column[T]]:
    """Every copy has every column, since programs read them by title."""
    return [each if shown_titles(report, each.title) else replace(each, cell=lambda _: LEFT_OUT) for each in columns]


def _weight(of: Callable[[Tally], int]) -> Callable[[CoverageRow], Cell]:
    return lambda row: weight_cell(row.counts, of(row.tally) if row.tally else None)


def _majors(row: CoverageRow) -> Cell:
    if row.tally is None:
        return UNKNOWN
    return f"{row.tally.majors_in} of {row.tally.majors}" if row.tally.majors else "none"


def _own_percent(row: CoverageRow) -> Cell:
    return percent_cell(row.tally.own_percent if row.tally else None)


def _money(cents: int | None) -> Cell:
    return UNKNOWN if cents is None else Money(cents)


def _if_in(lease: LeaseRow, count: int) -> Cell:
    """Where nothing has come, 0 would read as a clean return."""
    return count if count or lease.is_heard_from else None
