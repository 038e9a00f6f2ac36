"""The totals that a sheet prints, tied to the rows that were read as leases."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate

from abstracts.rent_roll.blocks import Block, TotalRow
from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.records import Tie
from abstracts.rent_roll.table import Table

_TIED = (Role.RENT, Role.AMOUNT, Role.DEPOSIT, Role.PREPAID, Role.AREA)
_GRAND = re.compile("grand total", re.IGNORECASE)


class _Sums:
    """Sums of one column between any two rows."""

    def __init__(self, table: Table, column: Column, rows: list[int]) -> None:
        self.rows = sorted(rows)
        amounts = (table.peek(row, column, table.amount) for row in self.rows)
        self.running = [Decimal(0), *accumulate(amount.number if amount else Decimal(0) for amount in amounts)]

    def between(self, start: int, stop: int) -> Decimal:
        return self.running[bisect_left(self.rows, stop)] - self.running[bisect_left(self.rows, start)]


def tie_totals(table: Table, blocks: list[Block], totals: list[TotalRow], unread: list[int]) -> list[Tie]:
    """`unread` are the vacant, future and former rows, which a printed total may or may not count."""
    columns = [column for column in table.columns.having(*_TIED) if not column.meaning.per_area]
    return [
        tie for column in columns if totals and blocks for tie in _Tying(table, column, blocks, unread).ties(totals)
    ]


class _Tying:
    def __init__(self, table: Table, column: Column, blocks: list[Block], unread: list[int]) -> None:
        self.table, self.column = table, column
        self.lease_rows = [block.row for block in blocks]
        spaces = [space for block in blocks for space in (block, *block.spaces)]
        own = [space.row for space in spaces]
        with_charges = own + [row for space in spaces for row in space.below]
        usual, other = (with_charges, own) if table.columns.having(Role.CHARGE) else (own, with_charges)
        self.sums = [_Sums(table, column, rows) for rows in (usual, other, usual + unread)]
        self.unread = _Sums(table, column, unread)

    def ties(self, totals: list[TotalRow]) -> Iterator[Tie]:
        """A total may cover its property, the rows since the last total, or the whole table."""
        since = self.table.body.start
        for total in totals:
            printed = self.table.peek(total.row, self.column, self.table.amount)
            if printed and printed.number and not self._is_of_something_else(total, since, printed.number):
                starts = (total.group_starts, since, self.table.body.start)
                yield self._tie(total, starts, printed.number)
            since = total.row

    def _is_of_something_else(self, total: TotalRow, since: int, printed: Decimal) -> bool:
        """The total of one lease, of rows that were skipped, or of a summary that follows the grand total."""
        above, before = bisect_left(self.lease_rows, total.row), bisect_left(self.lease_rows, since)
        if above == before:
            is_grand = above == len(self.lease_rows) and _GRAND.search(" ".join(self.table.sheet.rows[total.row]))
            return not is_grand and not self._matches(self.sums, (self.table.body.start,), total, printed)
        of_last_lease = self._matches(self.sums[:2], (self.lease_rows[above - 1],), total, printed)
        if len(self.lease_rows) > 1 and (of_last_lease or (above - before == 1 and since > self.table.body.start)):
            return not self._matches(self.sums, (self.table.body.start,), total, printed) or above == 1
        return self._matches([self.unread], (since,), total, printed)

    def _matches(self, sums: list[_Sums], starts: tuple[int, ...], total: TotalRow, printed: Decimal) -> bool:
        # A total printed in whole dollars, or over unrounded formulas, is off by less than one. OCR can be too.
        is_exact = self.table.sheet.is_scanned(total.row) and printed.as_tuple().exponent != 0
        slack = Decimal("0.01" if is_exact else 1)
        return any(abs(each.between(start, total.row) - printed) < slack for each in sums for start in starts)

    def _tie(self, total: TotalRow, starts: tuple[int, ...], printed: Decimal) -> Tie:
        agrees = self._matches(self.sums, starts, total, printed)
        read = printed if agrees else self.sums[0].between(starts[0], total.row)
        places = 0 if self.column.role == Role.AREA else 2
        where = self.table.sheet.cell_name(total.row, self.column.index)
        return Tie(where, self.column.heading, f"{printed:,.{places}f}", f"{read:,.{places}f}", agrees)
