"""A table's columns, once its headings have been weighed against each other and against its cells."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from abstracts.rent_roll.header import Header
from abstracts.rent_roll.headings import VAGUE
from abstracts.rent_roll.labels import is_base_charge
from abstracts.rent_roll.meanings import DECLARED, PERIODIC, UNUSED, Meaning, Role
from abstracts.rent_roll.shapes import is_date, is_figure, is_nothing, is_number
from abstracts.rent_roll.sheets.grid import Row

SAMPLE_ROWS = 400

_MANY = {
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
_YEAR = re.compile(r"(?<![\d/])(?<!, )20\d\d\b")


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    meaning: Meaning
    period_is_inferred: bool = False

    @property
    def role(self) -> str:
        return self.meaning.role

    @property
    def declared(self) -> bool:
        return self.meaning.rank == DECLARED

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
    _settle_dates(columns, steps_only or bool(columns.having(Role.CHARGE)))
    _keep_best(columns)
    _settle_amounts(columns)
    _settle_years(columns)
    return columns


def _check_against_cells(column: Column, cells: list[str]) -> None:
    def mostly(fits: list[bool]) -> bool:
        return sum(fits) > len(fits) / 2

    role, vague = column.role, column.meaning.rank <= VAGUE
    if role == Role.TENANT and mostly([bool(_SYSTEM_CODE.fullmatch(cell)) for cell in cells]):
        column.recast(Role.LEASE_ID)
    elif role == Role.CHARGE and vague and not any(map(is_base_charge, cells)):
        column.recast(Role.IGNORED)
    elif role == Role.CHARGE and mostly([is_number(cell) for cell in cells]) and vague:
        column.recast(Role.IGNORED)
    elif role == Role.TERM and not any(map(is_date, cells)):
        column.recast(Role.IGNORED)
    elif role == Role.TERM and not any(len(re.findall(r"\d{4}|/\d\d\b(?!/)", cell)) > 1 for cell in cells):
        column.recast(Role.IGNORED)
    elif role in (Role.OPTIONS, Role.PREPAID, Role.RENT) and mostly([is_date(cell) for cell in cells]):
        column.recast(Role.IGNORED)
    elif role == Role.STEP_FROM and cells and not any(map(is_figure, cells)):
        column.recast(Role.IGNORED)
    elif not cells and role in (Role.SUITE, Role.TENANT, Role.EXPIRATION, Role.DEPOSIT, Role.PROPERTY):
        column.recast(Role(role), rank=1)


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
    dated = rent_seen = False
    coded, before = bool(columns.having(Role.CHARGE)), Role.IGNORED.value
    for column in columns.all:
        is_rent = column.role in (Role.RENT, Role.AMOUNT)
        if (
            is_rent
            and dated
            and (column.role == Role.AMOUNT and not coded or before == Role.STEP_RENT and column.meaning.rank < 6)
        ):
            column.recast(Role.STEP_RENT)
        elif column.role == Role.AMOUNT and not coded:
            loose = before == Role.CAM or "charge" in column.heading.casefold()
            column.recast(Role.IGNORED if loose else Role.RENT, rank=2)
        rent_seen = rent_seen or column.role == Role.RENT
        if column.heading:
            dated = rent_seen and (
                column.role == Role.STEP_FROM or dated and column.role in (Role.STEP_TO, Role.STEP_RENT)
            )
            before = column.role


def _settle_years(columns: Columns) -> None:
    """Of "2026 Rent" and "2027 Rent", neither is known to be the rent now payable."""
    yearly = [column for column in columns.having(Role.RENT) if _YEAR.search(column.heading)]
    if len({tuple(_YEAR.findall(column.heading)) for column in yearly}) > 1:
        for column in yearly:
            column.recast(Role.IGNORED)
