"""Writing typed cells to a workbook, row by row and in constant memory."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import IO, Any

import xlsxwriter

from review.reports.cells import Cell, Money, Percent, Struck, Table, fitted

LINE_HEIGHT = 13  # points
TALLEST_ROW = 409
_STYLES: dict[str, dict[str, Any]] = {
    "cell": {"text_wrap": True, "bottom": 1, "bottom_color": "#DDE2E8"},
    "struck": {"text_wrap": True, "bottom": 1, "bottom_color": "#DDE2E8", "font_strikeout": True},
    "total": {"bold": True, "bg_color": "#F4F6F8", "bottom": 1, "bottom_color": "#DDE2E8"},
    "header": {"text_wrap": True, "bold": True, "font_color": "#FFFFFF", "bg_color": "#154683"},
    "title": {"bold": True, "font_size": 16},
    "heading": {"bold": True, "font_size": 12, "font_color": "#154683"},
    "prose": {"text_wrap": True},
    "label": {"font_color": "#566372"},
}


class Book:
    def __init__(self, stream: IO[bytes], title: str) -> None:
        self.title = title
        self.workbook = xlsxwriter.Workbook(stream, {"constant_memory": True})
        self.format = cache(self._new_format)

    def _new_format(self, style: str, number: str, flush_right: bool) -> Any:
        common = {"font_size": 10, "valign": "top", "align": "right" if flush_right else "left", "num_format": number}
        # The indent keeps text clear of a figure in the column before it.
        common["indent"] = 0 if flush_right else 1
        return self.workbook.add_format(common | _STYLES[style])


class Sheet:
    """Rows are written from the top down, and none can be returned to."""

    def __init__(self, book: Book, name: str, widths: Iterable[int]) -> None:
        self.page = book.workbook.add_worksheet(name)
        self.row = 0
        self._format, self._widths = book.format, list(widths)
        for number, width in enumerate(self._widths):
            self.page.set_column(number, number, width)
        self.page.hide_gridlines(2)
        self.page.set_landscape()
        self.page.set_paper(1)
        self.page.fit_to_pages(1, 0)
        self.page.set_margins(0.4, 0.4, 0.6, 0.6)
        self.page.set_header(f"&L&8 {_for_header(book.title)}")
        self.page.set_footer("&L&8&A: this list decides nothing. See the closing statement.&R&8Page &P of &N")
        self.page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # suite 0210 is text

    def line(self, text: str, style: str) -> None:
        self.page.set_row(self.row, 1.5 * _STYLES[style]["font_size"])
        self._cell(0, text, style)
        self.row += 1

    def paragraph(self, text: str, label: str = "") -> None:
        """Across the sheet. The label, if any, stands in the first column."""
        first = 1 if label else 0
        self._make_room(_lines_of(text, sum(self._widths[first:])))
        if label:
            self._cell(0, label, "label")
        self.page.merge_range(self.row, first, self.row, len(self._widths) - 1, "", self._format("prose", "@", False))
        self._cell(first, text, "prose")
        self.row += 1

    def table(self, table: Table[Any], total_name: str | None = None) -> None:
        """The row whose first cell is `total_name` is set in bold."""
        figures = [column.is_figure for column in table.columns]
        self._cells([column.title for column in table.columns], figures, "header")
        for cells in table.lines():
            self._cells(cells, figures, "total" if total_name and cells[0] == total_name else "cell")

    def _make_room(self, lines: int) -> None:
        """Only some programs grow a row to fit its text, and none does for a merged cell."""
        self.page.set_row(self.row, min(LINE_HEIGHT * lines + 3, TALLEST_ROW))

    def _cells(self, cells: list[Cell], figures: list[bool], style: str) -> None:
        room = -2 if style == "header" else 0  # for bold type and the filter's button
        pairs = zip(cells, self._widths, strict=False)
        lines = [_lines_of(str(cell), width + room) for cell, width in pairs if isinstance(cell, (str, Struck))]
        self._make_room(max(lines, default=1))
        for column, cell in enumerate(cells):
            self._cell(column, cell, style, figures[column])
        self.row += 1

    def _cell(self, column: int, cell: Cell, style: str, right: bool = False) -> None:
        page, row = self.page, self.row
        match cell:
            case str() if cell:
                page.write_string(row, column, _as_text(cell), self._format(style, "General", right))
            case None | "":
                page.write_blank(row, column, None, self._format(style, "General", right))
            case Money():
                number = "+$#,##0.00;-$#,##0.00;$0.00" if cell.signed else "$#,##0.00;-$#,##0.00"
                page.write_number(row, column, cell.cents / 100, self._format(style, number, right))
            case Percent():
                page.write_number(row, column, float(cell.value / 100), self._format(style, "0.0%", right))
            case int():
                page.write_number(row, column, cell, self._format(style, "#,##0", right))
            case date() if cell.year > 1900:  # Excel has no earlier dates
                page.write_datetime(row, column, cell, self._format(style, "mmm d, yyyy", right))
            case Struck():
                self._struck(column, cell)
            case _:
                page.write_string(row, column, str(cell), self._format(style, "General", right))

    def _struck(self, column: int, cell: Struck) -> None:
        formats = {False: self._format("cell", "General", False), True: self._format("struck", "General", False)}
        if len(cell.parts) > 1 and fitted(str(cell)) == str(cell):
            runs = [each for text, struck in cell.parts for each in (formats[struck], _as_text(text))]
            self.page.write_rich_string(self.row, column, *runs, formats[False])
        else:  # XlsxWriter takes neither a single run nor more than a cell holds
            self.page.write_string(self.row, column, _as_text(str(cell)), formats[all(s for _, s in cell.parts)])


def list_sheet(book: Book, table: Table[Any], kept_in_view: int = 0) -> Sheet:
    widths = [column.width for column in table.columns]
    sheet = Sheet(book, table.title, widths)
    sheet.page.freeze_panes(1, kept_in_view)
    sheet.page.autofilter(0, 0, len(table.records), len(widths) - 1)
    sheet.page.repeat_rows(0)
    sheet.table(table)
    return sheet


def _for_header(text: str) -> str:
    """An ampersand starts a code there, and the whole may have 255 characters."""
    doubled = "".join(c if c.isprintable() else " " for c in text[:100]).replace("&", "&&")
    # XlsxWriter takes the &G of "P&&G" for a picture. The code for the same size of type parts the two.
    return re.sub(r"&(?=[G\[])", "&&8", doubled)


def _lines_of(text: str, width: int) -> int:
    letters = max(width - 1, 4)
    if len(text) <= letters and "\n" not in text:
        return 1
    return sum(len(line) // letters + 1 if len(line) > letters else 1 for line in text.split("\n"))


def _as_text(text: str) -> str:
    text = fitted(text).replace("\t", " ")  # a cell gives a tab no width, so a table's figures would run together
    # XlsxWriter would take this shape for its own markup, and write it unescaped.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text
