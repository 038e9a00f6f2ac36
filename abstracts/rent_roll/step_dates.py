"""The day on which a step of the rent begins, where a sheet gives only its month."""

import calendar
import re
from datetime import date

from abstracts.rent_roll.blocks import Block
from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.standing import term_start
from abstracts.rent_roll.table import Table

_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTHS = [
    re.compile(rf"(?P<month>{'|'.join(_NAMES)})[a-z]*(?:\.? ?[-/'’] ?|[., ]+(?=\d{{4}}))(?P<year>(?:20)?\d\d)"),
    re.compile(r"(?P<month>0?[1-9]|1[0-2])[-/.](?P<year>20\d\d)"),
    re.compile(r"(?P<year>20\d\d)[-/](?P<month>0[1-9]|1[0-2])"),
]


def step_start(table: Table, row: int, column: Column | None, block: Block) -> date | None:
    """Rent falls due on the first, so a month alone is its first day, or the lease's anniversary if that is in it."""
    if (day := table.day(row, column)) or column is None:
        return day
    cell = table.sheet.rows[row][column.index].casefold()
    found = next(filter(None, (pattern.fullmatch(cell) for pattern in _MONTHS)), None)
    if not found or table.sheet.doubt(row, column.index):
        return None
    month = int(found["month"]) if found["month"].isdecimal() else _NAMES.index(found["month"]) + 1
    year, began = 2000 + int(found["year"]) % 100, term_start(table, block.row)
    return date(
        year, month, min(began.day, calendar.monthrange(year, month)[1]) if began and began.month == month else 1
    )
