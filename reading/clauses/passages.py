"""A paragraph's words, each letter knowing its place on the page and how it was marked."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from reading.intake.pages import ILLEGIBLE, MarkKind, Origin, Page, Pin


@dataclass(frozen=True, slots=True)
class Letter:
    letter: str
    page: Page | None = None  # None for a letter that code put in, such as a column's heading
    offset: int = 0
    marks: frozenset[MarkKind] = frozenset()


@dataclass(frozen=True)
class Passage:
    letters: tuple[Letter, ...]

    @classmethod
    def of(cls, letters: Iterable[Letter]) -> "Passage":
        """With runs of spaces made one, and none at either end."""
        kept: list[Letter] = []
        for each in letters:
            if each.letter != " " or (kept and kept[-1].letter not in " \t"):
                kept.append(each)
        while kept and kept[-1].letter == " ":
            kept.pop()
        return cls(tuple(kept))

    @cached_property
    def text(self) -> str:
        return "".join(each.letter for each in self.letters)

    @cached_property
    def live(self) -> "Passage":
        """As it stands: without what was struck out. What is left of a figure is never joined into another."""
        letters, figures = list(self.letters), list(re.finditer(r"\d(?:[,./]?\d)*", self.text))
        for start, end in reversed(self.runs(MarkKind.STRUCK)):
            cuts_a_figure = any(each.start() < edge < each.end() for each in figures for edge in (start, end))
            letters[start:end] = put_in(ILLEGIBLE) if cuts_a_figure else []
        return Passage.of(letters)

    @cached_property
    def as_printed(self) -> "Passage":
        """As it was before the tenant marked it: with what was struck out, without what was written in."""
        return Passage.of(
            each for each in self.letters if MarkKind.ADDED not in each.marks or MarkKind.STRUCK in each.marks
        )

    @cached_property
    def is_scanned(self) -> bool:
        return any(each.page and each.page.origin is Origin.OCR for each in self.letters)

    def has(self, kind: MarkKind) -> bool:
        return any(kind in each.marks for each in self.letters)

    def share(self, kind: MarkKind, start: int, end: int) -> float:
        inked = [each for each in self.letters[start:end] if each.letter.isalnum()]
        return sum(kind in each.marks for each in inked) / len(inked) if inked else 0.0

    def runs(self, kind: MarkKind) -> list[tuple[int, int]]:
        """The stretches so marked. Spaces between marked words do not end one."""
        pattern = "".join("x" if kind in each.marks else " " if each.letter == " " else "." for each in self.letters)
        return [match.span() for match in re.finditer(r"x(?:[x ]*x)?", pattern)]

    def pin(self, start: int = 0, end: int | None = None, anchor: int | None = None) -> Pin:
        """The page's own words for a stretch. Where it crosses a page break, the part that holds `anchor`."""
        placed = [each for each in self.letters[start:end] if each.page and not each.letter.isspace()]
        placed = placed or [each for each in self.letters if each.page]
        pages = [each.page for each in placed]
        page = (self.letters[anchor].page if anchor is not None else None) or pages[len(pages) // 2]
        assert page is not None
        offsets = [each.offset for each in placed if each.page is page] or [self.letters[anchor or 0].offset]
        return page.pin(min(offsets), max(offsets) + 1)

    def by_page(self, start: int, end: int) -> list[tuple[int, int]]:
        """A stretch, cut where it crosses a page break, since a pin lies on one page."""
        placed = [(at, page.number) for at in range(start, end) if (page := self.letters[at].page)]
        cuts = [at for (_, before), (at, number) in pairwise(placed) if number != before]
        return list(pairwise([start, *cuts, end]))

    def span_of(self, pin: Pin) -> tuple[int, int] | None:
        """The stretch of this passage that a pin covers."""
        inside = [
            index
            for index, each in enumerate(self.letters)
            if each.page and each.page.number == pin.page and pin.start <= each.offset < pin.end
        ]
        return (inside[0], inside[-1] + 1) if inside else None

    def needless_headings(self) -> list[tuple[int, int]]:
        """Those that code put into a row which opens with a label of its own."""
        pattern = "".join(each.letter if each.page or each.letter in "\t[]" else "\0" for each in self.letters)
        has_label = re.match(r"(?:\0*\w{1,3}\.?\t)?\0*[^\t\d\0]{8}", pattern)
        return [match.span() for match in re.finditer(r"\0{3,}(?![\0\[])", pattern)] if has_label else []

    def cells(self) -> list[Sequence[Letter]]:
        return [self.letters[slice(*match.span())] for match in re.finditer(r"(?:^|(?<=\t))[^\t]*", self.text)]


def put_in(words: str) -> list[Letter]:
    return [Letter(letter) for letter in words]
