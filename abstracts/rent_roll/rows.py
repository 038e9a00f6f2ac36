"""What one row shows, apart from the rows around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from abstracts.rent_roll import labels
from abstracts.rent_roll.entries import MONTH_TO_MONTH
from abstracts.rent_roll.labels import Standing
from abstracts.rent_roll.meanings import PERIODIC, Meaning, Role
from abstracts.rent_roll.shapes import SUITE, is_date, is_figure, is_nothing, is_number, is_text, suite_and_tenant
from abstracts.rent_roll.sheets.grid import Row, StoredNumber
from abstracts.rent_roll.table import Table
from reading.names import without_system_code

_DATES = {Role.COMMENCEMENT, Role.EXPIRATION, Role.TERM, Role.STEP_FROM, Role.STEP_TO}
_NUMBERS = {*PERIODIC, Role.AREA, Role.DEPOSIT, Role.PREPAID}
_NAMED_SUITE = re.compile(rf"(?:suite|ste\.?|unit|with|in|w/) ?#?({SUITE})\b", re.IGNORECASE)
_SUITE_IN_PROSE = re.compile(rf"((?:Suite|Ste\.?|Unit) ?#?{SUITE}),? \(?(?:containing|consisting|approx|being)\b.*")
_SPACE_ID = re.compile(rf"(?<![\w,.])({SUITE})\)?$")
_FOOTNOTE_MARK = re.compile(r"(?<=\S) ?(?:\(\d\)|\[\d\]|[*†‡¹²³]+)$")
_OF_A_STEP = re.compile(
    r"(?:rent )?(?:steps?|increases?|escalations?|bumps?|year|yr|options?|current)\b\W*\d*\W*", re.I
)


@dataclass
class RowFacts:
    row: int
    cells: list[str]  # those that are filled
    suite: str = ""
    tenant: str = ""
    lease_id: str = ""
    is_named: bool = False  # it names a lease, as far as this table names any
    total: str = ""  # the words that make it a total
    label: str = ""  # its words, where it holds nothing else
    at_margin: bool = False
    standing: Standing | None = None
    renewing: bool = False
    more_space: str | None = None  # set on additional space: the suite that it joins, if it says
    has_dates: bool = False
    only_area: bool = False
    is_bare_sum: bool = False


def describe(table: Table, row: int) -> RowFacts:
    facts = RowFacts(row, [cell for cell in table.sheet.rows[row] if not is_nothing(cell)])
    if facts.cells:
        _add_figures(table, facts)
        _add_names(table, facts)
        _add_more_space(table, facts)
        _add_total_or_label(table, facts)
        status = " ".join(table.cells(row, Role.STATUS))
        by_name = labels.standing_of_name(facts.tenant, has_lease=_has_a_lease(table, facts))
        facts.standing = by_name or labels.standing_of_status(status)
        facts.renewing = "renew" in status.casefold()
    return facts


def _add_figures(table: Table, facts: RowFacts) -> None:
    dates = [table.cell(facts.row, role) for role in (Role.COMMENCEMENT, Role.EXPIRATION, Role.TERM)]
    facts.has_dates = any(is_date(cell) or MONTH_TO_MONTH.search(cell) or _is_serial(cell) for cell in dates if cell)
    amounts = table.cells(facts.row, *PERIODIC)
    facts.only_area = bool(amounts) and not any(re.search("[1-9]", cell) for cell in amounts)
    dated = any(table.cells(facts.row, Role.STEP_FROM, Role.COMMENCEMENT, Role.CHARGE))
    facts.is_bare_sum = not dated and all(map(is_number, facts.cells))


def _has_a_lease(table: Table, facts: RowFacts) -> bool:
    """A term and a rent, as far as the table has columns for them. An asking rent has no term."""
    roles = table.columns.by_role
    has_term = Role.EXPIRATION in roles or Role.TERM in roles
    has_rent = not facts.only_area or Role.RENT not in roles
    return has_rent and (facts.has_dates if has_term else Role.RENT in roles)


def _is_serial(cell: str) -> bool:
    return bool(re.fullmatch(r"[3-6]\d{4}(?:\.0+)?|20\d{6}", cell))


def _add_names(table: Table, facts: RowFacts) -> None:
    roles, name = table.columns.by_role, table.cell(facts.row, Role.TENANT)
    suite, tenant = table.cell(facts.row, Role.SUITE), without_system_code(name)
    facts.lease_id = table.cell(facts.row, Role.LEASE_ID) or name[len(tenant) :].strip()
    if Role.SUITE not in roles and (both := suite_and_tenant(tenant)):
        suite, tenant = both["suite"], both["tenant"]
    if re.fullmatch(r"\d+\.0", suite):
        suite = suite[:-2]  # a program took the suite for a number
    if prose := _SUITE_IN_PROSE.fullmatch(suite):
        suite = prose[1]
    if not suite and _is_charge_or_step(tenant, surely_no_lease=Role.SUITE in roles and not facts.has_dates):
        tenant = ""
    facts.suite = _FOOTNOTE_MARK.sub("", str(suite)) if _could_be_suite(suite, bool(tenant) and facts.has_dates) else ""
    facts.tenant = _FOOTNOTE_MARK.sub("", tenant or (table.cell(facts.row, Role.TRADE_NAME) if facts.suite else ""))
    if Role.TENANT not in roles:
        facts.is_named = bool(facts.suite) and len(facts.cells) > 1 and (facts.has_dates or not facts.only_area)
    elif Role.SUITE not in roles:
        facts.is_named = is_text(facts.tenant) and len(facts.cells) > 1
    else:
        facts.is_named = bool(facts.tenant) and (bool(facts.suite) or facts.has_dates) and not _is_amount(facts.tenant)


def _is_amount(cell: str) -> bool:
    return is_figure(cell) and not re.fullmatch(r"\d{1,3}", cell)


def _is_charge_or_step(name: str, *, surely_no_lease: bool) -> bool:
    """Some reports indent a lease's charges and steps under its name."""
    if _OF_A_STEP.fullmatch(name):
        return True
    is_charge = labels.is_base_charge(name) or labels.is_other_charge(name)
    return is_charge and len(name.split()) <= 4 and (surely_no_lease or labels.is_plain_charge(name))


def _could_be_suite(cell: str, has_lease: bool) -> bool:
    if not cell or has_lease or isinstance(cell, StoredNumber):
        return bool(cell)
    if labels.is_base_charge(cell) or labels.is_plain_charge(cell):
        return False
    return len(re.findall(r"[^\W\d]{3,}", cell)) <= 3 and not cell.endswith(":")


def _add_more_space(table: Table, facts: RowFacts) -> None:
    if facts.row in table.ditto_rows and facts.suite:
        facts.more_space = ""
    cells = table.cells(facts.row, Role.TENANT, Role.SUITE, Role.RENT, Role.STATUS) if facts.is_named else facts.cells
    if found := next(filter(None, map(labels.more_space_in, filter(is_text, cells))), None):
        _take_marker(facts, found)


def _take_marker(facts: RowFacts, marker: re.Match[str]) -> None:
    """Cut the marker out of the name or the suite, and note which suite it adds or joins."""
    cell = marker.string
    joins = None if re.search(r"(?i)add|expansion|^\+", marker[0]) else _NAMED_SUITE.search(marker[0])
    facts.more_space = joins[1] if joins else ""
    if cell.startswith(facts.tenant):
        facts.tenant = facts.tenant[: marker.start()]
    if cell == facts.suite:
        facts.suite = cell[: marker.start()]
    # Its own suite may follow the words, or its building's code: "Additional Space B01 -205".
    if not joins and (not facts.suite or " -" in facts.suite) and (own := _SPACE_ID.search(facts.suite or cell)):
        facts.suite = own[1]


def _add_total_or_label(table: Table, facts: RowFacts) -> None:
    cells = table.sheet.rows[facts.row]
    first = next(n for n, cell in enumerate(cells) if not is_nothing(cell))
    words = [cell for cell in facts.cells[:4] if is_text(cell)]
    if facts.is_named and (facts.has_dates or any(map(is_date, facts.cells))):
        words = [cell for cell in words if labels.is_bare_total(cell) and cell in (facts.suite, facts.tenant)]
    elif facts.is_named and facts.suite and not labels.is_total(facts.suite):
        words = [
            cell
            for cell in words
            if cell == facts.tenant and (labels.is_bare_total(cell) or cell.casefold().endswith("total"))
        ]
    if not any(map(is_figure, facts.cells)):
        words = list(filter(labels.is_bare_total, words))
    facts.total = next(filter(labels.is_total, words), "")
    if facts.total and table.cell(facts.row, Role.CHARGE) == facts.total:
        facts.total = "charge total"
    is_labelled = facts.cells[0].endswith(":") or (labels.labels_the_next_cell(facts.cells[0]) and not facts.has_dates)
    wordy = not any(map(is_figure, facts.cells)) or is_labelled
    if wordy and facts.more_space is None and (not facts.is_named or is_labelled):
        facts.label = "" if facts.suite and re.fullmatch(SUITE, facts.suite) else " ".join(facts.cells)
        facts.at_margin = first <= min(column.index for column in table.columns.having(Role.SUITE, Role.TENANT))


def fit(cells: Row, meanings: Sequence[Meaning]) -> int:
    """How many of the row's cells have the shape that these columns call for, less those that do not."""
    score = 0
    for cell, meaning in zip(cells, meanings, strict=True):
        if not is_nothing(cell) and (meaning.role in _DATES or meaning.role in _NUMBERS):
            score += 1 if (is_date(cell) if meaning.role in _DATES else is_number(cell)) else -1
    return score
