"""Rows that gave nothing to any lease. One that holds a date or an amount is always named in a warning."""

import re

from abstracts.rent_roll.labels import Standing
from abstracts.rent_roll.meanings import PERIODIC, Role
from abstracts.rent_roll.records import Tie
from abstracts.rent_roll.shapes import is_date, is_number, is_text
from abstracts.rent_roll.table import Table, places
from reading.values.figure import Shape
from reading.values.figures import find_figures

TOTAL, BARE_SUM, NO_TENANT = "a total", "figures with no suite, tenant, charge or date", "no tenant"
MOST_NAMED_SINGLY = 3  # of the rows skipped for one reason

_COMPARED = (*PERIODIC, Role.DEPOSIT, Role.PREPAID, Role.EXPIRATION, Role.TERM)
_NO_AMOUNT = (Role.PROPERTY, Role.SUITE, Role.LEASE_ID, Role.AREA)
_OF_OPTIONS = re.compile(r"\b(?:options?|renewals?)\b", re.IGNORECASE)


def warn_of_skipped_rows(table: Table, ties: tuple[Tie, ...]) -> None:
    named = {notice.where for notice in table.warnings} | {tie.where for tie in ties}
    by_reason: dict[str, list[int]] = {}
    for row, reason in sorted(table.skipped.items()):
        if table.sheet.row_name(row) not in named and _may_matter(table, row, reason, named):
            by_reason.setdefault(reason, []).append(row)
    for reason, rows in by_reason.items():
        if len(rows) > MOST_NAMED_SINGLY:
            table.warn(places(list(map(table.sheet.row_name, rows))), f"These rows are skipped, each as: {reason}.")
        else:
            for row in rows:
                table.warn(table.sheet.row_name(row), f"This row is skipped: {table.why_skipped(row)}.")


def _may_matter(table: Table, row: int, reason: str, named: set[str]) -> bool:
    """A total is checked against the rows read, and a vacancy's area or asking rent is nobody's lease."""
    if reason == TOTAL:
        return is_date(table.cell(row, Role.EXPIRATION))
    if reason in (Standing.VACANT, NO_TENANT):
        return any(re.search("[1-9]", cell) for cell in table.cells(row, *_COMPARED))
    cells = [(column, cell) for column in table.columns.all if (cell := table.sheet.rows[row][column.index])]
    if reason == BARE_SUM and any(table.sheet.cell_name(row, column.index) in named for column, _ in cells):
        return False
    # A summary has columns of its own, in which a whole number is mostly a count or an area.
    counts = [c for c, _ in cells if (c.role not in _COMPARED if reason == Standing.SUMMARY else c.role in _NO_AMOUNT)]
    return any(_holds_a_figure(cell) for column, cell in cells if not (column in counts and cell.isdecimal()))


def _holds_a_figure(cell: str) -> bool:
    if not is_text(cell):
        return is_date(cell) or (is_number(cell) and bool(re.search("[1-9]", cell)))
    shapes = {figure.shape for figure in find_figures(cell)}
    return bool(shapes & {Shape.DATE, Shape.MONTH, Shape.MONEY} or _OF_OPTIONS.search(cell))
