"""The columns that together give a rent: its amounts, and the code and dates that qualify them."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from abstracts.rent_roll.columns import Column, Columns
from abstracts.rent_roll.currencies import currency_of
from abstracts.rent_roll.entries import Amount, cents_of
from abstracts.rent_roll.meanings import Period, Role
from abstracts.rent_roll.table import Table
from abstracts.rent_roll.vocabulary import heading_words
from reading.values import dollars
from reading.values.typed import MOST_CENTS

_FREQUENCIES = {
    Period.MONTHLY: re.compile(r"^m$|\bmonthly\b"),
    Period.QUARTERLY: re.compile(r"^q$|\bquarterly\b"),
    Period.ANNUAL: re.compile(r"^[ay]$|\bannual\b"),
}
_ODD_FREQUENCY = re.compile(r"semi|half|\bbi|week|daily|once|one time|other|every \d|^[swo]$")


@dataclass(eq=False)
class RentColumns:
    owner: Columns
    amounts: list[Column]
    codes: list[Column] = field(default_factory=list)
    start: Column | None = None
    end: Column | None = None
    is_steps: bool = False


@dataclass(frozen=True, slots=True)
class Monthly:
    cents: int
    source: str
    working: str = ""
    currency: str = ""

    def is_close_to(self, other: "Monthly") -> bool:
        """Equal, but for the rounding of a rate."""
        return abs(self.cents - other.cents) <= max(100, abs(other.cents) * 0.01)


def rent_columns(columns: Columns) -> list[RentColumns]:
    """The current rent, the charges and each group of step columns, as far as the table has them."""
    steps = _step_groups(columns)
    taken = [date for group in steps for date in (group.start, group.end)]
    starts = [column for column in columns.having(Role.STEP_FROM) if column not in taken]
    ends = [column for column in columns.having(Role.STEP_TO) if column not in taken]
    start, end = starts[-1] if starts else None, ends[-1] if ends else None
    codes, rents, amounts = columns.having(Role.CHARGE), columns.having(Role.RENT), columns.having(Role.AMOUNT)
    if amounts and rents and codes and rents[0].index > codes[0].index:
        rents, amounts = [], rents + amounts
    if amounts:
        groups = [RentColumns(columns, rents), RentColumns(columns, amounts, codes, start, end)]
    else:
        groups = [RentColumns(columns, rents, codes, start, end)]
    return [group for group in groups + steps if group.amounts]


def _step_groups(columns: Columns) -> list[RentColumns]:
    """Each step's amounts go with the date on the side where the table puts its dates."""
    dates, amounts = columns.having(Role.STEP_FROM), columns.having(Role.STEP_RENT)
    dates = [date for date in dates if any(abs(date.index - amount.index) <= 3 for amount in amounts)]
    if not dates:
        return []
    groups = {date: RentColumns(columns, [], start=date, is_steps=True) for date in dates}
    dates_lead = dates[0].index < amounts[0].index
    for amount in amounts:
        on_that_side = [date for date in dates if (date.index < amount.index) == dates_lead] or dates
        groups[min(on_that_side, key=lambda date: abs(date.index - amount.index))].amounts.append(amount)
    for date, group in groups.items():
        group.codes = [code for code in columns.having(Role.STEP_CHARGE) if abs(code.index - date.index) <= 2]
        group.end = next((end for end in columns.having(Role.STEP_TO) if end.index == date.index + 1), None)
    return [group for group in groups.values() if group.amounts]


def monthly_amount(table: Table, group: RentColumns, row: int, column: Column, area: int | None) -> Monthly | None:
    """The cell as so much a month, with the working where it is not that already."""
    amount = table.peek(row, column, table.amount)
    if amount is None or (column.awaits_unit and not amount.per_area):
        return None
    billed = heading_words(group.owner.cell(table.sheet.rows[row], Role.FREQUENCY))
    period = amount.period or _period_of(column, billed)
    per_area = amount.per_area or column.meaning.per_area or ("psf" in billed and not column.meaning.period)
    if period is None or (per_area and not area):
        return None
    whole = amount.number * (area if per_area and area else 1)
    cents = cents_of(whole / period.months)
    if abs(cents) > MOST_CENTS:
        return None
    working = _working(amount, period, area if per_area else None, cents)
    return Monthly(cents, table.sheet.cell_name(row, column.index), working, currency_of(table, row, column))


def _period_of(column: Column, billed: str) -> Period | None:
    """The heading's own word comes first, then how the row says that it is billed, then the sheet's evidence."""
    if column.meaning.period and not column.period_is_inferred:
        return column.meaning.period
    return None if _ODD_FREQUENCY.search(billed) else billing_period(billed) or column.meaning.period


def billing_period(words: str) -> Period | None:
    return next((period for period, pattern in _FREQUENCIES.items() if pattern.search(words)), None)


def _working(amount: Amount, period: Period, area: int | None, cents: int) -> str:
    exact = amount.number * 100 == cents_of(amount.number)
    start = (
        dollars(cents_of(amount.number)) if exact else f"${amount.number.quantize(Decimal('0.000001')).normalize():,f}"
    )
    if period is Period.MONTHLY and area is None:
        return "" if exact else f"{start}, to the nearest cent"
    each = {Period.MONTHLY: "a month", Period.QUARTERLY: "a quarter", Period.ANNUAL: "a year"}[period]
    times = f" a square foot {each} × {area:,} square feet" if area else f" {each}"
    return f"{start}{times}{f' ÷ {period.months}' * (period.months > 1)} = {dollars(cents)}"
