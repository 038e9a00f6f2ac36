"""One file, read: which of its sheets hold leases, and where their tables are."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from abstracts.rent_roll import reshaping
from abstracts.rent_roll.header import IDENTITY, Header, find_headers, header_at
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.printed.opening import printed_sheet
from abstracts.rent_roll.printed.pages import is_printed, pages_of
from abstracts.rent_roll.records import Choices, Notice, RollReading, RollRefused, TableReading
from abstracts.rent_roll.shapes import is_text
from abstracts.rent_roll.sheets import open_sheets
from abstracts.rent_roll.sheets.grid import Sheet, UnreadableSheet
from abstracts.rent_roll.table_reading import Setting, read_table
from abstracts.rent_roll.twins import without_twins
from reading.catalogue import Catalogue
from reading.intake.pages import Page
from reading.names import plain_words, suite_key, tenant_key

# Keys of answers. A sheet's use is "yes" or "no"; header rows are counted from 1, as "5" or "4-6".
USE_OF_SHEET = "use:{sheet}"
HEADER_OF_SHEET = "header:{sheet}"
HEADER_OF_LAYOUT = "{layout}.header"

COVER_ROWS = 40

_NOT_TODAYS_LEASES = re.compile(
    r"\b(?:pro ?forma|underwrit\w*|budget|forecast|projected|stabilized|comps|comparables|pipeline|prospects?|future|"
    r"pending|former|prior|past|old|terminated|move ?outs?|archived?|example|sample|aged|aging|delinquen\w+)\b"
)


def read_roll(
    name: str, data: bytes, catalogue: Catalogue, choices: Choices | None = None, pages: Sequence[Page] = ()
) -> RollReading:
    """Raises RollRefused only for a file that cannot be opened. One whose headings are unknown has no leases yet.

    `pages` are those of a PDF or a picture, where they have been read before.
    """
    if is_printed(data):
        sheets = [printed_sheet(name, pages or pages_of(name, data), catalogue)]
    else:
        sheets = [sheet for sheet in open_sheets(name, data) if sheet.rows]
    setting = Setting(catalogue, choices or Choices())
    tables, skipped = list[TableReading](), list[Notice]()
    for sheet in sheets:
        reason = _reason_to_pass_over(sheet, sheets, setting.choices)
        found = [] if reason else _read_sheet(sheet, setting)
        tables += _with_warnings_of(sheet, found)
        if not found:
            skipped.append(Notice(sheet.title, reason or "no table of leases"))
        setting.note_cover(sheet.rows[:COVER_ROWS] if not (found or reason) else [], found)
    if not tables:
        tables = [_unrecognised(sheet, setting) for sheet in sheets if not sheet.hidden]
    tables, twins = without_twins(_with_properties_apart(_with_supplements_marked(tables)))
    return RollReading(name, tuple(tables), (*skipped, *twins), tuple(sheet.name for sheet in sheets))


def _with_warnings_of(sheet: Sheet, tables: list[TableReading]) -> list[TableReading]:
    """What there is to say of the whole sheet goes with its first table."""
    notices = [Notice(sheet.title, warning) for warning in sheet.warnings]
    return [replace(first, warnings=(*notices, *first.warnings)) for first in tables[:1]] + tables[1:]


def _reason_to_pass_over(sheet: Sheet, sheets: list[Sheet], choices: Choices) -> str:
    if use := choices.answers.get(USE_OF_SHEET.format(sheet=sheet.name)):
        return "" if use == "yes" else "left out by choice"
    if sheet.hidden:
        return "hidden"
    if (
        _NOT_TODAYS_LEASES.search(plain_words(sheet.name))
        and len(sheets) > 1
        and "current" not in sheet.name.casefold()
    ):
        return "its name says that it does not list today's leases"
    return ""


def _read_sheet(sheet: Sheet, setting: Setting) -> list[TableReading]:
    headers = list(find_headers(sheet, setting.catalogue))
    if chosen := chosen_header(sheet, setting):
        below = [header for header in headers if header.rows.start >= chosen.rows.stop]
        return [read_table(sheet, chosen, len(sheet.rows), below, setting)]
    try:
        tables = _read_rebuilt(reshaping.from_lines(sheet, headers, setting.catalogue), setting)
        tables = tables or _read_tables(sheet, headers, setting)
        return tables or _read_rebuilt(reshaping.from_labels(sheet, headers, setting.catalogue), setting)
    except UnreadableSheet as error:
        raise RollRefused(f"{sheet.title}: {error}") from error


def _read_tables(sheet: Sheet, headers: list[Header], setting: Setting) -> list[TableReading]:
    mains = _main_headers(headers, setting.choices)
    stops = [header.rows.start for header in mains[1:]] + [len(sheet.rows)]
    tables = [read_table(sheet, header, stop, headers, setting) for header, stop in zip(mains, stops, strict=False)]
    return [table for table in tables if table.leases]


def _read_rebuilt(sheet: Sheet | None, setting: Setting) -> list[TableReading]:
    if sheet is None or sheet.header_row is None or sheet.header_row >= len(sheet.rows):
        return []
    header = header_at(sheet, range(sheet.header_row, sheet.header_row + 1), setting.catalogue)
    width = max((n for n, heading in enumerate(header.headings) if heading), default=0) + 1
    inner = [each for each in find_headers(sheet, setting.catalogue) if not any(each.headings[:width])]
    table = read_table(sheet, header, len(sheet.rows), inner, setting)
    return [table] if table.leases else []


def chosen_header(sheet: Sheet, setting: Setting) -> Header | None:
    """The rows that a person named for this sheet, or named before in a file that has the same headings there."""
    for key, rows in sorted(setting.choices.answers.items(), key=lambda answer: not answer[0].startswith("header:")):
        named_now = key == HEADER_OF_SHEET.format(sheet=sheet.name)
        ends = re.fullmatch(r"([0-9]{1,7})(?:-([0-9]{1,7}))?", rows) if named_now or key.endswith(".header") else None
        if ends and 1 <= int(ends[1]) <= int(ends[2] or ends[1]) <= min(len(sheet.rows), int(ends[1]) + 9):
            header = header_at(sheet, range(int(ends[1]) - 1, int(ends[2] or ends[1])), setting.catalogue)
            if named_now or key == HEADER_OF_LAYOUT.format(layout=header.layout):
                return header
    return None


def _main_headers(headers: list[Header], choices: Choices) -> list[Header]:
    """Those that begin a table of leases. The others repeat one, or head a table inside a lease."""
    declared = {key.partition(".column.")[0] for key, code in choices.answers.items() if code in IDENTITY}
    mains: list[Header] = []
    for header in headers:
        if not (header.lists_leases or header.layout in declared) or (mains and header.layout == mains[-1].layout):
            continue
        if not mains or (header.roles >= mains[-1].roles & {Role.SUITE, Role.TENANT} and not header.is_inner):
            mains.append(header)
    return mains


def _unrecognised(sheet: Sheet, setting: Setting) -> TableReading:
    """The sheet under its fullest row of words, for a person to say what the columns hold."""
    top = max(range(min(len(sheet.rows), COVER_ROWS)), key=lambda row: sum(map(is_text, sheet.rows[row])))
    header = header_at(sheet, range(top, top + 1), setting.catalogue)
    return read_table(sheet, header, len(sheet.rows), [], setting)


def _with_supplements_marked(tables: list[TableReading]) -> list[TableReading]:
    """Beside a table that names suites and tenants, one that names only either lists no lease of its own."""
    full = [any(lease.suites and lease.tenant for lease in table.leases) for table in tables]
    return [
        table if is_full or not any(full) else replace(table, supplement=True)
        for table, is_full in zip(tables, full, strict=True)
    ]


def _with_properties_apart(tables: list[TableReading]) -> list[TableReading]:
    """Sheets of one layout and date that let the same suites to different tenants are a property each."""
    tenants: dict[tuple[str, date | None, str, str], dict[str, str]] = {}
    for table in tables:
        for lease in table.leases if table.header_rows else []:
            place = (table.layout, table.as_of, lease.property, suite_key(lease.suite))
            tenants.setdefault(place, {})[table.sheet] = tenant_key(lease.tenant)
    shared = Counter((place[0], len(set(names.values())) > 1) for place, names in tenants.items() if len(names) > 1)
    apart = {layout for layout, _ in shared if shared[layout, True] > shared[layout, False]}
    return [_named_for_its_sheet(table) if table.layout in apart else table for table in tables]


def _named_for_its_sheet(table: TableReading) -> TableReading:
    leases = tuple(replace(lease, property=table.sheet) for lease in table.leases)
    vacant = sum(table.vacant_areas.values())
    return replace(table, leases=leases, vacant_areas={table.sheet: vacant} if vacant else {})
