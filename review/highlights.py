"""Where a page's cited words are: as boxes over its image, and as runs of its text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from reading.intake.pages import MarkKind, Origin, Page, Pin, Word

PADDING = 0.002


@dataclass(frozen=True)
class Cited:
    key: str  # of the item or note that rests on these words
    pin: Pin
    is_listed: bool


@dataclass(frozen=True)
class Patch:
    """One printed line's share of a quote, in fractions of the page."""

    cited: Cited
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Run:
    text: str
    keys: str
    is_listed: bool
    marks: str  # struck, added, hidden: the kinds of the page's own marks


@dataclass(frozen=True)
class ShownPage:
    page: Page
    cited: Sequence[Cited]

    @property
    def has_image(self) -> bool:
        return self.page.origin in (Origin.PDF, Origin.OCR)

    @property
    def patches(self) -> list[Patch]:
        return [_patch(cited, line) for cited in self._held for line in _printed_lines(self.page.words, cited.pin)]

    @property
    def runs(self) -> Iterator[Run]:
        page, held = self.page, self._held
        spans = [(each.pin.start, each.pin.end) for each in held] + [(mark.start, mark.end) for mark in page.marks]
        for start, end in pairwise(sorted({0, len(page.text), *(edge for span in spans for edge in span)})):
            over = [each for each in held if each.pin.start <= start < each.pin.end]
            marks = " ".join(f"is-{mark.kind}" for mark in page.marks if mark.start <= start < mark.end)
            yield Run(page.text[start:end], " ".join(c.key for c in over), any(c.is_listed for c in over), marks)

    @property
    def _held(self) -> list[Cited]:
        return [cited for cited in self.cited if self.page.holds(cited.pin)]


def selectable_words(page: Page) -> Iterator[tuple[int, str, bool, float, float, float, float]]:
    """In reading order: its start, its text up to the next word, whether it is furniture, and its four edges."""
    words = sorted(page.words, key=lambda word: word.start)
    furniture = [mark for mark in page.marks if mark.kind is MarkKind.FURNITURE]
    for word, end in zip(words, [*(each.start for each in words[1:]), None], strict=False):
        is_furniture = any(mark.start <= word.start < mark.end for mark in furniture)
        text = f"{page.text} "[word.start : end]
        yield word.start, text, is_furniture, word.left, word.top, word.right, word.bottom


def _printed_lines(words: Sequence[Word], pin: Pin) -> list[list[Word]]:
    lines: list[list[Word]] = []
    for word in (each for each in words if each.start < pin.end and each.end > pin.start):
        last = lines[-1][-1] if lines else None
        if last and last.top <= (word.top + word.bottom) / 2 <= last.bottom:
            lines[-1].append(word)
        else:
            lines.append([word])
    return lines


def _patch(cited: Cited, line: Sequence[Word]) -> Patch:
    left, top = min(word.left for word in line) - PADDING, min(word.top for word in line) - PADDING
    right, bottom = max(word.right for word in line) + PADDING, max(word.bottom for word in line) + PADDING
    return Patch(cited, *(round(size, 4) for size in (left, top, right - left, bottom - top)))
