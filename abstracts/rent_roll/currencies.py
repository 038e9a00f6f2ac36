"""The currency of an amount, from the nearest cell that names one."""

import re

from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.meanings import PERIODIC, Role
from abstracts.rent_roll.sheets.grid import Row
from abstracts.rent_roll.table import Table
from abstracts.rent_roll.titles import title_lines
from abstracts.rent_roll.vocabulary import currency_named_in
from reading.values.currency import SOME_DOLLAR, US_DOLLAR, currency_in, is_another_currency

NOTE_ROWS = 15

_OF_ALL_AMOUNTS = re.compile(r"\b(?:amounts|figures|rents|values|currency)\b", re.IGNORECASE)
_ALSO_A_NAME = re.compile(r"\b(?:sterling|yen|euro|francs)\b", re.IGNORECASE)  # "450 Sterling Avenue"


def currency_of_table(table: Table, titles: list[Row]) -> str:
    """The only one that the titles and footnotes name, or else that the headings of the rents do."""
    notes = title_lines([row for row in table.sheet.rows[-NOTE_ROWS:] if sum(map(bool, row)) == 1])
    lines = [*title_lines(titles), *filter(_OF_ALL_AMOUNTS.search, notes)]
    stated = set(map(_named_in, lines)) - {"", SOME_DOLLAR}
    codes = stated or {column.currency for column in table.columns.having(*PERIODIC)} - {""}
    return codes.pop() if len(codes) == 1 else ""


def _named_in(line: str) -> str:
    if "currency" in line.casefold():
        return currency_named_in(line)
    return currency_in(line if _OF_ALL_AMOUNTS.search(line) else _ALSO_A_NAME.sub("", line))


def currency_of(table: Table, row: int, column: Column) -> str:
    """An ISO code, or nothing for the US dollar. A bare "$" leaves it to the heading or the titles to say which."""
    cell, stated = table.sheet.rows[row][column.index], table.cell(row, Role.CURRENCY)
    nearest = ["" if cell.replace(",", "").replace(".", "").isdecimal() else currency_in(cell)]
    nearest += [currency_in(f"in {stated.upper()}") if stated else "", column.currency, table.currency]
    code = next((each for each in nearest if each not in ("", SOME_DOLLAR)), "")
    is_a_dollar_apart = nearest[0] == SOME_DOLLAR and is_another_currency(SOME_DOLLAR, code)
    return "" if code == US_DOLLAR or is_a_dollar_apart else code
