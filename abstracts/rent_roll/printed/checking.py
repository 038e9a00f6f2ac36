"""What a scan's own totals say of the figures that OCR read."""

from collections.abc import Sequence
from dataclasses import replace

from abstracts.lease_file import FileValue, LeaseFile
from abstracts.rent_roll.blocks import Block, TotalRow
from abstracts.rent_roll.header import IDENTITY
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.records import Tie
from abstracts.rent_roll.table import Table

UNTIED = "read from a scan whose printed total does not tie: check it on the page"


def checked_against_totals(
    table: Table, blocks: list[Block], leases: Sequence[LeaseFile], totals: list[TotalRow], ties: Sequence[Tie]
) -> tuple[LeaseFile, ...]:
    """The leases, with a mark on each scanned figure that the next total beneath it does not bear out."""
    sheet = table.sheet
    if not sheet.scanned_pages:
        return tuple(leases)
    outcomes = {tie.where: tie.agrees for tie in ties}
    columns = table.columns.having(Role.RENT, Role.AMOUNT, Role.DEPOSIT, Role.PREPAID, Role.AREA)
    untied = set[str]()
    for block in (block for block in blocks if sheet.is_scanned(block.row)):
        _warn_of_doubtful_names(table, block.row)
        for column in columns:
            names = (sheet.cell_name(total.row, column.index) for total in totals if total.row > block.row)
            if not next((outcomes[name] for name in names if name in outcomes), True):
                rows = [row for space in (block, *block.spaces) for row in (space.row, *space.below)]
                untied |= {sheet.cell_name(row, column.index) for row in rows}
    tied = ", ".join(dict.fromkeys(f'"{tie.heading}"' for tie in ties))
    checked = f"Printed totals check only {tied}" if tied else "No printed total checks its figures"
    table.warn(sheet.title, f"This roll was read by OCR. {checked}, so compare the rest with the page.")
    marked = [_marked(lease, untied) for lease in leases]
    if count := sum(UNTIED in value.working for lease in marked for value in lease.values.values()):
        table.warn(sheet.title, f"{count:,} of its figures {'are' if count > 1 else 'is'} marked as {UNTIED}.")
    return tuple(marked)


def _warn_of_doubtful_names(table: Table, row: int) -> None:
    for column in table.columns.having(*IDENTITY):
        if doubt := table.sheet.doubt(row, column.index):
            table.warn(table.sheet.cell_name(row, column.index), f'"{column.heading}" is in doubt: {doubt}.')


def _marked(lease: LeaseFile, untied: set[str]) -> LeaseFile:
    def mark(value: FileValue) -> FileValue:
        is_untied = value.source in untied or value.source.rpartition(" with ")[0] in untied  # of a sum of cells
        return replace(value, working="; ".join(filter(None, [value.working, UNTIED]))) if is_untied else value

    steps = tuple(replace(step, rent=mark(step.rent)) for step in lease.rent_steps)
    return replace(lease, values={key: mark(value) for key, value in lease.values.items()}, rent_steps=steps)
