"""A web page's tables as one sheet, with the text between them as title rows."""

import re
from collections.abc import Iterator

from lxml import etree

from abstracts.rent_roll.sheets.appearance import Appearance, Run, as_seen
from abstracts.rent_roll.sheets.grid import Sheet, StoredNumber, tidy
from abstracts.rent_roll.sheets.placing import WIDEST_SPAN, Placing, count_in
from reading.intake.css import Declared, declared_styles, is_struck

Element = etree._Element

STYLES_ELSEWHERE = "Its styles are in another file, so the cells that they hide or strike out are read like any others."

_MARKING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:|line-through|vertical-align\s*:\s*super", re.IGNORECASE)
_BLOCKS = ("br", "p", "div", "li", "td", "th")
_SHOWN_NUMBER = re.compile(r"\$? ?(\d[\d,]*(?:\.\d+)?)")
_STORED_NUMBER = re.compile(r"\d{1,15}\.\d{1,20}")


def html_sheet(name: str, text: str) -> Sheet:
    root = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", remove_comments=True))
    # Resolving styles takes longer than all the rest, and most exports mark nothing.
    page = _Page(declared_styles(root) if _MARKING_STYLE.search(text) else {})
    if any(link.get("rel", "").lower() == "stylesheet" for link in root.iter("link")):
        page.appearance.warnings.append(STYLES_ELSEWHERE)
    etree.strip_elements(root, "script", "style", "head", with_tail=False)
    page.take(root, hidden=False, struck=False)
    return as_seen(Sheet(name, "", page.grid.rows, page.grid.merged), page.appearance)


class _Page:
    def __init__(self, styles: dict[Element, Declared]) -> None:
        self.styles, self.grid, self.appearance = styles, Placing(), Appearance()
        self._columns: dict[Element, list[int]] = {}

    def take(self, element: Element, *, hidden: bool, struck: bool) -> None:
        hidden, struck = hidden or self._is_hidden(element), struck or self._is_struck(element)
        if element.find(".//tr") is not None:
            self._take_line([Run(element.text or "", struck)], hidden)
            for child in element:
                self.take(child, hidden=hidden, struck=struck)
                self._take_line([Run(child.tail or "", struck)], hidden)
        elif element.tag == "tr":
            self._add_row(hidden)
            for cell in element.iterchildren("td", "th"):
                self._take_cell(cell, struck)
        else:
            self._take_line(list(self._runs(element, Run("", struck))), hidden)

    def _add_row(self, hidden: bool) -> None:
        self.grid.add_row()
        self.appearance.hidden_rows.update([len(self.grid.rows) - 1] * hidden)

    def _take_line(self, runs: list[Run], hidden: bool) -> None:
        if text := tidy("".join(run.text for run in runs)):
            self._add_row(hidden)
            self._add_cell(text, runs)

    def _take_cell(self, cell: Element, struck: bool) -> None:
        runs = list(self._runs(cell, Run("", struck)))
        text = _unrounded(cell, tidy("".join(run.text for run in runs)))
        place = self._add_cell(text, runs, count_in(cell.get("rowspan"), 1), count_in(cell.get("colspan"), 1))
        if self._is_hidden(cell) or place[1] in self._hidden_columns(cell):
            self.appearance.unseen.add(place)

    def _add_cell(self, text: str, runs: list[Run], down: int = 1, across: int = 1) -> tuple[int, int]:
        place = self.grid.add_cell(text, down, across)
        if any(run.struck or run.raised for run in runs):
            self.appearance.runs[place] = runs
        return place

    def _hidden_columns(self, cell: Element) -> list[int]:
        """Excel hides a column in the table's list of them."""
        table = next(cell.iterancestors("table"), None) if self.styles else None
        if table is None:
            return []
        if table not in self._columns:
            listed = [*table.iterfind("col"), *table.iterfind("colgroup/col")]
            hidden = [self._is_hidden(c) for c in listed for _ in range(min(count_in(c.get("span"), 1), WIDEST_SPAN))]
            self._columns[table] = [column for column, is_hidden in enumerate(hidden) if is_hidden]
        return self._columns[table]

    def _runs(self, element: Element, outer: Run) -> Iterator[Run]:
        raised = element.tag == "sup" or self.styles.get(element, {}).get("vertical-align") == "super"
        own = Run(element.text or "", outer.struck or self._is_struck(element), outer.raised or raised)
        yield own._replace(text=f" {own.text}") if element.tag in _BLOCKS else own
        for child in element:
            yield from () if self._is_hidden(child) else self._runs(child, own)
            yield own._replace(text=child.tail or "")

    def _is_hidden(self, element: Element) -> bool:
        style = self.styles.get(element, {})
        out_of_sight = style.get("display") == "none" or style.get("visibility") in ("hidden", "collapse")
        return out_of_sight or element.get("hidden") is not None

    def _is_struck(self, element: Element) -> bool:
        return element.tag in ("s", "strike", "del") or (element in self.styles and is_struck(self.styles[element]))


def _unrounded(cell: Element, text: str) -> str:
    """Excel and LibreOffice keep the number beside what its format shows of it."""
    stored = cell.get("x:num") or cell.get("sdval") or ""
    shown = _SHOWN_NUMBER.fullmatch(text) if _STORED_NUMBER.fullmatch(stored) else None
    return StoredNumber(stored) if shown and abs(float(shown[1].replace(",", "")) - float(stored)) <= 0.5 else text
