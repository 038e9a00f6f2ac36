"""Rows with a cell too many or too few, as a comma outside quotes makes them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice

from abstracts.rent_roll.entries import MONTH_TO_MONTH
from abstracts.rent_roll.header import IDENTITY
from abstracts.rent_roll.meanings import PERIODIC, Role
from abstracts.rent_roll.shapes import is_date, is_figure, is_number, is_text
from abstracts.rent_roll.sheets.grid import Row
from abstracts.rent_roll.table import Table

MOST_WAYS_TRIED = 200
OUT_OF_STEP = "the cells of its row are out of step with the headings"

WITH_THOUSANDS = re.compile(r"[-(]?[$€£]? ?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d\d?)?\)?")

_DATES = (Role.COMMENCEMENT, Role.EXPIRATION, Role.STEP_FROM, Role.STEP_TO)
_SUMS = (*PERIODIC, Role.AREA, Role.DEPOSIT, Role.PREPAID, Role.ALLOWANCE, Role.LETTER_OF_CREDIT)
_MAY_BE_A_DAY = re.compile(r"0|[2-7]\d{4}(?:\.\d+)?|(?:19|20)\d\d(?:\d{4})?")
_DATE_IN_WORDS = re.compile(r"[a-z]{3,9}\.? \d\d?, \d{4}", re.IGNORECASE)
_STANDS_FOR_A_FIGURE = re.compile(rf"\d|^none$|^nil$|{MONTH_TO_MONTH.pattern}", re.IGNORECASE)


@dataclass(frozen=True)
class Places:
    """The columns that hold each shape of cell."""

    names: list[int]
    dates: list[int]
    sums: list[int]
    figures: list[int]
    width: int  # to the last heading

    @classmethod
    def of(cls, table: Table) -> "Places":
        names, dates, sums = ([c.index for c in table.columns.having(*roles)] for roles in (IDENTITY, _DATES, _SUMS))
        width = max((n for n, heading in enumerate(table.header.headings) if heading), default=0) + 1
        return cls(names, dates, sums, dates + sums, width)

    def has_swapped_shapes(self, cells: Row) -> bool:
        return any(is_date(cells[n]) for n in self.sums) or any(
            is_number(cells[n]) and not _MAY_BE_A_DAY.fullmatch(cells[n]) for n in self.dates if not is_date(cells[n])
        )

    def has_stray_words(self, cells: Row) -> bool:
        return any(is_text(cells[n]) and not _STANDS_FOR_A_FIGURE.search(cells[n]) for n in self.figures)

    def has_moved_date(self, cells: Row) -> bool:
        """One odd cell is a remark or a slip. A date that stands beside its column shows that the row has moved."""
        beside = (m for n in self.dates if not is_date(cells[n]) for m in (n - 1, n + 1) if m not in self.dates)
        return any(is_date(cells[m]) for m in beside if m in self.sums or self.width <= m < len(cells))

    def fit(self, cells: Row) -> bool:
        names_a_sum = any(WITH_THOUSANDS.fullmatch(cells[n]) for n in self.names)
        return not (self.has_swapped_shapes(cells) or self.has_stray_words(cells) or names_a_sum)


def realign(table: Table, places: Places, rows: list[int]) -> None:
    excess = {row: _excess(table, places, row) for row in rows}
    usual = max(Counter(excess.values()).most_common(1)[0][0], 0) if rows else 0
    for row, extra in excess.items():
        cells = table.sheet.rows[row]
        if extra > usual and table.sheet.lengths:
            _rejoin(table, places, row, extra - usual)
        elif extra > 0 and (places.has_swapped_shapes(cells) or places.has_moved_date(cells)):
            _rejoin(table, places, row, extra)
        elif places.has_moved_date(cells):
            _doubt(table, row, places.figures)


def _excess(table: Table, places: Places, row: int) -> int:
    """How many more cells than the header the row has."""
    if lengths := table.sheet.lengths:
        return lengths[row] - max(lengths[n] for n in table.header.rows)
    return [*table.sheet.rows[row][places.width :], ""].index("")


def _rejoin(table: Table, places: Places, row: int, excess: int) -> None:
    cells = table.sheet.rows[row]
    ways = [way for way in _ways(cells, excess, places.width) if places.fit(way)]
    if not ways:
        overflows = any(map(is_figure, cells[places.width :]))
        if places.has_moved_date(cells) or places.has_swapped_shapes(cells) or overflows:
            _doubt(table, row, places.figures)
        return
    _doubt(table, row, [n for n in range(places.width) if len({way[n] for way in ways}) > 1])
    table.sheet.rows[row] = ways[0]
    joined = " and ".join(f'"{cell}"' for cell in ways[0] if cell and cell not in cells)
    outcome = f"It is read with {joined} in one cell" if len(ways) == 1 else "Which cell was split is unclear"
    table.warn(table.sheet.row_name(row), f"The row has more cells than the header. {outcome}.")


def _ways(cells: Row, excess: int, width: int) -> Iterator[Row]:
    """The row with that many of its commas taken back into a name, a sum or a date."""
    pairs = range(1, min(len(cells), width + excess))
    joints = [n for n in pairs if _joined(cells[n - 1], cells[n]) or _joined(f"1,{cells[n - 1]}", cells[n])]
    for chosen in islice(combinations(joints, excess), MOST_WAYS_TRIED):
        way: Row = []
        for n, cell in enumerate(cells):
            way.append(_joined(way.pop(), cell) if n in chosen else cell)
            if n in chosen and not way[-1]:
                break
        else:
            yield way + [""] * excess


def _joined(left: str, right: str) -> str:
    if WITH_THOUSANDS.fullmatch(f"{left},{right}"):
        return f"{left},{right}"
    is_name = is_text(left) and is_text(right) and not right[0].isdigit()
    return f"{left}, {right}" if is_name or _DATE_IN_WORDS.fullmatch(f"{left}, {right}") else ""


def _doubt(table: Table, row: int, columns: Iterable[int]) -> None:
    table.sheet.doubts |= {(row, column): OUT_OF_STEP for column in columns}
