"""The characters of a PDF page, with their ink, and whether each can be seen."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reading.intake.layout.glyphs import Glyph
from reading.intake.layout.sheet import Box
from reading.intake.lettering import Colour, is_handwriting, is_other_ink, is_white, spell
from reading.intake.pages import MarkKind
from reading.intake.pdf.drawing import Drawing, address, read_paint
from reading.intake.pdf.opening import Frame
from reading.intake.refusal import MAX_PAGE_CHARACTERS, Refused

_LINE_END_HYPHENS = (0x02, 0xFFFE)
_SMALLEST_LEGIBLE = 2.5


@dataclass(frozen=True)
class Style:
    font: str
    size: float
    angle: float  # degrees counter-clockwise, in the page's own space
    colour: Colour
    bold: bool
    italic: bool
    invisible: bool
    order: int


@dataclass(slots=True)
class Letter:
    glyph: Glyph
    style: Style


def text_turns(text: pdfium.PdfTextPage, default: int) -> int:
    """The quarter turns clockwise that make most of the page's text level."""
    count = text.count_chars()
    matrix, turns = raw.FS_MATRIX(), Counter[int]()
    for index in range(0, count, max(count // 40, 1)):
        if not raw.FPDFText_IsGenerated(text, index) and raw.FPDFText_GetMatrix(text, index, matrix):
            turns[round(math.degrees(math.atan2(matrix.b, matrix.a)) / 90) % 4] += 1
    return turns.most_common(1)[0][0] if turns else default


def read_letters(text: pdfium.PdfTextPage, frame: Frame, drawing: Drawing) -> list[Letter]:
    if text.count_chars() > MAX_PAGE_CHARACTERS:
        raise Refused(f"A page holds more than the limit of {MAX_PAGE_CHARACTERS:,} characters.")
    letters = list(_letters(text, frame, drawing))
    page = Box(0, 0, *frame.size)
    for letter in letters:
        if _is_hidden(letter, page, drawing):
            letter.glyph.marks = frozenset({MarkKind.HIDDEN})
        elif abs((letter.style.angle - 90 * frame.turns + 180) % 360 - 180) > 8:
            letter.glyph.marks = frozenset({MarkKind.FURNITURE})
    _tell_hands([letter for letter in letters if not letter.glyph.marks])
    return letters


def _letters(text: pdfium.PdfTextPage, frame: Frame, drawing: Drawing) -> Iterator[Letter]:
    styles: dict[int, Style] = {}
    handle, rect, x, y = text.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    spaced = False
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if code in (0x20, 0x0D, 0x0A, 0xA0, 0x09):
            spaced = True
            continue
        owner = address(raw.FPDFText_GetTextObject(handle, index))
        if owner not in styles:
            styles[owner] = _style(text, index, drawing.text_order.get(owner, 0))
        style = styles[owner]
        spelled = "-" if code in _LINE_END_HYPHENS else spell(chr(min(code, 0x10FFFF)), style.font) or "\ufffd"
        if spelled == " " or code in (0xAD, 0x200B, 0xFEFF):
            spaced = spaced or spelled == " "
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, rect)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        left, baseline = frame.point(x.value, y.value)
        right = max(frame.box(rect.left, rect.bottom, rect.right, rect.top).right, left)
        yield Letter(Glyph(spelled, left, right, baseline, style.size, spaced, bold=style.bold), style)
        spaced = False


def _style(text: pdfium.PdfTextPage, index: int, order: int) -> Style:
    name, flags, matrix = ctypes.create_string_buffer(256), ctypes.c_int(), raw.FS_MATRIX(1, 0, 0, 1, 0, 0)
    raw.FPDFText_GetFontInfo(text, index, name, len(name), flags)
    raw.FPDFText_GetMatrix(text, index, matrix)
    font = name.value.decode("latin-1")
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text, index))
    outlined = mode == raw.FPDF_TEXTRENDERMODE_STROKE
    colour, alpha = read_paint(raw.FPDFText_GetStrokeColor if outlined else raw.FPDFText_GetFillColor, text, index)
    return Style(
        font=font,
        size=max(abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d), 0.1),
        angle=math.degrees(math.atan2(matrix.b, matrix.a)),
        colour=colour,
        bold=bool(re.search("bold|black|heavy|demi", font, re.IGNORECASE)),
        italic=bool(re.search("ital|oblique", font, re.IGNORECASE) or flags.value & 0x40),
        invisible=alpha < 12 or mode in (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP),
        order=order,
    )


def _is_hidden(letter: Letter, page: Box, drawing: Drawing) -> bool:
    style, centre = letter.style, letter.glyph.box.centre
    if style.invisible or style.size < _SMALLEST_LEGIBLE or not page.holds(*centre):
        return True
    patches = [patch for patch in drawing.patches if patch.box.holds(*centre)]
    # Whited out or blacked out. Other colours are highlighter, and a picture may be transparent.
    if any(p.order > style.order and p.colour and (is_white(p.colour) or max(p.colour) < 40) for p in patches):
        return True
    ground = next((patch.colour for patch in reversed(patches) if patch.order < style.order), (255, 255, 255))
    return ground is not None and max(abs(a - b) for a, b in zip(ground, style.colour, strict=True)) < 16


def _tell_hands(letters: list[Letter]) -> None:
    if not letters:
        return
    styles = Counter(letter.style for letter in letters)
    usual = Counter[tuple[Colour, bool]]()
    for style, count in styles.items():
        # A page may be mostly the tenant's writing, so black upright type counts for more.
        usual[style.colour, style.italic] += count * (30 if max(style.colour) < 60 and not style.italic else 1)
    ink, italic = usual.most_common(1)[0][0]
    size = sorted(letter.style.size for letter in letters)[len(letters) // 2]
    others = {style for style in styles if _is_other_hand(style, ink, size, form_is_italic=italic)}
    for letter in letters:
        letter.glyph.other_hand = letter.style in others


def _is_other_hand(style: Style, ink: Colour, size: float, *, form_is_italic: bool) -> bool:
    if is_handwriting(style.font):
        return True
    if style.bold or style.size > 1.3 * size:  # a heading
        return False
    if style.italic and is_other_ink(style.colour, (0, 0, 0)):
        return True
    return is_other_ink(style.colour, ink) or (style.italic and not form_is_italic and style.size > 0.85 * size)
