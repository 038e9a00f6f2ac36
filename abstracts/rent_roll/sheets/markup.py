"""Web pages and Excel 2003 XML, which property systems export under the name ".xls"."""

import email
import email.policy
import re
from collections.abc import Iterator

from lxml import etree

from abstracts.rent_roll.sheets.grid import Place, Row, Sheet, StoredNumber, UnreadableSheet, check_size, squared, tidy

WIDEST_SPAN = 1_000

_MARKUP = re.compile(r"\s*(?:<[?!a-z]|mime-version:)", re.IGNORECASE)
_EXCEL = "{urn:schemas-microsoft-com:office:spreadsheet}"


def is_markup(text: str) -> bool:
    return bool(_MARKUP.match(text))


def markup_sheets(name: str, text: str) -> list[Sheet]:
    if text.lstrip()[:4].lower() == "mime":
        message = email.message_from_string(text.lstrip(), policy=email.policy.default)
        text = "".join(part.get_content() for part in message.walk() if part.get_content_type() == "text/html")
    if re.search(r"<(?:\w+:)?Workbook\b", text[:2000]) and _EXCEL[1:-1] in text[:4000]:
        return _excel_xml_sheets(name, text)
    if not re.search("<table", text, re.IGNORECASE):
        raise UnreadableSheet("this web page or XML file holds no table. Save it as XLSX or CSV.")
    if not re.search("</table", text[text.lower().rfind("<table") :], re.IGNORECASE):
        raise UnreadableSheet("the file ends in the middle of its table. Export it again.")
    return [_html_sheet(name, text)]


class _Grid:
    """Places cells as a browser does, around those that span rows or columns."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.merged: list[tuple[Place, Place]] = []
        self._taken_until: dict[int, int] = {}

    def add_row(self, at: int = 0) -> None:
        check_size(at, 1)
        self.rows += [[] for _ in range(max(1, at - len(self.rows)))]

    def add_cell(self, text: str, down: int = 1, across: int = 1, at: int = 0) -> None:
        top, row = len(self.rows) - 1, self.rows[-1]
        while self._taken_until.get(len(row), -1) >= top or len(row) < min(at, WIDEST_SPAN) - 1:
            row.append("")
        left, across = len(row), min(across, WIDEST_SPAN)
        row += [text] + [""] * (across - 1)
        check_size(top + 1, len(row))
        if down > 1 or across > 1:
            self.merged.append(((top, left), (top + down - 1, left + across - 1)))
            self._taken_until.update(dict.fromkeys(range(left, left + across), top + down - 1))


def _html_sheet(name: str, text: str) -> Sheet:
    """All the page's tables as one sheet, with the text between them as title rows."""
    page = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", remove_comments=True))
    etree.strip_elements(page, "script", "style", "head", "sup", with_tail=False)
    grid = _Grid()
    for part in _rows_and_lines(page):
        grid.add_row()
        if isinstance(part, str):
            grid.add_cell(part)
            continue
        for cell in part.iterchildren("td", "th"):
            grid.add_cell(_text_of(cell), _number(cell.get("rowspan"), 1), _number(cell.get("colspan"), 1))
    return Sheet(name, "", squared(grid.rows), grid.merged)


def _rows_and_lines(element: etree._Element) -> Iterator[etree._Element | str]:
    if element.find(".//tr") is None:
        if element.tag == "tr":
            yield element
        elif line := _text_of(element):
            yield line
        return
    if line := tidy(element.text or ""):
        yield line
    for child in element:
        yield from _rows_and_lines(child)
        if line := tidy(child.tail or ""):
            yield line


def _text_of(element: etree._Element) -> str:
    for block in element.iterdescendants("br", "p", "div", "li"):
        block.text = f" {block.text or ''}"
    return tidy(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


def _number(attribute: str | None, default: int) -> int:
    return max(int(attribute), default) if attribute and re.fullmatch(r"[0-9]{1,9}", attribute) else default


def _excel_xml_sheets(name: str, text: str) -> list[Sheet]:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        workbook = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableSheet(f"the XML is damaged or cut short ({error.msg}). Export it again.") from error
    return [_excel_xml_sheet(name, worksheet) for worksheet in workbook.iter(f"{_EXCEL}Worksheet")]


def _excel_xml_sheet(name: str, worksheet: etree._Element) -> Sheet:
    grid = _Grid()
    for row in worksheet.iter(f"{_EXCEL}Row"):
        grid.add_row(_number(row.get(f"{_EXCEL}Index"), 0))
        for cell in row.iterchildren(f"{_EXCEL}Cell"):
            down, across, at = (_number(cell.get(_EXCEL + key), 0) for key in ("MergeDown", "MergeAcross", "Index"))
            grid.add_cell(_excel_xml_text(cell), down + 1, across + 1, at)
    return Sheet(name, worksheet.get(f"{_EXCEL}Name", ""), squared(grid.rows), grid.merged)


def _excel_xml_text(cell: etree._Element) -> str:
    data = cell.find(f"{_EXCEL}Data")
    if data is None:
        return ""
    text, kind = _text_of(data), data.get(f"{_EXCEL}Type")
    if kind == "Number":
        return StoredNumber(text)
    return text[:10] if kind == "DateTime" else text
