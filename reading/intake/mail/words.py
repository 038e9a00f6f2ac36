"""A mail's body as plain text that still shows what was struck out."""

from reading.intake import formats
from reading.intake.composing import Piece, compose_page
from reading.intake.mail.letter import Body
from reading.intake.pages import MarkKind, Origin
from reading.intake.plain import HIDDEN_LINE
from reading.intake.word.contents import contents_of
from reading.intake.word.inline import PAGE_BREAK

_STROKE = "\u0336"


def words_and_pictures(body: Body) -> tuple[str, list[bytes]]:
    if body.kind == formats.TEXT:
        return str(body.content), []
    data = body.content if isinstance(body.content, bytes) else body.content.encode("utf-8-sig", "replace")
    contents = contents_of(body.kind, data)
    return "\n\n".join(filter(None, map(_spelled, contents.blocks))), contents.scans


def _spelled(block: list[list[Piece]]) -> str:
    """Pictures are members of their own, and leave no sign in the words."""
    lines = [[each for each in line if each != PAGE_BREAK and MarkKind.UNREADABLE not in each.marks] for line in block]
    page = compose_page(1, lines, Origin.WORD)
    letters = list(page.text)
    for mark in page.marks:
        if mark.kind is MarkKind.HIDDEN:
            letters[mark.start] = HIDDEN_LINE + letters[mark.start]
        for offset in range(mark.start, mark.end) if mark.kind is MarkKind.STRUCK else ():
            letters[offset] += _STROKE * (not page.text[offset].isspace())
    return "".join(letters).strip()
