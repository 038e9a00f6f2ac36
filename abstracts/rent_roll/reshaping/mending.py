"""Rows that a merge, a stray separator or a slip of typing has put out of step with their columns.

What can be put right in one way only is, with a warning. A cell that stays in doubt gives no value.
"""

import re

from abstracts.rent_roll.header import IDENTITY, Header
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.reshaping.realigning import WITH_THOUSANDS, Places, realign
from abstracts.rent_roll.shapes import is_date, is_nothing, is_text
from abstracts.rent_roll.table import Table

_WITH_LETTER_O = re.compile(r"(?=.*\d)[-($]*[\dOo][\dOo,./-]*\)?")
_PLAIN_SUM = re.compile(rf"{WITH_THOUSANDS.pattern}|\$?[1-9]\d*(?:\.\d\d)?")
_ENDS_IN_FIGURE = re.compile(
    r"(.*[^\W\d][.)]?) ?(\d\d?/\d\d?/\d\d(?:\d\d)?|\d{4}-\d\d-\d\d|\$?\d{1,3}(?:,\d{3})+(?:\.\d\d)?|\$\d[\d.]*)"
)


def mend_rows(table: Table, headers: list[Header]) -> None:
    places = Places.of(table)
    _read_letter_o(table, places)
    if table.sheet.origins is not None:
        return
    named = [row for row in table.body if _names_a_lease(table, row)]
    # The rows of a table inside a lease keep to columns of their own.
    if not any(each.rows.start in table.body and each.layout != table.header.layout for each in headers):
        realign(table, places, named)
    _part_names_from_figures(table, places, named)
    _fill_merged(table, places, set(named))


def _names_a_lease(table: Table, row: int) -> bool:
    tenant = table.columns.by_role.get(Role.TENANT)
    return (
        is_text(table.sheet.rows[row][tenant.index])
        if tenant
        else not all(map(is_nothing, table.cells(row, *IDENTITY)))
    )


def _read_letter_o(table: Table, places: Places) -> None:
    for row in table.body:
        cells = table.sheet.rows[row]
        for column in places.figures:
            if ("O" in (cell := cells[column]) or "o" in cell) and _WITH_LETTER_O.fullmatch(cell):
                figure = re.sub("[Oo]", "0", cell)
                if is_date(figure) or _PLAIN_SUM.fullmatch(figure):
                    cells[column] = figure
                    message = f'"{cell}" has the letter O for a zero, and is read as {figure}.'
                    table.warn(table.sheet.cell_name(row, column), message)


def _part_names_from_figures(table: Table, places: Places, rows: list[int]) -> None:
    """A table copied out of a PDF runs a long name into the cell after it."""
    for name, after in ((name, name + 1) for name in places.names if name + 1 in places.figures):
        for row in rows:
            cells = table.sheet.rows[row]
            both = None if cells[after] else _ENDS_IN_FIGURE.fullmatch(cells[name])
            if both and is_date(both[2]) == (after in places.dates):
                cells[name], cells[after] = both[1], both[2]
                table.warn(table.sheet.cell_name(row, after), f'"{both[2]}" had run into the name before it.')


def _fill_merged(table: Table, places: Places, named: set[int]) -> None:
    """A date, a count or a word that is merged down several leases holds for each. A sum may be theirs together."""
    sheet, has_suites = table.sheet, Role.SUITE in table.columns.by_role
    for (top, column), (bottom, _) in sheet.merged:
        if top not in named or column in places.names or column >= len(sheet.rows[top]):
            continue
        below = range(top + 1, min(bottom + 1, table.body.stop))
        leases = [row for row in below if row in named and (table.cell(row, Role.SUITE) or not has_suites)]
        text, doubt = sheet.rows[top][column], sheet.doubt(top, column)
        if column not in places.sums or not re.search("[1-9]", text):
            for row in leases:
                sheet.rows[row][column] = text
        elif any(table.cell(row, Role.TENANT) != table.cell(top, Role.TENANT) for row in leases):
            doubt = f'"{text}" is merged across several tenants, and may be for each or for all together'
        sheet.doubts |= {(row, column): doubt for row in (top, *leases) if doubt}
