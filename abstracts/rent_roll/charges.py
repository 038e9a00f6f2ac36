"""Which lines of a lease are base rent, by the names of their charges."""

import re
from collections.abc import Iterator

from abstracts.rent_roll import labels
from abstracts.rent_roll.blocks import Block
from abstracts.rent_roll.columns import settle_columns
from abstracts.rent_roll.header import Header
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.rent_columns import RentColumns, rent_columns
from abstracts.rent_roll.shapes import is_nothing, is_text
from abstracts.rent_roll.table import Table
from reading.names import plain_words

CHARGE_KINDS = {"base": "Base rent", "other": "Not base rent"}
MOST_QUESTIONS = 40

_NOT_OF_RENT = re.compile(r"option|amendment|renewal|recover|percent|free|abate")


class Charges:
    def __init__(self, table: Table, blocks: list[Block]) -> None:
        self.table = table
        self.groups = rent_columns(table.columns)
        self._inner: dict[str, list[RentColumns]] = {}
        self._largest = self._largest_unknown_codes(blocks)

    def rows(self, block: Block) -> Iterator[tuple[RentColumns, int]]:
        """Each row of the lease that holds an amount, with the columns that it is in."""
        tables = [(self.groups, [block.row, *block.below])]
        tables += [(self._inner_groups(header, rows), rows) for header, rows in block.inner]
        for groups, rows in tables:
            for row in rows:
                cells = self.table.sheet.rows[row]
                yield from ((g, row) for g in groups if not all(is_nothing(cells[c.index]) for c in g.amounts))

    def names(self, group: RentColumns, row: int, block: Block) -> list[str]:
        """What the row calls its charge: its codes, or in a table with none, the words on a row beneath a lease."""
        cells = self.table.sheet.rows[row]
        if group.codes:
            return [cells[column.index] for column in group.codes if cells[column.index]]
        if block.is_own(row):
            return []
        words = filter(is_text, cells[: group.amounts[0].index])
        return [cell for cell in words if cell not in (block.suite, block.property)]

    def is_base(self, group: RentColumns, row: int, block: Block) -> bool:
        names = self.names(group, row, block)
        if not group.codes:
            return not any(map(labels.is_other_charge, names))
        if not names:
            return group.is_steps or (row == block.row and not block.below and group.amounts[0].role == Role.RENT)
        largest = names[0] in self._largest
        likely = "base" if largest or _is_named_base(names) else "other"
        topic, text = f"charge.{plain_words(names[0])[:40]}", f'Is the charge "{names[0]}" base rent?'
        if len(self.table.questions) > MOST_QUESTIONS:
            return (self.table.answer(topic) or likely) == "base"
        evidence = "it is the largest charge of leases that have no other rent" if largest else "its name"
        if largest and not self.table.answer(topic):
            self.table.warn(
                self.table.sheet.title, f'The charge "{names[0]}" is read as base rent, because {evidence}.'
            )
        return self.table.ask(topic, text, CHARGE_KINDS, likely, evidence) == "base"

    def _largest_unknown_codes(self, blocks: list[Block]) -> set[str]:
        """Every owner has its own codes. One that heads every lease it is in, beside no known rent, is the rent."""
        leading, trailing = set[str](), set[str]()
        for block in blocks if any(group.codes for group in self.groups) else []:
            lines = [
                (self._size(g, row), names)
                for g, row in self.rows(block)
                if g.codes and (names := self.names(g, row, block))
            ]
            if not any(_is_named_base(names) for _, names in lines) and lines:
                size, first = max(lines)
                leading |= {first[0]} if size > 0 and not any(map(labels.is_other_charge, first)) else set()
                lines = [line for line in lines if line[1][0] != first[0]]
            trailing |= {names[0] for _, names in lines}
        return leading - trailing

    def _size(self, group: RentColumns, row: int) -> float:
        amount = self.table.peek(row, group.amounts[0], self.table.amount)
        return float(amount.number) if amount and not group.is_steps else 0

    def _inner_groups(self, header: Header, rows: list[int]) -> list[RentColumns]:
        if header.layout not in self._inner:
            body = [self.table.sheet.rows[row] for row in rows]
            columns = settle_columns(header, body, self.table.answers, steps_only=True)
            title = " ".join([heading for heading in header.headings if heading][:2]).casefold()
            self._inner[header.layout] = [] if _NOT_OF_RENT.search(title) else rent_columns(columns)
        return self._inner[header.layout]


def _is_named_base(names: list[str]) -> bool:
    return any(map(labels.is_base_charge, names)) and not any(map(labels.is_other_charge, names))
