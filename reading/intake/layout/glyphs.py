"""Single characters, from a PDF or from OCR, gathered into words and runs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, chain, groupby
from operator import attrgetter, countOf

from reading.intake.composing import NO_MARKS, TICKED, UNTICKED, Marks
from reading.intake.layout.sheet import Box, Run, Token, around, blank_run, type_box
from reading.intake.lettering import CHECKS
from reading.intake.pages import MarkKind

_WORD_GAP = 0.17  # of the type size, as are most lengths in this package
_RUN_GAP = 0.65
_TICKS = (TICKED, UNTICKED)
_NOT_PLAIN = frozenset({"_", *_TICKS})
_TEXT, _LEFT, _RIGHT = attrgetter("text"), attrgetter("left"), attrgetter("right")
_LOOK = attrgetter("baseline", "size", "marks", "other_hand")


@dataclass(slots=True, eq=False)
class Glyph:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    spaced: bool = False  # a space comes before it
    marks: Marks = NO_MARKS
    bold: bool = False
    other_hand: bool = False

    @property
    def box(self) -> Box:
        return type_box(self.left, self.right, self.baseline, self.size)

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


def gather_runs(glyphs: Iterable[Glyph], uprights: Iterable[Box] = ()) -> list[Run]:
    """`uprights` are a table's column rules, which part words however close they stand."""
    runs = []
    for words in _stretches(split_words(_bracket_ticks(list(glyphs))), list(uprights)):
        stretch = list(chain.from_iterable(words))
        if run := _plain_run(stretch, words):
            runs.append(run)
            continue
        for underscores, group in groupby(stretch, key=lambda glyph: glyph.text == "_"):
            part = list(group)
            sizes, baselines = sorted(g.size for g in part), sorted(g.baseline for g in part)
            place = (part[0].left, part[-1].right, baselines[len(part) // 2], sizes[len(part) // 2])
            runs.append(blank_run(*place) if underscores and len(part) > 1 else Run(_tokens(part), *place))
    return runs


def _plain_run(stretch: list[Glyph], words: list[list[Glyph]]) -> Run | None:
    """Most lines have no blank, no tick box and no change of type, so each word is a token."""
    first = stretch[0]
    if not _NOT_PLAIN.isdisjoint(map(_TEXT, stretch)) or countOf(map(_LOOK, stretch), _LOOK(first)) < len(stretch):
        return None
    _, top, _, bottom = first.box
    tokens = [
        Token(
            "".join(map(_TEXT, word)),
            Box(min(map(_LEFT, word)), top, max(map(_RIGHT, word)), bottom),
            first.marks,
            False,
            word[0].bold,
            first.other_hand,
        )
        for word in words
    ]
    return Run(tokens, first.left, stretch[-1].right, first.baseline, first.size)


def split_words(glyphs: Iterable[Glyph]) -> Iterator[list[Glyph]]:
    word: list[Glyph] = []
    for glyph in glyphs:
        if word:
            before = word[-1]
            # The second test is `_starts_word`, and the third spares nearly every letter the call of `_follows`.
            if (
                glyph.spaced
                or glyph.left - before.right > _WORD_GAP * glyph.size
                or not ((glyph.baseline == before.baseline and glyph.left >= before.left) or _follows(before, glyph))
            ):
                yield word
                word = []
        word.append(glyph)
    if word:
        yield word


def strike_words(glyphs: list[Glyph], crossed: set[Glyph], *, redlined: bool = False) -> None:
    """A line that overshoots into the next word does not strike it; one that stops short of a last digit does.

    In a `redlined` text, a word processor may have printed its tracked changes, which are exact to the letter.
    """
    for word in split_words(glyphs) if crossed else ():
        for part in _alternatives(word):
            letters = [index for index, glyph in enumerate(part) if glyph.text.isalnum()]
            hits = [index for index in letters if part[index] in crossed]
            struck = [glyph for glyph in part if glyph in crossed]
            by_hand = letters and not (redlined and part[0].other_hand)
            if by_hand and len(hits) >= 0.6 * len(letters):
                struck += part[letters[0] : letters[-1] + 1]
            elif by_hand and len(hits) < 3:
                struck = []
            for glyph in struck:
                glyph.marks |= {MarkKind.STRUCK}


def _alternatives(word: list[Glyph]) -> Iterator[list[Glyph]]:
    """Either half of "is/is not" may be struck alone, and so may print that touches what replaces it."""
    is_date = any(glyph.text.isdigit() for glyph in word)
    figures = dict(zip(word, accumulate(glyph.text == "$" for glyph in word), strict=True))
    for _, part in groupby(word, key=lambda g: (g.text == "/" and not is_date, g.other_hand, figures[g])):
        yield list(part)


def _follows(before: Glyph, glyph: Glyph) -> bool:
    size = before.size if before.size > glyph.size else glyph.size
    on_the_line = abs(glyph.baseline - before.baseline) < (0.15 if before.size == glyph.size else 0.45) * size
    return on_the_line and glyph.left > before.left - 0.1 * size and glyph.left - before.right < _RUN_GAP * size


def _starts_word(before: Glyph, glyph: Glyph) -> bool:
    return glyph.spaced or glyph.left - before.right > _WORD_GAP * glyph.size


def _stretches(words: Iterable[list[Glyph]], walls: list[Box]) -> Iterator[list[list[Glyph]]]:
    stretch: list[list[Glyph]] = []
    for word in words:
        before = stretch[-1][-1] if stretch else None
        if before and (not _follows(before, word[0]) or (walls and _walled_off(before, word[0], walls))):
            yield stretch
            stretch = []
        stretch.append(word)
    if stretch:
        yield stretch


def _walled_off(before: Glyph, glyph: Glyph, walls: list[Box]) -> bool:
    if not _starts_word(before, glyph):
        return False
    return any(before.middle < wall.left < glyph.middle and wall.top < glyph.baseline < wall.bottom for wall in walls)


def _bracket_ticks(glyphs: list[Glyph]) -> list[Glyph]:
    """`[ ]`, `[__]` and `[x]` each become one glyph, as a drawn box is."""
    if "]" not in map(_TEXT, glyphs):
        return glyphs
    kept: list[Glyph] = []
    for glyph in glyphs:
        kept.append(glyph)
        if glyph.text != "]":
            continue
        for start in range(len(kept) - 2, max(len(kept) - 7, -1), -1):
            inside = "".join(each.text for each in kept[start + 1 : -1]).strip("_")
            is_small = 0 < glyph.left - kept[start].left < 2.6 * glyph.size
            if kept[start].text == "[" and is_small and inside in ("", *CHECKS):
                kept[start:] = [replace(kept[start], text=TICKED if inside else UNTICKED, right=glyph.right)]
                break
    return kept


def _tokens(glyphs: list[Glyph]) -> list[Token]:
    tokens: list[Token] = []
    for word in split_words(glyphs):
        glued = False
        for _, group in groupby(word, key=lambda g: (g.marks, g.other_hand, g.text in _TICKS and id(g))):
            part = list(group)
            text, first = "".join(glyph.text for glyph in part), part[0]
            box = around(glyph.box for glyph in part)
            glued = glued and not (text[0] == "$" and MarkKind.STRUCK in tokens[-1].marks)
            tokens.append(Token(text, box, first.marks, glued and text not in _TICKS, first.bold, first.other_hand))
            glued = text not in _TICKS
    return tokens
