"""The picture of one page to a sheet of positioned words. This is what the OCR process runs."""

from itertools import accumulate, pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from reading.intake.layout import pen
from reading.intake.layout.glyphs import Glyph, gather_runs, strike_words
from reading.intake.layout.rings import with_rings
from reading.intake.layout.sheet import Box, Sheet
from reading.intake.scan.engine import Engine, confidence
from reading.intake.scan.handwriting import SURE, lift_handwriting, read_handwriting
from reading.intake.scan.ink import Pixels, blots, even_lighting, find_tilt, grey_of, ink_of, level, morph, window
from reading.intake.scan.process import Scan
from reading.intake.scan.rings import lift_rings
from reading.intake.scan.ruling import lift_rules, lift_slashes, rub_out_dust
from reading.intake.scan.spelling import read_strip
from reading.intake.scan.strips import Strip, join_strips, measure, usual_size
from reading.intake.scan.tick_boxes import lift_empty_brackets, lift_tick_boxes

_MAX_STRAYS = 40


def read_scan(colour: Pixels, engine: Engine) -> Scan:
    colour = even_lighting(colour)
    tilt = find_tilt(ink_of(grey_of(colour)))
    colour = level(colour, tilt)
    grey = grey_of(colour)
    outlines = engine.find_lines(grey) if ink_of(grey).sum() > 50 else []
    if _is_upside_down(outlines, grey, engine):
        colour, grey = np.ascontiguousarray(colour[::-1, ::-1]), np.ascontiguousarray(grey[::-1, ::-1])
        outlines = [np.roll(np.array(grey.shape[::-1]) - corners, 2, axis=0) for corners in outlines]
        return Scan(_read_upright(colour, grey, outlines, engine), (tilt.degrees + 180) % 360, -tilt.fan)
    return Scan(_read_upright(colour, grey, outlines, engine), tilt.degrees % 360, tilt.fan)


def _is_upside_down(outlines: list[NDArray[np.float64]], grey: Pixels, engine: Engine) -> bool:
    """Spell a few words both ways up, until one way is plainly better."""
    lead = 0.0
    for corners in sorted(outlines, key=lambda each: each[0, 0] - each[1, 0])[:8]:
        (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        sample = window(grey, Box(left, top, min(right, left + 8 * (bottom - top)), bottom))
        if sample.size:
            up, down = (engine.spell(np.ascontiguousarray(way)) for way in (sample, sample[::-1, ::-1]))
            lead += confidence(down) - confidence(up)
        if abs(lead) > 0.5:
            break
    return lead > 0.02


def _read_upright(colour: Pixels, grey: Pixels, outlines: list[NDArray[np.float64]], engine: Engine) -> Sheet:
    found = [strip for corners in outlines if (strip := measure(corners, grey))]
    size = usual_size(found)
    if rings := lift_rings(grey, size):  # a ring throws the detector, so it looks again
        found = [strip for corners in engine.find_lines(grey) if (strip := measure(corners, grey))]
    strips = join_strips([strip for strip in found if strip.size > 0.33 * size], size)
    boxes, slashes = lift_tick_boxes(grey, size) + lift_empty_brackets(grey, size), lift_slashes(grey, size)
    rules = lift_rules(grey, strips, size)
    rub_out_dust(grey, size)
    entries = {
        box: read_handwriting(alone, box, colour, size, engine)
        for alone, box in lift_handwriting(grey, rules, strips, size)
    }
    scrawls = [box._replace(top=max(box.top, box.bottom - 0.9 * size)) for box, read in entries.items() if not read]
    lines = [read_strip(strip, grey, colour, engine) for strip in strips] + list(entries.values())
    strays, unread = _read_strays(colour, grey, lines, size, engine)
    glyphs = [glyph for line in lines + strays for glyph in line]
    strike_words(glyphs, {glyph for slash in slashes for glyph in pen.crossed_glyphs(slash, glyphs, size)})
    uprights = [rule for rule in rules if rule.height > rule.width]
    printed = [with_rings(_in_reading_order(glyphs, size), rings)] if rings else lines + strays
    runs = [run for line in (*printed, *([box] for box in boxes)) for run in gather_runs(line, uprights)]
    return Sheet(grey.shape[1], grey.shape[0], runs, rules, pen.unread_ink(scrawls + unread, size))


def _in_reading_order(glyphs: list[Glyph], size: float) -> list[Glyph]:
    baselines = sorted({glyph.baseline for glyph in glyphs})
    rows = dict(zip(baselines[1:], accumulate(b - a > 0.4 * size for a, b in pairwise(baselines)), strict=True))
    return sorted(glyphs, key=lambda glyph: (rows.get(glyph.baseline, 0), glyph.left))


def _read_strays(
    colour: Pixels, grey: Pixels, lines: list[list[Glyph]], size: float, engine: Engine
) -> tuple[list[list[Glyph]], list[Box]]:
    """Ink that no word accounts for: a lone digit that the detector missed, or writing that cannot be read."""
    strays, unread = [], []
    for index, box in enumerate(_leftover_ink(grey, lines, size)):
        own_size = size if box.height < 1.1 * size else box.height / 0.9
        strip = Strip(round(box.left - 0.3 * size), round(box.right + 0.3 * size), box.bottom, own_size)
        glyphs = read_strip(strip, grey, colour, engine, SURE) if index < _MAX_STRAYS and box.height < 2 * size else []
        if any(glyph.text.isalnum() for glyph in glyphs) and not any(glyph.marks for glyph in glyphs):
            strays.append(glyphs)
        elif box.top > 0.1 * grey.shape[0]:  # higher up it is a logo
            unread.append(box)
    return strays, unread


def _leftover_ink(grey: Pixels, lines: list[list[Glyph]], size: float) -> list[Box]:
    ink = ink_of(grey)
    for glyph in (glyph for line in lines for glyph in line):
        window(ink, glyph.box.grown(0.22 * glyph.size))[:] = 0
    for box, area in blots(ink):
        if area < 0.02 * size * size or min(box.width, box.height) < 0.1 * size > max(box.width, box.height) / 4:
            window(ink, box)[:] = 0
    page = Box(0, 0, grey.shape[1], grey.shape[0]).grown(-0.6 * size)
    return [
        box
        for box, _ in blots(morph(ink, cv2.MORPH_CLOSE, size, 0.2 * size))
        if box.height > 0.42 * size
        and page.holds(box.left, box.top)
        and page.holds(box.right, box.bottom)
        and not _is_blemish(window(ink, box), box, page, size)
    ]


def _is_blemish(ink: Pixels, box: Box, page: Box, size: float) -> bool:
    """Dust, a punched hole or a staple in the margin, or the edge of the paper in a photo."""
    in_margin = min(box.centre[0] - page.left, page.right - box.centre[0]) < 0.06 * page.width
    is_edge = max(box.width / page.width, box.height / page.height) > 0.5 and ink.mean() < 0.05
    return bool(ink.sum() < 0.045 * size * size or is_edge or (in_margin and (ink.mean() > 0.6 or box.width < size)))
