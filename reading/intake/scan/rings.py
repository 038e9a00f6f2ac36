"""Rings that a pen drew around words on a scan. Each is rubbed out, so that it is not spelled as letters."""

import cv2
import numpy as np
from numpy.typing import NDArray

from reading.intake.layout.sheet import Box
from reading.intake.scan.ink import Pixels, ink_of, morph

_TRIES = 80
_STRAYS = 0.13  # how far a hand strays from a true ellipse, of the type size
_DRAWN = 0.68  # the least share of the way round: a hand leaves a ring open
_AROUND = np.linspace(0, 2 * np.pi, 72, endpoint=False)

Points = NDArray[np.float32]


def lift_rings(grey: Pixels, size: float) -> list[Box]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink_of(grey))
    rings = []
    for label, (x, y, width, height, _) in enumerate(stats.tolist()[1:], 1):
        if 0.95 * size < height < 3.6 * size and 1.2 * size < width < 9 * size:
            place = np.s_[y : y + height, x : x + width]
            blot = (labels[place] == label).astype(np.uint8)
            ring = _ring_in(blot, size)
            if ring is not None and _holds_print(ring, ink_of(grey[place]) & (1 - blot), size):
                ring += (x, y)
                _rub_out(grey, labels == label, ring, size)
                rings.append(Box(*ring.min(axis=0).tolist(), *ring.max(axis=0).tolist()))
    return rings


def _rub_out(grey: Pixels, blot: NDArray[np.bool_], ring: Points, size: float) -> None:
    """Only along the ring, so that letters which touch it stay."""
    line = np.zeros_like(grey)
    cv2.polylines(line, [ring.round().astype(np.int32)], True, (1,), round(3.4 * _STRAYS * size))
    grey[morph(line & blot, cv2.MORPH_DILATE, 3, 3) > 0] = 255


def _ring_in(blot: Pixels, size: float) -> Points | None:
    """The ellipse that most of the way lies on the blot, which may have letters stuck to it."""
    margin = round(size)
    away = cv2.distanceTransform(1 - np.pad(blot, margin), cv2.DIST_L2, 3)
    inked = np.argwhere(blot)[:, ::-1].astype(np.float32)
    chance = np.random.default_rng(0)

    def drawn(ring: Points) -> float:
        (left, top), (right, bottom) = ring.min(axis=0), ring.max(axis=0)
        fits = min(left, top) > -margin and right < blot.shape[1] + margin - 1 and bottom < blot.shape[0] + margin - 1
        if not (fits and bottom - top > 0.95 * size and right - left > 1.2 * size):
            return 0.0
        xs, ys = (ring + margin).astype(int).T
        return float(np.clip(1.5 - away[ys, xs] / (_STRAYS * size), 0, 1).mean())

    best = max((_ellipse(chance.choice(inked, 8)) for _ in range(_TRIES)), key=drawn)
    return best if drawn(best) >= _DRAWN else None


def _ellipse(points: Points) -> Points:
    centre, sides, degrees = cv2.fitEllipseDirect(points)
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    upright = np.column_stack([np.cos(_AROUND), np.sin(_AROUND)]) * sides / 2
    return np.asarray(np.nan_to_num(upright @ [[cosine, sine], [-sine, cosine]] + centre), np.float32)


def _holds_print(ring: Points, other_ink: Pixels, size: float) -> bool:
    """Unlike a large "O", or the loop of a signature."""
    inside = np.zeros_like(other_ink)
    cv2.fillPoly(inside, [ring.round().astype(np.int32)], (1,))
    return bool((inside & other_ink).sum() > 0.06 * size * size)
