"""Lines drawn through the words of one strip of a scan."""

import cv2
import numpy as np

from reading.intake.scan.ink import Pixels, blots, ink_of, morph
from reading.intake.scan.strips import RISE

_SLOPES = (0.05, -0.05, 0.11, -0.11, 0.2, -0.2)
_LENGTH = 1.35  # of the type size: no letter, and no pair of letters, has so long a bar


def find_strikes(cut: Pixels, size: float) -> Pixels:
    """The ink of lines that run through the middle of the letters. Underlines, serifs and crossbars are not there."""
    ink = ink_of(cut)
    core = ink.copy()
    core[: round((RISE - 0.66) * size)] = core[round((RISE - 0.08) * size) :] = 0
    lines = morph(core, cv2.MORPH_OPEN, _LENGTH * size, 1)
    for slope in _SLOPES:
        lines |= np.asarray(cv2.morphologyEx(core, cv2.MORPH_OPEN, _slanted(1.2 * _LENGTH * size, slope)), np.uint8)
    thin = ink & (1 - morph(ink, cv2.MORPH_OPEN, 1, 0.24 * size))
    for box, _ in blots(lines):
        columns = slice(int(box.left), int(box.right))
        height = RISE - box.centre[1] / size
        # Blurred letters run together too, but only a line has slender stretches between them.
        if not 0.14 < height < 0.55 or (thin & lines)[:, columns].any(axis=0).mean() < 0.22:
            lines[int(box.top) : int(box.bottom), columns] = 0
    return lines


def _slanted(length: float, slope: float) -> Pixels:
    reach, climb = round(length / 2), round(abs(slope) * length / 2)
    kernel = np.zeros((2 * climb + 1, 2 * reach + 1), np.uint8)
    steps = np.arange(-reach, reach + 1)
    kernel[climb + np.round(steps * climb / reach * np.sign(slope)).astype(int), steps + reach] = 1
    return kernel
