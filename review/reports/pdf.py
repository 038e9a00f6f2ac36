"""PDF: the memo, set by Typst, which shapes right-to-left and joined scripts and finds a font for each letter."""

import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import pypdf
import typst

from review.reports.audit import audit
from review.reports.fonts import fonts, legible_inputs
from review.reports.memo import Block, memo_blocks
from review.reports.records import Report
from review.reports.summary import running_title

TEMPLATE = Path(__file__).with_name("memo.typ")
ROWS_A_PART = 250  # Typst holds a whole document in memory, so a long memo is set in parts and joined
CACHED_RUNS = 10
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_UNBROKEN = re.compile(r"[!-~]{24}(?=[!-~]{8})")
_LETTERS_FROM_RIGHT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_FROM_RIGHT = re.compile(f"[{_LETTERS_FROM_RIGHT}]+(?:[ .,'\"&\u200c\u200d0-9-]+[{_LETTERS_FROM_RIGHT}]+)*")


def write_pdf(report: Report, stream: IO[bytes]) -> None:
    audit(report)
    memo = pypdf.PdfWriter()
    for part in _in_parts(memo_blocks(report)):
        if memo.pages:
            _forget_earlier_parts()
        memo.append(io.BytesIO(_typeset(report, part, len(memo.pages) + 1)))
    memo.add_metadata({"/Title": f"Estoppel exception list: {_printable(report.title)}"})
    memo.write(stream)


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


def _typeset(report: Report, blocks: list[Block], first_page: int) -> bytes:
    titles = {"title": report.title, "running_title": running_title(report)}
    memo = _printable({**titles, "first_page": first_page, "blocks": blocks})
    return typst.compile(TEMPLATE.read_bytes(), font_paths=fonts(), sys_inputs=legible_inputs(memo), pdf_tags=False)


def _forget_earlier_parts() -> None:
    """Typst keeps its workings for ten more runs and has no call to drop them, so empty runs go by."""
    for _ in range(CACHED_RUNS + 1):
        typst.compile(b"", font_paths=fonts())


def _printable(data: Any) -> Any:
    """Control characters have no glyph, and a very long word needs somewhere to break or it runs off the page."""
    if isinstance(data, str):
        # Unless it is isolated, an Arabic or Hebrew name changes places with the suite numbers around it.
        isolated = _FROM_RIGHT.sub("\u2067\\g<0>\u2069", _UNPRINTABLE.sub(" ", data))
        return _UNBROKEN.sub("\\g<0>\u200b", isolated)
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    return [_printable(each) for each in data] if isinstance(data, list | tuple) else data
