"""CSV: one plain table, which a spreadsheet opens without running any cell."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from itertools import chain
from typing import IO, Any

from reading.values.typed import cents_text
from review.reports.audit import audit
from review.reports.cells import Cell, Money, Percent, Struck, Table, fitted
from review.reports.differences import with_differences
from review.reports.quality import quality_in_words
from review.reports.records import Report
from review.reports.wording import CLOSING_STATEMENT

MOST_NAMES = 40  # of each topic, so that all the topics fit in one cell


def write_csv(report: Report, stream: IO[bytes]) -> None:
    audit(report)
    write_table(with_differences(report), report, stream)


def write_table(table: Table[Any], report: Report, stream: IO[bytes]) -> None:
    """The closing statement is on every row, so no filter drops it. Run quality is long, and is on the first alone."""
    lines = table.lines()
    first = next(lines, [None] * len(table.columns))
    header: list[Cell] = [*(column.title for column in table.columns), "Closing statement", "Run quality"]
    opening = [header, [*first, CLOSING_STATEMENT, quality_in_words(report.quality, MOST_NAMES)]]
    _write(chain(opening, ([*line, CLOSING_STATEMENT, None] for line in lines)), stream)


def _write(lines: Iterable[list[Cell]], stream: IO[bytes]) -> None:
    # Excel takes a file with no byte order mark for the machine's own code page.
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", newline="")
    csv.writer(text).writerows([_field(cell) for cell in line] for line in lines)
    text.detach()


def _field(cell: Cell) -> str:
    match cell:
        case None:
            return ""
        case Money():
            return cents_text(cell.cents)
        case Percent():
            return str(cell.value)
        case str() | Struck():
            text = fitted(str(cell))
            return f"'{text}" if _would_run(text) else text
    return str(cell)


def _would_run(text: str) -> bool:
    """Spreadsheets skip leading space, and some take a full-width sign for the plain one."""
    opening = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return opening.startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
