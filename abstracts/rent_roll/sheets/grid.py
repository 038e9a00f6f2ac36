"""A sheet: rows of text, each as wide as the widest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce

MOST_BYTES = 50 * 2**20
MOST_UNPACKED_BYTES = 400 * 2**20
MOST_ROWS = 250_000
MOST_CELLS = 6_000_000
LONGEST_CELL = 2_000

# What stands in a cell whose formula has no stored result. It reads like the spreadsheet's own errors.
NO_STORED_VALUE = "#FORMULA!"

_INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]|_x000D_")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NOTE_NUMBER = re.compile(r"(?<=[\d)]) ?⁽?[⁰¹²³⁴-⁹]+(?:[,˒][⁰¹²³⁴-⁹]+)*⁾?")
_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?([1-9][0-9]{0,8})")
_QUOTED_AS_TEXT = re.compile(r'="(.*)"|\'([\d$(=+@-].*)')

Row = list[str]
Place = tuple[int, int]


class UnreadableSheet(ValueError):
    """The message names the cause."""


class StoredNumber(str):
    """A number that the workbook stores as one, so that its decimal mark is never in doubt."""

    __slots__ = ()


class StoredFrom1904(StoredNumber):
    """One in a workbook that counts its days from 1904, as Excel for the Mac once did."""

    __slots__ = ()


@dataclass
class Sheet:
    file: str
    name: str
    rows: list[Row]
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    hidden: bool = False
    origins: dict[Place, Place] | None = None  # where each cell was, in a sheet turned into a table
    header_row: int | None = None  # known beforehand in such a sheet
    doubts: dict[Place, str] = field(default_factory=dict)  # why a cell may give no value, by its place in the file
    warnings: list[str] = field(default_factory=list)  # of the whole sheet
    lengths: list[int] = field(default_factory=list)  # the cells in each line of a text file, empty ones included
    printed_at: list[tuple[int, int]] = field(default_factory=list)  # each row's page and line, in a PDF or a picture
    scanned_pages: frozenset[int] = frozenset()

    @cached_property
    def title(self) -> str:
        return f"{self.file}, sheet {self.name}" if self.name else self.file

    def origin(self, row: int, column: int) -> Place:
        return self.origins.get((row, column), (row, column)) if self.origins else (row, column)

    def doubt(self, row: int, column: int) -> str:
        return self.doubts.get(self.origin(row, column), "") if self.doubts else ""

    def is_scanned(self, row: int) -> bool:
        row = self.origin(row, 0)[0]
        return row < len(self.printed_at) and self.printed_at[row][0] in self.scanned_pages

    def cell_name(self, row: int, column: int) -> str:
        row, column = self.origin(row, column)
        if self.printed_at:
            return f"{self._line_name(row)}, column {column_letters(column)}"
        return f"{self.title}, cell {column_letters(column)}{row + 1}"

    def row_name(self, row: int) -> str:
        if self.origins is not None:
            return self.cell_name(row, next((n for n, cell in enumerate(self.rows[row]) if cell), 0))
        return self._line_name(row) if self.printed_at else f"{self.title}, row {row + 1}"

    def _line_name(self, row: int) -> str:
        page, line = self.printed_at[min(row, len(self.printed_at) - 1)]
        return f"{self.title}, {'scanned ' * (page in self.scanned_pages)}page {page}, line {line}"

    def column_name(self, row: int, column: int) -> str:
        """Where the column under that heading is: a letter, or in a turned sheet the label's cell."""
        if self.origins is None:
            return column_letters(column)
        return self.cell_name(row, column).rpartition(" ")[2]


@lru_cache(maxsize=1024)
def column_letters(column: int) -> str:
    rest, last = divmod(column, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + last)


@lru_cache(maxsize=1024)
def column_number(letters: str) -> int:
    return reduce(lambda number, letter: number * 26 + ord(letter) - ord("A") + 1, letters, 0) - 1


def place_of(address: str) -> Place:
    """Of a cell named as "D7" or "$D$7". Raises ValueError."""
    found = _ADDRESS.fullmatch(address)
    if not found:
        raise ValueError(address)
    return int(found[2]) - 1, column_number(found[1])


def tidy(text: str) -> str:
    """One line, without invisible characters, a figure's note number, or the quoting that keeps a number text."""
    text = " ".join(_INVISIBLE.sub("", text[:LONGEST_CELL]).split())
    text = text if text.isascii() else _NOTE_NUMBER.sub("", text.translate(_FULL_WIDTH))
    quoted = _QUOTED_AS_TEXT.fullmatch(text)
    return (quoted[1] or quoted[2] or "") if quoted else text


def squared(rows: Iterable[Row]) -> list[Row]:
    """The rows cut or padded to the width that is in use."""
    kept: list[Row] = []
    width = 0
    for row in rows:
        while row and not row[-1]:
            row.pop()
        kept.append(row)
        width = max(width, len(row))
        if row:
            check_size(len(kept), width)
    while kept and not kept[-1]:
        kept.pop()
    return [row + [""] * (width - len(row)) for row in kept]


def check_size(height: int, width: int) -> None:
    if height > MOST_ROWS or height * width > MOST_CELLS:
        raise UnreadableSheet(
            f"a sheet reaches row {height:,} and column {column_letters(width - 1)}, over the limit of "
            f"{MOST_ROWS:,} rows or {MOST_CELLS:,} cells. Delete stray cells far from the table, or split the file."
        )
