"""The seller's tracking spreadsheet: when each certificate was requested, is due and came back."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.utils import timezone

from abstracts.rent_roll.entries import day_in
from abstracts.rent_roll.notation import Ambiguous, day_first_in
from abstracts.rent_roll.records import RollRefused
from abstracts.rent_roll.shapes import is_nothing
from abstracts.rent_roll.sheets import open_sheets
from abstracts.rent_roll.sheets.grid import Sheet
from certificates.models import Standing
from reading.names import plain_words, split_suites, tenant_names
from reading.values import Kind, UnreadableValue, parse_value
from review.selectors.ledger import Ledger

HEADER_WITHIN_ROWS = 30
# The first pattern that a heading matches says what its column holds. None marks a column that only looks like one.
_HEADINGS = {
    r"\b(?:rent|notes?|comments?|status|by whom|via|method|email|phone|contact|reminder|second|2nd|days)\b": None,
    r"\b(?:sent|requested|returned|received) (?:by|from)$": None,
    r"\b(?:to (?:the )?(?:buyer|lender|counsel)|from seller)\b": None,
    r"\b(?:major|anchor)\b": "is_major",
    r"\b(?:due|deadline)\b": "due_on",
    r"\b(?:returned|received|rec ?d|rcvd|return date)\b": "received_on",
    r"\b(?:requested|request date|sent|mailed|issued|date out)\b": "requested_on",
    r"^(?:suites?|ste|units?|space|premises)\b(?! (?:area|size|sf|type))": "suite",
    r"^(?:tenant|lessee|occupant|name)\b(?! (?:id|code|type))|^(?:lease|trade) name": "tenant",
    r"^(?:property|building|center|centre|asset)\b": "property",
}
_DATES = ("requested_on", "due_on", "received_on")


class RowSkipped(ValueError):
    """The message names the cause."""


@dataclass(frozen=True)
class SheetRow:
    lease_id: int
    changes: dict[str, date | bool]
    certificate_id: int | None = None
    received_on: date | None = None


@dataclass
class SheetReading:
    rows: dict[int, SheetRow] = field(default_factory=dict)  # by lease
    warnings: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # the headings that were used


def read_seller_sheet(ledger: Ledger, name: str, data: bytes, day_first: bool | None = None) -> SheetReading:
    """Raises RollRefused where no table or no date is found, or where a date could be read two ways."""
    reading, finder = SheetReading(), _LeaseFinder(ledger)
    for sheet in open_sheets(name, data):
        if not sheet.hidden and (header := _find_header(sheet)):
            order = day_first_in(sheet.rows).answer if day_first is None else day_first
            _read_table(sheet, *header, finder, order, reading)
    if not reading.columns:
        raise RollRefused(
            f"{name}: no row of headings names a suite or a tenant beside a requested, due or returned date."
        )
    if not (reading.rows or reading.warnings):
        raise RollRefused(f"{name}: there are no dates under the headings {', '.join(reading.columns)}.")
    return reading


def _find_header(sheet: Sheet) -> tuple[int, dict[str, int]] | None:
    for number, row in enumerate(sheet.rows[:HEADER_WITHIN_ROWS]):
        columns: dict[str, int] = {}
        for column, heading in enumerate(map(plain_words, row)):
            if meaning := next((means for pattern, means in _HEADINGS.items() if re.search(pattern, heading)), None):
                columns.setdefault(meaning, column)
        if columns.keys() & {"suite", "tenant"} and columns.keys() & set(_DATES):
            return number, columns
    return None


def _read_table(
    sheet: Sheet, header: int, columns: dict[str, int], finder: "_LeaseFinder", order: bool | None, into: SheetReading
) -> None:
    into.columns += [sheet.rows[header][column] for column in columns.values()]
    for number, row in enumerate(sheet.rows[header + 1 :], start=header + 1):
        cells = {meaning: row[column] for meaning, column in columns.items() if not is_nothing(row[column])}
        if not cells.keys() & {*_DATES, "is_major"} or row == sheet.rows[header]:
            continue
        try:
            lease_id = finder.lease_for(cells, sheet.name)
            warnings = _read_row(lease_id, cells, finder.returns.get(lease_id), order, into)
        except Ambiguous as ambiguous:
            raise RollRefused(f"{sheet.row_name(number)}: {ambiguous}. Say which, and send it again.") from None
        except RowSkipped as skipped:
            warnings = [f"left out, because {skipped}"]
        into.warnings += [f"{sheet.row_name(number)}: {warning}." for warning in warnings]


def _read_row(
    lease_id: int, cells: dict[str, str], returned: int | None, order: bool | None, into: SheetReading
) -> list[str]:
    values, warnings = _values_in(cells, order)
    received = values.pop("received_on", None)
    if isinstance(received, date) and (returned is None or received > timezone.localdate()):
        why = "no return has been uploaded for it" if returned is None else "that day has not come"
        warnings.append(f"the sheet has it returned on {received}, but {why}")
        received = None
    row = SheetRow(lease_id, values, returned, received if isinstance(received, date) else None)
    if (values or received) and into.rows.setdefault(lease_id, row) != row:
        raise RowSkipped("an earlier row gives other dates for the same lease")
    return warnings


def _values_in(cells: dict[str, str], order: bool | None) -> tuple[dict[str, date | bool], list[str]]:
    values: dict[str, date | bool] = {}
    warnings = []
    for meaning, cell in cells.items():
        try:
            if meaning in _DATES:
                values[meaning] = day_in(cell, order)
            elif meaning == "is_major":
                ticked = cell.casefold() in ("x", "✓", "1", "major", "anchor")
                values[meaning] = ticked or parse_value(Kind.YES_NO, cell).text == "Yes"
        except UnreadableValue as unreadable:
            warnings.append(f"{unreadable}, so that cell was left out")
    return values, warnings


class _LeaseFinder:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.catalogue = ledger, ledger.acquisition.catalogue
        self.buildings = {plain_words(each.name): pk for pk, each in ledger.properties.items() if each.name}
        self.returns = {p.current_for_id: p.pk for p in ledger.papers.values() if p.standing != Standing.DRAFT}
        self.by_suite: dict[str, set[int]] = defaultdict(set)
        self.by_tenant: dict[str, set[int]] = defaultdict(set)
        for lease in (each for each in ledger.leases.values() if each.in_file):
            for suite in split_suites(lease.suite_label):
                self.by_suite[self.catalogue.suite_key(suite)].add(lease.pk)
            for name in tenant_names(lease.tenant):
                self.by_tenant[self.catalogue.tenant_key(name)].add(lease.pk)

    def lease_for(self, cells: dict[str, str], sheet_name: str) -> int:
        suite, tenant, building = (cells.get(meaning, "") for meaning in ("suite", "tenant", "property"))
        suites = [self.catalogue.suite_key(each, building) for each in split_suites(suite)]
        in_suite = {pk for key in suites for pk in self.by_suite.get(key, ())}
        named = {pk for name in tenant_names(tenant) for pk in self.by_tenant.get(self.catalogue.tenant_key(name), ())}
        found = in_suite & named if in_suite and named else in_suite or named
        if home := self.buildings.get(plain_words(building or sheet_name)):
            found = {pk for pk in found if self.ledger.leases[pk].property_id == home}
        if len(found) != 1:
            who = ", ".join(filter(None, (suite, tenant)))
            raise RowSkipped(f'{"several leases fit" if found else "no lease in the file fits"} "{who}"')
        return next(iter(found))
