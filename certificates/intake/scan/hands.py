"""Which words of a scanned line are in another hand: slanted, or in coloured ink."""

import math

import cv2
import numpy as np

from certificates.intake.layout.glyphs import Glyph
from certificates.intake.scan.ink import Pixels

_SHEARS = (0.21, 0.29)  # sloped sans-serif and italic type
_SWITCH_COST = 0.35


def mark_other_hand(words: list[list[Glyph]], cut: Pixels, colour: Pixels, left: int) -> None:
    upright, *sloped = (_edges(cut, shear) for shear in (0.0, *_SHEARS))
    leanings = []
    for word in words:
        columns = slice(max(round(word[0].left - left) - 2, 0), round(word[-1].right - left) + 2)
        lean = math.log((max(edges[columns].sum() for edges in sloped) + 1) / (upright[columns].sum() + 1))
        weight = min(sum(glyph.text.isalnum() and glyph.text not in "AVWXYvwxyz7" for glyph in word), 5) / 4
        leanings.append(2.0 if _is_coloured(colour[:, columns], cut[:, columns]) else (lean - 0.04) * weight)
    for word, other in zip(words, _smooth(leanings), strict=True):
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


def _smooth(leanings: list[float]) -> list[bool]:
    """The likeliest run of hands, given that a hand seldom changes and that one word says little."""
    paths: dict[bool, tuple[float, list[bool]]] = {False: (0.0, []), True: (-_SWITCH_COST / 3, [])}
    for lean in leanings:
        paths = {
            other: max(
                (score + lean * other - _SWITCH_COST * (other != before) / 2, [*path, other])
                for before, (score, path) in paths.items()
            )
            for other in (False, True)
        }
    return max(paths.values())[1]
