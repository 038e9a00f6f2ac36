"""Rent steps written out in one cell: "3/1/2027: $2,472.00; 3/1/2028: $2,546.16"."""

from itertools import pairwise

from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.entries import days_in
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.rent_columns import Monthly
from abstracts.rent_roll.schedule import Line
from abstracts.rent_roll.table import Table
from reading.values import dollars
from reading.values.figure import Shape
from reading.values.figures import find_figures

# Nothing says what the amounts are, so each must be near the rent for a month or for a year.
NEAR = (0.8, 2.0)


def written_steps(table: Table, row: int, rent: Monthly) -> list[Line]:
    columns = table.columns.having(Role.STEP_RENT, Role.STEP_FROM)
    return [
        line
        for column in columns
        if "$" in table.sheet.rows[row][column.index]
        for line in _lines(table, row, column, rent)
    ]


def _lines(table: Table, row: int, column: Column, rent: Monthly) -> list[Line]:
    figures = [f for f in find_figures(table.sheet.rows[row][column.index]) if f.shape in (Shape.DATE, Shape.MONEY)]
    amounts = [int(figure.number * 100) for figure in figures if figure.shape is Shape.MONEY and figure.number]
    days = table.peek(row, column, table.dates(column, days_in)) or []
    if len(days) != len(amounts) or any(one.shape is two.shape for one, two in pairwise(figures)):
        return []
    source = table.sheet.cell_name(row, column.index)
    for months in (1, 12):
        if all(NEAR[0] * rent.cents <= cents / months <= NEAR[1] * rent.cents for cents in amounts):
            return [
                Line(_monthly(cents, months, source, rent.currency), day)
                for day, cents in zip(days, amounts, strict=True)
            ]
    return []


def _monthly(cents: int, months: int, source: str, currency: str) -> Monthly:
    each = (cents + months // 2) // months
    return Monthly(each, source, f"{dollars(cents)} a year ÷ 12 = {dollars(each)}" if months > 1 else "", currency)
