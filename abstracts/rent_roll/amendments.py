"""A lease's amendments, from a cell that lists them or from a row for each."""

import re
from collections.abc import Iterator
from datetime import date

from abstracts.rent_roll.blocks import Block
from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.entries import days_in
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.notation import Ambiguous
from abstracts.rent_roll.shapes import is_date, is_nothing, is_number, is_text
from abstracts.rent_roll.table import Table
from reading.values.amendment import Amendment
from reading.values.figure import Shape
from reading.values.figures import find_figures

_NONE = re.compile(r"none|nil|no|0|no amendments?", re.IGNORECASE)
_ORDINAL = r"(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|\d+(?:st|nd|rd|th))"
_BETWEEN = re.compile(
    rf"[;|]|,? (?:and )?(?={_ORDINAL} (?:lease )?amend)|(?<=[\d)]),? (?:and )?(?=amend\w* (?:no|#|\d))", re.I
)


def amendments_of(table: Table, block: Block) -> tuple[Amendment, ...] | None:
    """None where the table does not say."""
    if not block.inner and not table.cells(block.row, Role.AMENDMENTS, Role.AMENDMENT_DATE):
        return None
    listed = list(_in_inner_tables(table, block))
    stated = bool(listed)
    for row in (block.row, *block.below):
        for column in table.columns.having(Role.AMENDMENTS) or table.columns.having(Role.AMENDMENT_DATE):
            cell = table.sheet.rows[row][column.index]
            if _NONE.fullmatch(cell):
                stated = True
            elif not is_nothing(cell) and not re.fullmatch("yes|y", cell, re.IGNORECASE):
                listed += _in_cell(table, row, column, cell)
    return tuple(dict.fromkeys(listed)) if listed or stated else None


def _in_cell(table: Table, row: int, column: Column, cell: str) -> list[Amendment]:
    dates = table.columns.having(Role.AMENDMENT_DATE, Role.STEP_FROM)
    dated = table.day(row, next((each for each in dates if 0 < each.index - column.index <= 2), None))
    if is_number(cell):
        return [Amendment(f"Amendment {cell}", dated)] if dated else []
    heading = re.sub(r"(?i)\bdates?\b|s$", "", column.heading).strip()
    parts = [part.strip() for part in _BETWEEN.split(cell) if part.strip()]
    amendments = []
    for part in parts:
        name, days = _name_in(part) or heading, _days(table, column, part)
        # A cell of bare dates lists an amendment for each.
        amendments += [Amendment(name, day) for day in (days if is_date(part) else days[:1])]
        amendments += [] if days else [Amendment(name, dated if len(parts) == 1 else None)]
    return amendments


def _days(table: Table, column: Column, text: str) -> list[date]:
    try:
        return table.dates(column, days_in)(text)
    except Ambiguous:
        return []


def _name_in(part: str) -> str:
    start = next((f.start for f in find_figures(part) if f.shape is Shape.DATE), len(part))
    return re.sub(r"(?i)(?:[-–:,( ]|\b(?:dated|dtd|effective|eff|as of|on)\b\.?)+$", "", part[:start]).strip()


def _in_inner_tables(table: Table, block: Block) -> Iterator[Amendment]:
    for header, rows in block.inner:
        if Role.AMENDMENTS not in header.roles:
            continue
        for row in rows:
            cells = table.sheet.rows[row]
            name = next(filter(is_text, cells), "")
            dated = next((table.day(row, table.columns.all[n]) for n, cell in enumerate(cells) if is_date(cell)), None)
            if name and "original" not in name.casefold():
                yield Amendment(name, dated)
