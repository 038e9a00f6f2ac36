"""What a lease's rows hold that gave it nothing. Whatever the cause, it is named and not taken for silence."""

from collections import Counter
from dataclasses import replace

from abstracts.lease_file import LeaseFile
from abstracts.rent_roll.blocks import Block
from abstracts.rent_roll.charges import Charges, is_of_other_terms
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.shapes import is_nothing
from abstracts.rent_roll.table import Table

NOT_READ = "beneath a lease, but no step, charge or item could be read from it"

_EVERY_LEASE_HAS = {Role.RENT: "base rent", Role.EXPIRATION: "expiration date"}


class Gaps:
    def __init__(self, table: Table, charges: Charges, leases: list[LeaseFile]) -> None:
        self.table, self.charges = table, charges
        self._named = {notice.where for notice in table.warnings}.union(*table.awaiting.values())
        counts = Counter(key for lease in leases for key in lease.values)
        self._usual = [key for key in _EVERY_LEASE_HAS if counts[key] >= len(leases) / 2 and not table.is_supplement]

    def noted(self, lease: LeaseFile, block: Block, charged: set[str]) -> LeaseFile:
        """`charged` are the keys of the items that are among its charges."""
        unread = []
        for key in (key for key in self.table.catalogue.keys if key not in lease.values):
            cells = self._entries(key, block)
            if key == Role.RENT and lease.rent_steps and not cells:
                continue
            if cells or key in charged:
                unread.append(key)
            if not self._named.intersection([*cells, lease.listed_at]):
                self._name(key, cells, lease, block)
        for space in (block, *block.spaces):
            self._skip_unused_rows(space, lease)
        return replace(lease, unread=tuple(unread)) if unread else lease

    def _entries(self, key: str, block: Block) -> list[str]:
        """The filled cells that are meant to give the item."""
        table, spaces = self.table, (block, *block.spaces)
        if key == Role.RENT:
            rows = [(g, row) for space in spaces for g, row in self.charges.rows(space) if not g.is_steps]
            cells = [] if table.is_supplement else [(row, c.index) for group, row in rows for c in group.amounts]
        else:
            columns = table.columns.having(key, *[Role.TERM] * (key == Role.EXPIRATION))
            cells = [(row, c.index) for s in spaces for row in (s.row, *s.repeats) for c in columns]
            cells += [(entry.row, entry.columns[1]) for entry in block.labelled.values() if entry.key == key]
        return [table.sheet.cell_name(row, n) for row, n in cells if not is_nothing(table.sheet.rows[row][n])]

    def _name(self, key: str, cells: list[str], lease: LeaseFile, block: Block) -> None:
        whose = " in ".join(filter(None, [lease.tenant, lease.suite]))
        if cells:
            cause = "no row of the lease gives a base rent now in force" if key == Role.RENT else "this gives no value"
            self.table.warn(cells[0], f'"{self.table.catalogue.item(key).label}" is left empty for {whose}: {cause}.')
        elif key in self._usual and not (key == Role.EXPIRATION and "Month to month" in lease.notes):
            column = self.table.columns.by_role.get(key)
            where = self.table.sheet.cell_name(block.row, column.index) if column else lease.listed_at
            self.table.warn(where, f"The sheet gives no {_EVERY_LEASE_HAS[Role(key)]} for {whose}.")

    def _skip_unused_rows(self, block: Block, lease: LeaseFile) -> None:
        table = self.table
        rows = [row for row in block.below if not self._repeats_the_lease(row, block)]
        rows += [row for header, inner in block.inner if not is_of_other_terms(header) for row in inner]
        for row in (row for row in rows if row not in table.used):
            amends = lease.amendments and any(table.cells(row, Role.AMENDMENTS, Role.AMENDMENT_DATE))
            is_named = any(
                table.sheet.cell_name(row, n) in self._named for n, c in enumerate(table.sheet.rows[row]) if c
            )
            if not (amends or is_named):
                table.skip(row, NOT_READ)

    def _repeats_the_lease(self, row: int, block: Block) -> bool:
        """With no step of its own."""
        steps = self.table.cells(row, Role.STEP_FROM, Role.STEP_RENT)
        return row in block.repeats and all(map(is_nothing, steps))
