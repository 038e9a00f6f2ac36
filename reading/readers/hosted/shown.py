"""What the model is shown of a certificate, and where in it a quote stands."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from reading.clauses.sentences import sentence_spans
from reading.intake.pages import MarkKind, Page, Pin
from reading.statements import packet_layout as layout
from reading.visible_text import blanked

_SIGNS = {MarkKind.STRUCK: ("~~", "~~"), MarkKind.ADDED: ("<<", ">>")}
# A list of what is sent and not of what is withheld, so that an extract under a misspelled heading stays out too.
_TENANTS_SECTIONS = (layout.BOXES, layout.REMARKS, layout.TO_LANDLORD, layout.EXECUTION, layout.END)
_SAME_LETTERS = str.maketrans("‘’“”–—−", "''\"\"---")
_STRUCK = re.compile(r"~~.*?~~", re.DOTALL)
COMPARED = re.compile(r"[^\s~<>|]")

Line = tuple[Page, int, int]


class Shown:
    """The certificate's own visible lines: never a packet's extract, hidden text or page furniture."""

    def __init__(self, pages: Sequence[Page], *, with_struck: bool = True) -> None:
        unseen = (MarkKind.HIDDEN, MarkKind.FURNITURE, *(() if with_struck else (MarkKind.STRUCK,)))
        self._seen = {page.number: blanked(page, unseen) for page in pages}
        self._lines = [line for line in _lines(pages) if self._words(line).strip()]

    @cached_property
    def text(self) -> str:
        return "\n".join(self._marked(line) for line in self._lines)

    def find(self, quote: str, expected: Sequence[Pin]) -> Pin | None:
        """The expected pin that the quote falls in, else the whole sentences that it does.

        Never less than a sentence, or a model could quote "in default" out of "is not in default".
        """
        wanted = letters_of(quote).rstrip(".")
        starts = [found.start() for found in re.finditer(re.escape(wanted), self._letters)] if wanted else []
        places = [self._place(start, start + len(wanted)) for start in starts[:50]]
        within = (pin for pin in expected for place in places if _mostly_within(place, pin))
        return next(within, None) or (self._whole_sentences(places[0]) if places else None)

    def locate(self, quote: str) -> list[Pin]:
        """The very words where they first stand, line by line. Any that the quote shows as struck are left out."""
        wanted = letters_of(_STRUCK.sub("", quote)).rstrip(".")
        if not any(map(str.isalnum, wanted)) or (first := self._letters.find(wanted)) < 0:
            return []
        end = first + len(wanted)
        cuts = sorted({first, end, *(start for start in self._line_starts if first < start < end)})
        places = (self._place(start, stop) for start, stop in pairwise(cuts))
        return [page.pin(start, stop) for page, start, stop in places]

    def _words(self, line: Line) -> str:
        page, start, end = line
        return self._seen[page.number][start:end]

    def _marked(self, line: Line) -> str:
        page, start, end = line
        letters = list(self._words(line))
        for mark in page.marks:
            first, last = max(mark.start, start) - start, min(mark.end, end) - start - 1
            if mark.kind in _SIGNS and first <= last:
                letters[first] = _SIGNS[mark.kind][0] + letters[first]
                letters[last] += _SIGNS[mark.kind][1]
        return " ".join("".join(letters).replace("\t", " | ").split())

    @cached_property
    def _letters(self) -> str:
        return "".join(letters_of(self._words(line)) for line in self._lines)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(letters_of(self._words(line))) for line in self._lines)]

    def _offset(self, letter: int) -> tuple[Page, int]:
        number = bisect_right(self._line_starts, letter) - 1
        line = self._lines[number]
        offsets = [found.start() for found in COMPARED.finditer(self._words(line))]
        return line[0], line[1] + offsets[letter - self._line_starts[number]]

    def _place(self, first: int, end: int) -> Line:
        """A pin is on one page, so a quote that runs over a break keeps its longer part."""
        page = self._offset((first + end) // 2)[0]
        on_page = [number for number, line in enumerate(self._lines) if line[0] is page]
        first, end = max(first, self._line_starts[on_page[0]]), min(end, self._line_starts[on_page[-1] + 1])
        return page, self._offset(first)[1], self._offset(end - 1)[1] + 1

    def _whole_sentences(self, place: Line) -> Pin:
        page, start, end = place
        sentences = [
            (line[1] + first, line[1] + last)
            for line in self._lines
            if line[0] is page and line[1] < end and start < line[2]
            for first, last in sentence_spans(self._words(line))
        ]
        touched = [(first, last) for first, last in sentences if first < end and start < last]
        return page.pin(touched[0][0], touched[-1][1])


def _lines(pages: Sequence[Page]) -> Iterator[Line]:
    if not layout.is_packet(pages):
        yield from ((page, *found.span()) for page in pages for found in re.finditer(r"\S.*", page.text))
        return
    sections = layout.packet_sections(pages)
    for name in _TENANTS_SECTIONS:
        rows = layout.rows_of(sections.get(name, []))
        if name == layout.BOXES:
            rows = [row for row in rows if row.number is not None]
        yield from ((row.line.page, row.line.start, row.line.end) for row in rows)


def letters_of(text: str) -> str:
    """White space, our own signs and the shape of a quotation mark are spelling, not content."""
    return "".join(COMPARED.findall(text)).translate(_SAME_LETTERS)


def _mostly_within(place: Line, pin: Pin) -> bool:
    page, start, end = place
    return page.number == pin.page and min(end, pin.end) - max(start, pin.start) >= 0.8 * (end - start)
