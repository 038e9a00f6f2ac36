"""The items of one lease other than its rent, each from the cell that carries it."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from abstracts.lease_file import FileValue
from abstracts.rent_roll.balances import BALANCES, Balances
from abstracts.rent_roll.beneath import options_beneath
from abstracts.rent_roll.blocks import Block
from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.currencies import currency_of
from abstracts.rent_roll.entries import (
    LETTER_OF_CREDIT,
    MONTH_TO_MONTH,
    cash_part,
    cents_of,
    check_has_value,
    day_in,
    days_in,
)
from abstracts.rent_roll.heading_rules import NAMED_REMAINING, VAGUE
from abstracts.rent_roll.labels import is_other_charge
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.notation import Ambiguous
from abstracts.rent_roll.options import options_remaining
from abstracts.rent_roll.shapes import is_nothing, is_number, is_text
from abstracts.rent_roll.table import Table
from reading.catalogue import Item
from reading.values import Kind, UnreadableValue, Value, parse_value


class LeaseCells:
    """Reads one lease. `row` is the one of its rows that is in force."""

    def __init__(self, table: Table, block: Block, row: int, balances: dict[str, Balances]) -> None:
        self.table, self.block, self.row, self.balances = table, block, row, balances
        self.notes: list[str] = []

    def value(self, item: Item) -> FileValue | None:
        column = self.table.columns.by_role.get(item.key)
        is_blank = column is None or is_nothing(self.table.sheet.rows[self.row][column.index])
        return self._from_columns(item) or (self._from_beneath(item) if is_blank else None)

    def _from_beneath(self, item: Item) -> FileValue | None:
        entries = [entry for entry in self.block.labelled.values() if entry.key == item.key]
        if not entries:
            return None
        self.table.used |= {entry.row for entry in entries}
        first, column = entries[0], self.table.columns.all[entries[0].columns[1]]
        try:
            if doubt := max(self.table.sheet.doubt(entry.row, entry.columns[1]) or "" for entry in entries):
                raise UnreadableValue(doubt)
            if item.key == Role.OPTIONS:
                value, working = options_beneath(entries)
            elif len(entries) > 1 or LETTER_OF_CREDIT.search(first.text):
                raise UnreadableValue(f'"{first.text[:60]}" is not the one sum of cash held')
            else:
                value, working = self._money(item.key, first.text)
        except (UnreadableValue, Ambiguous) as error:
            self.table.warn(
                self.table.sheet.cell_name(first.row, column.index), f'"{first.label}" is left empty: {error}.'
            )
            return None
        return self._sourced(value, first.row, column, working)

    def _from_columns(self, item: Item) -> FileValue | None:
        if item.key in (Role.EXPIRATION, Role.COMMENCEMENT):
            return self._term_date(item)
        column = self.table.columns.by_role.get(item.key)
        if column is None:
            return self._listed_options() if item.key == Role.OPTIONS else None
        found = self._first(column, lambda row: self._cell_value(item, row, column))
        if item.key in BALANCES and (more := self._more_balances(item)):
            return self._added_to(found, [self._cell_value(item, row, column) for row in more])
        return self._less_exercised(found) if item.key == Role.OPTIONS and found else found

    def _first(self, column: Column, read: Callable[[int], FileValue | None]) -> FileValue | None:
        """From the lease's own row, or else from a row that repeats it. A duplicate row must not differ."""
        found = read(self.row)
        twins = [row for row in (self.block.row, *self.block.repeats) if row != self.row and self._is_twin(row)]
        for other in filter(None, map(read, twins)):
            if found and other.value != found.value and not other.value.is_nil:
                self.table.warn(found.source, f'"{column.heading}" is left empty: {other.source} differs.')
                return None
            found = found or other
        return found or (read(self.block.row) if self.row != self.block.row else None)

    def _is_twin(self, row: int) -> bool:
        return self.table.cell(row, Role.COMMENCEMENT) in ("", self.table.cell(self.row, Role.COMMENCEMENT))

    def _sourced(self, value: Value, row: int, column: Column, working: str = "") -> FileValue:
        currency = currency_of(self.table, row, column) if value.kind is Kind.MONEY else ""
        source = self.table.sheet.cell_name(row, column.index)
        self.table.used.add(row)
        return FileValue(value, source, self.table.as_of, working, currency=currency)

    def _cell_value(self, item: Item, row: int, column: Column) -> FileValue | None:
        found = self.table.read(row, column, lambda cell: self._parse(item, cell, row, column))
        return found and self._sourced(found[0], row, column, found[1])

    def _parse(self, item: Item, cell: str, row: int, column: Column) -> tuple[Value, str] | None:
        check_has_value(cell)
        if item.key == Role.DEPOSIT:
            return self._deposit(cell, row, column)
        if item.kind is Kind.MONEY:
            return self._money(item.key, cell)
        if item.kind is Kind.DATE:
            return Value.of_day(self.table.dates(column, day_in)(cell)), ""
        if item.key == Role.OPTIONS:
            return _options(cell, column)
        if item.kind is Kind.YES_NO:
            return parse_value(item.kind, {"0": "no", "1": "yes"}.get(cell, re.split(r" ?[-–(:;,] ?", cell)[0])), ""
        return parse_value(item.kind, cell), ""

    def _money(self, key: str, cell: str) -> tuple[Value, str]:
        amount = self.table.amount(cell)
        cents = cents_of(amount.number)
        if key in BALANCES and (amount.period or amount.per_area):
            raise UnreadableValue(f'"{cell[:60]}" is a rate or a length of time, not a sum held')
        if key in BALANCES:
            return self.balances[key].held(cell, amount.number)
        return Value.of_cents(cents), "" if amount.number * 100 == cents else f"{cell}, to the nearest cent"

    def _deposit(self, cell: str, row: int, column: Column) -> tuple[Value, str] | None:
        form = self.table.cell(row, Role.DEPOSIT_FORM)
        if not LETTER_OF_CREDIT.search(f"{cell} {form}"):
            return self._money(Role.DEPOSIT, cell)
        self.notes.append(f"Security other than cash: {cell} {form}".strip())
        if (cash := cash_part(cell)) and LETTER_OF_CREDIT.search(cell):
            return self._money(Role.DEPOSIT, cash)[0], f'the cash in "{cell}"'
        raise UnreadableValue(f'"{f"{cell} {form}".strip()[:60]}" is a letter of credit or a guarantee, not cash held')

    def _more_balances(self, item: Item) -> list[int]:
        """The rows of additional space, and rows beneath the lease that each give one form of its deposit."""
        forms = [
            row for row in self.block.below if item.key == Role.DEPOSIT and self.table.cell(row, Role.DEPOSIT_FORM)
        ]
        return [space.row for space in self.block.spaces] + forms

    def _added_to(self, found: FileValue | None, more: list[FileValue | None]) -> FileValue | None:
        """A row that merely repeats the lease's balance adds nothing."""
        parts = [found] if found else []
        parts += [each for each in more if each and each.value.cents and not (found and each.value == found.value)]
        if len(parts) < 2:
            return next(iter(parts), None)
        total = Value.of_cents(sum(part.value.cents for part in parts))
        working = f"{' + '.join(part.value.display for part in parts)} = {total.display}"
        cells = ", ".join(part.source.rpartition(" ")[2] for part in parts[1:])
        return replace(parts[0], value=total, source=f"{parts[0].source} with {cells}", working=working)

    def _less_exercised(self, granted: FileValue) -> FileValue | None:
        column, used = self.table.columns.by_role[Role.OPTIONS], self.table.columns.by_role.get(Role.OPTIONS_USED)
        if (
            not used
            or column.meaning.rank >= NAMED_REMAINING
            or is_nothing(self.table.sheet.rows[self.row][used.index])
        ):
            return granted
        exercised = self.table.read(self.row, used, options_remaining)
        if exercised is None or exercised > granted.value.count:
            self.table.warn(granted.source, "The options remaining are left empty: the number exercised is unclear.")
            return None
        left = granted.value.count - exercised
        return self._sourced(
            Value.of_count(left), self.row, column, f"{granted.value} granted − {exercised} exercised = {left}"
        )

    def _listed_options(self) -> FileValue | None:
        """From a table of options inside the lease, a row for each."""
        rows = [row for header, rows in self.block.inner if Role.OPTIONS in header.roles for row in rows]
        texts = [" ".join(self.table.sheet.rows[row]).casefold() for row in rows]
        renewals = [text for text in texts if re.search("renew|exten", text)]
        if not renewals:
            return None
        left = sum(not re.search(r"\bexercised|expired|lapsed|inactive|cancel", text) for text in renewals)
        working = f"{left} of the {len(renewals)} renewal options listed still stand"
        return FileValue(Value.of_count(left), self.table.sheet.row_name(rows[0]), self.table.as_of, working)

    def _term_date(self, item: Item) -> FileValue | None:
        roles = self.table.columns.by_role
        column = roles.get(item.key) or roles.get(Role.TERM)
        if column is None and item.key == Role.EXPIRATION and self._own_row_gives_the_term():
            column = roles.get(Role.STEP_TO)
        if column is None:
            return None
        if item.key == Role.EXPIRATION and MONTH_TO_MONTH.search(self.table.sheet.rows[self.row][column.index]):
            self.notes.append("Month to month")
            self.table.warn(
                self.table.sheet.cell_name(self.row, column.index),
                "The lease is month to month, so it has no expiration date.",
            )
            return None
        if column.role == Role.TERM:
            return self._from_term(column, last=item.key == Role.EXPIRATION)
        if item.key == Role.EXPIRATION and column.meaning.rank == VAGUE and (last := self._last_step_end(column)):
            return last
        return self._first(column, lambda row: self._cell_value(item, row, column))

    def _own_row_gives_the_term(self) -> bool:
        """Above its dated charges, the lease's own row has dates and no amount."""
        amounts = self.table.columns.having(Role.RENT, Role.AMOUNT, Role.STEP_RENT)
        cells = self.table.sheet.rows[self.block.row]
        return bool(amounts and self.block.below) and all(is_nothing(cells[column.index]) for column in amounts)

    def _from_term(self, column: Column, *, last: bool) -> FileValue | None:
        def parse(cell: str) -> date:
            days = self.table.dates(column, days_in)(cell)
            if len(days) != 2 or days[0] > days[1]:
                raise UnreadableValue(f'"{cell[:60]}" is not a first and a last day')
            return days[last]

        day = self.table.read(self.row, column, parse)
        return self._sourced(Value.of_day(day), self.row, column) if day else None

    def _last_step_end(self, column: Column) -> FileValue | None:
        """Under a bare "End", a lease set out step by step ends with its last step, options aside."""
        ends = {}
        for row in (self.block.row, *self.block.below):
            cells = self.table.sheet.rows[row]
            if not self.block.is_own(row) and any(map(is_other_charge, filter(is_text, cells))):
                continue
            if day := self.table.day(row, column):
                ends[day] = row
        if len(ends) < 2:
            return None
        return self._sourced(Value.of_day(max(ends)), ends[max(ends)], column, "the end of the last step")


def _options(cell: str, column: Column) -> tuple[Value, str]:
    if column.meaning.rank < VAGUE and is_number(cell):
        raise UnreadableValue(f'"{cell}" may be the length of an option, not the number of them')
    left = re.fullmatch(r"(\d\d?) of \d\d?", cell) if column.meaning.rank >= NAMED_REMAINING else None
    count = int(left[1]) if left else options_remaining(cell)
    return Value.of_count(count), "" if cell == str(count) else f'"{cell}" is {count}'
