"""XLSX, XLSB, XLS and ODS workbooks."""

import io
import posixpath
import re
import zipfile
from datetime import date, datetime
from functools import reduce
from html import unescape

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from abstracts.rent_roll.sheets.grid import (
    MOST_UNPACKED_BYTES,
    NO_STORED_VALUE,
    Place,
    Row,
    Sheet,
    StoredNumber,
    UnreadableSheet,
    check_size,
    squared,
    tidy,
)

DAMAGED = "the workbook is damaged or cut short. Open it in a spreadsheet program and save it again."
LOCKED = "the workbook is locked with a password. Save a copy without one."

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>(?!</)')
_FORMULA_CELL = re.compile(
    rb"<(?:\w+:)?c\s([^<>]*)(?<!/)>\s*<(?:\w+:)?f\b[^<>]*?(?:/>|>[^<]*</(?:\w+:)?f>)\s*(?:<(?:\w+:)?v>([^<]*))?"
)
_ADDRESS = re.compile(rb'\br="([A-Z]{1,3})(\d{1,9})"')


def workbook_sheets(name: str, data: bytes, *, is_zip: bool) -> list[Sheet]:
    try:
        gaps = _inspect_package(data) if is_zip else {}
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            return _read(name, workbook, gaps)
    except (UnreadableSheet, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # damage raises anything, and a panic in the Rust reader is no Exception
        raise UnreadableSheet(LOCKED if isinstance(error, PasswordError) else DAMAGED) from error


def _read(name: str, workbook: CalamineWorkbook, gaps: dict[str, dict[Place, str]]) -> list[Sheet]:
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        check_size(last_row + 1, last_column + 1)
        rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
        _mark_gaps(rows, gaps.get(about.name, {}))
        hidden = about.visible != SheetVisibleEnum.Visible
        sheets.append(Sheet(name, tidy(about.name), squared(rows), sheet.merged_cell_ranges or [], hidden))
    return sheets


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell and tidy(cell)
    if isinstance(cell, bool):
        return "Yes" if cell else "No"
    if isinstance(cell, int | float):
        # Spreadsheets show fifteen digits; the rest is the noise of binary fractions.
        return StoredNumber(f"{cell:.15g}")
    if isinstance(cell, date):
        return (cell.date() if isinstance(cell, datetime) else cell).isoformat()
    return str(cell)


def _mark_gaps(rows: list[Row], gaps: dict[Place, str]) -> None:
    for (row, column), mark in gaps.items():
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = mark


def _inspect_package(data: bytes) -> dict[str, dict[Place, str]]:
    """Check the sizes before the reader allocates them, and find by sheet the formulas that gave no value."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        names = set(package.namelist())
        if sum(member.file_size for member in package.infolist()) > MOST_UNPACKED_BYTES:
            raise UnreadableSheet(f"the workbook unpacks to over {MOST_UNPACKED_BYTES // 2**20} MB.")
        if not names & {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}:
            raise UnreadableSheet("this is an archive or a document, not a workbook. Save the table as XLSX or CSV.")
        if "xl/workbook.xml" not in names:
            return {}
        workbook = package.read("xl/workbook.xml").decode(errors="replace")
        links = package.read("xl/_rels/workbook.xml.rels").decode(errors="replace")
        uncalculated = bool(re.search('fullCalcOnLoad="(?:1|true)"', workbook))
        parts = _sheet_parts(workbook, links)
        return {name: _gaps(package.read(part), uncalculated) for name, part in parts.items() if part in names}


def _sheet_parts(workbook: str, links: str) -> dict[str, str]:
    targets = {link.get("Id"): link.get("Target", "") for link in _tags("Relationship", links)}
    return {
        sheet.get("name", ""): posixpath.join("xl", targets.get(sheet.get("id"), "")).lstrip("/")
        for sheet in _tags("sheet", workbook)
    }


def _tags(tag: str, xml: str) -> list[dict[str, str]]:
    found = re.findall(rf'<(?:\w+:)?{tag}((?:\s+[\w:]+="[^"]*")+)', xml)
    return [{key: unescape(value) for key, value in re.findall(r'(\w+)="([^"]*)"', tag)} for tag in found]


def _gaps(xml: bytes, uncalculated: bool) -> dict[Place, str]:
    if cells := _FILLED_CELL.findall(xml):
        widest = max({letters for letters, _ in cells}, key=_column_number)
        check_size(max(int(row) for _, row in cells), _column_number(widest) + 1)
    formulas = _FORMULA_CELL.findall(xml)
    # Programs that write workbooks without calculating them store 0 for every formula.
    placeholders = uncalculated and all(stored in (b"", b"0") for _, stored in formulas)
    gaps = {}
    for attributes, stored in formulas:
        failed = b't="e"' in attributes
        missing = placeholders or (not stored and b't="str"' not in attributes)
        if (failed or missing) and (address := _ADDRESS.search(attributes)):
            mark = stored.decode(errors="replace") if failed else NO_STORED_VALUE
            gaps[int(address[2]) - 1, _column_number(address[1])] = mark
    return gaps


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0) - 1
