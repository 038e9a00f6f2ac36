"""The upright bands in which a table's cells stand, found from the white space between them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import median

from abstracts.rent_roll.printed.lines import GRAIN, HALF_A_LINE, MONTH, Line, Phrase
from abstracts.rent_roll.shapes import is_date, is_figure
from abstracts.rent_roll.vocabulary import is_known

# A lease's own row counts for more than the rows beneath it, which may keep to other columns.
WEIGHT_OF_A_LEASE = 4

_PART_OF_A_FIGURE = re.compile(
    r"(?:[-–—/&+×(@]|(?:x|r?sf|sq|to|thru|per|a|and|of|yrs?|years?|mos?|months?|usd|cad|cr|psf)\b).*", re.IGNORECASE
)

Placed = tuple[Phrase, Line]


@dataclass(eq=False)
class Band:
    placed: list[Placed]
    headings: list[Placed] = field(default_factory=list)

    @cached_property
    def left(self) -> float:
        return min(phrase.left for phrase, _ in self.placed or self.headings)

    @cached_property
    def right(self) -> float:
        return max(phrase.right for phrase, _ in self.placed or self.headings)

    @cached_property
    def usual_left(self) -> float:
        return median(phrase.left for phrase, _ in self.placed or self.headings)

    @cached_property
    def usual_right(self) -> float:
        return median(phrase.right for phrase, _ in self.placed or self.headings)

    @cached_property
    def lines(self) -> set[Line]:
        return {line for _, line in self.placed}

    @cached_property
    def holds_figures(self) -> bool:
        return sum(phrase.is_figure for phrase, _ in self.placed) > len(self.placed) / 2

    def distance_to(self, phrase: Phrase) -> float:
        """Negative where they overlap. The heading counts, since a right-aligned figure leaves most of a cell empty."""
        left = min([self.left, *(each.left for each, _ in self.headings)])
        return -phrase.overlap(left, max([self.right, *(each.right for each, _ in self.headings)]))


def bands_of(lines: list[Line], margin: float) -> list[Band]:
    """A line that starts left of the margin is a lease's own."""
    rows = [line for line in lines if line.has_figures] or [line for line in lines if len(line.phrases) > 1]
    _part_at_tab_stops(rows)
    close = [pair for pair in pairwise(lines) if pair[0].distance_to(pair[1]) < HALF_A_LINE]
    rows = list(dict.fromkeys(rows + [line for pair in close for line in pair]))
    weights = {line: WEIGHT_OF_A_LEASE if line.left < margin else 1 for line in rows}
    return list(_bands([(phrase, line) for line in rows for phrase in line.phrases], weights))


def cut_at_bands(phrase: Phrase, bands: list[Band], *, is_heading: bool = False) -> list[Phrase]:
    """Two full cells may stand only a space apart. They part where a word keeps to the edge of its band."""
    crossed = [band for band in bands if phrase.overlap(band.left, band.right) > 0]
    if len(crossed) < 2 or len(phrase.words) < 2:
        return [phrase]
    starts = []
    for n, (before, word) in enumerate(pairwise(phrase.words), 1):
        for one, other in pairwise(crossed):
            begins = abs(word.left - other.usual_left) < 0.6 * word.space
            if is_heading:
                is_wide = word.left - before.right > 1.2 * word.space and one.usual_right < word.right
                keeps_to_edge = begins or is_wide or abs(before.right - one.usual_right) < 0.6 * word.space
            else:
                keeps_to_edge = begins or (is_figure(word.text) and abs(word.right - other.usual_right) < word.space)
            if keeps_to_edge and before.left < other.usual_left:
                starts.append(n)
                break
    return phrase.cut(starts)


def _part_at_tab_stops(lines: list[Line]) -> None:
    """A right-aligned suite and a left-aligned name stand a space apart in every row."""
    joints = [
        (phrase, n, round(word.left / GRAIN))
        for line in lines
        for phrase in line.phrases
        for n, (before, word) in enumerate(pairwise(phrase.words), 1)
        if _may_be_two_cells(before.text, word.text)
    ]
    stops, starts = Counter(stop for _, _, stop in joints), defaultdict(list)
    for phrase, n, stop in joints:
        if sum(stops[near] for near in (stop - 1, stop, stop + 1)) >= max(min(2, len(lines)), len(lines) / 4):
            starts[phrase].append(n)
    for line in lines if starts else []:
        line.phrases = [part for phrase in line.phrases for part in phrase.cut(starts[phrase])]


def _may_be_two_cells(before: str, word: str) -> bool:
    if before[-1] in ",:.#" or MONTH.fullmatch(before) or MONTH.fullmatch(word) or _PART_OF_A_FIGURE.fullmatch(word):
        return False
    leads_in = _PART_OF_A_FIGURE.fullmatch(before) or (is_known(before) and not is_date(word))
    return is_figure(before) or (is_figure(word) and not leads_in)


def _bands(placed: list[Placed], weights: dict[Line, int]) -> Iterator[Band]:
    for touching in _touching(placed):
        gutter = _gutter(touching, weights)
        if gutter is None:
            yield Band(touching)
        else:
            yield from _bands([each for each in touching if not each[0].left < gutter < each[0].right], weights)


def _touching(placed: list[Placed]) -> list[list[Placed]]:
    groups: list[list[Placed]] = []
    reach = -1.0
    for phrase, line in sorted(placed, key=lambda each: each[0].left):
        if phrase.left >= reach or not groups:
            groups.append([])
        groups[-1].append((phrase, line))
        reach = max(reach, phrase.right)
    return groups


def _gutter(placed: list[Placed], weights: dict[Line, int]) -> float | None:
    """The place that more lines leave white between two phrases than write across, as a long name or a total does."""
    changes: Counter[float] = Counter()
    last: dict[Line, Phrase] = {}
    for phrase, line in placed:
        changes[phrase.left] -= weights[line]
        changes[phrase.right] += weights[line]
        if line in last and last[line].right < phrase.left:
            changes[last[line].right] += weights[line]
            changes[phrase.left] -= weights[line]
        last[line] = phrase
    best, most, votes = None, 0, 0
    for start, end in pairwise(sorted(changes)):
        votes += changes[start]
        if votes > most:
            best, most = (start + end) / 2, votes
    return best
