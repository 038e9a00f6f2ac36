"""The leases of one table, each with its values and where they came from."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import partial

from abstracts.lease_file import FileValue, LeaseFile, RentStep, in_currency
from abstracts.rent_roll.amendments import amendments_of
from abstracts.rent_roll.balances import BALANCES, Balances
from abstracts.rent_roll.blocks import Block
from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.currencies import currency_of
from abstracts.rent_roll.entries import cents_of
from abstracts.rent_roll.gaps import Gaps
from abstracts.rent_roll.headings import meaning_of
from abstracts.rent_roll.items import LeaseCells
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.periods import settle_period
from abstracts.rent_roll.rent import Rents
from abstracts.rent_roll.rent_columns import Monthly, RentColumns, monthly_amount
from abstracts.rent_roll.sheets.grid import StoredNumber
from abstracts.rent_roll.signs import Sample
from abstracts.rent_roll.standing import row_in_force, term_start
from abstracts.rent_roll.table import Table
from reading.names import split_suites, suite_key, tenant_key
from reading.values import Value, dollars

LARGEST_AREA = 10**8

ItemCharge = tuple[str, RentColumns, int]  # an item's key, and the columns and the row of the charge that gives it


def read_leases(table: Table, blocks: list[Block]) -> list[LeaseFile]:
    rents = Rents(table, blocks)
    for column in table.columns.having(Role.CAM) if Role.CAM in table.catalogue.keys else []:
        samples = [Sample(block.row, block.row) for block in blocks]
        settle_period(table, table.columns, column, samples, table.columns.having(Role.CAM))
    charged = {block: list(_item_charges(table, block, rents)) for block in blocks}
    balances = {key.value: Balances.among(key, _balances(table, charged, key)) for key in BALANCES}
    leases = [_lease(table, block, rents, balances, charged[block]) for block in blocks]
    gaps = Gaps(table, rents.charges, leases)
    leases = [gaps.noted(e, b, {key for key, _, _ in charged[b]}) for e, b in zip(leases, blocks, strict=True)]
    _warn_of_shared_suites(table, leases)
    return leases


def vacant_areas(table: Table, vacancies: list[tuple[str, int]]) -> dict[str, int]:
    areas: dict[str, int] = {}
    for name, row in vacancies:
        if area := _area(table, row):
            areas[name] = areas.get(name, 0) + area
    return areas


def _lease(
    table: Table, block: Block, rents: Rents, balances: dict[str, Balances], items: list[ItemCharge]
) -> LeaseFile:
    cells = LeaseCells(table, block, row_in_force(table, block), balances)
    areas = {space.row: _area(table, space.row) for space in (block, *block.spaces)}
    area, rent = sum(filter(None, areas.values())) or None, rents.of(block, areas)
    derived = {Role.RENT.value: rent.now and _file_value(table, rent.now), Role.AREA.value: _area_value(table, areas)}
    if Role.CAM in table.catalogue.keys:
        derived[Role.CAM] = _cam(table, block, area)
    charged = _from_charges(table, items, rents, area, balances)
    found = {
        i.key: (derived[i.key] if i.key in derived else cells.value(i)) or charged.get(i.key)
        for i in table.catalogue.items
    }
    suites = tuple(dict.fromkeys(suite for space in (block, *block.spaces) for suite in split_suites(space.suite)))
    lease = LeaseFile(
        property=block.property,
        suites=suites,
        tenant=_tenant(table, block),
        area=area,
        values={key: value for key, value in found.items() if value},
        rent_steps=tuple(RentStep(start, _file_value(table, monthly)) for start, monthly in rent.steps),
        amendments=amendments_of(table, block),
        premises=block.suite if len(split_suites(block.suite)) > 1 else "",
        notes=tuple(dict.fromkeys([*cells.notes, *_letter_of_credit(table, block)])),
        listed_at=table.sheet.row_name(block.row),
        commenced=term_start(table, block.row),
        dated=table.day(block.row, table.columns.by_role.get(Role.DATED)),
        property_in_column=block.property in table.properties_in_column,
        property_code=table.property_code if table.property_code != block.property else "",
    )
    _warn_of_oddities(table, block, lease)
    return lease


def _file_value(table: Table, monthly: Monthly) -> FileValue:
    working = in_currency(monthly.working, monthly.currency)
    return FileValue(Value.of_cents(monthly.cents), monthly.source, table.as_of, working, currency=monthly.currency)


def _tenant(table: Table, block: Block) -> str:
    trading = table.cell(block.row, Role.TRADE_NAME)
    return (
        f"{block.tenant} d/b/a {trading}"
        if trading and tenant_key(trading) not in tenant_key(block.tenant)
        else block.tenant
    )


def _area(table: Table, row: int) -> int | None:
    column = table.columns.by_role.get(Role.AREA)
    # An area never has three decimals, whichever mark the amounts use.
    amount = table.read(row, column, lambda cell: table.amount(_without_thousands(cell))) if column else None
    return round(amount.number) if amount and 0 < amount.number < LARGEST_AREA else None


def _without_thousands(cell: str) -> str:
    return cell if isinstance(cell, StoredNumber) else re.sub(r"^(\d{1,3})[.,](?=\d{3}$)", r"\1", cell)


def _area_value(table: Table, areas: dict[int, int | None]) -> FileValue | None:
    known = {row: area for row, area in areas.items() if area}
    if not known:
        return None
    total = sum(known.values())
    source = table.sheet.cell_name(min(known), table.columns.by_role[Role.AREA].index)
    working = f"{' + '.join(f'{area:,}' for area in known.values())} = {total:,}" if len(known) > 1 else ""
    return FileValue(Value.of_count(total), source, table.as_of, working)


def _cam(table: Table, block: Block, area: int | None) -> FileValue | None:
    for column in sorted(table.columns.having(Role.CAM), key=lambda c: (-c.meaning.rank, c.meaning.per_area)):
        group = RentColumns(table.columns, [column])
        if table.read(block.row, column, table.amount) and (
            found := monthly_amount(table, group, block.row, column, area)
        ):
            return _file_value(table, found)
        if column.question and not column.question.answer and table.has_figure(block.row, column):
            table.leave_until_answered(block.row, column, column.question)
    return None


def _item_charges(table: Table, block: Block, rents: Rents) -> Iterator[ItemCharge]:
    """Each row that lists an item, such as CAM or the deposit, as one of the lease's charges."""
    for group, row in rents.charges.rows(block):
        names = [] if group.is_steps else rents.charges.names(group, row, block)
        meaning = next(filter(None, (meaning_of(name, table.catalogue) for name in names)), None)
        if (
            meaning
            and not (row in block.labelled and block.labelled[row].key == meaning.role)
            and meaning.role in table.catalogue.keys
            and (table.day(row, group.start) or date.min) <= table.today
        ):
            yield meaning.role, group, row


def _balances(table: Table, charged: dict[Block, list[ItemCharge]], key: str) -> list[Decimal]:
    cells: list[tuple[int, Column | None]] = [(block.row, table.columns.by_role.get(key)) for block in charged]
    for block, items in charged.items():
        cells += [(row, group.amounts[0]) for role, group, row in items if role == key]
        cells += [(e.row, table.columns.all[e.columns[1]]) for e in block.labelled.values() if e.key == key]
    return [amount.number for row, column in cells if (amount := table.peek(row, column, table.amount))]


def _from_charges(
    table: Table, items: list[ItemCharge], rents: Rents, area: int | None, balances: dict[str, Balances]
) -> dict[str, FileValue]:
    found: dict[str, FileValue] = {}
    for key, group, row in items:
        column = group.amounts[0]
        if key == Role.CAM and (monthly := rents.monthly(group, row, area)):
            found[key] = _file_value(table, monthly)
        elif key in balances and (held := table.read(row, column, partial(_held, table, balances[key]))):
            source, currency = table.sheet.cell_name(row, column.index), currency_of(table, row, column)
            found[key] = FileValue(held[0], source, table.as_of, held[1], currency=currency)
    return found


def _held(table: Table, balances: Balances, cell: str) -> tuple[Value, str]:
    return balances.held(cell, table.amount(cell).number)


def _letter_of_credit(table: Table, block: Block) -> list[str]:
    amount = table.peek(block.row, table.columns.by_role.get(Role.LETTER_OF_CREDIT), table.amount)
    return [f"Letter of credit: {dollars(cents_of(amount.number))}"] if amount and amount.number else []


def _warn_of_oddities(table: Table, block: Block, lease: LeaseFile) -> None:
    expiry, rent = lease.values.get(Role.EXPIRATION), lease.values.get(Role.RENT)
    if expiry and expiry.value.day < table.today:
        table.warn(expiry.source, f"The lease has already expired, on {expiry.value}.")
    if rent and rent.value.cents < 0:
        table.warn(rent.source, "The rent is negative.")
    if not lease.tenant and Role.TENANT in table.columns.by_role:
        table.warn(lease.listed_at, "The lease has no tenant's name.")
    if not lease.suites and Role.SUITE in table.columns.by_role:
        table.warn(lease.listed_at, "The lease has no suite.")
    for row in block.repeats:
        if table.sheet.rows[row] == table.sheet.rows[block.row] or not (rent or lease.rent_steps or lease.amendments):
            table.warn(table.sheet.row_name(row), f"Duplicate suite: {lease.suite} is also at {lease.listed_at}.")


def _warn_of_shared_suites(table: Table, leases: list[LeaseFile]) -> None:
    first: dict[tuple[str, str], LeaseFile] = {}
    for lease in leases:
        for suite in lease.suites:
            other = first.setdefault((lease.property, suite_key(suite)), lease)
            if other is not lease:
                message = (
                    f'Duplicate suite: {suite} is also let to "{other.tenant}", at {other.listed_at}. Both are kept.'
                )
                table.warn(lease.listed_at, message)
