"""Everything that one PDF page holds, checked against what it shows."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import pypdfium2 as pdfium

from reading.intake.layout.glyphs import Glyph
from reading.intake.layout.sheet import Box
from reading.intake.pdf.annotations import Markup, hide_annotations, read_markup
from reading.intake.pdf.drawing import Drawing, read_drawing
from reading.intake.pdf.letters import Letter, read_letters, tell_hands, text_turns
from reading.intake.pdf.opening import Frame, frame_of
from reading.intake.pdf.page_check import Checked, check_page


@dataclass
class Content:
    frame: Frame
    letters: list[Letter]
    drawing: Drawing
    markup: Markup
    checked: Checked

    @cached_property
    def visible(self) -> list[Glyph]:
        glyphs = [letter.glyph for letter in self.letters if not letter.glyph.marks]
        return glyphs[:1] + [b for a, b in pairwise(glyphs) if a.text != b.text or not _is_shadow(a, b)]

    @cached_property
    def size(self) -> float:
        return sorted([glyph.size for glyph in self.visible])[len(self.visible) // 2] if self.visible else 11.0

    @property
    def pasted_pictures(self) -> list[Box]:
        """A small picture among the text is a signature, initials or a tick. One at the head or foot is a logo."""
        height, size = self.frame.size[1], self.size
        return [
            box
            for box in self.drawing.pictures
            if 0.5 * size < box.height < 6 * size and box.top > 0.15 * height and box.bottom < 0.93 * height
        ]


def _is_shadow(glyph: Glyph, twin: Glyph) -> bool:
    """A letter that is printed twice, a hair apart, is seen once. The halves of a ligature share one place."""
    across, down = abs(twin.left - glyph.left), abs(twin.baseline - glyph.baseline)
    return glyph.text != "_" and across + down > 0 and across < 0.4 * glyph.box.width and down < 0.2 * glyph.size


def read_content(page: pdfium.PdfPage) -> Content:
    text = page.get_textpage()
    try:
        frame = frame_of(page, text_turns(text, default=page.get_rotation() // 90))
        letters = read_letters(text, frame)
    finally:
        text.close()
    drawing, markup = read_drawing(page, frame), read_markup(page, frame)
    hide_annotations(page, markup.icons)
    checked = check_page(page, frame, letters, drawing, markup)
    tell_hands([letter for letter in letters if not letter.glyph.marks])
    return Content(frame, letters, drawing, markup, checked)
