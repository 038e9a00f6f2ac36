"""A table's columns, once its headings have been weighed against each other and against its cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from abstracts.questions import Question
from abstracts.rent_roll.header import Header
from abstracts.rent_roll.heading_rules import NAMED_BASE, VAGUE
from abstracts.rent_roll.labels import is_base_charge
from abstracts.rent_roll.meanings import DECLARED, PERIODIC, UNUSED, Meaning, Role
from abstracts.rent_roll.shapes import is_date, is_figure, is_nothing, suite_and_tenant
from abstracts.rent_roll.sheets.grid import Row
from abstracts.rent_roll.vocabulary import currency_named_in, heading_words

SAMPLE_ROWS = 400

_MANY = {
    Role.IGNORED,
    *PERIODIC,
    Role.STEP_FROM,
    Role.STEP_TO,
    Role.STEP_CHARGE,
    Role.CHARGE,
    Role.AMENDMENTS,
    Role.AMENDMENT_DATE,
    Role.STATUS,
}
_STEP_DATE = {Role.COMMENCEMENT.value: Role.STEP_FROM, Role.EXPIRATION.value: Role.STEP_TO}
_SYSTEM_CODE = re.compile(r"[A-Za-z]{0,3}[-_]?\d{3,}|\d+")
_COUNT_OF_SUITES = re.compile(r"(?:# of |no\.? of |total )?(?:units|suites|spaces)", re.IGNORECASE)
_AMOUNT = re.compile(r"\$?\d[\d,.]{2,}")
_YEAR = re.compile(r"(?<![\d/])(?<!, )20\d\d\b")


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    meaning: Meaning
    period_is_inferred: bool = False
    awaits_unit: bool = False  # it may hold rates or whole amounts, and nobody has said which
    question: Question | None = None  # the last one asked about its amounts

    @property
    def role(self) -> str:
        return self.meaning.role

    @property
    def declared(self) -> bool:
        return self.meaning.rank == DECLARED

    @cached_property
    def currency(self) -> str:
        return currency_named_in(self.heading)

    @property
    def is_rent_start(self) -> bool:
        return bool(re.fullmatch(r"rent (?:start|commencement)(?: date)?", heading_words(self.heading)))

    def recast(self, role: Role, rank: int | None = None) -> None:
        if not self.declared:
            self.meaning = (
                UNUSED if role is Role.IGNORED else replace(self.meaning, role=role, rank=rank or self.meaning.rank)
            )


@dataclass
class Columns:
    all: list[Column]
    layout: str

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.all if column.role in roles]

    @cached_property
    def by_role(self) -> dict[str, Column]:
        """The first column of each role. To be used only once the columns are settled."""
        return {column.role: column for column in reversed(self.all)}

    def cell(self, row: Row, role: str) -> str:
        column = self.by_role.get(role)
        return "" if column is None or is_nothing(row[column.index]) else row[column.index]

    def key(self, column: Column) -> str:
        return f"{self.layout}.column.{column.index}"


def settle_columns(header: Header, body: list[Row], answers: dict[str, str], *, steps_only: bool = False) -> Columns:
    """With `steps_only`, a bare "From" or "To" dates a step and never the lease."""
    columns = Columns(
        [Column(*each) for each in zip(range(len(header.headings)), header.headings, header.meanings, strict=True)],
        header.layout,
    )
    for column in columns.all:
        if code := answers.get(columns.key(column)):
            column.meaning = Meaning.declared(code)
        _check_against_cells(
            column, [row[column.index] for row in body[:SAMPLE_ROWS] if not is_nothing(row[column.index])]
        )
    _settle_codes(columns, body[:SAMPLE_ROWS])
    _settle_dates(columns, steps_only or bool(columns.having(Role.CHARGE)))
    _keep_best(columns)
    _settle_amounts(columns)
    _settle_years(columns)
    return columns


def _check_against_cells(column: Column, cells: list[str]) -> None:
    """Set aside a column whose cells are not what its heading suggested."""
    role = column.role
    if not cells and role in (Role.SUITE, Role.TENANT, Role.EXPIRATION, Role.DEPOSIT, Role.PROPERTY):
        column.recast(Role(role), rank=1)
    elif role == Role.TENANT and _mostly(_SYSTEM_CODE.fullmatch, cells):
        column.recast(Role.LEASE_ID)
    elif role == Role.SUITE and _mostly(suite_and_tenant, cells):
        column.recast(Role.TENANT, rank=VAGUE)
    elif role == Role.FREQUENCY and "billed" in column.heading.casefold() and _mostly(_AMOUNT.fullmatch, cells):
        column.recast(Role.AMOUNT, rank=VAGUE)
    elif cells and not _bears_out(column, cells):
        column.recast(Role.IGNORED)


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return sum(bool(test(cell)) for cell in cells) > len(cells) / 2


def _bears_out(column: Column, cells: list[str]) -> bool:
    if column.role == Role.TERM:
        return any(is_date(cell) and len(re.findall(r"\d{4}|/\d\d\b(?!/)", cell)) > 1 for cell in cells)
    if column.role in (Role.OPTIONS, Role.PREPAID, Role.RENT, Role.DEPOSIT):
        return not _mostly(is_date, cells)
    if column.role == Role.SUITE and _COUNT_OF_SUITES.fullmatch(column.heading):
        return not all(cell.isdecimal() and len(cell) < 3 for cell in cells)
    return column.role != Role.STEP_FROM or any(map(is_figure, cells))


def _settle_codes(columns: Columns, body: list[Row]) -> None:
    """A "Type" or "Code" names charges only if the table has a line for each charge."""
    names, rents = columns.having(Role.SUITE, Role.TENANT), columns.having(Role.RENT)
    amounts = columns.having(Role.AMOUNT)
    for column in columns.having(Role.CHARGE):
        coded = [row for row in body if not is_nothing(row[column.index])]
        named_by = [tuple(row[name.index] for name in names) for row in coded]
        has_lines = len(set(named_by)) < len(coded) or not all(map(any, named_by))
        plainly = column.meaning.rank > VAGUE and "rent" not in column.heading.casefold()
        has_rent = any(is_base_charge(row[column.index]) for row in coded)
        if not amounts and columns.having(Role.STEP_RENT) and all(rent.index < column.index for rent in rents):
            column.recast(Role.STEP_CHARGE)
        elif not ((amounts or has_lines) and (has_rent or plainly)):
            column.recast(Role.IGNORED)


def _settle_dates(columns: Columns, steps_only: bool) -> None:
    """A bare "From" beside "Lease From" dates a step or a charge."""
    for role, step_role in _STEP_DATE.items():
        rivals = columns.having(role)
        named = any(column.meaning.rank > VAGUE for column in rivals) or bool(columns.having(Role.TERM))
        for position, column in enumerate(column for column in rivals if column.meaning.rank == VAGUE):
            if named or position or (steps_only and _beside_an_amount(columns, column)):
                column.recast(step_role)


def _beside_an_amount(columns: Columns, column: Column) -> bool:
    """Whether the date follows the charge code or stands next to the amounts, rather than among the lease's facts."""
    codes = columns.having(Role.CHARGE)
    return not codes or column.index > codes[0].index


def _keep_best(columns: Columns) -> None:
    for role in {column.role for column in columns.all} - _MANY:
        _, *others = sorted(columns.having(role), key=lambda column: -column.meaning.rank)
        for column in others:
            column.meaning = UNUSED
    if not columns.having(Role.TENANT):
        for column in columns.having(Role.TRADE_NAME):
            column.recast(Role.TENANT)


def _settle_amounts(columns: Columns) -> None:
    """A bare "Monthly" is the amount of a charge, the rent from a step or the rent, by what stands before it."""
    coded, rent_seen, after_step_date = bool(columns.having(Role.CHARGE)), False, False
    before: str = Role.IGNORED
    for column in (column for column in columns.all if column.heading):
        is_bare = column.role == Role.AMOUNT and not coded
        continues_step = column.role == Role.RENT and before == Role.STEP_RENT and column.meaning.rank < NAMED_BASE
        if after_step_date and (is_bare or continues_step):
            column.recast(Role.STEP_RENT)
        elif is_bare:
            is_other = before == Role.CAM or "charge" in column.heading.casefold()
            column.recast(Role.IGNORED if is_other else Role.RENT, rank=2)
        before, rent_seen = column.role, rent_seen or column.role == Role.RENT
        in_step = after_step_date and before in (Role.STEP_TO, Role.STEP_RENT)
        after_step_date = rent_seen and (before == Role.STEP_FROM or in_step)


def _settle_years(columns: Columns) -> None:
    """Of "2026 Rent" and "2027 Rent", neither is known to be the rent now payable."""
    yearly = [column for column in columns.having(Role.RENT) if _YEAR.search(column.heading)]
    if len({tuple(_YEAR.findall(column.heading)) for column in yearly}) > 1:
        for column in yearly:
            column.recast(Role.IGNORED)
