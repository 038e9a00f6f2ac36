"""Columns whose headings say nothing known, told by their cells. Only for what a table would otherwise lack."""

import re
from collections.abc import Callable, Iterator
from datetime import date

from abstracts.rent_roll.columns import SAMPLE_ROWS, Column, Columns
from abstracts.rent_roll.entries import day_in
from abstracts.rent_roll.meanings import UNKNOWN, Meaning, Role
from abstracts.rent_roll.shapes import is_date, is_figure, is_nothing, is_text
from abstracts.rent_roll.sheets.grid import Row

_SUITE = re.compile(r"(?:(?:suite|ste\.?|unit|#) ?)?(?:[a-z]{1,2}|(?:\w{1,3}[- ]?)?\d{1,4}[- ]?[a-z]?)", re.IGNORECASE)


def name_by_cells(columns: Columns, body: list[Row]) -> Iterator[tuple[Column, str]]:
    """Give a role to such columns, and yield each with what its cells look like."""
    rows = [row for row in body[:SAMPLE_ROWS] if sum(map(bool, row)) > 2 and any(map(is_figure, row))]
    for role, rivals, fits, looks in _TELLS:
        if columns.having(role, *rivals):
            continue
        filled = {
            c: [row[c.index] for row in rows if not is_nothing(row[c.index])]
            for c in columns.all
            if c.meaning is UNKNOWN
        }
        found = [column for column, cells in filled.items() if len(cells) >= max(2, len(rows) / 5) and fits(cells)]
        names = columns.having(Role.SUITE, Role.TENANT)
        if role is not Role.EXPIRATION:
            found = sorted(
                (c for c in found if any(abs(c.index - n.index) <= 3 for n in names)), key=lambda c: c.index
            )[:1]
        if len(found) == 1:
            found[0].meaning = Meaning(role, rank=4)
            yield found[0], looks


def _share(fitting: list[bool]) -> float:
    return sum(fitting) / len(fitting)


def _are_names(cells: list[str]) -> bool:
    named = [is_text(cell) and len(cell) < 80 and bool(re.search(r"[^\W\d]{3}", cell)) for cell in cells]
    return _share(named) > 0.8 and len(set(cells)) > 0.6 * len(cells)


def _are_suites(cells: list[str]) -> bool:
    is_row_number = cells[:3] == ["1", "2", "3"][: len(cells)]
    return (
        not is_row_number
        and _share([bool(_SUITE.fullmatch(cell)) for cell in cells]) > 0.7
        and len(set(cells)) > 0.8 * len(cells)
    )


def _are_far_ahead(cells: list[str]) -> bool:
    return _share([is_date(cell) and _year_of(cell) > date.today().year for cell in cells]) > 0.6


def _year_of(cell: str) -> int:
    try:
        return day_in(cell, day_first=False).year
    except ValueError:
        return 0


_TELLS: list[tuple[Role, tuple[Role, ...], Callable[[list[str]], bool], str]] = [
    (Role.TENANT, (), _are_names, "tenants' names"),
    (Role.SUITE, (), _are_suites, "suites"),
    (Role.EXPIRATION, (Role.TERM,), _are_far_ahead, "expiration dates"),
]
