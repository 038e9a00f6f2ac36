"""The characters of a PDF page, with their fonts and ink."""

import ctypes
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reading.intake.composing import NO_MARKS
from reading.intake.layout.glyphs import Glyph
from reading.intake.lettering import Colour, is_handwriting, is_other_ink, is_symbols, spell
from reading.intake.pages import MarkKind
from reading.intake.pdf.characters import Places, codes_of, places_of
from reading.intake.pdf.drawing import address, read_paint
from reading.intake.pdf.opening import Frame
from reading.intake.refusal import MAX_PAGE_CHARACTERS, Refused
from reading.intake.typography import STRIKING

_LINE_END_HYPHENS = (0x02, 0xFFFE)
_SPACES = frozenset({0x20, 0x0D, 0x0A, 0xA0, 0x09})
_NO_LETTERS = frozenset({"", " ", *STRIKING})
_BOLD, _ITALIC = re.compile("(?i)bold|black|heavy|demi"), re.compile("(?i)ital|oblique")
_STYLE = attrgetter("style")

Ink = tuple[float, float, float, float]  # left, bottom, right and top, in the page's own space


@dataclass(slots=True, eq=False)
class Style:
    """What the letters of one text object share."""

    owner: int  # the address of that object
    face: int  # and of its font
    font: str
    size: float
    angle: float  # degrees counter-clockwise, in the page's own space
    colour: Colour
    bold: bool
    italic: bool
    invisible: bool


@dataclass(slots=True)
class Letter:
    glyph: Glyph
    style: Style
    ink: Ink
    unmapped: bool  # its font does not say which letter it is
    struck: bool = False  # by a combining stroke


def text_turns(text: pdfium.PdfTextPage, default: int) -> int:
    """The quarter turns clockwise that make most of the page's text level."""
    count = text.count_chars()
    matrix, turns = raw.FS_MATRIX(), Counter[int]()
    for index in range(0, count, max(count // 40, 1)):
        if not raw.FPDFText_IsGenerated(text, index) and raw.FPDFText_GetMatrix(text, index, matrix):
            turns[round(math.degrees(math.atan2(matrix.b, matrix.a)) / 90) % 4] += 1
    return turns.most_common(1)[0][0] if turns else default


def read_letters(text: pdfium.PdfTextPage, frame: Frame) -> list[Letter]:
    if text.count_chars() > MAX_PAGE_CHARACTERS:
        raise Refused(f"A page holds more than the limit of {MAX_PAGE_CHARACTERS:,} characters.")
    letters = _letters(text, frame)
    _measure_sizes(letters)
    for style, own in groupby(letters, key=_STYLE):
        if abs((style.angle - 90 * frame.turns + 180) % 360 - 180) > 8:
            for letter in own:
                letter.glyph.marks = frozenset({MarkKind.FURNITURE})
    return letters


def _letters(text: pdfium.PdfTextPage, frame: Frame) -> list[Letter]:
    codes = codes_of(text)
    indexes = [index for index, code in enumerate(codes) if code not in _SPACES]
    places = places_of(text, indexes)
    letters: list[Letter] = []
    styles: dict[int, Style] = {}
    spellings = defaultdict[int, dict[int, tuple[str, bool]]](dict)  # by font and code
    spaced, expected, last_owner = False, 0, -1
    for index, owner, left, right, baseline, ink in zip(indexes, places.owners, *_measures(places, frame), strict=True):
        if index != expected:
            spaced = True
        expected, code = index + 1, codes[index]
        if owner != last_owner:
            style = styles.get(owner) or styles.setdefault(owner, _style(text, index))
            last_owner, known = owner, spellings[style.face]
        spelled, unmapped = known.get(code) or known.setdefault(code, _spelling(text, index, code, style.font))
        if spelled not in _NO_LETTERS:
            glyph = Glyph(spelled, left, right, baseline, style.size, spaced, NO_MARKS, style.bold)
            letters.append(Letter(glyph, style, ink, unmapped))
            spaced = False
        elif spelled == " ":
            spaced = True
        elif spelled and letters and not spaced:  # PDFium may share the letter's width out between it and its stroke
            letters[-1].struck, letters[-1].glyph.right = True, max(letters[-1].glyph.right, right)
    return letters


def _measures(places: Places, frame: Frame) -> tuple[list[float], list[float], list[float], Iterable[Ink]]:
    """Each character's left, right and baseline in the frame, and its ink."""
    origins: Any = places.origins
    loose: Any = places.loose
    lefts, baselines = frame.point(*origins)
    rights = np.maximum.reduce([frame.point(loose[0], loose[3])[0], frame.point(loose[2], loose[1])[0], lefts])
    x0, x1, y0, y1 = places.inks.tolist()
    return *np.array([lefts, rights, baselines]).tolist(), zip(x0, y0, x1, y1, strict=True)


def _spelling(text: pdfium.PdfTextPage, index: int, code: int, font: str) -> tuple[str, bool]:
    if raw.FPDFText_HasUnicodeMapError(text, index) == 1 and not is_symbols(font):
        return "\ufffd", True
    if code in (0xAD, 0x200B, 0x200C, 0x200D, 0x200E, 0x200F, 0x2060, 0xFEFF):
        return "", False
    spelled = "-" if code in _LINE_END_HYPHENS else spell(chr(min(code, 0x10FFFF)), font) or "\ufffd"
    return spelled, spelled == "\ufffd"


def _measure_sizes(letters: list[Letter]) -> None:
    """A Type 3 font draws in units of its own, so that the size which it is set in may mean nothing."""
    fonts = defaultdict[tuple[int, float], list[Letter]](list)
    for style, own in groupby(letters, key=_STYLE):
        fonts[style.face, style.size] += own
    for (_, nominal), members in fonts.items():
        sample = [each.ink for each in members[:40] if each.glyph.text.isalnum() or each.unmapped]
        sides = {round(max(right - left, top - bottom), 1) for left, bottom, right, top in sample} or {nominal}
        size = max(sides) * (1.1 if len(sides) > 1 else 0.8)  # where all are alike, they are the font's own box
        if size > 0 and not nominal / 4 < size < 2.5 * nominal:
            for letter in members:
                letter.glyph.size = letter.style.size = size


def _style(text: pdfium.PdfTextPage, index: int) -> Style:
    name, flags, matrix = ctypes.create_string_buffer(256), ctypes.c_int(), raw.FS_MATRIX(1, 0, 0, 1, 0, 0)
    raw.FPDFText_GetFontInfo(text, index, name, len(name), flags)
    raw.FPDFText_GetMatrix(text, index, matrix)
    font = name.value.decode("latin-1")
    owner = raw.FPDFText_GetTextObject(text, index)
    mode = raw.FPDFTextObj_GetTextRenderMode(owner)
    outlined = mode == raw.FPDF_TEXTRENDERMODE_STROKE
    colour, alpha = read_paint(raw.FPDFText_GetStrokeColor if outlined else raw.FPDFText_GetFillColor, text, index)
    return Style(
        owner=address(owner),
        face=address(raw.FPDFTextObj_GetFont(owner)),
        font=font,
        size=max(abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d), 0.1),
        angle=math.degrees(math.atan2(matrix.b, matrix.a)),
        colour=colour,
        bold=bool(_BOLD.search(font)),
        italic=bool(_ITALIC.search(font) or flags.value & 0x40),
        invisible=alpha < 12 or mode in (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP),
    )


def tell_hands(letters: list[Letter]) -> None:
    if not letters:
        return
    styles = Counter(map(_STYLE, letters))
    usual = Counter[tuple[Colour, bool]]()
    for style, count in styles.items():
        # A page may be mostly the tenant's writing, so black upright type counts for more.
        usual[style.colour, style.italic] += count * (30 if max(style.colour) < 60 and not style.italic else 1)
    ink, italic = usual.most_common(1)[0][0]
    size = sorted([letter.style.size for letter in letters])[len(letters) // 2]
    others = {style for style in styles if _is_other_hand(style, ink, size, form_is_italic=italic)}
    for letter in letters if others else ():
        letter.glyph.other_hand = letter.style in others


def _is_other_hand(style: Style, ink: Colour, size: float, *, form_is_italic: bool) -> bool:
    if is_handwriting(style.font):
        return True
    if style.bold or style.size > 1.3 * size:  # a heading
        return False
    if style.italic and is_other_ink(style.colour, (0, 0, 0)):
        return True
    return is_other_ink(style.colour, ink) or (style.italic and not form_is_italic and style.size > 0.85 * size)
