"""Pages made into tables that run on from one to the next, without the heads and feet that every page repeats."""

import re
from collections import Counter
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from abstracts.rent_roll.printed.headings import HeaderLines, headers_in
from abstracts.rent_roll.printed.lines import Line, Phrase, lines_of
from abstracts.rent_roll.shapes import is_date
from reading.catalogue import Catalogue
from reading.intake.furniture import PAGE_NUMBER
from reading.intake.pages import Origin, Page

EDGE_LINES = 8  # at the head or the foot of a page, among which its furniture is looked for
LEAST_FIT = 0.6
GRAIN = 0.004  # of the page's width: edges this near are the same
FARTHEST_DRIFT = 15  # grains, of one scanned page from another

_PAGE_LABEL = re.compile(r"\bpage:? ?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?$|^page:$", re.IGNORECASE)

Edge = tuple[str, str, int]  # a phrase's shape, one of its sides, and where that is


@dataclass(eq=False)
class PrintedPage:
    number: int
    lines: list[Line]
    is_scanned: bool
    sides: int = 0  # how many pages of further columns have been set beside it


@dataclass(eq=False)
class PrintedTable:
    titles: list[Line]
    header: HeaderLines
    body: list[Line] = field(default_factory=list)
    edges: set[Edge] = field(default_factory=set)
    heads: set[Line] = field(default_factory=set)  # of the body: what a later page's head adds, such as a property

    def add(self, lines: list[Line]) -> None:
        self.body += lines
        self.edges |= _edges_in(lines)

    def add_top(self, lines: list[Line], last_head: set[str], *, above_header: bool) -> None:
        """The lines that open a later page, less what the page before it opened with."""
        rows = (
            n for n, line in enumerate(lines) if _fit([line], self.edges) > LEAST_FIT and not _is_old(line, last_head)
        )
        end = next(rows, len(lines))
        for line in lines[:end]:
            fresh = [phrase for phrase in line.phrases if phrase.text not in last_head]
            if above_header and end == len(lines) and fresh:
                line.phrases = fresh
                self.heads.add(line)
            self.body += [line] * bool(fresh)
        self.add(lines[end:])


def tables_in(pages: list[Page], catalogue: Catalogue) -> tuple[list[PrintedTable], list[PrintedPage]]:
    """And the pages that are part of none."""
    printed = [
        PrintedPage(page.number, _without_page_number(lines_of(page)), page.origin is Origin.OCR) for page in pages
    ]
    printed = _with_sides_joined([page for page in printed if page.lines], catalogue)
    _drop_running_feet(printed)
    tables, others, head = list[PrintedTable](), list[PrintedPage](), set[str]()
    for page in printed:
        headers = _main_headers(page, tables[-1].header if tables else None, catalogue)
        starts = [page.lines.index(header.lines[0]) for header in headers] + [len(page.lines)]
        top = page.lines[: starts[0]]
        seen, head = head, {phrase.text for line in top[:EDGE_LINES] for phrase in line.phrases} if headers else head
        if not headers and tables and _goes_on(tables[-1], page):
            tables[-1].add_top(top, seen, above_header=False)
        elif not headers:
            others.append(page)
        for header, start, stop in zip(headers, starts, starts[1:], strict=False):
            body = page.lines[start + len(header.lines) : stop]
            if tables and _repeats(tables[-1].header, header, [*top, *body], page.is_scanned):
                tables[-1].add_top(top, seen, above_header=True)
                tables[-1].add(body)
            else:
                carried = [line for line in top if tables and _fit([line], tables[-1].edges) > LEAST_FIT]
                split = top.index(carried[-1]) + 1 if carried else 0
                for table in tables[-1:]:
                    table.add(top[:split])
                tables.append(PrintedTable(top[split:], header, edges=_edges_under(header)))
                tables[-1].add(body)
            top = []
    return tables, others


def _main_headers(page: PrintedPage, last: HeaderLines | None, catalogue: Catalogue) -> list[HeaderLines]:
    """Not those of a table inside a lease, which is indented."""
    mains: list[HeaderLines] = []
    for header in headers_in(page.lines, catalogue):
        heads_page = not any(
            line.has_figures for line in page.lines[EDGE_LINES // 2 : page.lines.index(header.lines[0])]
        )
        if header.names_leases and (last is None or header.left < last.left + 0.02 or (heads_page and not mains)):
            mains.append(last := header.no_longer_than(last) if last else header)
    return mains


def _repeats(first: HeaderLines, header: HeaderLines, lines: list[Line], is_scanned: bool) -> bool:
    """Whether it is the same header in the same place. A scanned page is moved until it is."""
    if not is_scanned:
        lefts = [[round(phrase.left, 3) for phrase in each.phrases] for each in (first, header)]
        return first.letters == header.letters and lefts[0] == lefts[1]
    scale = (first.right - first.left) / (header.right - header.left)
    if fuzz.ratio(sorted(first.letters), sorted(header.letters)) < 90 or not 0.9 < scale < 1.1:
        return False
    for line in lines:
        line.move(first.left - header.left * scale, scale)
    return True


def _goes_on(table: PrintedTable, page: PrintedPage) -> bool:
    """Whether a page with no header keeps to the table's columns, and follows its last page."""
    if page.is_scanned:
        own = _edges_in(page.lines)
        drifts = sorted(range(-FARTHEST_DRIFT, FARTHEST_DRIFT + 1), key=abs)
        drift = max(drifts, key=lambda by: sum((shape, side, at + by) in table.edges for shape, side, at in own))
        for line in page.lines:
            line.move(drift * GRAIN)
    return _fit(page.lines, table.edges) > LEAST_FIT


def _edges_of(phrase: Phrase) -> list[Edge]:
    shape = "date" if is_date(phrase.text) else "number" if phrase.is_figure else "text"
    sides = {"left": phrase.left, "centre": phrase.centre, "right": phrase.right}
    return [(shape, side, round(at / GRAIN)) for side, at in sides.items()]


def _edges_in(lines: list[Line]) -> set[Edge]:
    return {edge for line in lines if line.has_figures for phrase in line.phrases for edge in _edges_of(phrase)}


def _edges_under(header: HeaderLines) -> set[Edge]:
    """Where the cells of a column that has been empty so far would stand."""
    return {
        (shape, *edge[1:])
        for each in header.phrases
        for edge in _edges_of(each)
        for shape in ("date", "number", "text")
    }


def _fit(lines: list[Line], edges: set[Edge]) -> float:
    """The share of these rows' phrases that stand where others of their shape have stood."""
    fits = [
        any((shape, side, at + by) in edges for shape, side, at in _edges_of(phrase) for by in (-1, 0, 1))
        for line in lines
        if line.has_figures
        for phrase in line.phrases
    ]
    return sum(fits) / len(fits) if fits else 0


def _with_sides_joined(pages: list[PrintedPage], catalogue: Catalogue) -> list[PrintedPage]:
    """A spreadsheet prints the columns that do not fit on further pages, each row at the same height."""
    kept: list[PrintedPage] = []
    lefts: list[PrintedPage] = []
    sides: dict[str, set[Edge]] = {}  # by their headers' letters, the leftmost first
    for page in pages:
        header = next(iter(headers_in(page.lines[: 2 * EDGE_LINES], catalogue)), None)
        if header and header.names_leases and header.letters not in sides:
            sides, lefts = {header.letters: set()}, []
        if header and not header.names_leases and header.is_inner:
            header = None
        if header is None and sides:
            side = max(sides, key=lambda each: _fit(page.lines, sides[each]))
        else:
            side = header.letters if header else ""
        place = [*sides, side].index(side)
        left = next((each for each in lefts if each.sides == place - 1), None)
        edges = _edges_in(page.lines)
        if left and not page.is_scanned and _are_level(left, page):
            _set_beside(left, page)
            sides.setdefault(side, set()).update(edges)
            continue
        kept.append(page)
        if sides and place == 0:
            lefts.append(page)
            sides[side] |= edges
    return kept


def _levels(left: PrintedPage, right: PrintedPage) -> dict[Line, Line]:
    nearest = {line: min(left.lines, key=lambda each: abs(each.middle - line.middle)) for line in right.lines}
    return {line: other for line, other in nearest.items() if abs(other.middle - line.middle) < 0.3 * line.height}


def _are_level(left: PrintedPage, right: PrintedPage) -> bool:
    """Another table on the next page has its rows at the same heights too, but does not begin and end with these."""
    level = _levels(left, right)
    lefts, rights = ([line for line in page.lines if any(p.is_figure for p in line.phrases)] for page in (left, right))
    if not rights or any(line not in level for line in rights):
        return False
    return level[rights[0]] in lefts[:3] and level[rights[-1]] in lefts[-3:] and len(rights) > len(lefts) / 2


def _set_beside(left: PrintedPage, right: PrintedPage) -> None:
    level = _levels(left, right)
    left.sides += 1
    for line in right.lines:
        if line in level and line.text == level[line].text and not line.has_figures:
            continue  # a running head
        line.move(left.sides)
        if line in level:
            level[line].phrases += line.phrases
        else:
            line.page = left.number
            left.lines.append(line)
    left.lines.sort(key=lambda line: line.middle)


def _without_page_number(lines: list[Line]) -> list[Line]:
    if len(lines) > 1 and lines[-1].distance_to(lines[-2]) > 2 and _numbers_the_page(lines[-1]):
        lines = lines[:-1]
    for line in lines[:EDGE_LINES] + lines[-2:]:
        at = next((n for n, phrase in enumerate(line.phrases) if _PAGE_LABEL.match(phrase.text)), None)
        if at is not None:
            del line.phrases[at : at + 1 + line.phrases[at].text.endswith(":")]
    return [line for line in lines if line.phrases]


def _numbers_the_page(line: Line) -> bool:
    return bool(PAGE_NUMBER.fullmatch(line.text)) or any(_PAGE_LABEL.search(each.text) for each in line.phrases)


def _drop_running_feet(pages: list[PrintedPage]) -> None:
    def mark(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+$", "", line.text), round(line.middle * 50)

    feet = Counter(mark(line) for page in pages for line in page.lines[-3:])
    for page in pages:
        while (
            len(page.lines) > 1 and page.lines[-1].middle > 0.85 and feet[mark(page.lines[-1])] > max(len(pages) / 2, 1)
        ):
            page.lines.pop()


def _is_old(line: Line, last_head: set[str]) -> bool:
    return len(line.phrases) < 4 and all(phrase.text in last_head for phrase in line.phrases)
