"""The log's tables and the entries of their rows, read by the rent roll's own steps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from abstracts.rent_roll.columns import SAMPLE_ROWS, settle_columns
from abstracts.rent_roll.entries import day_in
from abstracts.rent_roll.header import IDENTITY, Header, header_at
from abstracts.rent_roll.meanings import UNKNOWN, Role
from abstracts.rent_roll.reading import COVER_ROWS, USE_OF_SHEET, chosen_header
from abstracts.rent_roll.records import Choices, Notice, RollReading, RollRefused, SourceKind
from abstracts.rent_roll.shapes import is_text
from abstracts.rent_roll.sheets import open_sheets
from abstracts.rent_roll.sheets.grid import Sheet
from abstracts.rent_roll.table import Table
from abstracts.rent_roll.table_reading import Setting, report_of
from reading.catalogue import Catalogue
from reading.values import Kind, parse_value
from review.seller_sheet.headings import DATES, MAJOR, MEANINGS, meaning_in_a_log

_TICKS = ("x", "✓", "✔", "1", "major", "anchor")


@dataclass(frozen=True)
class Logged:
    """One row."""

    where: str
    sheet: str
    building: str
    suite: str
    names: tuple[str, ...]
    days: dict[str, date]  # by meaning
    is_major: bool | None


def read_log(name: str, data: bytes, catalogue: Catalogue, choices: Choices) -> tuple[RollReading, list[Logged]]:
    """Raises RollRefused only for a file that cannot be opened. One whose headings are unknown has no rows yet."""
    sheets, setting = [sheet for sheet in open_sheets(name, data) if sheet.rows], Setting(catalogue, choices)
    if not sheets:
        raise RollRefused(f"{name}: the file is empty.")
    found = [(_table_of(each, setting), choices.answers.get(USE_OF_SHEET.format(sheet=each.name))) for each in sheets]
    offered = [(table, use) for table, use in found if use == "yes" or not (use or table.sheet.hidden)]
    tables = [table for table, use in offered if use or _is_a_log(table)] or [table for table, _ in offered]
    rows = [row for table in tables for row in _rows_of(table)]
    read = {table.sheet.name for table in tables}
    skipped = [Notice(sheet.title, "not read") for sheet in sheets if sheet.name not in read]
    reports = tuple(report_of(table, SourceKind.RENT_ROLL) for table in tables)
    return RollReading(name, reports, tuple(skipped), tuple(sheet.name for sheet in sheets)), rows


def _table_of(sheet: Sheet, setting: Setting) -> Table:
    header = _as_a_log(sheet, chosen_header(sheet, setting) or _likeliest_header(sheet, setting.catalogue))
    body, answers = range(header.rows.stop, len(sheet.rows)), setting.choices.answers
    rivals = _rivals(header)
    undecided = {index for indexes in rivals.values() for index in indexes}
    meanings = tuple(UNKNOWN if index in undecided else each for index, each in enumerate(header.meanings))
    columns = settle_columns(replace(header, meanings=meanings), sheet.rows[body.start :], answers)
    table = Table(sheet, header, body, columns, setting.catalogue, answers)
    for role, indexes in rivals.items():
        if not columns.having(role):
            places = " and ".join(sheet.column_name(header.rows.start, index) for index in indexes)
            table.warn(sheet.title, f'Columns {places} may each be "{MEANINGS[role]}". None is used until you say.')
    for warning in sheet.warnings:
        table.warn(sheet.title, warning)
    return table


def _rivals(header: Header) -> dict[str, list[int]]:
    """The dates for which several columns have an equal claim. None of those is used, nor any with a lesser claim."""
    rivals = {}
    for role in DATES:
        ranks = {index: each.rank for index, each in enumerate(header.meanings) if each.role == role}
        if list(ranks.values()).count(max(ranks.values(), default=0)) > 1:
            rivals[role] = list(ranks)
    return rivals


def _likeliest_header(sheet: Sheet, catalogue: Catalogue) -> Header:
    """Where none is known, the fullest row of words, for a person to say what the columns hold."""

    def promise(header: Header) -> tuple[int, int]:
        return len(_as_a_log(sheet, header).roles), sum(map(is_text, header.headings))

    tops = range(min(len(sheet.rows), COVER_ROWS))
    return max((header_at(sheet, range(top, top + 1), catalogue) for top in tops), key=promise)


def _as_a_log(sheet: Sheet, header: Header) -> Header:
    body = sheet.rows[header.rows.stop :][:SAMPLE_ROWS]
    meanings = (
        meaning_in_a_log(heading, meaning, [row[index] for row in body])
        for index, (heading, meaning) in enumerate(zip(header.headings, header.meanings, strict=True))
    )
    return replace(header, meanings=tuple(meanings))


def _is_a_log(table: Table) -> bool:
    has_dates = table.header.roles & {*DATES, MAJOR} or table.columns.having(*DATES, MAJOR)
    return bool(table.columns.having(*IDENTITY) and has_dates)


def _rows_of(table: Table) -> Iterator[Logged]:
    sheet, by_role = table.sheet, table.columns.by_role
    dates = [(role, column, table.dates(column, day_in)) for role in DATES if (column := by_role.get(role))]
    headings = [sheet.rows[row] for row in table.header.rows]
    for row in (row for row in table.body if sheet.rows[row] not in headings and table.columns.having(*IDENTITY)):
        days = {role: day for role, column, parse in dates if (day := table.read(row, column, parse))}
        is_major = table.read(row, by_role[MAJOR], _is_ticked) if MAJOR in by_role else None
        if days or is_major is not None:
            building, suite = table.cell(row, Role.PROPERTY), table.cell(row, Role.SUITE)
            names = tuple(filter(None, (table.cell(row, Role.TENANT), table.cell(row, Role.TRADE_NAME))))
            yield Logged(sheet.row_name(row), sheet.name, building, suite, names, days, is_major)


def _is_ticked(cell: str) -> bool:
    return cell.casefold() in _TICKS or parse_value(Kind.YES_NO, cell).text == "Yes"
