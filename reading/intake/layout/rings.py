"""A ring drawn around one of a form's printed answers chooses it, as a tick would."""

import re
from dataclasses import replace

from reading.intake.composing import TICKED, UNTICKED
from reading.intake.layout.glyphs import Glyph, split_words
from reading.intake.layout.sheet import Box
from reading.intake.pages import MarkKind

_ANSWER = r"(?:yes|no|true|false|(?:dis)?agree|(?:in)?correct|n/a|unknown|[yn])"
_VERB = r"(?:is|are|has|have|does|do|was|will)"
_CHOICE = re.compile(rf"(?<![\w'’])(?:{_ANSWER}(?:[ /,]+(?:or )?{_ANSWER})+|({_VERB}) ?/ ?\1 not)(?![\w'’])", re.I)
_OPTION = re.compile(rf"(?:{_ANSWER}|{_VERB}(?: not)?)\b", re.IGNORECASE)


def with_rings(glyphs: list[Glyph], rings: list[Box]) -> list[Glyph]:
    """The glyphs, in reading order, with a box before each answer of a ringed choice.

    Any other ringed words are in doubt: a ring may confirm a figure or question it.
    """
    ringed = {glyph for glyph in glyphs for ring in rings if glyph.text.isalnum() and _is_inside(glyph, ring)}
    if not ringed:
        return glyphs
    letters = [(letter, glyph) for word in split_words(glyphs) for letter, glyph in _spelled(word)]
    text = "".join(letter for letter, _ in letters)
    boxes: dict[Glyph, str] = {}
    for choice in _CHOICE.finditer(text):
        options = [
            [glyph for _, glyph in letters[slice(*each.span())]] for each in _OPTION.finditer(text, *choice.span())
        ]
        if any(ringed.issuperset(option) for option in options):
            boxes |= {option[0]: TICKED if ringed.issuperset(option) else UNTICKED for option in options}
            ringed -= {glyph for _, glyph in letters[slice(*choice.span())]}
    for glyph in ringed:
        glyph.marks |= {MarkKind.UNREADABLE}
    return [each for glyph in glyphs for each in (_boxed(glyph, boxes[glyph]) if glyph in boxes else [glyph])]


def _is_inside(glyph: Glyph, ring: Box) -> bool:
    return ring.holds(glyph.middle, glyph.baseline - 0.3 * glyph.size)


def _spelled(word: list[Glyph]) -> list[tuple[str, Glyph]]:
    return [*((letter, glyph) for glyph in word for letter in glyph.text), (" ", word[-1])]


def _boxed(glyph: Glyph, box: str) -> list[Glyph]:
    return [Glyph(box, glyph.left, glyph.left, glyph.baseline, glyph.size, spaced=True), replace(glyph, spaced=True)]
