"""Tick boxes on a scan. Each is rubbed out, so that it is not spelled as letters."""

import cv2
import numpy as np

from reading.intake.composing import TICKED, UNTICKED
from reading.intake.layout.glyphs import Glyph
from reading.intake.layout.sheet import Box, around
from reading.intake.scan.ink import FAINT_BELOW, Pixels, blots, ink_of, morph, stretches, window


def lift_tick_boxes(grey: Pixels, size: float) -> list[Glyph]:
    ink = (grey < FAINT_BELOW - 20).astype(np.uint8)
    sides = morph(ink, cv2.MORPH_OPEN, 0.45 * size, 1) | morph(ink, cv2.MORPH_OPEN, 1, 0.45 * size)
    glyphs = []
    for hole, area in blots(1 - morph(sides, cv2.MORPH_DILATE, 3, 3)):
        is_square = 0.33 * size < hole.height < 1.5 * size and 0.75 < hole.width / hole.height < 1.3
        if is_square and area > 0.7 * hole.width * hole.height and (frame := _frame(ink, hole, size)):
            ticked = window(ink_of(grey), hole.grown(-1)).mean() > 0.06
            baseline = frame.centre[1] + 0.33 * size
            glyphs.append(Glyph(TICKED if ticked else UNTICKED, frame.left, frame.right, baseline, size))
            _rub_out_touching(grey, frame, size)
    return glyphs


def _frame(ink: Pixels, hole: Box, size: float) -> Box | None:
    """Four thin, straight sides that meet at the corners and end there, unlike an "O" or a cell of a table."""
    rim = round(0.14 * size) + 2
    patch = window(ink, hole.grown(rim))
    if patch.shape != (hole.height + 2 * rim, hole.width + 2 * rim):
        return None
    sides = [patch[:rim], patch[::-1][:rim], patch.T[:rim], patch.T[::-1][:rim]]  # each from the outside in
    clear = sum(side[0].mean() < 0.12 for side in sides)
    return hole.grown(rim - 2) if clear >= 3 and all(_is_straight(side, rim) for side in sides) else None


def _is_straight(side: Pixels, rim: int) -> bool:
    """A box's side has its full length from its outer edge; a curve gets there slowly."""
    lengths = [max((end - start for start, end in stretches(row > 0)), default=0) for row in side]
    hole: int = side.shape[1] - 2 * rim
    outer = next((row for row, length in enumerate(lengths) if length > 0.35 * hole), rim)
    return max(lengths[outer : outer + 2], default=0) >= hole + 4


def _rub_out_touching(grey: Pixels, frame: Box, size: float) -> None:
    """With the tail of a tick that runs out of its box."""
    reach = frame.grown(0.8 * size)
    patch = window(grey, reach)
    labels = cv2.connectedComponents((patch < FAINT_BELOW).astype(np.uint8))[1]
    left, top = frame.left - max(round(reach.left), 0), frame.top - max(round(reach.top), 0)
    inside = labels[round(top) : round(top + frame.height), round(left) : round(left + frame.width)]
    patch[morph(np.isin(labels, inside[inside > 0]).astype(np.uint8), cv2.MORPH_DILATE, 3, 3) > 0] = 255


def lift_empty_brackets(grey: Pixels, size: float) -> list[Glyph]:
    """A typed `[ ]`, which the model spells as "[1", "{]" or nothing."""
    ink = ink_of(grey)
    slender = [b for b, _ in blots(ink) if 0.72 * size < b.height < 1.25 * size and 0.1 * size < b.width < 0.36 * size]
    closers = [box for box in slender if _opens(window(ink, box)[:, ::-1])]
    glyphs = []
    for opener in (box for box in slender if _opens(window(ink, box))):
        for closer in closers:
            inside = window(ink, Box(opener.right, opener.top, closer.left, opener.bottom))
            if 0.2 * size < inside.shape[1] < 1.2 * size and abs(closer.top - opener.top) < 3 and inside.sum() < 4:
                pair = around([opener, closer])
                glyphs.append(Glyph(UNTICKED, pair.left, pair.right, pair.bottom - 0.18 * size, size))
                window(grey, pair.grown(1))[:] = 255
    return glyphs


def _opens(shape: Pixels) -> bool:
    """A bar down the left side, with an arm at each end."""
    end = max(len(shape) // 6, 2)
    has_arms = shape[:end, -2:].any() and shape[-end:, -2:].any()
    return bool(has_arms and shape[:, :2].max(axis=1).mean() > 0.9 and shape[end:-end, -1].mean() < 0.1)
