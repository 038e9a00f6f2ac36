"""Cells that markup lists row by row, put in their columns."""

import re

from abstracts.rent_roll.sheets.grid import Place, Row, check_size

WIDEST_SPAN = 1_000


class Placing:
    """Places cells as a browser does, around those that span rows or columns."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.merged: list[tuple[Place, Place]] = []
        self._taken_until: dict[int, int] = {}

    def add_row(self, at: int = 0) -> None:
        check_size(at, 1)
        self.rows += [[] for _ in range(max(1, at - len(self.rows)))]

    def add_cell(self, text: str, down: int = 1, across: int = 1, at: int = 0) -> Place:
        top, row = len(self.rows) - 1, self.rows[-1]
        while self._taken_until.get(len(row), -1) >= top or len(row) < min(at, WIDEST_SPAN) - 1:
            row.append("")
        left, across = len(row), min(across, WIDEST_SPAN)
        row += [text] + [""] * (across - 1)
        check_size(top + 1, len(row))
        if down > 1 or across > 1:
            self.merged.append(((top, left), (top + down - 1, left + across - 1)))
            self._taken_until.update(dict.fromkeys(range(left, left + across), top + down - 1))
        return top, left


def count_in(attribute: str | None, least: int) -> int:
    return max(int(attribute), least) if attribute and re.fullmatch(r"[0-9]{1,9}", attribute) else least
