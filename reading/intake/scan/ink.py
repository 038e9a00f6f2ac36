"""A picture of a page, evenly lit and level, and the ink on it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from reading.intake.layout.sheet import Box
from reading.intake.scan.pictures import turned

Pixels = NDArray[np.uint8]
INK_BELOW = 165
FAINT_BELOW = 215
_MAX_SKEW = 20


def morph(pixels: Pixels, operation: int, width: float, height: float) -> Pixels:
    # Odd sides, because OpenCV shifts the result of opening with an even one.
    kernel = np.ones((round(height) | 1, round(width) | 1), np.uint8)
    return np.asarray(cv2.morphologyEx(pixels, operation, kernel), np.uint8)


def ink_of(grey: Pixels) -> Pixels:
    return (grey < INK_BELOW).astype(np.uint8)


def grey_of(colour: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY), np.uint8)


def window(pixels: Pixels, box: Box) -> Pixels:
    left, top, right, bottom = (max(round(edge), 0) for edge in box)
    return pixels[top:bottom, left:right]


def blots(ink: Pixels) -> list[tuple[Box, int]]:
    """Each connected piece of ink, with its area."""
    stats = cv2.connectedComponentsWithStats(ink)[2][1:].tolist()
    return [(Box(x, y, x + width, y + height), area) for x, y, width, height, area in stats]


def stretches(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def even_lighting(colour: Pixels) -> Pixels:
    """Divide by the paper's own colour, so that shadows, tints and the desk under a photo all become white."""
    height, width = colour.shape[:2]
    small = np.asarray(
        cv2.resize(colour, (max(width // 8, 1), max(height // 8, 1)), interpolation=cv2.INTER_AREA), np.uint8
    )
    paper = cv2.resize(morph(small, cv2.MORPH_CLOSE, 9, 9), (width, height))
    even = np.asarray(cv2.divide(cv2.add(colour, (8,) * 4), cv2.add(paper, (8,) * 4), scale=255), np.uint8)
    sample = even[::3, ::3].min(axis=2)
    marked = sample[sample < 215]
    darkest = min(float(np.percentile(marked, 10)), 150) if marked.size > 200 else 0
    levels = np.clip((np.arange(256) - darkest) * 255 / (245 - darkest), 0, 255).astype(np.uint8)
    return np.asarray(cv2.LUT(even, levels), np.uint8)


@dataclass(frozen=True)
class Tilt:
    degrees: float  # counter-clockwise, to level the text; it may still be upside down
    fan: float = 0.0  # how a line's slope changes with each pixel down the page, when a photo is taken from one side


def find_tilt(ink: Pixels) -> Tilt:
    letters = [box for box, area in blots(ink) if area > 20 and 7 < max(box.width, box.height) < 70]
    if len(letters) < 12:
        return Tilt(0.0)
    points = np.array([box.centre for box in letters]) - (ink.shape[1] / 2, ink.shape[0] / 2)
    step = float(np.median([max(box.width, box.height) for box in letters])) / 4
    base = 0 if _reads_across(points) else 90
    coarse = max(np.arange(-_MAX_SKEW, _MAX_SKEW, 0.25) + base, key=lambda d: _order(points, Tilt(d), step))
    # Letters' centres find the lines; the ink's own edges level them finely.
    ys, xs = np.nonzero(ink)
    every = max(len(xs) // 40_000, 1)
    dots = np.column_stack([xs[::every], ys[::every]]) - (ink.shape[1] / 2, ink.shape[0] / 2)
    dots += np.random.default_rng(0).uniform(-0.5, 0.5, dots.shape)  # or the pixel grid itself looks level
    fanned = max(
        (Tilt(d, fan) for d in coarse + np.arange(-2, 2.1, 0.25) for fan in np.arange(-12, 13) * 1e-5),
        key=lambda tilt: _order(points, tilt, step),
    )
    is_fanned = len(letters) > 200 and _order(points, fanned, step) > 1.12 * _order(points, Tilt(coarse), step)
    rough = fanned if is_fanned else Tilt(coarse)
    fans = rough.fan + np.arange(-3, 4) * 2.5e-6 if is_fanned else [0.0]
    tilts = (Tilt(round(float(rough.degrees + d), 2), float(f)) for d in np.arange(-0.4, 0.41, 0.04) for f in fans)
    return max(tilts, key=lambda tilt: _order(dots, tilt, 2))


def _reads_across(points: NDArray[np.float64]) -> bool:
    """A letter's nearest neighbour is the next in its word."""
    sample = points[:: max(len(points) // 200, 1)]
    offsets = np.abs(sample[:, None] - points[None, :20_000])
    distances = offsets.sum(axis=2)
    distances[distances == 0] = np.inf
    nearest = offsets[np.arange(len(sample)), distances.argmin(axis=1)]
    return bool(np.mean(nearest[:, 0] > nearest[:, 1]) >= 0.5)


def _order(points: NDArray[np.float64], tilt: Tilt, step: float) -> float:
    """How sharply the points fall into rows."""
    sine, cosine = math.sin(math.radians(tilt.degrees)), math.cos(math.radians(tilt.degrees))
    x, y = points[:, 0] * cosine + points[:, 1] * sine, points[:, 1] * cosine - points[:, 0] * sine
    rows = y / (1 + tilt.fan * x) / step
    return float(np.square(np.bincount((rows - rows.min()).astype(int))).sum())


def level(colour: Pixels, tilt: Tilt) -> Pixels:
    upright = np.asarray(turned(Image.fromarray(colour), tilt.degrees))
    if not tilt.fan:
        return upright
    height, width = upright.shape[:2]
    xs, ys = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    ys = (ys - height / 2) * (1 + tilt.fan * (xs - width / 2)) + height / 2
    return np.asarray(cv2.remap(upright, xs, ys, cv2.INTER_LINEAR, borderValue=(255, 255, 255)), np.uint8)
