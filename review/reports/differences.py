"""The file's differences from the lease papers, as a table, and as further rows of the exception list's."""

from collections.abc import Callable
from dataclasses import replace

from abstracts.lease_sides import InLease
from certificates.rows import Row, Sides
from reading.values import Kind
from review.reports.cells import UNKNOWN, Cell, Column, Money, Table, in_words, value_cell
from review.reports.exception_table import certified_cell, exception_table, signed, since_columns, source_in_words
from review.reports.lease_cells import LEASE_VALUE, lease_cell, lease_columns
from review.reports.records import Report

TITLE = "The file against the leases"
ABOUT = (
    "Where the rent roll or abstract has another value than the lease papers. These need no certificate, and are in "
    "neither total. What the papers do not fix is no difference."
)
LISTED_AS = "lease difference"


def returned_cell(sides: Sides) -> Cell:
    if sides.finding:
        return certified_cell(sides.finding)
    if sides.certified:
        return value_cell(sides.certified)
    if sides.stated is not None:
        return "; ".join(in_words(value_cell(each)) for each in sides.stated) or "not stated"
    return "not compared" if sides.certificate else "no certificate yet"


def gap_cell(sides: Sides) -> Cell:
    if sides.amount is not None:
        return Money(sides.amount, signed=True)
    return UNKNOWN if sides.file and sides.file.value.kind is Kind.MONEY else "not money"


def difference_in_words(sides: Sides) -> str:
    """Snapshots are compared by these words, so a change to them would show every stored difference as changed."""
    unsure = ", unsure" if sides.lease.is_unsure else ""
    return f"File {in_words(_file_cell(sides))}, lease {in_words(lease_cell(sides.lease))}{unsure}."


def differences_table(report: Report) -> Table[Sides]:
    value, *grounds = lease_columns(_lease_of)
    notes: Column[Sides] = Column("Notes", 48, lambda each: "\n".join(map(signed, each.notes)))
    columns: list[Column[Sides]] = [
        Column("Suite", 10, lambda each: each.place.suite),
        Column("Tenant", 26, lambda each: each.place.tenant),
        Column("Item", 24, lambda each: each.label),
        value,
        Column("File value", 14, _file_cell, is_figure=True),
        Column("Certified value", 16, returned_cell, is_figure=True),
        Column("File minus lease", 14, gap_cell, is_figure=True),
        *grounds,
        Column("File source", 28, lambda each: source_in_words(each.file) if each.file else None),
        Column("File as of", 13, lambda each: (each.file and each.file.as_of) or UNKNOWN, is_figure=True),
        *([notes] if report.with_notes else []),
        Column("Property", 20, lambda each: each.place.building),
        Column("Item key", 18, lambda each: each.key),
        Column("Lease id", 40, lambda each: each.place.lease_id),
        *since_columns(report, _identity_of),
    ]
    return Table("File against leases", columns, report.differences)


def with_differences(report: Report) -> Table[Row | Sides]:
    """For a format that has one table. Their Verdict, Amount at issue and Counts toward are empty."""
    listed = exception_table(report)
    of_rows = {column.title: column.cell for column in listed.columns}
    of_differences = {column.title: column.cell for column in differences_table(report).columns}
    of_differences["Listed as"] = lambda _: LISTED_AS

    def cell(title: str) -> Callable[[Row | Sides], Cell]:
        of_row, of_difference = of_rows.get(title, _empty), of_differences.get(title, _empty)
        return lambda each: of_row(each) if isinstance(each, Row) else of_difference(each)

    columns: list[Column[Row | Sides]] = [Column(c.title, c.width, cell(c.title), c.is_figure) for c in listed.columns]
    columns.append(Column("File minus lease", 14, cell("File minus lease"), is_figure=True))
    return Table(listed.title, columns, [*report.rows, *report.differences])


def three_ways_table(report: Report) -> Table[Row]:
    """The list's rows of which the lease papers speak, with the three values next to each other."""
    figures = ("Item", LEASE_VALUE, "File value", "Certified value", "Verdict", "Lease unsure")
    words = ("Lease clause", "Quote", "Lease source", "Lease reason", "File source", "Page")
    table = exception_table(report).only(*report.naming_columns, *figures, *words)
    return replace(table, title="Three ways", records=[row for row in report.rows if row.lease])


def _file_cell(sides: Sides) -> Cell:
    return value_cell(sides.file.value) if sides.file else None


def _empty(_record: object) -> Cell:
    return None


def _lease_of(sides: Sides) -> InLease:
    return sides.lease


def _identity_of(sides: Sides) -> str:
    return sides.identity
