"""Printed tables laid out, one under another, as the rows of one sheet."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from abstracts.rent_roll.headings import meaning_of
from abstracts.rent_roll.printed.bands import Band, bands_of, cut_at_bands
from abstracts.rent_roll.printed.heading_rows import heading_rows
from abstracts.rent_roll.printed.lines import HALF_A_LINE, Line, Phrase
from abstracts.rent_roll.printed.paging import PrintedTable
from abstracts.rent_roll.printed.pairing import columns_under
from abstracts.rent_roll.printed.wrapping import PrintedRow, Unwrapper
from abstracts.rent_roll.shapes import is_number
from abstracts.rent_roll.sheets.appearance import Run, live_text
from abstracts.rent_roll.sheets.grid import Row, Sheet
from reading.catalogue import Catalogue

EMPTY_LINE = 1.8  # times the usual distance between rows
RIGHT_HAND_CORNER = 0.65

_CENTS = re.compile(r"\.\d\d\)?-?$")


def add_table(sheet: Sheet, table: PrintedTable, catalogue: Catalogue) -> None:
    header = table.header
    first = min(header.phrases, key=lambda phrase: phrase.left)
    columns, labels = columns_under(header, bands_of(table.body, margin=first.right + 4 * first.space))
    # The first title is taken for the property, and one in the right-hand corner is more likely its manager.
    for line in sorted(table.titles, key=lambda line: line.left > RIGHT_HAND_CORNER):
        _add(sheet, line, [phrase.text for phrase in line.phrases])
    headings = heading_rows(columns, labels, catalogue)
    for cells in [[], *headings]:
        _add(sheet, header.lines[0], cells)
    roles = [meaning.role if (meaning := meaning_of(text, catalogue)) else None for text in headings[-1]]
    rows = [_placed(line, columns, at_margin=line in table.heads) for line in table.body]
    start = len(sheet.rows)
    _add_rows(sheet, Unwrapper(columns, roles).joined(rows), rows, len(columns))
    _doubt_odd_figures(sheet, range(start, len(sheet.rows)), len(columns))


def _placed(line: Line, columns: list[Band], *, at_margin: bool) -> PrintedRow:
    if at_margin:
        return PrintedRow(line, {0: line.phrases})
    row = PrintedRow(line, {})
    for whole in line.phrases:
        is_label = len(line.phrases) == 1 and whole.left < columns[0].right
        for phrase in [whole] if is_label else cut_at_bands(whole, columns):
            row.cells.setdefault(_column_of(phrase, columns), []).append(phrase)
    return row


def _column_of(phrase: Phrase, columns: list[Band]) -> int:
    """Words run on to the right of their cell, and a long figure to the left."""
    overlaps = {n: shared for n, band in enumerate(columns) if (shared := phrase.overlap(band.left, band.right)) > 0}
    if not overlaps:
        return min(range(len(columns)), key=lambda n: columns[n].distance_to(phrase))
    if phrase.is_figure:
        return max(overlaps, key=overlaps.__getitem__)
    starts = (n for n in range(min(overlaps) + 1) if columns[n].distance_to(phrase) < 0)
    return min(
        (n for n in starts if not columns[n].holds_figures or phrase.left < columns[n].usual_right),
        default=min(overlaps),
    )


def _add_rows(sheet: Sheet, rows: list[PrintedRow], lines: list[PrintedRow], width: int) -> None:
    distances = {below.line: above.line.distance_to(below.line) for above, below in pairwise(lines)}
    usual = median([each for each in distances.values() if each > HALF_A_LINE] or [0])
    for row in rows:
        if EMPTY_LINE * usual < distances.get(row.line, 0) < 99:
            _add(sheet, row.line, [])
        cells = [""] * width
        for column, phrases in row.cells.items():
            cells[column], doubt = live_text([run for phrase in phrases for run in (Run(" "), *phrase.runs)])
            if any(word.doubted for phrase in phrases for word in phrase.words):
                doubt = f'"{cells[column][:60]}" cannot be read for certain'
            if doubt:
                sheet.doubts[len(sheet.rows), column] = doubt
        _add(sheet, row.line, cells)
        if not any(cells):
            sheet.warnings.append(f"Line {row.line.number} of page {row.line.page} is struck out, and is not read.")


def _add(sheet: Sheet, line: Line, cells: Row) -> None:
    sheet.rows.append(cells)
    sheet.printed_at.append((line.page, line.number))


def _doubt_odd_figures(sheet: Sheet, rows: range, width: int) -> None:
    """OCR can be sure of every digit and still lose the point, in a column where the others have cents."""
    scanned = [row for row in rows if sheet.is_scanned(row) and sheet.rows[row]]
    for column in range(width):
        numbers = {
            row: cell for row in scanned if is_number(cell := sheet.rows[row][column]) and re.search("[1-9]", cell)
        }
        with_cents = Counter(bool(_CENTS.search(cell)) for cell in numbers.values())
        for row, cell in numbers.items() if with_cents[True] >= 2 * with_cents[False] else ():
            if not _CENTS.search(cell):
                sheet.doubts.setdefault((row, column), f'the scan reads "{cell}", where its column has cents')
