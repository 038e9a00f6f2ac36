"""Which of a page's letters leave no ink on it, whatever the cause."""

import re

import numpy as np

from reading.intake.layout.sheet import Box
from reading.intake.pdf.letters import Letter
from reading.intake.pdf.sight import FAINT, Sight

SMALLEST_LEGIBLE = 2.5  # points


def unseen_and_cut(letters: list[Letter], sight: Sight) -> tuple[set[int], set[int]]:
    """The letters that leave no ink, and the digits that leave only a part. A few points settle most letters."""
    is_on_page = sight.letters_in(Box(0, 0, *sight.size))
    unseen, cut = set(np.flatnonzero(~is_on_page).tolist()), set()
    unseen |= {index for index, letter in enumerate(letters) if letter.style.size < SMALLEST_LEGIBLE}
    unsure = np.arange(len(letters))
    for steps in ([0.3, 0.7], [0.2, 0.35, 0.5, 0.65, 0.8]):
        unsure = unsure[~sight.is_inked(unsure, steps).any(axis=(0, 1))]
    digits = np.array([index for index, letter in enumerate(letters) if letter.glyph.text.isdigit()], np.intp)
    grid = sight.is_inked(digits, [0.12, 0.3, 0.5, 0.7, 0.88])
    is_whole = grid[[0, -1]].any(axis=1).all(axis=0) & grid[:, [0, -1]].any(axis=0).all(axis=0)
    doubtful = set(digits[~is_whole].tolist())
    for index in doubtful.union(unsure.tolist()) - unseen:
        ink = sight.ink_of(index) >= FAINT
        height, width = ink.shape
        rows, columns = np.count_nonzero(ink.any(axis=1)), np.count_nonzero(ink.any(axis=0))
        if height > 0.97 * letters[index].style.size * sight.scale + 2:  # some fonts give every letter one large box
            unseen |= set() if ink[2:-2, width // 4 : width - width // 4].any() else {index}
        elif rows <= height / 4 or columns <= width / 4:
            unseen.add(index)
        elif index in doubtful and (rows < 0.85 * height - 2 or columns < 0.85 * width - 2):
            cut.add(index)
    alone = (index for index in unseen if index - 1 not in unseen and index + 1 not in unseen)
    return unseen - {index for index in alone if _is_hairline(letters[index], index, sight)}, cut


def _is_hairline(letter: Letter, index: int, sight: Sight) -> bool:
    """A thin letter among its visible neighbours may be drawn a pixel beside its box."""
    if letter.style.size < SMALLEST_LEGIBLE or not re.fullmatch(r"[a-zI.,:;!|'’-]", letter.glyph.text):
        return False
    return int(sight.ink_of(index, margin=1).max(initial=0)) >= FAINT
