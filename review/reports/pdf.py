"""The memo and the summary, set by Typst, which shapes right-to-left and joined scripts and finds fonts."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

import pypdf
import typst

from review.reports import summary
from review.reports.audit import audit
from review.reports.blocks import Block
from review.reports.fonts import fonts, legible_inputs
from review.reports.memo import memo_blocks, memo_opening
from review.reports.outgoing.first_page import first_page_blocks
from review.reports.outgoing.second_page import second_page_blocks
from review.reports.printable import FROM_RIGHT, without_controls
from review.reports.records import Report

TEMPLATE = Path(__file__).with_name("memo.typ")
ROWS_A_PART = 250  # Typst holds a whole document in memory, so a long memo is set in parts and joined
CACHED_RUNS = 10
FIRST_PAGE_ROOMS, SECOND_PAGE_ROOMS = (8, 7, 6, 5, 4, 3, 2), (10, 8, 6, 5, 4, 2)
_UNBROKEN = re.compile(r"[!-~]{24}(?=[!-~]{8})")


class _Masthead(NamedTuple):
    kind: str
    title: str
    running_title: str
    caution: str  # at the foot of every page


def write_pdf(report: Report, stream: IO[bytes]) -> None:
    audit(report)
    caution = "This list decides nothing: see the closing statement."
    masthead = _Masthead("Estoppel exception list", report.title, summary.running_title(report), caution)
    memo = pypdf.PdfWriter()
    for part in _in_parts(chain(_first_page(masthead, memo_opening(report), report), memo_blocks(report))):
        if memo.pages:
            _forget_earlier_parts()
        memo.append(io.BytesIO(_typeset(masthead, part, len(memo.pages) + 1)))
    memo.add_metadata({"/Title": f"{masthead.kind}: {_printable(report.title)}"})
    memo.write(stream)


def write_summary(report: Report, stream: IO[bytes]) -> None:
    """No copy of it prints what the team typed. A team's has every set of terms, and areas."""
    audit(report)
    caution = "Not for the seller." if report.with_notes else ""
    masthead = _Masthead("Estoppel summary", report.title, summary.dated_title(report), caution)
    first_page = _first_page(masthead, [{"type": "title", "line": summary.byline(report)}], report)
    for room in SECOND_PAGE_ROOMS:
        made = _typeset(masthead, [*first_page, *second_page_blocks(report, room)])
        if _pages_in(made) <= 2:
            break
    stream.write(made)


def _first_page(masthead: _Masthead, opening: list[Block], report: Report) -> list[Block]:
    """With as much as one page has room for. Only setting it tells."""
    for room in FIRST_PAGE_ROOMS:
        blocks = [*opening, *first_page_blocks(report, room)]
        if _pages_in(_typeset(masthead, blocks)) == 1:
            break
    return blocks


def _pages_in(made: bytes) -> int:
    return len(pypdf.PdfReader(io.BytesIO(made)).pages)


def _in_parts(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    part: list[Block] = []
    rows = 0
    for block in blocks:
        if rows >= ROWS_A_PART and block["type"] != "closing":
            yield part
            part, rows = [], 0
        part.append(block)
        rows += len(block.get("rows", ()))
    yield part


def _typeset(masthead: _Masthead, blocks: list[Block], first_page: int = 1) -> bytes:
    memo = _printable({**masthead._asdict(), "first_page": first_page, "blocks": blocks})
    return typst.compile(TEMPLATE.read_bytes(), font_paths=fonts(), sys_inputs=legible_inputs(memo), pdf_tags=False)


def _forget_earlier_parts() -> None:
    """Typst keeps its workings for ten more runs and has no call to drop them, so empty runs go by."""
    for _ in range(CACHED_RUNS + 1):
        typst.compile(b"", font_paths=fonts())


def _printable(data: Any) -> Any:
    """A very long word needs somewhere to break, or it runs off the page."""
    if isinstance(data, str):
        # Unless it is isolated, an Arabic or Hebrew name changes places with the suite numbers around it.
        isolated = FROM_RIGHT.sub("\u2067\\g<0>\u2069", without_controls(data))
        return _UNBROKEN.sub("\\g<0>\u200b", isolated)
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    return [_printable(each) for each in data] if isinstance(data, list | tuple) else data
