"""Where a table's cells stand, by which a page with no header is known to go on with it."""

from abstracts.rent_roll.printed.headings import HeaderLines
from abstracts.rent_roll.printed.lines import GRAIN, Line, Phrase
from abstracts.rent_roll.shapes import is_date

Edge = tuple[str, str, int]  # a phrase's shape, one of its sides, and where that is


def _edges_of(phrase: Phrase) -> list[Edge]:
    shape = "date" if is_date(phrase.text) else "number" if phrase.is_figure else "text"
    sides = {"left": phrase.left, "centre": phrase.centre, "right": phrase.right}
    return [(shape, side, round(at / GRAIN)) for side, at in sides.items()]


def edges_in(lines: list[Line]) -> set[Edge]:
    return {edge for line in lines if line.has_figures for phrase in line.phrases for edge in _edges_of(phrase)}


def edges_under(header: HeaderLines) -> set[Edge]:
    """Where the cells of a column that has been empty so far would stand."""
    return {
        (shape, *edge[1:])
        for each in header.phrases
        for edge in _edges_of(each)
        for shape in ("date", "number", "text")
    }


def fit(lines: list[Line], edges: set[Edge]) -> float:
    """The share of these rows' phrases that stand where others of their shape have stood."""
    fits = [
        any((shape, side, at + by) in edges for shape, side, at in _edges_of(phrase) for by in (-1, 0, 1))
        for line in lines
        if line.has_figures
        for phrase in line.phrases
    ]
    return sum(fits) / len(fits) if fits else 0
