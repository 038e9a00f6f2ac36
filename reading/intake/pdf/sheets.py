"""Everything on one PDF page, gathered into a sheet."""

from dataclasses import dataclass
from itertools import groupby

import pypdfium2 as pdfium

from reading.intake.composing import TICKED, UNTICKED
from reading.intake.furniture import stamp_marks
from reading.intake.layout import pen
from reading.intake.layout.glyphs import Glyph, gather_runs, strike_words
from reading.intake.layout.pen import Stroke
from reading.intake.layout.sheet import Box, Overlay, Run, Sheet, Token, around
from reading.intake.lettering import CHECKS
from reading.intake.pages import MarkKind
from reading.intake.pdf.annotations import Markup, read_markup
from reading.intake.pdf.drawing import Drawing, read_drawing
from reading.intake.pdf.letters import Letter, read_letters, text_turns
from reading.intake.pdf.opening import Frame, frame_of


@dataclass
class Content:
    frame: Frame
    letters: list[Letter]
    drawing: Drawing
    markup: Markup

    @property
    def visible(self) -> list[Glyph]:
        return [letter.glyph for letter in self.letters if not letter.glyph.marks]


def read_content(page: pdfium.PdfPage) -> Content:
    text = page.get_textpage()
    try:
        frame = frame_of(page, text_turns(text, default=page.get_rotation() // 90))
        drawing = read_drawing(page, frame)
        content = Content(frame, read_letters(text, frame, drawing), drawing, read_markup(page, frame))
    finally:
        text.close()
    for cover in content.markup.covers:
        for glyph in (glyph for glyph in content.visible if cover.holds(*glyph.box.centre)):
            glyph.marks = frozenset({MarkKind.HIDDEN})
    return content


def build_sheet(content: Content) -> Sheet:
    glyphs = content.visible
    size = sorted(glyph.size for glyph in glyphs)[len(glyphs) // 2] if glyphs else 11.0
    sheet = Sheet(*content.frame.size, apart=_apart(content), overlays=list(content.markup.overlays))
    crossed = {glyph for box in content.markup.strikes for glyph in glyphs if box.holds(*glyph.box.centre)}
    boxes, ink = _read_strokes(content, glyphs, size, sheet, crossed)
    strike_words(glyphs, crossed, redlined=True)
    uprights = [rule for rule in sheet.rules if rule.height > rule.width]
    sheet.runs = gather_runs(glyphs, uprights) + [run for box in boxes for run in gather_runs([box])]
    _drop_flattened_twins(sheet)
    sheet.overlays += pen.unread_ink(ink + _pasted_pictures(content, size), size)
    return sheet


def _read_strokes(
    content: Content, glyphs: list[Glyph], size: float, sheet: Sheet, crossed: set[Glyph]
) -> tuple[list[Glyph], list[Box]]:
    """Add the rules to the sheet and the struck glyphs to `crossed`; return the tick boxes and the other ink."""
    boxes: dict[tuple[int, int], Glyph] = {}
    loose: list[Stroke] = []
    for stroke in content.drawing.strokes:
        if box := pen.tick_box(stroke, glyphs, size):
            boxes[round(box.middle / 4), round(box.baseline / 4)] = box
        elif struck := pen.crossed_glyphs(stroke, glyphs, size):
            crossed.update(struck)
        elif pen.is_ruled(stroke):
            sheet.rules += pen.rules_of(stroke)
        elif stroke.box.height < 5 * size:
            loose.append(stroke)
    for stroke in content.markup.strokes:
        struck = pen.crossed_glyphs(stroke, glyphs, size)
        crossed.update(struck)
        loose += [] if struck or stroke.box.height < 0.15 * size else [stroke]
    _tick_boxes(
        [*boxes.values(), *(glyph for glyph in glyphs if glyph.text == UNTICKED)], loose, glyphs, content.drawing
    )
    return list(boxes.values()), [stroke.box for stroke in loose if not _is_ornament(stroke, content)]


def _tick_boxes(boxes: list[Glyph], loose: list[Stroke], glyphs: list[Glyph], drawing: Drawing) -> None:
    dots = [patch.box for patch in drawing.patches if patch.colour and max(patch.colour) < 160]
    for box in boxes:
        place = box.box
        ticks = [s for s in loose if place.grown(1).holds(*s.box.centre) and s.box.width < 2.5 * box.size]
        crosses = [glyph for glyph in glyphs if glyph.text in CHECKS and place.holds(*glyph.box.centre)]
        if ticks or crosses or any(place.holds(*dot.centre) and dot.width < 1.2 * place.width for dot in dots):
            box.text = TICKED
            loose[:] = [stroke for stroke in loose if stroke not in ticks]
            glyphs[:] = [glyph for glyph in glyphs if glyph not in crosses]


def _is_ornament(stroke: Stroke, content: Content) -> bool:
    """A logo, or a rounded box of the form's own."""
    is_frame = stroke.points[0] == stroke.points[-1] and stroke.box.width > 4 * stroke.box.height
    return stroke not in content.markup.strokes and (is_frame or stroke.box.top < 0.1 * content.frame.size[1])


def _pasted_pictures(content: Content, size: float) -> list[Box]:
    """A small picture among the text is a signature, initials or a tick. One at the head or foot is a logo."""
    height = content.frame.size[1]
    return [
        box
        for box in content.drawing.pictures
        if 0.5 * size < box.height < 6 * size and box.top > 0.15 * height and box.bottom < 0.93 * height
    ]


def _drop_flattened_twins(sheet: Sheet) -> None:
    """Some tools print a field's value on the page and keep the field as well."""
    for overlay in sheet.overlays:
        under = [run for run in sheet.runs if overlay.box.holds(*run.box.centre) and not run.is_blank]
        if under and " ".join(run.text for run in under) == overlay.text:
            sheet.runs = [run for run in sheet.runs if run not in under]


def as_run(overlay: Overlay) -> Run:
    return Run(overlay.tokens, overlay.box.left, overlay.box.right, overlay.box.bottom, 10.0)


def _apart(content: Content) -> list[Run]:
    runs = gather_runs(letter.glyph for letter in content.letters if MarkKind.HIDDEN in letter.glyph.marks)
    runs = [run for run in runs if not run.is_blank]
    slanting = (letter for letter in content.letters if MarkKind.FURNITURE in letter.glyph.marks)
    for _, group in groupby(slanting, key=lambda letter: round(letter.style.angle)):
        letters = list(group)
        words = "".join(f" {each.glyph.text}" if each.glyph.spaced else each.glyph.text for each in letters).strip()
        box = around(letter.glyph.box for letter in letters)
        if letters[0].style.size < 16 and not words.isupper() and not stamp_marks(words) and len(words.split()) > 3:
            # A sentence written up the margin is the tenant's, not a stamp.
            content.markup.overlays.append(Overlay([Token(words, box, frozenset({MarkKind.ADDED}))], box, aside=True))
        else:
            runs.append(as_run(Overlay([Token(words, box, letters[0].glyph.marks | stamp_marks(words))], box)))
    return runs + [as_run(overlay) for overlay in content.markup.apart]
