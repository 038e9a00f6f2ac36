"""A spreadsheet prints the columns that do not fit on further pages, each row at the same height."""

from abstracts.rent_roll.printed.edges import Edge, edges_in, fit
from abstracts.rent_roll.printed.furniture import EDGE_LINES, PrintedPage
from abstracts.rent_roll.printed.headings import headers_in
from abstracts.rent_roll.printed.lines import Line
from reading.catalogue import Catalogue


def with_sides_joined(pages: list[PrintedPage], catalogue: Catalogue) -> list[PrintedPage]:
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
            side = max(sides, key=lambda each: fit(page.lines, sides[each]))
        else:
            side = header.letters if header else ""
        place = [*sides, side].index(side)
        left = next((each for each in lefts if each.sides == place - 1), None)
        edges = edges_in(page.lines)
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
