"""Sheets that are not one row for each lease, rebuilt so that they are. Every cell remembers where it was."""

from abstracts.rent_roll.header import Header
from abstracts.rent_roll.reshaping.forms import from_forms, transposed
from abstracts.rent_roll.reshaping.lines import from_argus_blocks, pivoted, unfolded
from abstracts.rent_roll.sheets.grid import Sheet
from reading.catalogue import Catalogue


def from_lines(sheet: Sheet, headers: list[Header], catalogue: Catalogue) -> Sheet | None:
    """Where a lease takes several lines, each with its own meaning."""
    if not headers:
        return None
    header = next((header for header in headers if header.lists_leases), headers[0])
    return from_argus_blocks(sheet) or pivoted(sheet, headers[0], catalogue) or unfolded(sheet, header, catalogue)


def from_labels(sheet: Sheet, headers: list[Header], catalogue: Catalogue) -> Sheet | None:
    """Where the labels run down the sheet: a lease in each column, or a form for each lease."""
    return transposed(sheet, catalogue) or from_forms(sheet, headers, catalogue)
