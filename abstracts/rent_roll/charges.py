"""Which lines of a lease are base rent, by the names of their charges."""

import re
from collections.abc import Iterator

from abstracts.questions import Question
from abstracts.rent_roll import labels
from abstracts.rent_roll.blocks import Block
from abstracts.rent_roll.columns import settle_columns
from abstracts.rent_roll.header import Header
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.own_codes import Billed, OwnCodes, topic_of
from abstracts.rent_roll.rent_columns import RentColumns, rent_columns
from abstracts.rent_roll.shapes import is_nothing, is_text
from abstracts.rent_roll.table import Table

CHARGE_KINDS = {"base": "Base rent", "other": "Not base rent"}
MOST_QUESTIONS = 40

_NOT_OF_RENT = re.compile(r"option|amendment|renewal|recover|percent|free|abate")


class Charges:
    def __init__(self, table: Table, blocks: list[Block]) -> None:
        self.table = table
        self.groups = rent_columns(table.columns)
        self._inner: dict[str, list[RentColumns]] = {}
        spaces = [space for block in blocks for space in (block, *block.spaces)]
        self._codes = OwnCodes(table, map(self._billed, spaces) if any(group.codes for group in self.groups) else [])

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
        labelled = block.labelled[row].columns if row in block.labelled and group.is_steps else ()
        words = [cell for n, cell in enumerate(cells[: group.amounts[0].index]) if is_text(cell) and n not in labelled]
        return [cell for cell in words if cell not in (block.suite, block.property)]

    def is_base(self, group: RentColumns, row: int, block: Block) -> bool:
        names = self.names(group, row, block)
        if not group.codes:
            return not any(map(labels.is_other_charge, names))
        if not names:
            return group.is_steps or (row == block.row and not block.below and group.amounts[0].role == Role.RENT)
        likely, evidence = self._codes.reading_of(names)
        topic, text = topic_of(names), f'Is the charge "{names[0]}" base rent?'
        if len(self.table.questions) > MOST_QUESTIONS and not self.table.question(topic):
            return (self.table.answer(topic) or likely) == "base"
        return self.table.ask(topic, text, CHARGE_KINDS, likely, evidence) == "base"

    def is_another_charge(self, group: RentColumns, row: int, block: Block) -> bool:
        """Of a row that is not base rent. Where no code says what it is, an option's rent or free rent is no charge."""
        names = self.names(group, row, block)
        return bool(names) and bool(group.codes or not _NOT_OF_RENT.search(" ".join(names).casefold()))

    def open_question(self, group: RentColumns, row: int, block: Block) -> Question | None:
        """Whether the row's charge is base rent, while nobody has said."""
        names = self.names(group, row, block) if group.codes else []
        question = self.table.question(topic_of(names)) if names else None
        return question if question and not question.answer else None

    def _billed(self, block: Block) -> list[Billed]:
        return [
            Billed(names, row, group.amounts[0], block.row)
            for group, row in self.rows(block)
            if group.codes and not group.is_steps and (names := self.names(group, row, block))
        ]

    def _inner_groups(self, header: Header, rows: list[int]) -> list[RentColumns]:
        if header.layout not in self._inner:
            body = [self.table.sheet.rows[row] for row in rows]
            columns = settle_columns(header, body, self.table.answers, steps_only=True)
            self._inner[header.layout] = [] if is_of_other_terms(header) else rent_columns(columns)
        return self._inner[header.layout]


def is_of_other_terms(header: Header) -> bool:
    """Whether a table inside a lease is titled as one of options, amendments or anything else but rent."""
    return bool(_NOT_OF_RENT.search(" ".join([heading for heading in header.headings if heading][:2]).casefold()))
