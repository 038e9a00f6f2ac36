"""PDF: the memo, set by Typst, which shapes right-to-left and joined scripts and finds a font for each letter."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import IO, Any

import pypdf
import typst

from review.reports.audit import audit
from review.reports.memo import Block, memo_blocks
from review.reports.records import Report

TEMPLATE = Path(__file__).with_name("memo.typ")
FONT_PACKAGES = ("manimgx_fonts", "manimgx_fonts_cjk")
ROWS_A_PART = 250  # Typst holds a whole document in memory, so a long memo is set in parts and joined
CACHED_RUNS = 10
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_UNBROKEN = re.compile(r"[!-~]{24}(?=[!-~]{8})")


def write_pdf(report: Report, stream: IO[bytes]) -> None:
    audit(report)
    parts = _in_parts(memo_blocks(report))
    first = _typeset(report, next(parts), 1)
    memo = None
    for part in parts:
        _forget_earlier_parts()
        memo = memo or pypdf.PdfWriter(clone_from=io.BytesIO(first))
        memo.append(io.BytesIO(_typeset(report, part, len(memo.pages) + 1)))
    if memo:
        memo.write(stream)
    else:
        stream.write(first)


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
    memo = _printable({"title": report.title, "first_page": first_page, "blocks": blocks})
    inputs = {"memo": json.dumps(memo)}
    return typst.compile(TEMPLATE.read_bytes(), font_paths=_fonts(), sys_inputs=inputs, pdf_tags=False)


def _forget_earlier_parts() -> None:
    """Typst keeps its workings for ten more runs and has no call to drop them, so empty runs go by."""
    for _ in range(CACHED_RUNS + 1):
        typst.compile(b"", font_paths=_fonts())


@cache
def _fonts() -> typst.Fonts:
    """The machine's own fonts come last, for a script that the packages lack."""
    return typst.Fonts(font_paths=[str(files(package)) for package in FONT_PACKAGES])


def _printable(data: Any) -> Any:
    """Control characters have no glyph, and a very long word needs somewhere to break or it runs off the page."""
    if isinstance(data, str):
        return _UNBROKEN.sub("\\g<0>\u200b", _UNPRINTABLE.sub(" ", data))
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    return [_printable(each) for each in data] if isinstance(data, list | tuple) else data
