"""Excel 2003's XML workbooks."""

import re
from collections.abc import Iterator

from lxml import etree

from abstracts.rent_roll.sheets.appearance import Appearance, Filter, Look, Run, as_seen
from abstracts.rent_roll.sheets.grid import NO_STORED_VALUE, Sheet, StoredNumber, UnreadableSheet, tidy
from abstracts.rent_roll.sheets.placing import WIDEST_SPAN, Placing, count_in

Element = etree._Element

NAMESPACE = "urn:schemas-microsoft-com:office:spreadsheet"

_SS, _X = f"{{{NAMESPACE}}}", "{urn:schemas-microsoft-com:office:excel}"
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d\d?)?", re.IGNORECASE)
_FILTERED_ROWS = re.compile(r"R(\d{1,9})C\d+:R(\d{1,9})C\d+")


def excel_xml_sheets(name: str, text: str) -> list[Sheet]:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True)
    try:
        workbook = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableSheet(f"the XML is damaged or cut short ({error.msg}). Export it again.") from error
    looks, from_1904 = _looks(workbook), workbook.find(f"*/{_X}Date1904") is not None
    return [
        _sheet(name, each, looks, Appearance(counts_from_1904=from_1904)) for each in workbook.iter(f"{_SS}Worksheet")
    ]


def _looks(workbook: Element) -> dict[str | None, Look]:
    looks: dict[str | None, Look] = {}
    for style in workbook.iterfind(f"{_SS}Styles/{_SS}Style"):
        parent = looks.get(style.get(f"{_SS}Parent"), Look())
        font, number = style.find(f"{_SS}Font"), style.find(f"{_SS}NumberFormat")
        struck = parent.struck if font is None else font.get(f"{_SS}StrikeThrough") == "1"
        code = parent.number_format if number is None else number.get(f"{_SS}Format", "")
        is_name = re.fullmatch(r"[A-Z][A-Za-z/ ]{4,}", code)  # such as "Short Date" or "Currency"
        looks[style.get(f"{_SS}ID", "")] = Look(struck, {"Percent": "0%"}.get(code, "") if is_name else code)
    return looks


def _sheet(name: str, worksheet: Element, looks: dict[str | None, Look], appearance: Appearance) -> Sheet:
    grid, columns = Placing(), _columns(worksheet)
    appearance.hidden_columns = {n for n, column in columns.items() if _is_hidden(column, "Width")}
    for row in worksheet.iter(f"{_SS}Row"):
        grid.add_row(count_in(row.get(f"{_SS}Index"), 0))
        appearance.hidden_rows.update([len(grid.rows) - 1] * _is_hidden(row, "Height"))
        for cell in row.iterchildren(f"{_SS}Cell"):
            down, across, at = (count_in(cell.get(_SS + key), 0) for key in ("MergeDown", "MergeAcross", "Index"))
            data = cell.find(f"{_SS}Data")
            place = grid.add_cell(_text(cell, data), down + 1, across + 1, at)
            styled = (each.get(f"{_SS}StyleID") for each in (cell, row, columns.get(place[1], cell)))
            if not (look := looks.get(next(filter(None, styled), None), Look())).is_plain:
                appearance.looks[place] = look
            if data is not None and len(data):
                appearance.runs[place] = list(_runs(data, Run("", look.struck and data.find(".//{*}S") is None)))
    for each in worksheet.iterchildren(f"{_X}AutoFilter"):
        if len(each) and (rows := _FILTERED_ROWS.fullmatch(each.get(f"{_X}Range", ""))):
            appearance.filters.append(Filter(range(int(rows[1]), int(rows[2]))))
    hidden = "Hidden" in (worksheet.findtext(f"{_X}WorksheetOptions/{_X}Visible") or "")
    return as_seen(Sheet(name, worksheet.get(f"{_SS}Name", ""), grid.rows, grid.merged, hidden), appearance)


def _columns(worksheet: Element) -> dict[int, Element]:
    columns, end = dict[int, Element](), 0
    for column in worksheet.iter(f"{_SS}Column"):
        first = count_in(column.get(f"{_SS}Index"), end + 1) - 1
        end = first + 1 + count_in(column.get(f"{_SS}Span"), 0)
        columns |= dict.fromkeys(range(first, min(end, WIDEST_SPAN)), column)
    return columns


def _is_hidden(element: Element, size: str) -> bool:
    return element.get(f"{_SS}Hidden") == "1" or element.get(_SS + size) == "0"


def _text(cell: Element, data: Element | None) -> str:
    text = "" if data is None else tidy("".join(map(str, data.itertext())))
    if data is None or (not text and data.get(f"{_SS}Type") != "String"):
        return NO_STORED_VALUE if cell.get(f"{_SS}Formula") else ""
    kind = data.get(f"{_SS}Type")
    if kind == "Number" and _NUMBER.fullmatch(text):
        return StoredNumber(text)
    return text[:10] if kind == "DateTime" else text


def _runs(element: Element, outer: Run) -> Iterator[Run]:
    tag = str(element.tag).rpartition("}")[2]
    own = Run(element.text or "", outer.struck or tag == "S", outer.raised or tag == "Sup")
    yield own
    for child in element:
        yield from _runs(child, own)
        yield own._replace(text=child.tail or "")
