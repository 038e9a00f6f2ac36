"""One table, read from its titles down to its totals."""

from dataclasses import dataclass, field, replace
from datetime import date

from abstracts.lease_file import LeaseFile
from abstracts.questions import Question
from abstracts.rent_roll import titles
from abstracts.rent_roll.blocks import Block
from abstracts.rent_roll.columns import Column, settle_columns
from abstracts.rent_roll.currencies import currency_of_table
from abstracts.rent_roll.header import IDENTITY, Header
from abstracts.rent_roll.labels import Standing, standing_of_section
from abstracts.rent_roll.leases import read_leases, vacant_areas
from abstracts.rent_roll.meanings import UNKNOWN, Role
from abstracts.rent_roll.own_codes import BESIDE_RENT, BY_NAME
from abstracts.rent_roll.printed.checking import checked_against_totals
from abstracts.rent_roll.records import Choices, ColumnReading, Notice, SourceKind, TableReading
from abstracts.rent_roll.reshaping.mending import mend_rows
from abstracts.rent_roll.shapes import is_figure
from abstracts.rent_roll.sheets.grid import Row, Sheet
from abstracts.rent_roll.signs import number_at
from abstracts.rent_roll.skipped import warn_of_skipped_rows
from abstracts.rent_roll.standing import blocks_in_force
from abstracts.rent_roll.table import Table
from abstracts.rent_roll.totals import tie_totals
from abstracts.rent_roll.unheaded import name_by_cells
from abstracts.rent_roll.walk import Walk
from reading.catalogue import Catalogue

SAMPLES_SHOWN = 3
TITLE_ROWS = 15


@dataclass
class Setting:
    """What the tables of one file share."""

    catalogue: Catalogue
    choices: Choices
    covers: list[Row] = field(default_factory=list)  # the rows of sheets that hold no leases
    as_of: date | None = None  # of the sheet before

    def note_cover(self, rows: list[Row], tables: list[TableReading]) -> None:
        self.covers += rows[: max(0, 200 - len(self.covers))]
        self.as_of = next((table.as_of for table in tables if table.as_of), self.as_of)


def read_table(sheet: Sheet, header: Header, stop: int, headers: list[Header], setting: Setting) -> TableReading:
    """The table from that header to the row `stop`. `headers` are the sheet's others."""
    above = _title_rows(sheet, header)
    lines = titles.title_lines(above)
    table = _open_table(sheet, header, stop, setting, titles.names_a_supplement([sheet.name, *lines[-2:]]))
    names = [*lines, sheet.name, sheet.file]
    if not table.columns.having(*IDENTITY):
        return report_of(table, setting.choices.kind or titles.kind_in(names) or SourceKind.RENT_ROLL)
    mend_rows(table, headers)
    table.as_of = setting.choices.as_of or _as_of(table, setting)
    table.currency = currency_of_table(table, [*sheet.rows[: min(header.rows.start, TITLE_ROWS)], *setting.covers])
    if not table.as_of and (printed := titles.unclear_date_in(lines)):
        table.warn(sheet.title, f'The as-of date, "{printed}", may have the day or the month first. It is not used.')
    name = setting.choices.property or titles.property_in_titles(above) or _property_at_the_top(sheet, header, headers)
    walk = Walk(table, {row: each for each in headers for row in each.rows}, name, _section_in(lines))
    _take_headings_for_tenants(table, walk.blocks, name)
    blocks = blocks_in_force(table, walk.blocks)
    leases = tuple(read_leases(table, blocks))
    unread = walk.unread + sorted({block.row for block in walk.blocks} - {block.row for block in blocks})
    ties = tuple(tie_totals(table, blocks, walk.totals, unread))
    leases = checked_against_totals(table, blocks, leases, walk.totals, ties)
    vacant = vacant_areas(table, walk.vacancies)
    _warn_of_missing_rent(table, leases)
    if leases and not table.is_supplement and not any(lease.suites for lease in leases):
        table.warn(sheet.title, "No column gives the suites, so these leases are known only by their tenants' names.")
    table.warn_of_open_questions()
    warn_of_skipped_rows(table, ties)
    kind = setting.choices.kind or titles.kind_in(names, like_a_roll=bool(table.as_of and (walk.vacancies or ties)))
    carries_rent = any(Role.RENT in (*lease.values, *lease.unread) for lease in leases)
    report = report_of(table, kind or (SourceKind.RENT_ROLL if carries_rent else SourceKind.ABSTRACT))
    return replace(report, leases=leases, ties=ties, vacant_areas=vacant, kind_is_said=bool(kind))


def _open_table(sheet: Sheet, header: Header, stop: int, setting: Setting, titled_as_extra: bool) -> Table:
    body, answers = range(header.rows.stop, stop), setting.choices.answers
    rows = sheet.rows[body.start : body.stop]
    columns = settle_columns(header, rows, answers, steps_only=titled_as_extra)
    guessed = list(name_by_cells(columns, rows)) if columns.having(*IDENTITY) else []
    table = Table(sheet, header, body, columns, setting.catalogue, answers)
    for column, looks in guessed:
        place = sheet.column_name(header.rows.start, column.index)
        table.warn(sheet.title, f'Column {place}, "{column.heading}", is read as {looks}, which its cells look like.')
    only_amendments = columns.having(Role.AMENDMENTS) and not columns.having(Role.RENT, Role.OPTIONS)
    table.is_supplement = bool(titled_as_extra or only_amendments) and not columns.having(
        Role.EXPIRATION, Role.TERM, Role.DEPOSIT
    )
    return table


def _take_headings_for_tenants(table: Table, blocks: list[Block], property_name: str) -> None:
    """With no tenant column, group rows that each head a lease or two name tenants, not properties."""
    if not table.columns.having(Role.TENANT, Role.PROPERTY) and len({b.property for b in blocks}) > max(
        1, len(blocks) / 2
    ):
        for block in blocks:
            block.tenant, block.property = block.property, property_name


def _title_rows(sheet: Sheet, header: Header) -> list[Row]:
    """The rows just above the header, back to the end of any table before it."""
    rows: list[Row] = []
    for row in reversed(sheet.rows[max(0, header.rows.start - TITLE_ROWS) : header.rows.start]):
        if sum(map(is_figure, row)) > 2:
            break
        rows.insert(0, row)
    return rows


def _property_at_the_top(sheet: Sheet, header: Header, headers: list[Header]) -> str:
    first = min(each.rows.start for each in [header, *headers] if each.lists_leases or each is header)
    return titles.property_in_titles(sheet.rows[: min(TITLE_ROWS, first)])


def _section_in(lines: list[str]) -> Standing | None:
    section = standing_of_section(lines[-1]) if lines and len(lines[-1].split()) <= 5 else None
    return None if section is Standing.SUMMARY else section


def _as_of(table: Table, setting: Setting) -> date | None:
    said = table.answer("day-order")
    rows, day_first = table.sheet.rows, said == "day-first" if said else table.sheet_day_first.answer
    stated = {table.day(row, column) for column in table.columns.having(Role.AS_OF) for row in table.body} - {None}
    if len(stated) == 1:
        return stated.pop()
    above = titles.title_lines(rows[: min(table.header.rows.start, TITLE_ROWS)])
    footnotes = titles.title_lines([row for row in rows[-TITLE_ROWS:] if sum(map(bool, row)) <= 2])
    elsewhere = [*table.header.headings, *titles.title_lines(setting.covers)]
    elsewhere += [line for line in footnotes if "roll" in line.casefold()]
    own = titles.as_of_in(above, day_first) or titles.as_of_in([table.sheet.name], day_first)
    return own or titles.as_of_in(elsewhere, day_first, labelled_only=True) or setting.as_of


def _warn_of_missing_rent(table: Table, leases: tuple[LeaseFile, ...]) -> None:
    passed_over = [c.heading for c in table.columns.having(Role.IGNORED) if _may_hold_rent(table, c)]
    if leases and passed_over and not table.columns.having(Role.RENT, Role.AMOUNT, Role.STEP_RENT):
        table.warn(table.sheet.title, f'No column is read as base rent: "{passed_over[0]}" may be something else.')
    charges = [question for key, question in table.questions.items() if ".charge." in key]
    if charges and not any(question.answer != "other" for question in charges):
        table.warn(table.sheet.title, "None of the charge codes is known to be base rent, so none is read as rent.")


def _may_hold_rent(table: Table, column: Column) -> bool:
    """It is headed as some rent, or by words that say nothing known above amounts."""
    if "rent" in column.heading.casefold().split():
        return True
    is_unknown = column.meaning is UNKNOWN and bool(column.heading)
    return (
        is_unknown and sum(number_at(table, row, column) >= 100 for row in table.body[:50]) > len(table.body[:50]) / 3
    )


def _rests_on_signs(question: Question) -> bool:
    return question.topic != "day-order" and question.evidence not in (BY_NAME, BESIDE_RENT)


def report_of(table: Table, kind: SourceKind) -> TableReading:
    for question in table.questions.values():
        if question.answer and question.evidence and _rests_on_signs(question):
            read_as = question.options[question.answer].rpartition(", ")[2].lower()
            table.warn(table.sheet.title, f"{question.text} It is read as {read_as}, because {question.evidence}.")
    return TableReading(
        name=table.sheet.title,
        sheet=table.sheet.name,
        layout=table.columns.layout,
        header_rows=tuple(row + 1 for row in table.header.rows) if table.sheet.origins is None else (),
        kind=kind,
        as_of=table.as_of,
        columns=tuple(shown for column in table.columns.all if (shown := _column_reading(table, column))),
        leases=(),
        skipped=tuple(Notice(table.sheet.row_name(row), table.why_skipped(row)) for row in table.skipped),
        warnings=tuple(table.warnings),
        questions=tuple(table.questions.values()),
        supplement=table.is_supplement,
    )


def _column_reading(table: Table, column: Column) -> ColumnReading | None:
    cells = (table.sheet.rows[row][column.index] for row in table.body[:200])
    samples = tuple(dict.fromkeys(cell[:40] for cell in cells if cell))[:SAMPLES_SHOWN]
    if not column.heading and (not samples or table.sheet.origins is not None):
        return None
    place = table.sheet.column_name(table.header.rows.start, column.index)
    return ColumnReading(table.columns.key(column), place, column.heading, column.meaning.code, samples)
