"""The totals that a sheet prints, tied to the rows that were read as leases."""

from bisect import bisect_left
from decimal import Decimal
from itertools import accumulate

from abstracts.rent_roll.blocks import Block, TotalRow
from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.records import Tie
from abstracts.rent_roll.table import Table

_TIED = (Role.RENT, Role.AMOUNT, Role.DEPOSIT, Role.PREPAID, Role.AREA)


class _Sums:
    """Sums of one column between any two rows."""

    def __init__(self, table: Table, column: Column, rows: list[int]) -> None:
        self.rows = sorted(rows)
        amounts = (table.peek(row, column, table.amount) for row in self.rows)
        self.running = [Decimal(0), *accumulate(amount.number if amount else Decimal(0) for amount in amounts)]

    def between(self, start: int, stop: int) -> Decimal:
        return self.running[bisect_left(self.rows, stop)] - self.running[bisect_left(self.rows, start)]


def tie_totals(table: Table, blocks: list[Block], totals: list[TotalRow], unread: list[int]) -> list[Tie]:
    """A total may cover the rows since the last total, its property or the whole table, with or without vacancies."""
    spaces = [space for block in blocks for space in (block, *block.spaces)]
    own = [space.row for space in spaces]
    lease_rows = sorted(block.row for block in blocks)
    ties = []
    for column in table.columns.having(*_TIED) if totals else []:
        if column.meaning.per_area:
            continue
        with_charges = own + [row for space in spaces for row in space.below]
        order = [with_charges, own] if column.role == Role.AMOUNT else [own, with_charges]
        sums = [_Sums(table, column, rows) for rows in (*order, order[0] + unread, unread)]
        for last, total in zip([None, *totals], totals, strict=False):
            since = last.row if last else table.body.start
            of_one_lease = bisect_left(lease_rows, total.row) - bisect_left(lease_rows, since) <= 1 < len(blocks)
            tie = _tie(table, column, total, [total.group_starts, since, table.body.start], sums)
            if tie and (not of_one_lease or total.row > max(own)) and not (of_one_lease and not tie.agrees and ties):
                ties.append(tie)
    return ties


def _tie(table: Table, column: Column, total: TotalRow, starts: list[int], sums: list[_Sums]) -> Tie | None:
    printed = table.peek(total.row, column, table.amount)
    if not printed or not printed.number:
        return None
    # A total printed in whole dollars, or over unrounded formulas, is off by less than one.
    agreeing = [each for each in sums for start in starts if abs(each.between(start, total.row) - printed.number) < 1]
    if agreeing == [sums[-1]] * len(agreeing) and agreeing:
        return None  # the total of the vacant or future rows
    read = printed.number if agreeing else sums[0].between(starts[0], total.row)
    places = 0 if column.role == Role.AREA else 2
    where = table.sheet.cell_name(total.row, column.index)
    return Tie(where, column.heading, f"{printed.number:,.{places}f}", f"{read:,.{places}f}", bool(agreeing))
