"""One file, read: its tables of leases, and everything that was skipped or doubted."""

from collections import Counter
from dataclasses import replace
from datetime import date

from abstracts.catalogue import Catalogue
from abstracts.names import suite_key, tenant_key
from abstracts.rent_roll import titles
from abstracts.rent_roll.blocks import Walk
from abstracts.rent_roll.columns import Column, settle_columns
from abstracts.rent_roll.header import IDENTITY, Header, find_headers, header_at
from abstracts.rent_roll.labels import Standing, standing_of_section
from abstracts.rent_roll.leases import begun_blocks, read_leases, renamed, vacant_areas
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.records import Choices, ColumnReading, Notice, RollReading, SourceKind, TableReading
from abstracts.rent_roll.shapes import is_text
from abstracts.rent_roll.sheets import open_sheets
from abstracts.rent_roll.sheets.grid import Row, Sheet
from abstracts.rent_roll.table import Table
from abstracts.rent_roll.totals import tie_totals
from abstracts.rent_roll.turned import turned

SAMPLES_SHOWN = 3
TITLE_ROWS = 12
USE_OF_SHEET = "use:{sheet}"  # the answer is "yes" or "no"
HEADER_OF_SHEET = "header:{sheet}"  # the answer is a row or rows, counted from 1: "5" or "4-6"


def read_roll(name: str, data: bytes, catalogue: Catalogue, choices: Choices | None = None) -> RollReading:
    """Raises RollRefused only for a file that cannot be opened. One whose headings are unknown has no leases yet."""
    choices = choices or Choices()
    sheets = [sheet for sheet in open_sheets(name, data) if sheet.rows]
    tables, skipped, covers = list[TableReading](), list[Notice](), list[Row]()
    for sheet in sheets:
        use = choices.answers.get(USE_OF_SHEET.format(sheet=sheet.name))
        wanted = use == "yes" or (use != "no" and not sheet.hidden)
        if found := _read_sheet(sheet, catalogue, choices, covers) if wanted else []:
            tables += found
            continue
        reason = "no table of leases" if wanted else "left out" if use else "hidden"
        skipped.append(Notice(sheet.title, f"skipped: {reason}"))
        covers += sheet.rows[:40] if wanted else []
    if not tables:
        tables = [_unrecognised(sheet, catalogue, choices) for sheet in sheets if not sheet.hidden]
    return RollReading(name, _with_properties_apart(tables), tuple(skipped), tuple(sheet.name for sheet in sheets))


def _read_sheet(sheet: Sheet, catalogue: Catalogue, choices: Choices, covers: list[Row]) -> list[TableReading]:
    if chosen := _chosen_header(sheet, catalogue, choices):
        others = [header for header in find_headers(sheet, catalogue) if header.rows.start >= chosen.rows.stop]
        return [_read_table(sheet, chosen, len(sheet.rows), others, catalogue, choices, covers)]
    headers = list(find_headers(sheet, catalogue))
    mains = _main_headers(headers, choices)
    stops = [header.rows.start for header in mains[1:]] + [len(sheet.rows)]
    tables = [
        _read_table(sheet, *each, headers, catalogue, choices, covers) for each in zip(mains, stops, strict=False)
    ]
    if not any(table.leases for table in tables) and (upright := turned(sheet, catalogue)):
        top = upright.header_row or 0
        header = header_at(upright, range(top, top + 1), catalogue)
        tables = [_read_table(upright, header, len(upright.rows), [], catalogue, choices, covers)]
    return [table for table in tables if table.leases]


def _chosen_header(sheet: Sheet, catalogue: Catalogue, choices: Choices) -> Header | None:
    ends = choices.answers.get(HEADER_OF_SHEET.format(sheet=sheet.name), "").split("-")
    if all(end.isdecimal() and len(end) < 8 for end in ends) and 1 <= int(ends[0]) <= int(ends[-1]) <= len(sheet.rows):
        return header_at(sheet, range(int(ends[0]) - 1, int(ends[-1])), catalogue)
    return None


def _main_headers(headers: list[Header], choices: Choices) -> list[Header]:
    """Those that begin a table of leases. The others repeat one, or head a table inside a lease."""
    mains: list[Header] = []
    for header in headers:
        declared = any(
            key.startswith(f"{header.layout}.column.") and code in IDENTITY for key, code in choices.answers.items()
        )
        if not (header.lists_leases or declared) or (mains and header.layout == mains[-1].layout):
            continue
        if not mains or header.roles & IDENTITY >= mains[-1].roles & {Role.SUITE, Role.TENANT} and not header.is_inner:
            mains.append(header)
    return mains


def _read_table(
    sheet: Sheet,
    header: Header,
    stop: int,
    headers: list[Header],
    catalogue: Catalogue,
    choices: Choices,
    covers: list[Row],
) -> TableReading:
    above = _title_rows(sheet, header)
    lines = titles.title_lines(above)
    body = range(header.rows.stop, stop)
    is_extra = titles.names_a_supplement([sheet.name, *lines[-2:]])
    columns = settle_columns(header, sheet.rows[body.start : body.stop], choices.answers, steps_only=is_extra)
    table = Table(sheet, header, body, columns, catalogue, choices.answers)
    if not columns.having(*IDENTITY):
        return _report(table, choices.kind or SourceKind.RENT_ROLL)
    table.as_of = choices.as_of or _as_of(table, covers)
    name = (
        choices.property
        or titles.property_in_titles(above)
        or titles.property_in_titles(sheet.rows[: min(TITLE_ROWS, _first_title_end(headers, header))])
    )
    section = standing_of_section(lines[-1]) if lines and len(lines[-1].split()) <= 5 else None
    walk = Walk(
        table,
        {row: each for each in headers for row in each.rows},
        name,
        None if section is Standing.SUMMARY else section,
    )
    blocks = begun_blocks(table, walk.blocks)
    leases = tuple(read_leases(table, blocks))
    ties = tie_totals(
        table,
        blocks,
        walk.totals,
        walk.unread + [b.row for b in walk.blocks if len(blocks) < len(walk.blocks) and b not in blocks],
    )
    _warn_of_missing_rent(table, leases)
    carries_rent = any(Role.RENT in lease.values for lease in leases)
    kind = choices.kind or titles.kind_in([*lines, sheet.name, sheet.file])
    supplement = not columns.having(Role.EXPIRATION, Role.TERM, Role.DEPOSIT) and (
        is_extra or bool(columns.having(Role.AMENDMENTS)) and not carries_rent
    )
    report = _report(table, kind or (SourceKind.RENT_ROLL if carries_rent else SourceKind.ABSTRACT))
    return replace(
        report, leases=leases, ties=tuple(ties), supplement=supplement, vacant_areas=vacant_areas(table, walk.vacancies)
    )


def _first_title_end(headers: list[Header], header: Header) -> int:
    return min(each.rows.start for each in [header, *headers] if each.lists_leases or each is header)


def _title_rows(sheet: Sheet, header: Header) -> list[Row]:
    """The rows just above the header, back to the end of any table before it."""
    rows: list[Row] = []
    for row in reversed(sheet.rows[max(0, header.rows.start - TITLE_ROWS) : header.rows.start]):
        if header.rows.start > TITLE_ROWS and sum(bool(cell) and not is_text(cell) for cell in row) > 1:
            break
        rows.insert(0, row)
    return rows


def _as_of(table: Table, covers: list[Row]) -> date | None:
    rows, day_first = table.sheet.rows, table.sheet_day_first.answer
    stated = {table.day(row, column) for column in table.columns.having(Role.AS_OF) for row in table.body} - {None}
    if len(stated) == 1:
        return stated.pop()
    above = titles.title_lines(rows[: min(table.header.rows.start, TITLE_ROWS)])
    notes = [row for row in rows[-TITLE_ROWS:] if sum(map(bool, row)) <= 2 and table.sheet.origins is None]
    elsewhere = [
        *table.header.headings,
        *titles.title_lines(covers),
        *[n for n in titles.title_lines(notes) if "roll" in n.casefold()],
    ]
    return titles.as_of_in(above, day_first) or titles.as_of_in(elsewhere, day_first, labelled_only=True)


def _warn_of_missing_rent(table: Table, leases: tuple[object, ...]) -> None:
    passed_over = [c.heading for c in table.columns.having(Role.IGNORED) if "rent" in c.heading.casefold().split()]
    if leases and passed_over and not table.columns.having(Role.RENT, Role.AMOUNT, Role.STEP_RENT):
        table.warn(table.sheet.title, f'No column is read as base rent: "{passed_over[0]}" may be something else.')
    charges = [question for key, question in table.questions.items() if ".charge." in key]
    if charges and not any(question.answer == "base" for question in charges):
        table.warn(
            table.sheet.title, "None of the charge codes is known to be base rent, so no rent is read from them."
        )


def _report(table: Table, kind: SourceKind) -> TableReading:
    for question in table.questions.values():
        if ".column." in question.key and question.answer:
            reading = question.options[question.answer].rpartition(", ")[2]
            table.warn(table.sheet.title, f"{question.text} It is read as {reading}, because {question.evidence}.")
    return TableReading(
        name=table.sheet.title,
        sheet=table.sheet.name,
        layout=table.columns.layout,
        header_rows=tuple(row + 1 for row in table.header.rows) if table.sheet.origins is None else (),
        kind=kind,
        as_of=table.as_of,
        columns=tuple(shown for column in table.columns.all if (shown := _column_reading(table, column))),
        leases=(),
        skipped=tuple(table.skipped),
        warnings=tuple(table.warnings),
        questions=tuple(table.questions.values()),
    )


def _column_reading(table: Table, column: Column) -> ColumnReading | None:
    cells = (table.sheet.rows[row][column.index] for row in table.body[:200])
    samples = tuple(dict.fromkeys(str(cell[:40]) for cell in cells if cell))[:SAMPLES_SHOWN]
    if not samples and not column.heading:
        return None
    place = table.sheet.column_name(table.header.rows.start, column.index)
    return ColumnReading(table.columns.key(column), place, column.heading, column.meaning.code, samples)


def _unrecognised(sheet: Sheet, catalogue: Catalogue, choices: Choices) -> TableReading:
    """The sheet under its fullest row of words, for a person to say what the columns hold."""
    top = max(range(min(len(sheet.rows), 40)), key=lambda row: sum(map(is_text, sheet.rows[row])))
    return _read_table(
        sheet, header_at(sheet, range(top, top + 1), catalogue), len(sheet.rows), [], catalogue, choices, []
    )


def _with_properties_apart(tables: list[TableReading]) -> tuple[TableReading, ...]:
    """Sheets of one layout and date that let the same suites to different tenants are a property each."""
    tenants: dict[tuple[str, date | None, str, str], set[str]] = {}
    for table in tables:
        for lease in table.leases:
            tenants.setdefault((table.layout, table.as_of, lease.property, suite_key(lease.suite)), set()).add(
                tenant_key(lease.tenant)
            )
    sheets = Counter(layout for layout, _ in {(table.layout, table.sheet) for table in tables if table.header_rows})
    clashing = {key[0] for key, names in tenants.items() if len(names) > 1 and key[3] and sheets[key[0]] > 1}
    return tuple(replace(t, leases=renamed(t.leases, t.sheet)) if t.layout in clashing else t for t in tables)
