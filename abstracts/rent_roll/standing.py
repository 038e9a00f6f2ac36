"""Which of a table's leases are in force on its date, where only their dates say."""

from collections import Counter
from datetime import date

from abstracts.rent_roll.blocks import Block, wants_future_leases
from abstracts.rent_roll.entries import days_in
from abstracts.rent_roll.labels import Standing
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.table import Table
from reading.names import suite_key


def blocks_in_force(table: Table, blocks: list[Block]) -> list[Block]:
    """Without those that have not begun, and those that have ended in a suite now let to another."""
    if table.is_supplement:
        return blocks
    lettings = Counter(map(_place, blocks))
    future = [b for b in blocks if not b.known_current and _begins_later(table, b, shared=lettings[_place(b)] > 1)]
    # Where most leases seem not to have begun, it is the as-of date that is wrong.
    if future and len(future) <= len(blocks) / 2 and not wants_future_leases(table):
        blocks = _without(table, blocks, future, Standing.FUTURE, f"it starts after {table.today.isoformat()}")
    ended = [block for block in blocks if lettings[_place(block)] > 1 and _has_ended(table, block)]
    ended_rows = {block.row for block in ended}
    relet = {_place(block) for block in blocks if block.suite and block.row not in ended_rows}
    former = [block for block in ended if _place(block) in relet and not block.known_current]
    return _without(table, blocks, former, Standing.PAST, "it has expired, and its suite is let to another")


def row_in_force(table: Table, block: Block) -> int:
    """Of the rows that repeat a lease for one term after another, the last to have begun."""
    starts = {row: term_start(table, row) or date.min for row in (block.row, *block.repeats)} if block.repeats else {}
    return max((row for row in starts if starts[row] <= table.today), key=starts.__getitem__, default=block.row)


def _place(block: Block) -> tuple[str, str]:
    return block.property, suite_key(block.suite)


def term_start(table: Table, row: int) -> date | None:
    if term := table.columns.by_role.get(Role.TERM):
        return next(iter(table.peek(row, term, table.dates(term, days_in)) or []), None)
    return table.day(row, table.columns.by_role.get(Role.COMMENCEMENT))


def _begins_later(table: Table, block: Block, *, shared: bool) -> bool:
    """Rent may start long after a lease does, so its start counts only against a rival for the suite."""
    start = term_start(table, row_in_force(table, block))
    if start is None and shared and block.suite:
        start = table.day(block.row, next((c for c in table.columns.having(Role.STEP_FROM) if c.is_rent_start), None))
    return start is not None and start > table.today


def _has_ended(table: Table, block: Block) -> bool:
    end = table.day(row_in_force(table, block), table.columns.by_role.get(Role.EXPIRATION))
    return end is not None and end < table.today


def _without(table: Table, blocks: list[Block], gone: list[Block], standing: Standing, cause: str) -> list[Block]:
    for block in gone:
        table.skip(block.row, standing)
        table.warn(table.sheet.row_name(block.row), f"This lease is left out: {cause}.")
    rows = {block.row for block in gone}
    return [block for block in blocks if block.row not in rows]
