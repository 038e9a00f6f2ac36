"""What each drawn line is: a strike-out, a tick box, a tick, a ring, a rule, or handwriting."""

import cmath
import math
import re
from bisect import bisect
from dataclasses import dataclass
from itertools import accumulate, pairwise

from reading.intake.composing import UNTICKED
from reading.intake.layout.glyphs import Glyph, split_words
from reading.intake.layout.sheet import Box, Overlay, Point, Token, around
from reading.intake.pages import ILLEGIBLE, MarkKind

_WEIGHTY = re.compile(
    r".*\d|\W*(?:yes|no|not|none|nor|neither|never|nothing|nil|without|cannot|\w+n['’]t|zero|one|two|three|four|five"
    r"|january|february|march|april|may|june|july|august|september|october|november|december)\b|.*/not?\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Stroke:
    points: list[Point]
    curved: bool = False

    @property
    def box(self) -> Box:
        xs, ys = zip(*self.points, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    def along(self, count: int) -> list[Point]:
        """So many points on it, evenly spaced and short of its ends."""
        reached = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(self.points))]
        points = []
        for distance in ((step + 0.5) / count * reached[-1] for step in range(count)):
            index = min(bisect(reached, distance), len(reached) - 1)
            share = (distance - reached[index - 1]) / (reached[index] - reached[index - 1] or 1)
            (x0, y0), (x1, y1) = self.points[index - 1 : index + 1]
            points.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
        return points


def ellipse(box: Box) -> Stroke:
    (x, y), angles = box.centre, (step * math.tau / 16 for step in range(17))
    return Stroke([(x + math.cos(a) * box.width / 2, y + math.sin(a) * box.height / 2) for a in angles], curved=True)


def is_ring(stroke: Stroke, size: float) -> bool:
    """It goes all the way round, however loosely, and unlike a scribble it keeps out of the middle."""
    box = stroke.box
    if not (0.6 * size < box.height < 4 * size and 0.6 * size < box.width < 15 * size) or is_ruled(stroke):
        return False
    x, y = box.centre
    offsets = [complex(2 * (px - x) / box.width, 2 * (py - y) / box.height) for px, py in stroke.along(96)]
    hours = {math.floor(cmath.phase(offset) * 12 / math.tau) for offset in offsets}
    return len(hours) >= 11 and min(map(abs, offsets)) > 0.5


def weighty_words(glyphs: list[Glyph]) -> list[list[Glyph]]:
    """Figures, dates and negations, whose sense one stroke can change."""
    text = "".join([glyph.text[0] for glyph in glyphs])
    starts = [0, *[index for index, glyph in enumerate(glyphs) if glyph.spaced], len(glyphs)]
    words = (glyphs[start:end] for start, end in pairwise(starts) if _WEIGHTY.match(text, start, end))
    return [part for word in words for part in split_words(word)]


def crossed_glyphs(stroke: Stroke, glyphs: list[Glyph], size: float) -> list[Glyph]:
    """A line through the middle of the letters strikes them; one under them does not."""
    box = stroke.box
    if box.width < 0.4 * size or (is_ruled(stroke) and box.height > 1):
        return []
    top, bottom = box.top, box.bottom
    near = [g for g in glyphs if top < g.baseline < bottom + 0.75 * g.size and g.text != "_"]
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
