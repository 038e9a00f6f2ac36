"""A PDF or a picture as a sheet, or the reason that it is no rent roll."""

from collections.abc import Sequence

from abstracts.rent_roll.printed.furniture import PrintedPage
from abstracts.rent_roll.printed.gridding import add_table
from abstracts.rent_roll.printed.paging import PrintedTable, tables_in
from abstracts.rent_roll.records import NoTable, RollRefused
from abstracts.rent_roll.sheets.grid import Sheet, UnreadableSheet, squared
from abstracts.rent_roll.titles import kind_in
from reading.catalogue import Catalogue
from reading.intake.pages import Origin, Page

LEAST_WORDS_OF_PROSE = 10


def printed_sheet(name: str, pages: Sequence[Page], catalogue: Catalogue) -> Sheet:
    tables, others = tables_in(list(pages), catalogue)
    if not any(line.has_figures for table in tables for line in table.body) or _is_another_paper(tables, others):
        raise NoTable(
            f"{name}: this is not a rent roll: it is not a table with a row for each lease, under headings such as "
            "Suite, Tenant and Rent."
        )
    sheet = Sheet(name, "", [], scanned_pages=frozenset(page.number for page in pages if page.origin is Origin.OCR))
    for table in tables:
        add_table(sheet, table, catalogue)
    try:
        sheet.rows = squared(sheet.rows)
    except UnreadableSheet as error:
        raise RollRefused(f"{name}: {error}") from error
    if others:
        numbers = ", ".join(str(page.number) for page in others)
        sheet.warnings.append(f"Pages that are no part of a table of leases are not read: {numbers}.")
    return sheet


def _is_another_paper(tables: list[PrintedTable], others: list[PrintedPage]) -> bool:
    """A lease or a certificate may hold a small table too, but is mostly sentences, and is not titled as a roll."""
    if any(kind_in([line.text]) for table in tables for line in table.titles[-8:] if len(line.text.split()) < 15):
        return False
    lines = [line for table in tables for line in (*table.titles, *table.body)]
    lines += [line for page in others for line in page.lines]
    prose = sum(len(line.phrases) <= 2 and len(line.text.split()) >= LEAST_WORDS_OF_PROSE for line in lines)
    return prose >= sum(line.has_figures for table in tables for line in table.body)
