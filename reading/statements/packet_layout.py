"""The sections and numbered rows of a packet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reading.intake.pages import Page, Pin
from reading.intake.refusal import Refused

HEADER, EXTRACT, BOXES = "CERTIFICATE HEADER", "ABSTRACT EXTRACT", "CERTIFIED BY THE TENANT"
REMARKS, TO_LANDLORD, EXECUTION, END = "TENANT'S REMARKS", "REMARKS TO LANDLORD", "EXECUTION", "END OF CERTIFICATE"

_NAMES = (HEADER, EXTRACT, BOXES, REMARKS, TO_LANDLORD, EXECUTION, END)
_SPELLINGS = [name.replace(" ", r"[^\S\n]+").replace("'", "['’]?") for name in _NAMES]
_HEADING = re.compile(
    rf"^[^\S\n]*(?:{'|'.join(f'({spelling})' for spelling in _SPELLINGS)})[^\S\n]*(?:\(.*\))?:?[^\S\n]*$",
    re.IGNORECASE | re.MULTILINE,
)
_TITLE = re.compile(r"\s*tenant\s+estoppel\s+certificate\W+returned,\s+with\s+the", re.IGNORECASE)
_ROW = re.compile(r"(\d{1,2})[.)]?(?:(\s{2,}|\t)| |$)")


@dataclass(frozen=True)
class Line:
    page: Page
    start: int
    end: int
    indent: int

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]

    @property
    def pin(self) -> Pin:
        return self.page.pin(self.start, self.end)


@dataclass(frozen=True)
class Row:
    number: int | None
    line: Line  # with the lines that it wraps onto

    @property
    def body(self) -> str:
        return _ROW.sub("", self.line.text, count=1).strip() if self.number is not None else self.line.text


def is_packet(pages: Sequence[Page]) -> bool:
    found = {_NAMES[(match.lastindex or 1) - 1] for page in pages[:3] for match in _HEADING.finditer(page.text)}
    return bool(pages and _TITLE.match(pages[0].text)) or len(found & {HEADER, EXTRACT, BOXES}) >= 2


def packet_sections(pages: Sequence[Page]) -> dict[str, list[Line]]:
    sections: dict[str, list[Line]] = {}
    current: list[Line] = []
    for line in _lines(pages):
        if heading := _HEADING.match(line.text):
            name = _NAMES[(heading.lastindex or 1) - 1]
            if name in sections:
                raise Refused(f"The packet has two {name} sections. Save each certificate as a file of its own.")
            current = sections[name] = []
        else:
            current.append(line)
    if END not in sections:
        raise Refused(f"The packet is cut short: it has no {END} line.")
    if BOXES not in sections:
        raise Refused(f"The packet has no {BOXES} section.")
    return sections


def rows_of(lines: Sequence[Line]) -> list[Row]:
    """A line that is not numbered, or is indented beyond the row above it, continues that row."""
    rows: list[Row] = []
    for line in lines:
        match, above = _ROW.match(line.text), rows[-1] if rows else None
        deeper = line.indent - above.line.indent if above and above.number is not None else 0
        if match and (deeper <= 0 or (deeper == 1 and match[2])):
            rows.append(Row(int(match[1]), line))
        elif above and above.line.page is line.page:
            rows[-1] = Row(above.number, Line(line.page, above.line.start, line.end, above.line.indent))
        else:
            rows.append(Row(above.number if above else None, line))
    return rows


def _lines(pages: Sequence[Page]) -> Iterator[Line]:
    for page in pages:
        for match in re.finditer(r"^([^\S\n]*)(\S(?:.*\S)?)", page.text, re.MULTILINE):
            yield Line(page, *match.span(2), len(match[1].expandtabs(4)))
