"""A form's rules and blanks on a scan. Each is rubbed out, so that it is not spelled as letters."""

import cv2
import numpy as np

from reading.intake.layout.pen import Stroke
from reading.intake.layout.sheet import Box
from reading.intake.scan.ink import FAINT_BELOW, Pixels, blots, ink_of, morph, window
from reading.intake.scan.strips import Strip


def lift_rules(grey: Pixels, strips: list[Strip], size: float) -> list[Box]:
    letters = np.zeros_like(grey)
    for strip in strips:
        window(letters, strip.box._replace(bottom=strip.box.bottom - 0.22 * strip.size))[:] = 1
    ink, faint = ink_of(grey), (grey < FAINT_BELOW).astype(np.uint8)
    level = morph(faint & (1 - letters), cv2.MORPH_OPEN, 1.2 * size, 1)
    upright = morph(faint, cv2.MORPH_OPEN, 1, 1.5 * size) & (1 - _headings(grey, strips, size))
    specks = faint & (1 - morph(morph(ink, cv2.MORPH_OPEN, 3, 3) | letters, cv2.MORPH_DILATE, 5, 0.5 * size))
    level |= _dotted(specks | level, size, 14 * size) & (1 - letters)
    upright |= _dotted(np.ascontiguousarray((specks & (1 - level) | upright).T), size, 3.5 * size).T
    level = morph(level, cv2.MORPH_CLOSE, 0.5 * size, 1)
    rub_out_level(grey, level, size)
    turned = np.ascontiguousarray(grey.T)
    rub_out_level(turned, np.ascontiguousarray(upright.T), size)
    grey[:] = turned.T
    return _whole_rules(level, upright, faint, size)


def _whole_rules(level: Pixels, upright: Pixels, faint: Pixels, size: float) -> list[Box]:
    """Part of a grid misleads more than none: where any rule is broken, the gutters tell the cells instead."""
    rows = [box for box, area in blots(level) if area < 0.35 * size * box.width]
    columns = [box for box, area in blots(upright) if area < 0.35 * size * box.height]
    broken = [box for box in rows if window(faint, box).max(axis=0).mean() < 0.9]
    broken += [box for box in columns if window(faint, box).max(axis=1).mean() < 0.9]
    across = [Box(box.left, box.centre[1], box.right, box.centre[1]) for box in rows if box not in broken]
    down = [
        Box(box.centre[0], box.top, box.centre[0], box.bottom)
        for box in columns
        if not any(box.grown(size).shared_height(other) > 0 for other in broken)
    ]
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
    near_letters = morph(ink & (1 - dust), cv2.MORPH_DILATE, size, 0.7 * size)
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
