"""What the lines drawn on a PDF page do to its text: strike, tick, ring, rule, or leave it in doubt."""

from dataclasses import dataclass, field, replace

from reading.intake.composing import TICKED, UNTICKED
from reading.intake.layout import pen
from reading.intake.layout.glyphs import Glyph, strike_words
from reading.intake.layout.pen import Stroke
from reading.intake.layout.rings import with_rings
from reading.intake.layout.sheet import Box, around
from reading.intake.lettering import CHECKS
from reading.intake.pages import MarkKind
from reading.intake.pdf.content import Content

_BESIDE = 0.35  # of the type size


@dataclass
class Drawn:
    glyphs: list[Glyph]
    tick_boxes: list[Glyph] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    ink: list[Box] = field(default_factory=list)  # that cannot be read


def read_strokes(content: Content) -> Drawn:
    drawn, size, markup = Drawn(list(content.visible)), content.size, content.markup
    crossed = {glyph for box in markup.strikes for glyph in drawn.glyphs if box.holds(*glyph.box.centre)}
    crossed |= {letter.glyph for letter in content.letters if letter.struck}
    choices = _choices(content, drawn)
    loose = _sort_strokes(content, drawn, crossed, choices)
    strike_words(drawn.glyphs, crossed, redlined=True)
    _tick_boxes(drawn, loose, [fill.box for fill in content.drawing.fills])
    loose = [stroke for stroke in loose if not _is_ornament(stroke, content)]
    drawn.ink = [stroke.box for stroke in loose if _is_writing(stroke, content)]
    nicked = [word for word in pen.weighty_words(drawn.glyphs if crossed else []) if crossed.intersection(word)]
    for word in content.checked.inked + nicked + _words_beside(loose, drawn.glyphs, size):
        box = around(glyph.box for glyph in word)
        if not any(MarkKind.STRUCK in glyph.marks for glyph in word) and not any(map(box.meets, choices)):
            drawn.ink += [] if any(box.grown(size).meets(other) for other in drawn.ink) else [box]
            for glyph in word:
                glyph.marks |= {MarkKind.UNREADABLE}
    drawn.glyphs = with_rings(drawn.glyphs, choices)
    return drawn


def _choices(content: Content, drawn: Drawn) -> list[Box]:
    """The rings that choose an answer. Their lines are put in reading order, which need not be the file's."""
    strokes = content.drawing.strokes + content.markup.strokes + content.checked.hollow
    rings = [stroke.box for stroke in strokes if pen.is_ring(stroke, content.size)]
    choices = []
    for ring in rings + [box for box in content.markup.frames if box.height < 4 * content.size]:
        level = {g for g in drawn.glyphs if abs(g.baseline - 0.3 * g.size - ring.centre[1]) < 0.6 * content.size}
        line = sorted((glyph for glyph in drawn.glyphs if glyph in level), key=lambda glyph: glyph.left)
        place = next((index for index, glyph in enumerate(drawn.glyphs) if glyph in level), 0)
        rest = [glyph for glyph in drawn.glyphs if glyph not in level]
        above, below = rest[max(place - 30, 0) : place], rest[place : place + 30]  # a choice may wrap
        near = [replace(glyph) for glyph in (*above, *line, *below)]
        if len(with_rings(near, [ring])) > len(near):
            choices.append(ring)
            drawn.glyphs = [*rest[:place], *line, *rest[place:]]
    return choices


def _sort_strokes(content: Content, drawn: Drawn, crossed: set[Glyph], choices: list[Box]) -> list[Stroke]:
    """Add the tick boxes and rules to `drawn` and the struck glyphs to `crossed`; return the other strokes."""
    boxes: dict[tuple[int, int], Glyph] = {}
    loose = [stroke for stroke in content.checked.hollow if stroke.box not in choices]
    glyphs, size = drawn.glyphs, content.size
    for is_annotation, strokes in ((False, content.drawing.strokes), (True, content.markup.strokes)):
        for stroke in (stroke for stroke in strokes if stroke.box not in choices):
            if not is_annotation and (box := pen.tick_box(stroke, glyphs, size)):
                boxes[round(box.middle / 4), round(box.baseline / 4)] = box
            elif not pen.is_ring(stroke, size) and (struck := pen.crossed_glyphs(stroke, glyphs, size)):
                crossed.update(struck)
            elif not is_annotation and pen.is_ruled(stroke):
                drawn.rules += pen.rules_of(stroke)
            else:
                loose.append(stroke)
    drawn.tick_boxes = list(boxes.values())
    return loose


def _tick_boxes(drawn: Drawn, loose: list[Stroke], dots: list[Box]) -> None:
    for box in [*drawn.tick_boxes, *(glyph for glyph in drawn.glyphs if glyph.text == UNTICKED)]:
        place = box.box
        ticks = [s for s in loose if place.grown(1).holds(*s.box.centre) and s.box.width < 2.5 * box.size]
        crosses = [glyph for glyph in drawn.glyphs if glyph.text in CHECKS and place.holds(*glyph.box.centre)]
        if ticks or crosses or any(place.holds(*dot.centre) and dot.width < 1.2 * place.width for dot in dots):
            box.text = TICKED
            loose[:] = [stroke for stroke in loose if stroke not in ticks]
            drawn.glyphs = [glyph for glyph in drawn.glyphs if glyph not in crosses]


def _is_ornament(stroke: Stroke, content: Content) -> bool:
    """A logo, or a rounded box of the form's own."""
    box = stroke.box
    is_frame = stroke.points[0] == stroke.points[-1] and (box.width > 4 * box.height or box.height > 5 * content.size)
    return stroke not in content.markup.strokes and (is_frame or box.top < 0.1 * content.frame.size[1])


def _is_writing(stroke: Stroke, content: Content) -> bool:
    """Not an underline, nor a large figure that the page draws."""
    if stroke in content.markup.strokes:
        return stroke.box.height >= 0.15 * content.size
    return stroke.box.height < 5 * content.size


def _words_beside(strokes: list[Stroke], glyphs: list[Glyph], size: float) -> list[list[Glyph]]:
    """The figures and negations that these strokes touch, nearly touch or go round."""
    words = []
    for word in pen.weighty_words(glyphs) if strokes else ():
        box = around(glyph.box for glyph in word)
        reach = box.grown(_BESIDE * size)
        for stroke in (stroke for stroke in strokes if stroke.box.meets(reach)):
            is_ringed = stroke.box.holds(*box.centre) and pen.is_ring(stroke, size)
            if is_ringed or any(reach.holds(*point) for point in stroke.along(200)):
                words.append(word)
                break
    return words
