"""A page's words as lines of phrases. Lengths across are fractions of the page's width, and down of its height."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median

from abstracts.rent_roll.shapes import is_date, is_figure
from abstracts.rent_roll.sheets.appearance import Run, live_text
from reading.intake.composing import BLANK, UNTICKED
from reading.intake.furniture import stamp_marks
from reading.intake.pages import ILLEGIBLE, MarkKind, Origin, Page

# Gaps, in widths of a space. On a scan they are measured between the inks, and so vary more.
SPACES = {Origin.PDF: (0.6, 1.35), Origin.OCR: (0.0, 2.0)}
NO_SPACE = 0.3
GRAIN = 0.004  # of the page's width: edges this near are the same
# Between lines, in heights of the type. A cell centred beside a wrapped one is half a line from each of its lines.
HALF_A_LINE = 0.9
FARTHEST_WRAP = 1.6

_SIGN = re.compile(r"\(?[$€£]\(?")
_RULE = re.compile(r"[-=_~.*]{3,}")
MONTH = re.compile(r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?", re.IGNORECASE)
_ONE_FIGURE = re.compile(r".*[,:-] .*|.* \(\d\)|\D*\d{1,3} \d{3}(?:[.,]\d\d)?|\d{1,2} \d/\d")
_LEAD_IN = re.compile(r"^[-=_~<]{2}[-=_~ ]*(?=[^\W\d])|(?<=[^\W\d])[-=_~ ]*[-=_~>]{2}$")


@dataclass(frozen=True)
class Word:
    text: str
    left: float
    right: float
    middle: float  # down the page
    height: float
    space: float = 0.0  # the width of one in its type
    struck: bool = False
    doubted: bool = False


@dataclass(frozen=True, eq=False)
class Phrase:
    """Words with no more than a space between them."""

    words: tuple[Word, ...]

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def space(self) -> float:
        return self.words[0].space

    @cached_property
    def runs(self) -> list[Run]:
        gaps = [False, *(b.left - a.right > NO_SPACE * a.space for a, b in pairwise(self.words))]
        return [Run(" " * gap + word.text, word.struck) for gap, word in zip(gaps, self.words, strict=True)]

    @cached_property
    def text(self) -> str:
        """Struck words and all, and without the dashes that stretch a label over its columns."""
        return _LEAD_IN.sub("", live_text([run._replace(struck=False) for run in self.runs])[0]).strip()

    @cached_property
    def is_figure(self) -> bool:
        return is_figure(self.text) and ": " not in self.text

    def overlap(self, left: float, right: float) -> float:
        return min(self.right, right) - max(self.left, left)

    def lines_up_with(self, other: "Phrase") -> bool:
        offsets = (self.left - other.left, self.right - other.right, self.centre - other.centre)
        return min(map(abs, offsets)) < self.space

    def cut(self, starts: list[int]) -> list["Phrase"]:
        return [Phrase(self.words[a:b]) for a, b in pairwise([0, *starts, len(self.words)])] if starts else [self]


@dataclass(eq=False)
class Line:
    page: int
    number: int  # from 1, on its page
    middle: float
    height: float
    phrases: list[Phrase]

    @property
    def left(self) -> float:
        return self.phrases[0].left

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)

    @property
    def has_figures(self) -> bool:
        """Beside something else, as a table's rows have."""
        return len(self.phrases) > 1 and any(phrase.is_figure for phrase in self.phrases)

    def distance_to(self, other: "Line") -> float:
        """In heights of the type. Lines of one paragraph stand about 1.2 apart."""
        return abs(self.middle - other.middle) / min(self.height, other.height) if self.page == other.page else 99

    def move(self, shift: float, scale: float = 1.0) -> None:
        self.phrases = [
            Phrase(tuple(replace(w, left=w.left * scale + shift, right=w.right * scale + shift) for w in each.words))
            for each in self.phrases
        ]


def lines_of(page: Page) -> list[Line]:
    rows = [sorted(row, key=lambda word: word.left) for row in _rows(list(_words(page)))]
    space = _space_by_height(rows, is_exact=page.origin is not Origin.OCR)
    lines: list[Line] = []
    for row in rows:
        words = _with_signs_joined([replace(word, space=space * word.height) for word in row])
        phrases = [each for each in _phrases(words, SPACES[page.origin]) if each.text]
        if phrases and not all(_RULE.fullmatch(word.text) for word in row):
            middle, height = median(word.middle for word in row), median(word.height for word in row)
            lines.append(Line(page.number, len(lines) + 1, middle, height, phrases))
    return lines


def _words(page: Page) -> Iterator[Word]:
    marked: dict[MarkKind, set[int]] = {kind: set() for kind in MarkKind}
    for mark in page.marks:
        is_stamp = mark.kind is MarkKind.FURNITURE and stamp_marks(page.text[mark.start : mark.end])
        marked[MarkKind.HIDDEN if is_stamp else mark.kind].update(range(mark.start, mark.end))
    usual = median(word.bottom - word.top for word in page.words) if page.words else 0
    for word in page.words:
        text, height = page.text[word.start : word.end], word.bottom - word.top
        # A table's first or last row can pass for a running head, so of the furniture only a watermark goes.
        is_watermark = word.start in marked[MarkKind.FURNITURE] and height > 2 * usual
        if (
            text not in (BLANK, UNTICKED)
            and height > 0
            and not is_watermark
            and word.start not in marked[MarkKind.HIDDEN]
        ):
            struck, doubted = (word.start in marked[kind] for kind in (MarkKind.STRUCK, MarkKind.UNREADABLE))
            middle = (word.top + word.bottom) / 2
            yield Word(text, word.left, word.right, middle, usual if text == ILLEGIBLE else height, 0, struck, doubted)


def _rows(words: list[Word]) -> list[list[Word]]:
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.middle):
        last = rows[-1][len(rows[-1]) // 2] if rows else None
        if last and word.middle - last.middle < 0.4 * min(word.height, last.height):
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows


def _space_by_height(rows: list[list[Word]], *, is_exact: bool) -> float:
    """A space is about half a letter wide, or on a typewriter a whole one."""
    letters = [(w.right - w.left) / len(w.text) / w.height for row in rows for w in row if w.text != ILLEGIBLE]
    letter = median(letters) if letters else 1
    pairs = (pair for row in rows for pair in pairwise(row) if pair[0].text.isalpha())
    gaps = [gap for a, b in pairs if 0.3 * letter < (gap := (b.left - a.right) / a.height) < 1.3 * letter]
    if not gaps:
        return letter * (1 if max(letters, default=0) < 1.05 * letter else 0.55)
    # Typed spaces are all alike, and so are the wider gaps between tight cells, which may be the commoner.
    alike = Counter(round(gap / letter, 1) for gap in gaps)
    narrowest = min(width for width, count in alike.items() if 4 * count >= max(alike.values()))
    return median(gap for gap in gaps if not is_exact or round(gap / letter, 1) == narrowest)


def _with_signs_joined(words: list[Word]) -> list[Word]:
    """An accountant sets the dollar sign at the far left of its cell."""
    joined: list[Word] = []
    for word in words:
        if joined and _SIGN.fullmatch(joined[-1].text) and re.match(r"[-–(]?[\d.]|[-–]$", word.text):
            sign = joined.pop()
            word = replace(word, text=sign.text + word.text, left=sign.left)
        joined.append(word)
    return joined


def _phrases(words: list[Word], spaces: tuple[float, float]) -> list[Phrase]:
    starts = [n for n in range(1, len(words)) if _starts_a_phrase(words[max(n - 2, 0) : n], words[n], spaces)]
    return Phrase(tuple(words)).cut(starts)


def _starts_a_phrase(before: list[Word], word: Word, spaces: tuple[float, float]) -> bool:
    last = before[-1]
    gap = (word.left - last.right) / max(last.space, word.space, 1e-9)
    if not -1 < gap < spaces[1] or NO_SPACE < gap < spaces[0]:
        return True
    if gap <= NO_SPACE or last.struck or word.struck or not (is_figure(last.text) and is_figure(word.text)):
        return False
    is_one = _ONE_FIGURE.fullmatch(f"{last.text} {word.text}") and not is_date(last.text)
    return not is_one and not MONTH.fullmatch(before[0].text)
