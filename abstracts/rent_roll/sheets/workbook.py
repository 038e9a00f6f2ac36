"""XLSX, XLSB, XLS and ODS workbooks: calamine reads their values, and a module for each format how they look."""

import io
import zipfile
from datetime import date, datetime

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from abstracts.rent_roll.sheets.appearance import Appearance, as_seen
from abstracts.rent_roll.sheets.grid import MOST_UNPACKED_BYTES, Sheet, StoredNumber, UnreadableSheet, check_size, tidy
from abstracts.rent_roll.sheets.ods import ods_appearances
from abstracts.rent_roll.sheets.xls import xls_appearances
from abstracts.rent_roll.sheets.xlsx import Package

DAMAGED = "the workbook is damaged or cut short. Open it in a spreadsheet program and save it again."
LOCKED = "the workbook is locked with a password. Save a copy without one."
LOOKS_UNKNOWN = (
    "This file does not let its hidden rows and columns, struck cells and number formats be known, so every cell is "
    "read as it is stored. Save it as XLSX to have them heeded."
)


def workbook_sheets(name: str, data: bytes, *, is_zip: bool) -> list[Sheet]:
    try:
        # First, because it checks the sizes before calamine allocates them.
        appearances = _package_appearances(data) if is_zip else None
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            sheets = _values(name, workbook)
        appearances = xls_appearances(data) if appearances is None else appearances
        return [
            as_seen(sheet, appearances.get(key) or Appearance(warnings=[LOOKS_UNKNOWN]))
            for key, sheet in sheets.items()
        ]
    except (UnreadableSheet, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # damage raises anything, and a panic in the Rust reader is no Exception
        raise UnreadableSheet(LOCKED if isinstance(error, PasswordError) else DAMAGED) from error


def _package_appearances(data: bytes) -> dict[str, Appearance]:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        names = set(package.namelist())
        if sum(member.file_size for member in package.infolist()) > MOST_UNPACKED_BYTES:
            raise UnreadableSheet(f"the workbook unpacks to over {MOST_UNPACKED_BYTES // 2**20} MB.")
        if not names & {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}:
            raise UnreadableSheet("this is an archive or a document, not a workbook. Save the table as XLSX or CSV.")
        if "xl/workbook.xml" in names:
            return Package(package).appearances()
        return ods_appearances(package) if "content.xml" in names else {}


def _values(name: str, workbook: CalamineWorkbook) -> dict[str, Sheet]:
    sheets = {}
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        check_size(last_row + 1, last_column + 1)
        rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
        hidden = about.visible != SheetVisibleEnum.Visible
        sheets[about.name] = Sheet(name, tidy(about.name), rows, sheet.merged_cell_ranges or [], hidden)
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
