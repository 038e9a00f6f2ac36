"""Pages made into tables that run on from one to the next, without the heads and feet that every page repeats."""

from dataclasses import dataclass, field

from rapidfuzz import fuzz

from abstracts.rent_roll.printed.edges import Edge, edges_in, edges_under, fit
from abstracts.rent_roll.printed.furniture import EDGE_LINES, PrintedPage, drop_running_feet, without_page_number
from abstracts.rent_roll.printed.headings import HeaderLines, headers_in
from abstracts.rent_roll.printed.lines import GRAIN, Line, lines_of
from abstracts.rent_roll.printed.sides import with_sides_joined
from reading.catalogue import Catalogue
from reading.intake.pages import Origin, Page

LEAST_FIT = 0.6
FARTHEST_DRIFT = 15  # grains, of one scanned page from another


@dataclass(eq=False)
class PrintedTable:
    titles: list[Line]
    header: HeaderLines
    body: list[Line] = field(default_factory=list)
    edges: set[Edge] = field(default_factory=set)
    heads: set[Line] = field(default_factory=set)  # of the body: what a later page's head adds, such as a property

    def add(self, lines: list[Line]) -> None:
        self.body += lines
        self.edges |= edges_in(lines)

    def add_top(self, lines: list[Line], last_head: set[str], *, above_header: bool) -> None:
        """The lines that open a later page, less what the page before it opened with."""
        rows = (
            n for n, line in enumerate(lines) if fit([line], self.edges) > LEAST_FIT and not _is_old(line, last_head)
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
        PrintedPage(page.number, without_page_number(lines_of(page)), page.origin is Origin.OCR) for page in pages
    ]
    printed = with_sides_joined([page for page in printed if page.lines], catalogue)
    drop_running_feet(printed)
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
                carried = [line for line in top if tables and fit([line], tables[-1].edges) > LEAST_FIT]
                split = top.index(carried[-1]) + 1 if carried else 0
                for table in tables[-1:]:
                    table.add(top[:split])
                tables.append(PrintedTable(top[split:], header, edges=edges_under(header)))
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
        lefts = zip(
            *(sorted(word.left for phrase in each.phrases for word in phrase.words) for each in (first, header)),
            strict=False,
        )
        return sorted(first.letters) == sorted(header.letters) and all(abs(one - other) < GRAIN for one, other in lefts)
    scale = (first.right - first.left) / (header.right - header.left)
    if fuzz.ratio(sorted(first.letters), sorted(header.letters)) < 90 or not 0.9 < scale < 1.1:
        return False
    for line in lines:
        line.move(first.left - header.left * scale, scale)
    return True


def _goes_on(table: PrintedTable, page: PrintedPage) -> bool:
    """Whether a page with no header keeps to the table's columns. A scanned one is first moved to fit."""
    if page.is_scanned:
        own = edges_in(page.lines)
        drifts = sorted(range(-FARTHEST_DRIFT, FARTHEST_DRIFT + 1), key=abs)
        drift = max(drifts, key=lambda by: sum((shape, side, at + by) in table.edges for shape, side, at in own))
        for line in page.lines:
            line.move(drift * GRAIN)
    return fit(page.lines, table.edges) > LEAST_FIT


def _is_old(line: Line, last_head: set[str]) -> bool:
    return len(line.phrases) < 4 and all(phrase.text in last_head for phrase in line.phrases)
