"""Whether a font's letters look like what it says they are. Its table of letters may be wrong without being absent."""

import ctypes
import string
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from reading.intake.pdf.opening import frame_of
from reading.intake.pdf.sight import PLAIN, Pixels, draw

_ALPHABET = string.digits + string.ascii_letters + string.punctuation
_DIGITS, _ALPHANUMERICS = 10, 62
_FACES = (
    *("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Courier", "Courier-Bold"),
    *("Times-Roman", "Times-Bold", "Times-Italic"),
)
_CELL = 32
_ROWS, _COLUMNS = 12, 8
# Correlations: how like another character a glyph must be, and by how much more than like its own.
_DIGIT_ALIKE, _DIGIT_LEAD = 0.7, 0.16
_LETTER_ALIKE, _LETTER_LEAD = 0.85, 0.3
_WRONG_LETTERS = 3
Lengths = NDArray[np.float64]


def is_mislabelled(names: Sequence[tuple[int, str]], inks: Pixels) -> bool:
    """Each name is a font and what it calls a letter, and `inks` are those letters as they are drawn.

    An unusual face is like no standard letter, and is believed. One that plainly draws another is not.
    """
    likeness = (_standard_shapes() @ _shapes(inks).T).max(axis=0).T
    wrong = Counter[int]()
    for index in np.flatnonzero(likeness.max(axis=1) > _DIGIT_ALIKE).tolist():
        (font, text), scores = names[index], likeness[index].tolist()
        own = max((scores[_ALPHABET.index(each)] for each in (text, text.swapcase()) if each in _ALPHABET), default=0)
        digit, letter = max(scores[:_DIGITS]), max(scores[:_ALPHANUMERICS])
        if text in string.digits and digit > max(_DIGIT_ALIKE, own + _DIGIT_LEAD):
            return True
        if letter > max(_LETTER_ALIKE, own + _LETTER_LEAD):
            wrong[font] += _WRONG_LETTERS if text in _ALPHABET and digit == letter else 1
    return max(wrong.values(), default=0) >= _WRONG_LETTERS


def _shapes(inks: Pixels) -> NDArray[np.float32]:
    """Each letter stretched over a small grid, and scaled so that the product of two shapes is their correlation."""
    marked = inks > PLAIN
    (middle, height), (centre, width) = _extent(marked.max(axis=2)), _extent(marked.max(axis=1))
    down = _blend(middle, height, _ROWS, inks.shape[1])
    across = _blend(
        centre, np.maximum(width, height / 2), _COLUMNS, inks.shape[2]
    )  # an "l" is not stretched to a block
    shapes = (down @ inks.astype(np.float32) @ across.swapaxes(1, 2)).reshape(len(inks), _ROWS * _COLUMNS)
    shapes -= shapes.mean(axis=1, keepdims=True)
    shapes *= ((height >= 5) / np.linalg.norm(shapes, axis=1).clip(1))[:, None]  # a stop has no shape to speak of
    return shapes


def _extent(marked: NDArray[np.bool_]) -> tuple[Lengths, Lengths]:
    start, end = marked.argmax(axis=1), marked.shape[1] - marked[:, ::-1].argmax(axis=1)
    return (start + end) / 2, (end - start).astype(float)


def _blend(middle: Lengths, length: Lengths, cells: int, pixels: int) -> NDArray[np.float32]:
    """How much of each pixel goes into each cell of a grid laid over the letter: letter, cell, pixel."""
    centres = middle[:, None] + length[:, None] * ((np.arange(cells) + 0.5) / cells - 0.5)
    distances = np.abs(centres[:, :, None] - np.arange(pixels) - 0.5) / np.maximum(length / cells, 1)[:, None, None]
    return (1 - distances).clip(0).astype(np.float32)


@cache
def _standard_shapes() -> NDArray[np.float32]:
    """By face and letter, from the fonts that every PDF viewer has. The caller holds PDFium's lock."""
    document = pdfium.PdfDocument.new()
    try:
        page = document.new_page(_CELL * len(_ALPHABET), _CELL * len(_FACES))
        for row, face in enumerate(reversed(_FACES)):
            for column, letter in enumerate(_ALPHABET):
                text = raw.FPDFPageObj_NewTextObj(document, face.encode(), 18)
                raw.FPDFText_SetText(text, (ctypes.c_ushort * 2)(ord(letter), 0))
                raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, _CELL * column + 5, _CELL * row + 9)
                raw.FPDFPage_InsertObject(page, text)
        paper = np.full((_CELL * len(_FACES), _CELL * len(_ALPHABET)), 255, np.uint8)
        draw(page, frame_of(page, 0), paper)
    finally:
        document.close()
    cells = np.invert(paper).reshape(len(_FACES), _CELL, len(_ALPHABET), _CELL).swapaxes(1, 2)
    return _shapes(cells.reshape(-1, _CELL, _CELL)).reshape(len(_FACES), len(_ALPHABET), -1)
