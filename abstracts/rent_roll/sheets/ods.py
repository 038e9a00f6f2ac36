"""How the sheets of an OpenDocument workbook look. It stores what each cell shows beside its value."""

import re
from collections.abc import Iterator
from itertools import product
from zipfile import ZipFile

from lxml import etree

from abstracts.rent_roll.sheets.appearance import Appearance, Look, Run
from abstracts.rent_roll.sheets.grid import MOST_ROWS, NO_STORED_VALUE, Place, check_size
from abstracts.rent_roll.sheets.number_formats import MONTH_ALONE

Element = etree._Element

LAST_COLUMN = 16_384

_TABLE, _STYLE, _TEXT, _OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "style", "text", "office")
)
_KIND_IN_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_FIGURE = re.compile(r"\d(?:[\d,.'\u00a0\u202f]*\d)?")
_NUMBERS = ("float", "currency", "percentage")


def ods_appearances(archive: ZipFile) -> dict[str, Appearance]:
    """By the sheet's name. Raises UnreadableSheet at the first cell beyond the limits."""
    reader, sheets = _Reader(), {}
    tags = [f"{_STYLE}style", *(_TABLE + tag for tag in ("null-date", "table-column", "table-row", "table"))]
    for part in (name for name in ("styles.xml", "content.xml") if name in archive.NameToInfo):
        with archive.open(part) as stream:
            for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False):
                if element.tag == f"{_TABLE}table":
                    sheets[element.get(f"{_TABLE}name", "")] = reader.next_sheet()
                else:
                    reader.take(element)
                element.clear()
    return sheets


class _Reader:
    def __init__(self) -> None:
        self.styles: dict[str, dict[str, str]] = {}
        self.counts_from_1904 = False
        self.found, self.row, self.width, self.column_styles = Appearance(), 0, 0, list[str]()

    def next_sheet(self) -> Appearance:
        found, found.counts_from_1904 = self.found, self.counts_from_1904
        self.found, self.row, self.width, self.column_styles = Appearance(), 0, 0, []
        return found

    def take(self, element: Element) -> None:
        # The other way of being out of sight is "filter".
        hidden = element.get(f"{_TABLE}visibility") == "collapse"
        match etree.QName(element).localname:
            case "style":
                own = {str(k): str(v) for each in element.iter(f"{_STYLE}text-properties") for k, v in each.items()}
                inherited = self.styles.get(element.get(f"{_STYLE}parent-style-name", ""), {})
                self.styles[element.get(f"{_STYLE}name", "")] = inherited | own
            case "null-date":
                self.counts_from_1904 = element.get(f"{_TABLE}date-value", "").startswith("1904")
            case "table-column":
                first = len(self.column_styles)
                columns = range(first, min(first + _count(element, "columns-repeated"), LAST_COLUMN))
                self.column_styles += [element.get(f"{_TABLE}default-cell-style-name", "")] * len(columns)
                self.found.hidden_columns.update(columns if hidden else ())
            case "table-row":
                rows = range(self.row, self.row + _count(element, "rows-repeated"))
                self.found.hidden_rows.update(range(rows.start, min(rows.stop, MOST_ROWS)) if hidden else ())
                self._take_cells(element, rows)
                self.row = rows.stop

    def _take_cells(self, row: Element, rows: range) -> None:
        columns = range(0)
        for cell in row:
            columns = range(columns.stop, columns.stop + _count(cell, "columns-repeated"))
            if len(cell) or cell.get(f"{_OFFICE}value-type") or cell.get(f"{_TABLE}formula"):
                self.width = max(self.width, columns.stop)
                check_size(rows.stop, self.width)
                for place in product(rows, columns):
                    self._take_cell(cell, place)

    def _take_cell(self, cell: Element, place: Place) -> None:
        (row, column), kind = place, cell.get(f"{_OFFICE}value-type")
        style = cell.get(f"{_TABLE}style-name") or "".join(self.column_styles[column : column + 1])
        struck = self._run("", style, Run("")).struck
        runs = [
            run for line in cell.iterchildren(f"{_TEXT}p") for run in (*self._runs(line, Run("", struck)), Run(" "))
        ]
        shown = "".join(run.text for run in runs).strip()
        down, across = _count(cell, "rows-spanned") - 1, _count(cell, "columns-spanned") - 1
        if down or across:
            self.found.merged.append((place, (row + down, column + across)))
        if cell.tag == f"{_TABLE}covered-table-cell":  # a merged cell lies over it
            self.found.unseen.add(place)
        elif cell.get(_KIND_IN_CALC) == "error" or not (kind or runs):
            self.found.errors[place] = shown or (NO_STORED_VALUE if cell.get(f"{_TABLE}formula") else "")
        elif any(run.raised or run.struck != struck for run in runs if run.text.strip()):
            self.found.runs[place] = runs
        elif not (look := Look(struck, _format_of(cell, shown) if runs else "")).is_plain:
            self.found.looks[place] = look

    def _runs(self, element: Element, outer: Run) -> Iterator[Run]:
        own = self._run(element.text or "", element.get(f"{_TEXT}style-name", ""), outer)
        yield own if element.tag in (f"{_TEXT}p", f"{_TEXT}span", f"{_TEXT}a") else outer._replace(text=" ")
        for child in element:
            yield from self._runs(child, own)
            yield own._replace(text=child.tail or "")

    def _run(self, text: str, style: str, outer: Run) -> Run:
        own = self.styles.get(style, {})
        line = own.get(f"{_STYLE}text-line-through-type") or own.get(f"{_STYLE}text-line-through-style")
        position = own.get(f"{_STYLE}text-position")
        raised = outer.raised if position is None else bool(re.match("super|[1-9]", position))
        return Run(text, outer.struck if line is None else line != "none", raised)


def _format_of(cell: Element, shown: str) -> str:
    """A number format that would add what this cell shows."""
    kind = cell.get(f"{_OFFICE}value-type")
    if not shown:
        return ";;;"
    if kind == "date":
        return MONTH_ALONE if len(re.findall(r"\d+|[^\W\d]+", shown)) < 3 else ""
    if kind not in _NUMBERS or set(shown) == {"#"}:
        return ""
    figure = _FIGURE.search(shown := shown.replace('"', ""))
    if not figure:
        return f'"{shown}"'
    whole = re.sub(r"[.,]\d\d?$|\D", "", figure[0])
    in_thousands = abs(float(cell.get(f"{_OFFICE}value", "0"))) > 100 * (float(whole) + 1)
    digits = "0" * len(whole) if figure[0].isdigit() and whole[0] == "0" else "0"
    return f'"{shown[: figure.start()]}"{digits}{"," * in_thousands}"{shown[figure.end() :]}"'


def _count(element: Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", "1")), 1)
