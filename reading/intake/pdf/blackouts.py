"""Solid patches that black something out, whether or not the text under them was deleted."""

import numpy as np
from numpy.typing import NDArray

from reading.intake.layout.sheet import Box, around
from reading.intake.pdf.sight import Sight

_BLACK, _COLOURED = 70, 200  # grey levels; a lighter patch is white-out
_LEGIBLE_ON_DARK = 48
_STEP = 4  # pixels, about a fifth of the type size


def find_blackouts(sight: Sight) -> list[Box]:
    coarse = np.ascontiguousarray(sight.ground[::_STEP, ::_STEP])
    found: list[Box] = []
    for level in (_BLACK, _COLOURED):
        for core in _solid_areas(coarse < level, _STEP / sight.scale):
            box = core.grown(1.5 * _STEP / sight.scale)
            is_solid = (sight.window(sight.ground, core.grown(_STEP / sight.scale)) < level).mean() > 0.8
            is_written_on = sight.ink_in(core).max(initial=0) >= _LEGIBLE_ON_DARK
            if is_written_on or not is_solid or any(box.meets(other) for other in found):
                continue
            if sight.letters_in(box).any() or (level == _BLACK and _is_bar(box, sight)):
                found.append(box)
    return found


def _is_bar(box: Box, sight: Sight) -> bool:
    """As tall as a line of type, wider than a filled tick box, and neither a letterhead nor a footer."""
    height = sight.size[1]
    is_in_body = 0.1 * height < box.top < box.bottom < 0.93 * height
    return is_in_body and box.height * sight.scale >= 3.5 * _STEP and box.width > 1.2 * box.height


def _solid_areas(dark: NDArray[np.bool_], unit: float) -> list[Box]:
    """The inside of each area that is three cells thick or more."""
    tall = dark[:-2] & dark[1:-1] & dark[2:]
    inside = tall[:, :-2] & tall[:, 1:-1] & tall[:, 2:]
    closed: list[Box] = []
    growing: list[Box] = []
    for row in np.flatnonzero(inside.any(axis=1)).tolist():
        closed += [area for area in growing if area.bottom < row]
        growing = [area for area in growing if area.bottom >= row]
        edges = np.flatnonzero(np.diff(inside[row], prepend=False, append=False)).tolist()
        for left, right in zip(edges[::2], edges[1::2], strict=True):
            stretch = Box(left + 1, row + 1, right, row + 1)
            above = [area for area in growing if area.shared_width(stretch) >= 0]
            growing = [area for area in growing if area not in above] + [around([stretch, *above])]
    return [Box(*(edge * unit for edge in area)).grown(0.01) for area in closed + growing]
