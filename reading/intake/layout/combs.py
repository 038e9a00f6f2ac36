"""Comb fields, which hold one character to a box."""

from collections.abc import Iterator
from itertools import pairwise
from operator import countOf

from reading.intake.composing import UNTICKED
from reading.intake.layout.glyphs import Glyph, split_words
from reading.intake.layout.sheet import Box, around

_WIDEST_CELL = 2.3  # of the type size; wider ones are a table's
_SEPARATORS = ",./-"


def join_combs(
    glyphs: list[Glyph], tick_boxes: list[Glyph], rules: list[Box]
) -> tuple[list[Glyph], list[Glyph], list[Box]]:
    """The glyphs with each comb's closed up into words, and the tick boxes and rules that are no comb's cells."""
    combs: dict[Glyph, list[Glyph]] = {}
    for comb in list(_chains(glyphs)):
        size, baseline = comb[0].size, comb[0].baseline
        walls = sorted(r.left for r in rules if r.width < r.height < 3 * size and r.grown(2).holds(r.left, baseline))
        if not _is_comb(comb, walls):
            continue
        empty = [box for box in tick_boxes if box.text == UNTICKED and abs(box.baseline - baseline) < 0.6 * size]
        span = _span(comb, sorted(walls + [edge for box in empty for edge in (box.left, box.right)]))
        tick_boxes = [box for box in tick_boxes if not span.holds(*box.box.centre)]
        rules = [rule for rule in rules if around([span, rule]) != span]
        combs |= dict.fromkeys(comb, comb)
        _close_up(comb, span)
    if combs:
        glyphs = list(dict.fromkeys(each for glyph in glyphs for each in combs.get(glyph, (glyph,))))
    return glyphs, tick_boxes, rules


def _chains(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """Two or more characters that each stand alone, one after another on a line."""
    lines: list[list[list[Glyph]]] = []
    for word in sorted(split_words(glyphs), key=lambda word: word[0].baseline):
        if not lines or word[0].baseline - lines[-1][0][0].baseline > 0.4 * word[0].size:
            lines.append([])
        lines[-1].append(word)
    for line in (line for line in lines if countOf(map(len, line), 1) > 1):
        chains: list[list[Glyph]] = [[]]
        for glyph, *rest in sorted(line, key=lambda word: word[0].left):
            is_alone = not rest and (glyph.text.isalnum() or glyph.text in _SEPARATORS)
            if chains[-1] and not (is_alone and glyph.middle - chains[-1][-1].middle < _WIDEST_CELL * glyph.size):
                chains.append([])
            chains[-1] += [glyph] if is_alone else []
        yield from (chain for chain in chains if len(chain) > 1)


def _is_comb(chain: list[Glyph], walls: list[float]) -> bool:
    pitches = [after.middle - before.middle for before, after in pairwise(chain)]
    walled = sum(any(before.middle < wall < after.middle for wall in walls) for before, after in pairwise(chain))
    if walled >= len(pitches) / 2:
        return True
    # With its boxes left unprinted, it is known by its even steps, which are wider than a space makes.
    is_figure = sum(glyph.text.isdigit() for glyph in chain) >= 3 and not any(glyph.text.isalpha() for glyph in chain)
    return is_figure and max(pitches) < 1.2 * min(pitches)


def _span(comb: list[Glyph], walls: list[float]) -> Box:
    """Its empty cells are part of it."""
    size, baseline = comb[0].size, comb[0].baseline
    reach = 1.15 * min(after.middle - before.middle for before, after in pairwise(comb)) + 0.3 * size
    left, right = comb[0].left, comb[-1].right
    for wall in walls:
        right = wall if 0 < wall - right < reach else right
    for wall in reversed(walls):
        left = wall if 0 < left - wall < reach else left
    return Box(left - 1, baseline - 2 * size, right + 1, baseline + size)


def _close_up(comb: list[Glyph], span: Box) -> None:
    """A wider step, as between a date's month and day, stays a space unless a stop or a slash stands in it."""
    middles = [glyph.middle for glyph in comb]
    steps = sorted(after - before for before, after in pairwise(middles))
    edges = [span.left + 1, *((before + after) / 2 for before, after in pairwise(middles)), span.right - 1]
    for index, glyph in enumerate(comb):
        glyph.left, glyph.right, glyph.baseline = edges[index], edges[index + 1], comb[0].baseline
        if index:
            is_wide = middles[index] - middles[index - 1] > 1.3 * steps[len(steps) // 2]
            glyph.spaced = is_wide and glyph.text not in _SEPARATORS and comb[index - 1].text not in _SEPARATORS
            glyph.other_hand = comb[0].other_hand
