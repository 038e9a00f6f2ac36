"""A document's live words as one string, whatever its layout, with the way back to the page.

A paragraph or table row is a line, and cells are parted by a tab.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from reading.intake.pages import MarkKind, Origin, Page, Pin
from reading.leases.furniture import furniture_among
from reading.values.dates import writes_day_first
from reading.visible_text import blanked

SHORTEST_WRAPPED = 45  # letters in a line that may run on into the next

_NOT_LIVE = (MarkKind.STRUCK, MarkKind.HIDDEN, MarkKind.FURNITURE)
_WORD = re.compile(r"[^\s|]+")
_RULE = re.compile(r"[-=*.…·]{3,}|</?[A-Z]{1,7}>")  # a drawn line, a dot leader, or a filing's table markup
_CELL_GAP = re.compile(r"[\t|]|\s{3}|[.…·]{3}")
_ENDS = re.compile(r"[.?!:;_\]][\"”')]*$")
_STARTS_ANEW = re.compile(r"(?!\(\d+\) [a-z])\(?\w{1,3}[.)](?:\s|$)|\d+\.\d+\s+[A-Z]|[-•*\[]|[^.:,]{1,40}:")


@dataclass(frozen=True, slots=True)
class _Place:
    page: Page
    offset: int


@dataclass(frozen=True)
class _Printed:
    page: Page
    words: list[tuple[str, int]]  # each with its offset
    gaps: list[str]
    may_wrap: bool

    @cached_property
    def text(self) -> str:
        return "".join(gap + word for gap, (word, _) in zip(["", *self.gaps], self.words, strict=True))


class LeaseText:
    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        self._starts: list[int] = []
        self._places: list[_Place] = []
        pieces: list[str] = []
        length = 0
        for gap, word, place in _words(pages):
            gap = "" if not pieces else " " if pieces[-1].endswith("$") else gap
            self._starts.append(length + len(gap))
            self._places.append(place)
            pieces.append(gap + word)
            length += len(pieces[-1])
        self.text = "".join(pieces)
        self.day_first = writes_day_first(self.text)

    def place_of(self, at: int) -> tuple[Page, int]:
        index = max(bisect_right(self._starts, at) - 1, 0)
        return self._places[index].page, self._places[index].offset + at - self._starts[index]

    def pin(self, start: int, end: int, anchor: int) -> Pin:
        """A pin lies on one page, so of a stretch that crosses a break it has the part that holds `anchor`."""
        page, _ = self.place_of(anchor)
        first, last = (bisect_right(self._starts, at) - 1 for at in (start, end - 1))
        on_page = [index for index in range(first, last + 1) if self._places[index].page is page]
        left = max(start, self._starts[on_page[0]])
        right = end if on_page[-1] == last else self._starts[on_page[-1] + 1] - 1
        return page.pin(self.place_of(left)[1], self.place_of(right - 1)[1] + 1)

    def is_unclear(self, start: int, end: int) -> bool:
        page, left = self.place_of(start)
        doubts = (mark for mark in page.marks if mark.kind is MarkKind.UNREADABLE)
        return any(mark.start < left + end - start and left < mark.end for mark in doubts)


def _words(pages: Sequence[Page]) -> Iterator[tuple[str, str, _Place]]:
    lines = list(_printed_lines(pages))
    furniture, above = furniture_among([each.text for each in lines]), ""
    for at, line in enumerate(lines):
        if at not in furniture:
            opening = " " if _runs_on(above, line.text, line.may_wrap or at - 1 in furniture) else "\n"
            for gap, (word, offset) in zip([opening, *line.gaps], line.words, strict=True):
                yield gap, word, _Place(line.page, offset)
            above = line.text


def _printed_lines(pages: Sequence[Page]) -> Iterator[_Printed]:
    is_parted = False
    for page in pages:
        live = blanked(page, _NOT_LIVE)
        for number, line in enumerate(re.finditer(r"(?m)^.*$", live)):
            words = [word for word in _WORD.finditer(live, *line.span()) if not _RULE.fullmatch(word[0])]
            if words:
                gaps = [_gap(page.text[before.end() : word.start()]) for before, word in pairwise(words)]
                may_wrap = not is_parted and (page.origin is Origin.PLAIN or number == 0)
                yield _Printed(page, [(word[0], word.start()) for word in words], gaps, may_wrap)
            is_parted = not words and (is_parted or (number > 0 and not line[0].strip()))


def _gap(between: str) -> str:
    return "\t" if _CELL_GAP.search(between) else " "


def _runs_on(above: str, line: str, may_wrap: bool) -> bool:
    """Across a page break, or a line break that was only typed."""
    if len(above) < SHORTEST_WRAPPED or _ENDS.search(above) or _STARTS_ANEW.match(line):
        return False
    if line.lstrip("(0123456789) ")[:1].islower() and "\t" not in line:
        return True
    is_prose = "\t" not in above[12:] + line and not above.isupper() and not line.isupper()
    return may_wrap and is_prose and not re.search(r"\.\d\d$", above)
