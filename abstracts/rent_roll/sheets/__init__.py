"""A file's bytes as sheets of text. The type comes from the bytes, since ".xls" names half a dozen formats."""

from abstracts.rent_roll.records import RollRefused
from abstracts.rent_roll.sheets.appearance import with_overstruck_left_out
from abstracts.rent_roll.sheets.delimited import delimited_sheet
from abstracts.rent_roll.sheets.grid import MOST_BYTES, Sheet, UnreadableSheet
from abstracts.rent_roll.sheets.markup import is_markup, markup_sheets
from abstracts.rent_roll.sheets.workbook import LOCKED, workbook_sheets
from abstracts.sorting import is_written_text
from foundation.text import NotText, decode
from reading.intake import formats

_NOT_SHEETS = {
    formats.PDF: "a PDF",
    **dict.fromkeys(formats.PICTURES, "a picture"),
    **dict.fromkeys((formats.RTF, formats.DOC), "a word processor's document"),
}


def open_sheets(name: str, data: bytes) -> list[Sheet]:
    try:
        return [with_overstruck_left_out(sheet) for sheet in _sheets(name, data)]
    except (UnreadableSheet, NotText) as error:
        raise RollRefused(f"{name}: {error}") from error


def _sheets(name: str, data: bytes) -> list[Sheet]:
    if len(data) > MOST_BYTES:
        raise UnreadableSheet(f"the file is over the limit of {MOST_BYTES // 2**20} MB.")
    kind = formats.media_type(data)
    if kind in _NOT_SHEETS:
        raise UnreadableSheet(f"this is {_NOT_SHEETS[kind]}. Export the report as XLSX or CSV.")
    if kind == formats.LOCKED:
        raise UnreadableSheet(LOCKED)
    if (container := formats.signature(data)) in (formats.ZIP, formats.OLE):
        return workbook_sheets(name, data, is_zip=container == formats.ZIP)
    if kind not in (formats.TEXT, formats.HTML, formats.MAIL):
        raise UnreadableSheet("this is not a spreadsheet or a text file, or it is damaged. Save it as XLSX or CSV.")
    text = decode(data).lstrip("\ufeff").rstrip("\0\x1a")
    if not text.strip():
        raise UnreadableSheet("the file is empty.")
    if kind != formats.MAIL and is_written_text(text):
        raise UnreadableSheet("this is not a rent roll: it is sentences, and not a table with a row for each lease.")
    return markup_sheets(name, text) if is_markup(text) else [delimited_sheet(name, text)]
