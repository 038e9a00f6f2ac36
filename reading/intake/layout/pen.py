"""What each drawn line is: a strike-out, a tick box, a tick, a rule, or handwriting."""

import math
from dataclasses import dataclass
from itertools import pairwise

from reading.intake.composing import UNTICKED
from reading.intake.layout.glyphs import Glyph
from reading.intake.layout.sheet import Box, Overlay, Point, Token, around
from reading.intake.pages import ILLEGIBLE, MarkKind


@dataclass(frozen=True)
class Stroke:
    points: list[Point]
    curved: bool = False

    @property
    def box(self) -> Box:
        return around(Box(x, y, x, y) for x, y in self.points)


def crossed_glyphs(stroke: Stroke, glyphs: list[Glyph], size: float) -> list[Glyph]:
    """A line through the middle of the letters strikes them; one under them does not."""
    box = stroke.box
    if box.width < 0.4 * size or (is_ruled(stroke) and box.height > 1):
        return []
    near = [g for g in glyphs if box.top < g.baseline < box.bottom + 0.75 * g.size and g.text != "_"]
    hit = [glyph for glyph in near if box.left <= glyph.middle <= box.right and _passes_through(stroke, glyph)]
    if box.height < 1.4 * size:
        is_cross = box.width < 1.5 * box.height
        return [] if is_cross or _is_loop(stroke) else hit
    if _is_straight(stroke) and box.width > 8 * size and len(hit) > 2:  # a slash through a paragraph
        reach = box.grown(0.25 * box.width)
        return [g for g in near if reach.left < g.middle < reach.right and box.top < g.baseline - 0.1 * g.size]
    return []


def _passes_through(stroke: Stroke, glyph: Glyph) -> bool:
    for (x0, y0), (x1, y1) in pairwise(stroke.points):
        if min(x0, x1) <= glyph.middle < max(x0, x1):
            height = glyph.baseline - (y0 + (y1 - y0) * (glyph.middle - x0) / (x1 - x0))
            if 0.1 * glyph.size < height < 0.62 * glyph.size:
                return True
    return False


def _is_straight(stroke: Stroke) -> bool:
    length = sum(math.dist(a, b) for a, b in pairwise(stroke.points))
    return length < 1.1 * math.dist(stroke.points[0], stroke.points[-1])


def _is_loop(stroke: Stroke) -> bool:
    return stroke.box.height > 4 and math.dist(stroke.points[0], stroke.points[-1]) < 0.3 * stroke.box.width


def is_ruled(stroke: Stroke) -> bool:
    return not stroke.curved and all(min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 0.8 for a, b in pairwise(stroke.points))


def rules_of(stroke: Stroke) -> list[Box]:
    return [Stroke([start, end]).box for start, end in pairwise(stroke.points) if start != end]


def tick_box(stroke: Stroke, glyphs: list[Glyph], size: float) -> Glyph | None:
    box = stroke.box
    is_square = 0.45 * size < box.height < 1.7 * size and abs(box.width - box.height) < 0.2 * box.height
    if not (is_square and len(stroke.points) >= 4 and (is_ruled(stroke) or _is_loop(stroke))):
        return None
    if any(box.holds(*glyph.box.centre) and glyph.text not in "xX×✓" for glyph in glyphs):
        return None  # one cell of a comb, or a circled number
    return Glyph(UNTICKED, box.left, box.right, box.centre[1] + 0.33 * size, size)


def unread_ink(boxes: list[Box], size: float) -> list[Overlay]:
    """Pen strokes that stand close together are one piece of handwriting."""
    groups: list[Box] = []
    for box in sorted(boxes):
        reach = Box(box.left - size, box.top, box.right + size, box.bottom)
        groups = [g for g in groups if not g.meets(reach)] + [around([box, *(g for g in groups if g.meets(reach))])]
    return [illegible(box) for box in groups if max(box.width, box.height) > 0.3 * size]


def illegible(box: Box) -> Overlay:
    return Overlay([Token(ILLEGIBLE, box, frozenset({MarkKind.UNREADABLE, MarkKind.ADDED}))], box)
