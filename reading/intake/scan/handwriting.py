"""Handwriting on a form's blanks. It is larger than the print around it, so it is cut out and read alone."""

from collections.abc import Iterator

import cv2
import numpy as np

from reading.intake.layout.glyphs import Glyph
from reading.intake.layout.sheet import Box, around
from reading.intake.scan.engine import Engine
from reading.intake.scan.ink import Pixels, ink_of, morph, window
from reading.intake.scan.spelling import read_strip
from reading.intake.scan.strips import Strip

SURE = 0.85  # a handwritten figure that is misread would pass for what the tenant certified


def lift_handwriting(grey: Pixels, rules: list[Box], strips: list[Strip], size: float) -> Iterator[tuple[Pixels, Box]]:
    """Each entry alone on a white page, with its place. Its ink is rubbed out of `grey`."""
    for rule in rules:
        top = max(rule.top - 1.7 * size, 0)
        zone = Box(max(rule.left - 0.3 * size, 0), top, rule.right + size, rule.top + 0.6 * size)
        found = _writing(window(grey, zone), zone, rule, size) if rule.width > 1.5 * size else None
        if found is None:
            continue
        strokes, box = found
        alone = np.full_like(grey, 255)
        window(alone, zone)[strokes] = window(grey, zone)[strokes]
        for strip in strips:
            if strip.baseline < rule.top - 0.7 * size and strip.box.meets(box) and strip.left < box.left - 2 * size:
                strokes[: max(round(strip.box.bottom - top), 0)] = False  # the line above, which the pen ran into
        window(grey, zone)[strokes] = 255
        yield alone, box._replace(bottom=min(box.bottom, rule.top))


def read_handwriting(alone: Pixels, box: Box, colour: Pixels, size: float, engine: Engine) -> list[Glyph]:
    strip = Strip(round(box.left - 0.3 * size), round(box.right + 0.3 * size), box.bottom, max(box.height / 0.85, size))
    glyphs = read_strip(strip, alone, colour, engine, least=SURE)
    for glyph in glyphs:
        glyph.size, glyph.other_hand = size, True
    return glyphs


def _writing(patch: Pixels, zone: Box, rule: Box, size: float) -> tuple[np.typing.NDArray[np.bool_], Box] | None:
    """The strokes that stand on the rule, if they are mostly too tall to be type."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink_of(patch))
    strokes = {}
    for label, (x, y, width, height, _) in enumerate(stats.tolist()[1:], 1):
        box = Box(zone.left + x, zone.top + y, zone.left + x + width, zone.top + y + height)
        if (
            box.top < rule.top + 0.1 * size
            and box.bottom > rule.top - 0.5 * size
            and box.shared_width(rule) > width / 2
        ):
            strokes[label] = box
    tall = [box for box in strokes.values() if box.height > 1.08 * size and box.width > 0.3 * size]
    if not tall or sum(box.width for box in tall) < 0.4 * sum(box.width for box in strokes.values()):
        return None
    return morph(np.isin(labels, list(strokes)).astype(np.uint8), cv2.MORPH_DILATE, 3, 3) > 0, around(strokes.values())
