"""The currency of an amount, from the nearest cell that names one."""

from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.table import Table
from reading.values.currency import SOME_DOLLAR, US_DOLLAR, currency_in, is_another_currency


def currency_of(table: Table, row: int, column: Column) -> str:
    """An ISO code, or nothing for the US dollar. A bare "$" leaves it to the heading or the titles to say which."""
    cell, stated = table.sheet.rows[row][column.index], table.cell(row, Role.CURRENCY)
    nearest = ["" if cell.replace(",", "").replace(".", "").isdecimal() else currency_in(cell)]
    nearest += [currency_in(f"in {stated.upper()}") if stated else "", column.currency, table.currency]
    code = next((each for each in nearest if each not in ("", SOME_DOLLAR)), "")
    is_a_dollar_apart = nearest[0] == SOME_DOLLAR and is_another_currency(SOME_DOLLAR, code)
    return "" if code == US_DOLLAR or is_a_dollar_apart else code
