"""A printed header as the rows that a workbook would have for it."""

from itertools import pairwise

from abstracts.rent_roll.headings import meaning_of
from abstracts.rent_roll.meanings import UNUSED
from abstracts.rent_roll.printed.bands import Band, Placed
from abstracts.rent_roll.printed.pairing import extent, may_be_shared
from abstracts.rent_roll.reshaping.lines import are_separate
from abstracts.rent_roll.sheets.grid import Row
from abstracts.rent_roll.vocabulary import DEPENDENT, heading_words
from reading.catalogue import Catalogue

OFF_CENTRE = 3  # spaces, by which a label may miss the middle of its columns

_FORMS_OF_A_SUM = frozenset({"monthly", "quarterly", "annual", "psf", "rent", "base", "rate"})


def heading_rows(columns: list[Band], labels: list[Placed], catalogue: Catalogue) -> list[Row]:
    """A row of labels, if there are any, above one of headings. Or a row for each of a lease's several lines."""
    if rows := _of_argus(columns) or _of_two_lines(columns, catalogue):
        return rows
    tops = [(column.headings[0], n) for n, column in enumerate(columns) if len(column.headings) > 1]
    labels = labels + [top for top, n in tops if _is_label(top, n, columns, labels)]
    above = [""] * len(columns)
    for label in sorted(labels, key=lambda each: each[1].middle):
        for n in _under(label, columns, labels):
            above[n] = f"{above[n]} {label[0].text}".strip()
    own = [" ".join(each[0].text for each in column.headings if each not in labels) for column in columns]
    return [above, own] if any(above) else [own]


def _of_argus(columns: list[Band]) -> list[Row]:
    stacks = [[phrase.text for phrase, _ in column.headings] for column in columns]
    if not any(("tenant name", "suite number") in pairwise(map(heading_words, stack[:-1])) for stack in stacks):
        return []
    return [[stack[n] if n < len(stack) else "" for stack in stacks] for n in range(max(map(len, stacks)))]


def _of_two_lines(columns: list[Band], catalogue: Catalogue) -> list[Row]:
    """ "Lease Start" above "Lease End", where each may have wrapped."""
    levels = sorted({line.middle for column in columns for _, line in column.headings})
    best, most = list[Row](), 0
    for _, level in pairwise(levels):
        rows = [
            [" ".join(p.text for p, line in column.headings if (line.middle >= level) == lower) for column in columns]
            for lower in (False, True)
        ]
        pairs = [[meaning_of(text, catalogue) or UNUSED for text in pair] for pair in zip(*rows, strict=True)]
        understood = sum(meaning.rank for pair in pairs for meaning in pair)
        if any(are_separate(*pair) for pair in pairs) and understood > most:
            best, most = rows, understood
    return best


def _is_label(top: Placed, column: int, columns: list[Band], labels: list[Placed]) -> bool:
    """Whether a heading's first line is over its neighbours too. At the left of them, it is lent on as in a sheet."""
    phrase, below = top[0], columns[column].headings[1][0]
    if not may_be_shared(columns[column].headings[1:]) or heading_words(phrase.text) in DEPENDENT:
        return False
    if abs(phrase.centre - below.centre) < phrase.space or not phrase.lines_up_with(below):
        return len(_under(top, columns, labels)) > 1
    if abs(phrase.left - below.left) > phrase.space or not _is_free(columns, column + 1, top, labels):
        return False
    pair = [*columns[column].headings[1:], *columns[column + 1].headings]
    return _FORMS_OF_A_SUM.issuperset(heading_words(" ".join(each.text for each, _ in pair)).split())


def _is_free(columns: list[Band], n: int, label: Placed, labels: list[Placed]) -> bool:
    stack = columns[n].headings if 0 <= n < len(columns) else []
    if not stack or stack[0][1].middle <= label[1].middle or not may_be_shared(stack):
        return False
    return not any(
        line is label[1] and columns[n].distance_to(other) < 0 for other, line in labels if other is not label[0]
    )


def _under(label: Placed, columns: list[Band], labels: list[Placed]) -> range:
    """The columns that the label reaches over, and beside them those that need one and leave it in their middle."""
    phrase = label[0]
    nearest = min(range(len(columns)), key=lambda n: columns[n].distance_to(phrase))
    reached = [n for n, column in enumerate(columns) if column.distance_to(phrase) < 0] or [nearest]
    firsts, lasts = [reached[0]], [reached[-1]]
    while _is_free(columns, firsts[-1] - 1, label, labels):
        firsts.append(firsts[-1] - 1)
    while _is_free(columns, lasts[-1] + 1, label, labels):
        lasts.append(lasts[-1] + 1)
    edges = {n: extent(columns[n].headings + columns[n].placed) for n in range(max(firsts[-1] - 1, 0), lasts[-1] + 1)}

    def is_centred(first: int, last: int) -> bool:
        # A cell of right-aligned figures begins where the cell before it ends.
        lefts = [edges[first][0], *([edges[first - 1][1]] if first else [])]
        return any(abs((left + edges[last][1]) / 2 - phrase.centre) < OFF_CENTRE * phrase.space for left in lefts)

    spans = [range(first, last + 1) for first in firsts for last in lasts if is_centred(first, last)]
    return max(spans, key=len, default=range(reached[0], reached[-1] + 1))
