"""One strip of a scan to its glyphs: spelled, spaced by the ink, and marked."""

import re
from dataclasses import replace
from itertools import accumulate, pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray

from reading.intake.composing import TICKED
from reading.intake.layout.glyphs import Glyph, split_words, strike_words
from reading.intake.lettering import spell
from reading.intake.pages import ILLEGIBLE, MarkKind
from reading.intake.scan.engine import Engine, Letter, confidence
from reading.intake.scan.hands import mark_other_hand
from reading.intake.scan.ink import Pixels, ink_of, stretches
from reading.intake.scan.pen_marks import pen_chances
from reading.intake.scan.respelling import respell, respell_struck
from reading.intake.scan.ruling import rub_out_level
from reading.intake.scan.strikes import find_strikes
from reading.intake.scan.strips import RISE, Strip

_LEGIBLE = 0.6
# The chance of a pen mark from which a letter is struck out, and from which its word is in doubt.
_CROSSED, _TOUCHED = 0.9, 0.6
Gap = tuple[float, float]
Columns = NDArray[np.bool_]


def read_strip(strip: Strip, grey: Pixels, colour: Pixels, engine: Engine, least: float = 0.0) -> list[Glyph]:
    """Nothing where the ink cannot be read, or any letter has less than the `least` confidence."""
    cut = strip.cut(grey)
    strikes, clean = find_strikes(cut, strip.size), cut.copy()
    letters = engine.spell(cut)
    if strikes.any():
        rub_out_level(clean, strikes, strip.size)
        letters = max(letters, engine.spell(clean), key=lambda each: sum(n.confidence - 0.5 for n in each))
    elif confidence(letters) < _LEGIBLE:
        return []
    if any(letter.confidence < least for letter in letters if letter.text != " "):
        return []
    placed = _place(_doubt_skips(respell(letters), strip.size), clean, strip)
    glyphs = list(placed)
    words = list(split_words(glyphs))
    mark_other_hand(words, clean, strip.cut(colour), strip.left)
    chances = pen_chances(cut)
    strike_words(glyphs, _crossed(glyphs, strikes.max(axis=0) > 0, chances >= _CROSSED, strip.left))
    for word in words:
        if any(MarkKind.STRUCK in glyph.marks for glyph in word):
            respell_struck(word)
        elif _is_doubtful(word, placed):
            _doubt(word)
    for start, end in stretches(chances >= _TOUCHED):
        glyphs += _account_for(strip.left + start, strip.left + end, words, strip)
    return sorted(glyphs, key=lambda glyph: glyph.left)


def _crossed(glyphs: list[Glyph], lined: Columns, penned: Columns, left: int) -> set[Glyph]:
    """Handwriting is all pen, so only a long line counts against it."""
    columns = {glyph: min(max(int(glyph.middle) - left, 0), len(lined) - 1) for glyph in glyphs}
    return {glyph for glyph, at in columns.items() if lined[at] or (penned[at] and not glyph.other_hand)}


def _account_for(left: float, right: float, words: list[list[Glyph]], strip: Strip) -> list[Glyph]:
    """A pen mark that struck nothing leaves its word in doubt, or stands for a word that was spelled as nothing."""
    under = [word for word in words if any(left - 1 <= glyph.middle <= right + 1 for glyph in word)]
    if not under and right - left > 0.3 * strip.size:
        return [Glyph(ILLEGIBLE, left, right, strip.baseline, strip.size, True, frozenset({MarkKind.UNREADABLE}))]
    if not any(glyph.marks or glyph.other_hand for word in under for glyph in word):
        _doubt([glyph for word in under if not _is_tick(word) for glyph in word])
    return []


def _doubt(glyphs: list[Glyph]) -> None:
    for glyph in glyphs:
        glyph.marks |= {MarkKind.UNREADABLE}


def _is_tick(word: list[Glyph]) -> bool:
    return "".join(glyph.text for glyph in word).upper() in (TICKED, *"✓✔√☑☒")


def _is_doubtful(word: list[Glyph], confidences: dict[Glyph, float]) -> bool:
    """One doubtful digit spoils a figure, while a word survives one doubtful letter."""
    letters = [confidences[glyph] for glyph in word if glyph.text.isalnum()]
    digits = [confidences[glyph] for glyph in word if glyph.text.isdigit()]
    if not letters or _is_tick(word):
        return False
    return sum(letters) / len(letters) < _LEGIBLE or min(digits, default=1) < _LEGIBLE


def _place(letters: list[Letter], cut: Pixels, strip: Strip) -> dict[Glyph, float]:
    """The model gives each letter only a rough place and drops some spaces; the gaps in the ink settle both."""
    inked = ink_of(cut[round((RISE - 0.7) * strip.size) : round((RISE + 0.05) * strip.size)]).any(axis=0)
    heard = {after for before, after in pairwise(letters) if before.text == " "}
    letters = [letter for letter in letters if letter.text != " " and spell(letter.text)]
    if not letters or not inked.any():
        return {}
    spaces = _spaces(letters, heard, stretches(np.asarray(~inked)), strip.size)
    first, last = np.flatnonzero(inked)[[0, -1]].tolist()
    joints = [spaces.get(after, ((before.x + after.x) / 2,) * 2) for before, after in pairwise(letters)]
    lefts = accumulate([max(first, letters[0].x - 0.6 * strip.size), *(end for _, end in joints)], max)
    rights = [*(start for start, _ in joints), min(last + 1, letters[-1].x + 0.6 * strip.size)]
    placed = {}
    for letter, left, right in zip(letters, lefts, rights, strict=True):
        # No letter is wider than this; ink beyond it was passed over, and must be left to show as unread.
        start, end = max(left, letter.x - 0.8 * strip.size), min(right, letter.x + 0.8 * strip.size)
        edges = strip.left + start, strip.left + max(start, end)
        placed[Glyph(spell(letter.text), *edges, strip.baseline, strip.size, letter in spaces)] = letter.confidence
    return placed


def _spaces(letters: list[Letter], heard: set[Letter], gaps: list[tuple[int, int]], size: float) -> dict[Letter, Gap]:
    """The gap before each letter that starts a word."""
    spaces: dict[Letter, Gap] = {}
    for before, after in pairwise(letters):
        if after in heard:
            spaces[after] = _widest(gaps, before.x - 0.15 * size, after.x + 0.15 * size)
    free = [gap for gap in gaps if gap not in spaces.values()]
    usual = median(end - start for start, end in spaces.values()) if spaces else 0.5 * size
    least = max(0.8 * min(usual, 0.8 * size), 0.27 * size)
    for before, after in pairwise(letters):
        start, end = _widest(free, before.x, after.x)
        if before.text in ",." and after.text.isdigit():
            spaces |= (
                {after: (start, end)}
                if after not in heard and before.text == "," and _starts_year(letters, after)
                else {}
            )
            continue
        # Stops and figure ones leave room around them, the more so on a typewriter.
        is_narrow = any(letter.text in "1.,:;'" for letter in (before, after)) and before.text != ","
        if after not in heard and after.text not in ".,;:" and end - start > least * (1.5 if is_narrow else 1):
            spaces[after] = start, end
    return spaces


def _starts_year(letters: list[Letter], first: Letter) -> bool:
    following = "".join(letter.text for letter in letters[letters.index(first) :][:4])
    return bool(re.fullmatch(r"(?:19|20)\d\d", following))


def _doubt_skips(letters: list[Letter], size: float) -> list[Letter]:
    """The model may pass over a digit and be sure of the rest. The room that the digit took gives it away."""
    steps = {b: b.x - a.x for a, b in pairwise(letters) if " " not in (a.text, b.text)}
    widest = max(0.85 * size, 1.75 * median(steps.values())) if steps else 0
    doubted = {
        letter
        for pair in pairwise(letters)
        if all(each.text in "0123456789,./" for each in pair) and steps[pair[1]] > widest
        for letter in pair
    }
    return [replace(letter, confidence=0.0) if letter in doubted else letter for letter in letters]


def _widest(gaps: list[tuple[int, int]], left: float, right: float) -> Gap:
    inside = [gap for gap in gaps if left < (gap[0] + gap[1]) / 2 <= right]
    return max(inside, key=lambda gap: gap[1] - gap[0]) if inside else ((left + right) / 2,) * 2
