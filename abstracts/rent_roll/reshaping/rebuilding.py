from collections.abc import Sequence
from dataclasses import replace

from abstracts.rent_roll.sheets.grid import Place, Sheet, squared

Moved = tuple[str, Place]  # a cell's text, and where it was


def moved(sheet: Sheet, row: int, column: int) -> Moved:
    return sheet.rows[row][column] if row < len(sheet.rows) else "", (row, column)


def rebuilt(sheet: Sheet, titles: int, table: Sequence[Sequence[Moved | None]]) -> Sheet:
    """The sheet's first `titles` rows, then the table, whose first row is its header."""
    rows = [list(row) for row in sheet.rows[:titles]] + [[cell[0] if cell else "" for cell in row] for row in table]
    origins = {(titles + r, c): cell[1] for r, row in enumerate(table) for c, cell in enumerate(row) if cell}
    return replace(sheet, rows=squared(rows), merged=[], lengths=[], origins=origins, header_row=titles)
