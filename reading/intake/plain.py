"""Plain text, in whatever encoding it was saved."""

import re
import unicodedata
from dataclasses import replace

from foundation.text import NotText, decode
from reading.intake.composing import typed_page
from reading.intake.pages import Mark, MarkKind, Page
from reading.intake.refusal import check_page_count

_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufeff]")
_LINE_END = re.compile("\r*\n|[\r\x0b\x85\u2028\u2029]")
_SAMPLE_LETTERS = 8192
HIDDEN_LINE = "[hidden] "  # opens a line of a mail that its reader would not have seen


def is_text(data: bytes) -> bool:
    try:
        sample = _COLOUR_CODE.sub("", decode(data)[:_SAMPLE_LETTERS]).rstrip("\x00\x1a")
    except NotText:
        return False
    return len(_CONTROL.findall(sample)) <= 1 + len(sample) // 100


def read_plain(data: bytes) -> list[Page]:
    whole = unicodedata.normalize("NFC", decode(data))
    texts = _CONTROL.sub("", _LINE_END.sub("\n", _COLOUR_CODE.sub("", whole))).split("\f")
    while len(texts) > 1 and not texts[-1].strip():
        texts.pop()
    check_page_count(len(texts))
    return [_with_hidden_lines(typed_page(number, text)) for number, text in enumerate(texts, 1)]


def _with_hidden_lines(page: Page) -> Page:
    lines = re.finditer(rf"(?m)^{re.escape(HIDDEN_LINE)}.*", page.text)
    marks = [*page.marks, *(Mark(MarkKind.HIDDEN, *line.span()) for line in lines)]
    return replace(page, marks=tuple(sorted(marks, key=lambda mark: mark.start)))
