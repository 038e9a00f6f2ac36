"""The check of a page's text against its picture: text counts only where the drawn page shows it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pypdfium2 as pdfium

from reading.intake.composing import UNTICKED
from reading.intake.layout.glyphs import Glyph
from reading.intake.layout.pen import Stroke, is_ruled, weighty_words
from reading.intake.layout.sheet import Box, around
from reading.intake.lettering import is_handwriting, is_symbols, is_white
from reading.intake.pages import MarkKind
from reading.intake.pdf.annotations import Markup
from reading.intake.pdf.blackouts import find_blackouts
from reading.intake.pdf.drawing import Drawing
from reading.intake.pdf.letters import Letter
from reading.intake.pdf.opening import Frame
from reading.intake.pdf.shapes import is_mislabelled
from reading.intake.pdf.sight import FAINT, PLAIN, Sight, look_at
from reading.intake.pdf.unseen import SMALLEST_LEGIBLE, unseen_and_cut

_HIDDEN = frozenset({MarkKind.HIDDEN})
_WRITTEN_ON = ("_", "[", "]", UNTICKED)
_SPECIMENS = 8  # of each font, besides its digits


@dataclass
class Checked:
    disagrees: bool = False  # the page shows other words than its text, so the picture must be read
    blackouts: list[Box] = field(default_factory=list)
    inked: list[list[Glyph]] = field(default_factory=list)  # figures and negations that something is drawn through
    hollow: list[Stroke] = field(default_factory=list)  # thin filled shapes round letters, as some pens draw a line


def check_page(page: pdfium.PdfPage, frame: Frame, letters: list[Letter], drawing: Drawing, markup: Markup) -> Checked:
    """Marks the letters and typed-on words that cannot be seen, and takes such lines and pictures from the drawing."""
    if all(letter.style.invisible for letter in letters):  # a scan, which need not be drawn to know it
        for letter in letters:
            letter.glyph.marks = _HIDDEN
        return Checked()
    sight = look_at(page, frame, letters, drawing.texts)
    drawing.strokes = [each for each in drawing.strokes if _is_rule(each) or sight.has_line(each.along(5))]
    drawing.fills = [each for each in drawing.fills if sight.has_line(each.along(5))]
    drawing.pictures = [box for box in drawing.pictures if sight.has_figure(box, FAINT)]
    checked = _check_letters(letters, sight, drawing.pictures, markup.typed_on)
    checked.hollow = [each for each in drawing.fills if each.curved and _is_hollow(each.box, sight)]
    for overlay in markup.drawn:
        core = overlay.box.grown(-min(overlay.box.height, overlay.box.width) / 4)
        if not sight.has_figure(overlay.box, FAINT) or any(map(core.meets, checked.blackouts)):
            overlay.tokens[0].marks = _HIDDEN
            markup.overlays.remove(overlay)
            markup.apart.append(overlay)
    return checked


def _is_hollow(box: Box, sight: Sight) -> bool:
    x, y = box.centre
    middle = sight.window(sight.ground, Box(x, y, x, y).grown(1))
    return bool(middle.min(initial=255) > 200 and sight.letters_in(box).any())


def _is_rule(stroke: Stroke) -> bool:
    """Frames and uprights say nothing, seen or not, and a table has hundreds."""
    return is_ruled(stroke) and stroke.box.height > 1


def _check_letters(letters: list[Letter], sight: Sight, pictures: list[Box], typed_on: list[Box]) -> Checked:
    """`typed_on` are the fields and typed-on boxes, whose words are known without reading the picture."""
    unseen, cut = unseen_and_cut(letters, sight)
    blackouts, blacked = [], set[int]()
    for box in find_blackouts(sight):
        under = _whole_figures(letters, np.flatnonzero(sight.letters_in(box)).tolist())
        blackouts.append(around([box, *(letters[index].glyph.box for index in under)]))
        blacked |= under
    for index in unseen | blacked:
        if index in blacked or not _is_written_on(letters[index].glyph, pictures + typed_on):
            letters[index].glyph.marks = _HIDDEN
    lost = [index for index in unseen - blacked if letters[index].glyph.marks == _HIDDEN]
    is_bare = sight.ground.min() > 255 - PLAIN
    seen = [] if is_bare else [letter.glyph for letter in letters if not letter.glyph.marks]
    words = [word for word in weighty_words(seen) if not _lies_in(word[0], typed_on)]
    inked = [word for word in words if _is_drawn_through(word, sight)]
    cut = {index for index in cut if not _lies_in(letters[index].glyph, typed_on)}
    remnants = [letters[index].glyph for index in cut | _whole_figures(letters, lost)]  # of figures partly hidden
    is_typed_over_scan = sum(_lies_in(word[0], pictures) for word in inked) > max(len(words) / 2, 2)
    disagrees = (
        is_typed_over_scan
        or any(glyph.text.isdigit() and not glyph.marks for glyph in remnants)
        or any(_is_replaced(letters[index], sight, pictures, typed_on) for index in lost)
        or _has_unlisted_ink(letters, lost, sight)
        or any(not letter.glyph.marks for letter in letters if letter.unmapped)
        or _has_false_font(letters, sight)
    )
    return Checked(disagrees, blackouts, inked)


def _whole_figures(letters: list[Letter], indexes: Iterable[int]) -> set[int]:
    """These letters, and the rest of each figure that has a digit among them."""
    whole = set(indexes)
    for index in [index for index in whole if letters[index].glyph.text.isdigit()]:
        for step in (-1, 1):
            at = index + step
            while 0 <= at < len(letters) and at not in whole and _adjoins(letters, max(at, at - step)):
                whole.add(at)
                at += step
    return whole


def _adjoins(letters: list[Letter], index: int) -> bool:
    """Whether this letter goes on with a figure that the one before it is part of."""
    first, second = letters[index - 1].glyph, letters[index].glyph
    are_figures = all(glyph.text in "0123456789,./-$" for glyph in (first, second))
    gap = max(abs(second.left - first.right), abs(second.baseline - first.baseline))
    return are_figures and not second.spaced and gap < 0.15 * first.size


def _lies_in(glyph: Glyph, boxes: list[Box]) -> bool:
    return any(box.holds(glyph.middle, glyph.baseline - 0.3 * glyph.size) for box in boxes)


def _is_written_on(glyph: Glyph, covers: list[Box]) -> bool:
    """A blank or a tick box is still the place of the field, the signature or the tick that covers it."""
    return glyph.text in _WRITTEN_ON and any(cover.meets(glyph.box) for cover in covers)


def _is_replaced(letter: Letter, sight: Sight, pictures: list[Box], typed_on: list[Box]) -> bool:
    """Whether a picture or a drawing stands in the place of a letter that was once to be seen."""
    glyph, style = letter.glyph, letter.style
    if style.invisible or is_white(style.colour) or style.size < SMALLEST_LEGIBLE or not glyph.text.isalnum():
        return False
    return not _lies_in(glyph, typed_on) and (_lies_in(glyph, pictures) or sight.has_figure(glyph.box, PLAIN))


def _has_unlisted_ink(letters: list[Letter], lost: list[int], sight: Sight) -> bool:
    """PDFium lists a letter once where it is printed twice in one place, and may list the one that was covered."""
    if not lost:
        return False
    ink = sight.ink_in((0, 0, *sight.size))
    for letter, box in zip(letters, sight.boxes.tolist(), strict=True):
        if letter.glyph.marks != _HIDDEN or letter.style.size < SMALLEST_LEGIBLE:
            sight.window(ink, Box(*box).grown(1 / sight.scale))[:] = 0
    spots = (sight.window(ink, sight.boxes[index].tolist()) > PLAIN for index in lost)
    return any(spot.size and spot.mean() > 0.12 for spot in spots)


def _is_drawn_through(word: list[Glyph], sight: Sight) -> bool:
    """An upright rule and the edge of a highlight are alike from top to bottom. A stroke of the pen is not."""
    baseline, size = word[0].baseline, word[0].size
    ground = sight.window(sight.ground, (word[0].left, baseline - 0.7 * size, word[-1].right, baseline))
    middle = ground[len(ground) // 6 : -len(ground) // 4]
    if not middle.size or middle.min() > 255 - PLAIN:
        return False
    return int(np.count_nonzero(ground.max(axis=0) - middle.min(axis=0) > PLAIN)) >= 3


def _has_false_font(letters: list[Letter], sight: Sight) -> bool:
    last = {(each.style.face, each.glyph.text): index for index, each in enumerate(letters) if not each.glyph.marks}
    specimens, taken = {}, Counter[int]()
    for (face, text), index in last.items():
        taken[face] += not text.isdigit()
        if len(text) == 1 and (text.isdigit() or taken[face] <= _SPECIMENS):
            font = letters[index].style.font
            if not (is_symbols(font) or is_handwriting(font) or letters[index].struck):
                specimens[face, text] = index
    return is_mislabelled(list(specimens), sight.cut_out(np.array([*specimens.values()], np.intp), 18))
