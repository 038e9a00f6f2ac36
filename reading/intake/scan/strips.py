"""A line of text on a scan: where its baseline runs, and how large its type is."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from reading.intake.layout.sheet import Box
from reading.intake.scan.ink import Pixels, ink_of, morph, stretches

RISE, DROP = 1.0, 0.36  # how much of the type size a cut takes above and below the baseline
_CAPITAL_HEIGHT = 0.7


@dataclass(frozen=True)
class Strip:
    left: int
    right: int
    baseline: float  # at its middle
    size: float
    slope: float = 0.0
    body: float = 0.0  # the height of its small letters, or of its capitals where it has no others

    @property
    def box(self) -> Box:
        climb = abs(self.slope) * (self.right - self.left) / 2
        top, bottom = self.baseline - 0.8 * self.size, self.baseline + 0.25 * self.size
        return Box(self.left, top - climb, self.right, bottom + climb)

    def cut(self, pixels: Pixels) -> Pixels:
        """The line, level, with its baseline `RISE` sizes down."""
        return _shear(pixels, self, self.baseline - RISE * self.size, (RISE + DROP) * self.size)


def _shear(pixels: Pixels, strip: Strip, top: float, height: float) -> Pixels:
    width = strip.right - strip.left
    matrix = np.array([[1, 0, strip.left], [strip.slope, 1, round(top - strip.slope * width / 2)]], np.float64)
    shape, flags = (width, max(round(height), 4)), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(pixels, matrix, shape, flags=flags, borderValue=(255, 255, 255)), np.uint8)


def measure(corners: NDArray[np.float64], grey: Pixels) -> Strip | None:
    left, right = int(corners[:, 0].min()), int(corners[:, 0].max()) + 1
    height = float(corners[2:, 1].mean() - corners[:2, 1].mean())
    slope = float((corners[1, 1] - corners[0, 1]) / max(corners[1, 0] - corners[0, 0], 1))
    if height < 6 or abs(slope) > 0.6:
        return None
    top = round(float(corners[:, 1].mean()) - height / 2)
    # The detector's outline wanders with capitals and underlines, so its slope is only a suggestion.
    slopes = (0.0, slope / 2, slope) if right - left > 4 * height else (0.0,)
    profiles = {s: _stems(_shear(grey, Strip(left, right, 0, 0, s), top, height)) for s in slopes}
    slope = max(profiles, key=lambda each: np.square(profiles[each]).sum() * (1 if each else 1.02))
    stems = profiles[slope]
    if not stems.any():
        return None
    body = max(stretches(stems >= 0.45 * stems.max()), key=lambda rows: stems[rows[0] : rows[1]].sum())
    tall = next(rows for rows in stretches(stems >= 0.1 * stems.max()) if rows[0] <= body[0] < rows[1])
    return Strip(left, right, top + body[1], max((body[1] - tall[0]) / _CAPITAL_HEIGHT, 8), slope, body[1] - body[0])


def _stems(grey: Pixels) -> NDArray[np.float64]:
    """How many strokes each row crosses. A rule or a strike-out crosses none, and is bridged."""
    ink = ink_of(grey)
    ruled = morph(morph(ink, cv2.MORPH_OPEN, len(ink), 1), cv2.MORPH_DILATE, 1, 3)  # with its ragged edges
    counts = (
        (np.diff((morph(ink, cv2.MORPH_OPEN, 1, 3) & (1 - ruled)).astype(np.int8), axis=1) == 1)
        .sum(axis=1)
        .astype(np.float32)
    )
    bridge = np.ones((max(len(counts) // 5, 3) | 1, 1), np.uint8)
    padded = np.pad(counts, len(bridge))[:, None]
    return np.asarray(cv2.morphologyEx(padded, cv2.MORPH_CLOSE, bridge)[len(bridge) : -len(bridge), 0], np.float64)


def usual_size(strips: list[Strip]) -> float:
    return float(np.median(np.repeat([s.size for s in strips], [s.right - s.left for s in strips]))) if strips else 30.0


def join_strips(strips: list[Strip], size: float) -> list[Strip]:
    """The detector breaks lines at wide spaces, and its pieces overlap; each line is spelled once, whole."""
    joined: list[Strip] = []
    for found in sorted(strips, key=lambda strip: strip.left):
        # Dust makes a line seem taller, and a short one may have no tall letter; its body is a surer guide.
        is_usual = 0.85 < found.size / size < 1.15 or 0.38 < found.body / size < 0.78
        strip = replace(found, size=size) if is_usual else found
        for index, other in enumerate(joined):
            level = abs(other.baseline - strip.baseline) < 0.3 * size and abs(other.slope - strip.slope) < 0.02
            reach = 0.5 * size if 0.7 < other.size / strip.size < 1.4 else -size
            if level and strip.left < other.right + reach:
                main = max(other, strip, key=lambda each: each.right - each.left)
                joined[index] = replace(main, left=other.left, right=max(other.right, strip.right))
                break
        else:
            joined.append(strip)
    return joined
