"""A file's bytes as sheets of text. The type comes from the bytes, since ".xls" names half a dozen formats."""

from abstracts.rent_roll.records import RollRefused
from abstracts.rent_roll.sheets.delimited import decode, delimited_sheet
from abstracts.rent_roll.sheets.grid import MOST_BYTES, Sheet, UnreadableSheet
from abstracts.rent_roll.sheets.markup import is_markup, markup_sheets
from abstracts.rent_roll.sheets.workbook import is_workbook, workbook_sheets

_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"II*\0": "a picture",
    b"MM\0*": "a picture",
    b"{\\rtf": "a word processor's document",
}


def open_sheets(name: str, data: bytes) -> list[Sheet]:
    try:
        return _sheets(name, data)
    except UnreadableSheet as error:
        raise RollRefused(f"{name}: {error}") from error


def _sheets(name: str, data: bytes) -> list[Sheet]:
    if len(data) > MOST_BYTES:
        raise UnreadableSheet(f"the file is over the limit of {MOST_BYTES // 2**20} MB.")
    for start, what in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise UnreadableSheet(f"this is {what}. Export the report as XLSX or CSV.")
    if is_workbook(data):
        return workbook_sheets(name, data)
    text = decode(data)
    if not text.strip():
        raise UnreadableSheet("the file is empty.")
    return markup_sheets(name, text) if is_markup(text) else [delimited_sheet(name, text)]
