"""What is set small and high: a note's number, cents, or an ordinal's ending."""

import re
from itertools import groupby
from operator import attrgetter

from reading.intake.layout.glyphs import Glyph
from reading.intake.lettering import raised

_RAISED = re.compile(r"\d\d?(?:,\d\d?)*|st|nd|rd|th", re.IGNORECASE)


def lower_raised(glyphs: list[Glyph]) -> list[Glyph]:
    """It is brought down to its line, so that it stays in its place, and its digits become superscripts.

    An entry that was typed small and high on its blank is not one: it touches no word before it.
    """
    groups = [list(group) for _, group in groupby(glyphs, key=attrgetter("size"))]
    for index, group in enumerate(groups):
        if len(group) > 8 or not _RAISED.fullmatch("".join(glyph.text for glyph in group)):
            continue
        before = groups[index - 1][-1] if index else None
        after = groups[index + 1][0] if index + 1 < len(groups) else None
        if before and _is_above(group[0], before, before.right - group[0].left) and _ends_word(before, group[0]):
            _bring_down(group, before)
            group[0].spaced = False
            if after and abs(after.left - group[-1].right) < 0.12 * after.size:
                after.spaced = False  # PDFium makes up a space at the step
        elif after and _is_above(group[-1], after, 0) and _heads_note(group, before, after):
            _bring_down(group, after)
    return glyphs


def _is_above(glyph: Glyph, line: Glyph, overlap: float) -> bool:
    rise = (line.baseline - glyph.baseline) / line.size
    return glyph.size < 0.87 * line.size and 0.17 < rise < 0.62 and abs(overlap) < 0.2 * line.size


def _ends_word(before: Glyph, glyph: Glyph) -> bool:
    is_word = before.text.isalnum() or before.text in ".,;)%”’\"'"
    return is_word and not before.marks and (before.other_hand or not glyph.other_hand)


def _heads_note(group: list[Glyph], before: Glyph | None, after: Glyph) -> bool:
    starts_line = before is None or abs(before.baseline - after.baseline) > 0.7 * after.size
    return starts_line and not after.text.islower() and 0 < after.left - group[-1].left < 4 * after.size


def _bring_down(group: list[Glyph], line: Glyph) -> None:
    for glyph in group:
        glyph.text, glyph.size, glyph.baseline = raised(glyph.text), line.size, line.baseline
        glyph.other_hand = line.other_hand
