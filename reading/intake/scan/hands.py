"""Which words of a scanned line are in another hand: slanted, or in coloured ink."""

import math

import cv2
import numpy as np

from reading.intake.layout.glyphs import Glyph
from reading.intake.scan.ink import Pixels

_SHEARS = (0.21, 0.29)  # sloped sans-serif and italic type
_DIAGONALS = frozenset("AVWXYvwxyz7/")  # which lean the same in any hand


def mark_other_hand(words: list[list[Glyph]], cut: Pixels, colour: Pixels, left: int) -> None:
    upright, *sloped = (_edges(cut, shear) for shear in (0.0, *_SHEARS))
    leanings, coloured = [], []
    for word in words:
        telling = [glyph for glyph in word if glyph.text.isalnum() and glyph.text not in _DIAGONALS]
        columns = [
            x for g in telling for x in range(max(round(g.left - left), 0), min(round(g.right - left), len(upright)))
        ]
        lean = math.log((max(edges[columns].sum() for edges in sloped) + 1) / (upright[columns].sum() + 1))
        is_mixed = len(telling) < 3 and any(glyph.text in _DIAGONALS for glyph in word)
        whole = slice(max(round(word[0].left - left), 0), round(word[-1].right - left))
        leanings.append(lean * min(len(telling), 5) / 4 * (not is_mixed))
        coloured.append(_is_coloured(colour[:, whole], cut[:, whole]))
    is_heading = all(coloured) and sum(leanings) < -0.45 * len(leanings)  # no hand is so upright
    leanings = [2 if inked and not is_heading else lean for lean, inked in zip(leanings, coloured, strict=True)]
    costs = [0.08, *(0.08 if word[-1].text in ".:;?" else 0.22 for word in words[:-1])]
    for word, other in zip(words, _smooth(leanings, costs), strict=True):
        for glyph in word:
            glyph.other_hand = other


def _edges(cut: Pixels, shear: float) -> np.typing.NDArray[np.float64]:
    """How much of a vertical edge each column holds, once a slope is taken out."""
    height, width = cut.shape
    # Every shear is resampled, the upright one too, so that none is favoured by being sharper.
    matrix = np.array([[1, shear, 0.25 - shear * height * 0.55], [0, 1, 0]])
    straight = cv2.warpAffine(cv2.blur(cut, (3, 1)), matrix, (width, height), borderValue=(255,))
    return np.asarray(np.square(np.diff(straight.sum(axis=0, dtype=np.float64) / 255, prepend=height)), np.float64)


def _is_coloured(colour: Pixels, cut: Pixels) -> bool:
    inked = colour[cut < 140]
    return len(inked) > 10 and float(np.ptp(inked.mean(axis=0))) > 45


def _smooth(leanings: list[float], costs: list[float]) -> list[bool]:
    """The likeliest run of hands, given that one word says little and that a hand changes mostly after a stop."""
    paths: dict[bool, tuple[float, list[bool]]] = {False: (0.0, [])}
    for lean, cost in zip(leanings, costs, strict=False):
        paths = {
            other: max(
                (score + lean * other - cost * (other != before), [*path, other])
                for before, (score, path) in paths.items()
            )
            for other in (False, True)
        }
    return max(paths.values())[1]
