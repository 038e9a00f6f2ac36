"""A document's live words as one string, whatever its layout, with the way back to the page.

A paragraph or table row is a line, and cells are parted by a tab.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from reading.intake.pages import MarkKind, Origin, Page, Pin
from reading.values.dates import writes_day_first
from reading.visible_text import blanked

SHORTEST_WRAPPED = 45  # letters in a line that may run on into the next

_NOT_LIVE = (MarkKind.STRUCK, MarkKind.HIDDEN, MarkKind.FURNITURE)
_WORD = re.compile(r"[^\s|]+")
_RULE = re.compile(r"[-=*.…·]{3,}|</?[A-Z]{1,7}>")  # a drawn line, a dot leader, or a filing's table markup
_CELL_GAP = re.compile(r"[\t|]|\s{3}|[.…·]{3}")
_ENDS = re.compile(r"[.?!:;_\]][\"”')]*$")
_STARTS_ANEW = re.compile(r"\(?\w{1,3}[.)](?:\s|$)|\d+\.\d+\s+[A-Z]|[-•*\[]|[^.:,]{1,40}:")


@dataclass(frozen=True, slots=True)
class _Place:
    page: Page
    offset: int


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
    above, is_parted = "", False
    for page in pages:
        for number, line in enumerate(re.finditer(r"(?m)^.*$", blanked(page, _NOT_LIVE))):
            words = [word for word in _WORD.finditer(line[0]) if not _RULE.fullmatch(word[0])]
            if not words:
                is_parted = is_parted or (number > 0 and not line[0].strip())
                continue
            gaps = [
                _gap(page.text[line.start() + before.end() : line.start() + word.start()])
                for before, word in pairwise(words)
            ]
            text = "".join(gap + word[0] for gap, word in zip(["", *gaps], words, strict=True))
            may_wrap = not is_parted and (page.origin is Origin.PLAIN or number == 0)
            opening = " " if _runs_on(above, text, may_wrap) else "\n"
            for gap, word in zip([opening, *gaps], words, strict=True):
                yield gap, word[0], _Place(page, line.start() + word.start())
            above, is_parted = text, False


def _gap(between: str) -> str:
    return "\t" if _CELL_GAP.search(between) else " "


def _runs_on(above: str, line: str, may_wrap: bool) -> bool:
    """Across a page break, or a line break that was only typed."""
    if len(above) < SHORTEST_WRAPPED or _ENDS.search(above) or _STARTS_ANEW.match(line):
        return False
    if line[0].islower():
        return True
    is_prose = "\t" not in above[12:] + line and not above.isupper() and not line.isupper()
    return may_wrap and is_prose and not re.search(r"\.\d\d$", above)
