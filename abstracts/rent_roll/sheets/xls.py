"""How the sheets of an Excel 97-2003 workbook look."""

import io
import struct
from itertools import pairwise
from typing import Any

import xlrd

from abstracts.rent_roll.sheets.appearance import Appearance, Filter, Look, Run
from abstracts.rent_roll.sheets.number_formats import BUILT_IN

LOWEST_ROW = 30  # twentieths of a point
NARROWEST_COLUMN = 128  # 256ths of a character

_RECORD = struct.Struct("<HH")
_FILTER_MODE = 0x009B
_SUPERSCRIPT = 1
_WHITE = (255, 255, 255)


def xls_appearances(data: bytes) -> dict[str, Appearance]:
    """By the sheet's name."""
    options = {"formatting_info": True, "on_demand": True, "ragged_rows": True, "logfile": io.StringIO()}
    with xlrd.open_workbook(file_contents=data, **options) as book:
        looks = {style.xf_index: look for style in book.xf_list if not (look := _look(book, style)).is_plain}
        filtered = _filtered_rows(book) if _has_active_filter(book) else {}
        return {sheet.name: _appearance(book, sheet, looks, filtered.get(sheet.number, range(0))) for sheet in book}


def _appearance(book: Any, sheet: Any, looks: dict[int, Look], filtered: range) -> Appearance:
    found = Appearance(
        hidden_rows={n for n, row in sheet.rowinfo_map.items() if row.hidden or row.height < LOWEST_ROW},
        filters=[Filter(filtered)],
        hidden_columns={n for n, each in sheet.colinfo_map.items() if each.hidden or each.width < NARROWEST_COLUMN},
        counts_from_1904=bool(book.datemode),
    )
    for row in range(sheet.nrows):
        for column, kind in enumerate(sheet.row_types(row)):
            if kind == xlrd.XL_CELL_ERROR:
                found.errors[row, column] = xlrd.error_text_from_code.get(sheet.cell_value(row, column), "#N/A")
            elif looks and kind and (look := looks.get(sheet.cell_xf_index(row, column))):
                found.looks[row, column] = look
    for place, changes in sheet.rich_text_runlist_map.items():
        text, own_font = sheet.cell_value(*place), book.xf_list[sheet.cell_xf_index(*place)].font_index
        stretches = pairwise([(0, own_font), *changes, (len(text), own_font)])
        fonts = [(text[start:end], book.font_list[font]) for (start, font), (end, _) in stretches]
        found.runs[place] = [Run(part, bool(f.struck_out), f.escapement == _SUPERSCRIPT) for part, f in fonts]
    return found


def _look(book: Any, style: Any) -> Look:
    font, code = book.font_list[style.font_index], book.format_map.get(style.format_key)
    fill = style.background
    ink, paper = book.colour_map.get(font.colour_index), book.colour_map.get(fill.pattern_colour_index)
    inkless = ink is not None and ink == (paper if fill.fill_pattern else _WHITE)
    return Look(bool(font.struck_out), BUILT_IN.get(style.format_key) or (code and code.format_str) or "", inkless)


def _has_active_filter(book: Any) -> bool:
    """xlrd passes over the record that says so."""
    position, end = book.base, min(book.base + book.stream_len, len(book.mem)) - _RECORD.size
    while position <= end:
        kind, length = _RECORD.unpack_from(book.mem, position)
        if kind == _FILTER_MODE:
            return True
        position += _RECORD.size + length
    return False


def _filtered_rows(book: Any) -> dict[int, range]:
    names = [name for name in book.name_obj_list if name.name.endswith("_FilterDatabase") and name.result]
    areas = [(name.scope, area) for name in names if name.result.kind == xlrd.oREF for area in name.result.value or ()]
    return {sheet: range(area.rowxlo + 1, area.rowxhi) for sheet, area in areas}
