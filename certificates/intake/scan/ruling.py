"""A form's rules, blanks and tick boxes on a scan. Each is rubbed out, so that it is not spelled as letters."""

import cv2
import numpy as np

from certificates.intake.composing import TICKED, UNTICKED
from certificates.intake.layout.glyphs import Glyph
from certificates.intake.layout.pen import Stroke
from certificates.intake.layout.sheet import Box
from certificates.intake.scan.ink import Pixels, blots, ink_of, morph, stretches, window
from certificates.intake.scan.strips import Strip

_FAINT_BELOW = 215


def lift_tick_boxes(grey: Pixels, size: float) -> list[Glyph]:
    ink = (grey < _FAINT_BELOW - 20).astype(np.uint8)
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
    labels = cv2.connectedComponents((patch < _FAINT_BELOW).astype(np.uint8))[1]
    left, top = frame.left - max(round(reach.left), 0), frame.top - max(round(reach.top), 0)
    inside = labels[round(top) : round(top + frame.height), round(left) : round(left + frame.width)]
    patch[morph(np.isin(labels, inside[inside > 0]).astype(np.uint8), cv2.MORPH_DILATE, 3, 3) > 0] = 255


def lift_rules(grey: Pixels, strips: list[Strip], size: float) -> list[Box]:
    letters = np.zeros_like(grey)
    for strip in strips:
        window(letters, strip.box._replace(bottom=strip.box.bottom - 0.22 * strip.size))[:] = 1
    ink, faint = ink_of(grey), (grey < _FAINT_BELOW).astype(np.uint8)
    level = morph(faint & (1 - letters), cv2.MORPH_OPEN, 1.2 * size, 1)
    upright = morph(faint, cv2.MORPH_OPEN, 1, 1.5 * size) & (1 - _headings(grey, strips, size))
    specks = faint & (1 - morph(morph(ink, cv2.MORPH_OPEN, 3, 3) | letters, cv2.MORPH_DILATE, 5, 0.5 * size))
    level |= _dotted(specks | level, size, 14 * size) & (1 - letters)
    upright |= _dotted(np.ascontiguousarray((specks & (1 - level) | upright).T), size, 3.5 * size).T
    level = morph(level, cv2.MORPH_CLOSE, 0.5 * size, 1)
    across = [
        Box(b.left, b.centre[1], b.right, b.centre[1]) for b, area in blots(level) if area < 0.35 * size * b.width
    ]
    down = [
        Box(b.centre[0], b.top, b.centre[0], b.bottom) for b, area in blots(upright) if area < 0.35 * size * b.height
    ]
    rub_out_level(grey, level, size)
    turned = np.ascontiguousarray(grey.T)
    rub_out_level(turned, np.ascontiguousarray(upright.T), size)
    grey[:] = turned.T
    return across + [rule for rule in down if _joins_rules(rule, across, size)]


def _joins_rules(upright: Box, across: list[Box], size: float) -> bool:
    """A table's upright runs from rule to rule. A scanner's streak or the paper's edge does not."""
    near = [rule.grown(0.7 * size) for rule in across]
    return all(any(rule.holds(upright.left, end) for rule in near) for end in (upright.top, upright.bottom))


def rub_out_dust(grey: Pixels, size: float) -> None:
    """Specks, and what is left of rules, that stand clear of any letter."""
    ink = ink_of(grey)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    is_dust = (stats[:, cv2.CC_STAT_HEIGHT] < 0.13 * size) & (stats[:, cv2.CC_STAT_AREA] < 0.011 * size * size)
    dust = is_dust[labels].astype(np.uint8) & ink
    near_letters = morph(ink & (1 - dust), cv2.MORPH_DILATE, 0.6 * size, 0.4 * size)
    grey[morph(dust & (1 - near_letters), cv2.MORPH_DILATE, 3, 3) > 0] = 255


def _headings(grey: Pixels, strips: list[Strip], size: float) -> Pixels:
    large = np.zeros_like(grey)
    for strip in strips:
        if strip.size > 1.4 * size:
            window(large, strip.box)[:] = 1
    return large


def _dotted(specks: Pixels, size: float, length: float) -> Pixels:
    """A black-and-white scan leaves only a trail of dots where a grey rule was."""
    thick = morph(specks, cv2.MORPH_DILATE, 1, 3)
    trails = morph(morph(thick, cv2.MORPH_CLOSE, 1.5 * size, 1), cv2.MORPH_OPEN, length, 1)
    dense = cv2.blur(thick.astype(np.float32), (round(length), 1)) > 0.12
    return np.asarray(trails & morph(dense.astype(np.uint8) & trails, cv2.MORPH_DILATE, length, 3), np.uint8)


def rub_out_level(grey: Pixels, lines: Pixels, size: float) -> None:
    """Rub out level lines, but not the letters' strokes that cross or touch them."""
    lines = morph(lines, cv2.MORPH_DILATE, 1, 3)
    touching = morph(ink_of(grey) & (1 - lines), cv2.MORPH_DILATE, 1, 0.2 * size)
    grey[(lines > 0) & (touching == 0)] = 255


def lift_slashes(grey: Pixels, size: float) -> list[Stroke]:
    """Long slanting pen lines, such as a cross over a paragraph."""
    ink = ink_of(grey)
    strokes = []
    for box, _ in blots(ink):
        if box.width < 8 * size or box.height < 1.6 * size:
            continue
        found = cv2.HoughLinesP(window(ink, box), 1, np.pi / 720, round(6 * size), None, 8 * size, 2)
        for x0, y0, x1, y1 in [] if found is None else found.reshape(-1, 4)[:40].tolist():
            if abs(y1 - y0) > 1.4 * size and abs(x1 - x0) > 6 * size:
                strokes.append(Stroke([(box.left + x0, box.top + y0), (box.left + x1, box.top + y1)]))
    for stroke in strokes:
        start, end = ((round(x), round(y)) for x, y in stroke.points)
        cv2.line(grey, start, end, (255,), 3)
    return strokes
