"""Of the columns that give one rent in different units, which is read and which can stand in for it."""

from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.heading_rules import VAGUE
from abstracts.rent_roll.meanings import Meaning, Period, Role
from abstracts.rent_roll.periods import settle_period
from abstracts.rent_roll.rent_columns import RentColumns, billing_period, monthly_amount
from abstracts.rent_roll.signs import SAMPLE_ROWS, Sample, number_at
from abstracts.rent_roll.table import Table
from abstracts.rent_roll.vocabulary import heading_words


def adopt_whole_amounts(table: Table, rows: list[int]) -> None:
    """A rate is rounded. If an unused column is that rate times the area in every row, it is the rent to the cent."""
    rates, area = table.columns.having(Role.RENT), table.columns.by_role.get(Role.AREA)
    if not rates or not area or not all(rate.meaning.per_area for rate in rates):
        return
    products = {row: number_at(table, row, rates[0]) * number_at(table, row, area) for row in rows[:SAMPLE_ROWS]}
    multiples = {1 / 12: Period.MONTHLY, 12: Period.ANNUAL, 1: rates[0].meaning.period}
    for column in table.columns.having(Role.IGNORED):
        ratios = [number_at(table, row, column) / product for row, product in products.items() if product]
        for multiple, period in multiples.items():
            if len(ratios) > 1 and not column.declared and all(abs(ratio / multiple - 1) < 0.005 for ratio in ratios):
                column.meaning = Meaning(Role.RENT, period, rank=VAGUE)


def settle_units(table: Table, group: RentColumns, samples: list[Sample]) -> None:
    """Leave the group's amounts in the order to try them: those that need the least arithmetic first."""
    peers = list(dict.fromkeys([*group.amounts, *table.columns.having(Role.RENT)]))
    for column in sorted(group.amounts, key=_sureness, reverse=True):
        if column.meaning.period or not _says_how_it_is_billed(table, group, samples):
            settle_period(table, group.owner, column, samples, peers)
    best = max(group.amounts, key=_sureness)
    for column in group.amounts:
        if column is not best:
            table.questions.pop(column.question.key if column.question else "", None)
            if not _is_same_rent(table, group, column, best, samples):
                column.recast(Role.IGNORED)
    group.amounts = sorted((column for column in group.amounts if column.role != Role.IGNORED), key=_arithmetic)


def _says_how_it_is_billed(table: Table, group: RentColumns, samples: list[Sample]) -> bool:
    cells = [group.owner.cell(table.sheet.rows[sample.row], Role.FREQUENCY) for sample in samples]
    return any(map(billing_period, map(heading_words, cells)))


def _sureness(column: Column) -> tuple[bool, bool, int]:
    return column.declared, not column.meaning.per_area, column.meaning.rank + 10 * bool(column.meaning.period)


def _arithmetic(column: Column) -> tuple[bool, bool, bool, int]:
    meaning = column.meaning
    return not column.declared, meaning.per_area, meaning.period is not Period.MONTHLY, -meaning.rank


def _is_same_rent(table: Table, group: RentColumns, column: Column, best: Column, samples: list[Sample]) -> bool:
    outcomes = []
    for sample in samples[:SAMPLE_ROWS]:
        size = table.peek(sample.lease_row, table.columns.by_role.get(Role.AREA), table.amount)
        area = int(size.number) if size else None
        one, other = (monthly_amount(table, group, sample.row, each, area) for each in (column, best))
        if one and other:
            outcomes.append(one.is_close_to(other))
    return sum(outcomes) >= len(outcomes) / 2 if outcomes else column.meaning.rank > 2 and bool(column.meaning.period)
