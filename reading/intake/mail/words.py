"""A mail's body as plain text that still shows what was struck out."""

from reading.intake import formats
from reading.intake.composing import Piece
from reading.intake.mail.letter import Body
from reading.intake.pages import MarkKind
from reading.intake.plain import HIDDEN_LINE
from reading.intake.word.contents import contents_of
from reading.intake.word.inline import PAGE_BREAK

_STROKE = "\u0336"


def words_and_pictures(body: Body) -> tuple[str, list[bytes]]:
    if body.kind == formats.TEXT:
        return str(body.content), []
    data = body.content if isinstance(body.content, bytes) else body.content.encode("utf-8-sig", "replace")
    contents = contents_of(body.kind, data)
    blocks = ("\n".join(filter(None, map(_line, block))) for block in contents.blocks)
    return "\n\n".join(filter(None, blocks)), contents.scans


def _line(pieces: list[Piece]) -> str:
    shown = [each for each in pieces if each != PAGE_BREAK and MarkKind.UNREADABLE not in each.marks]
    text = "".join(map(_spelled, shown)).strip()
    return HIDDEN_LINE + text if text and MarkKind.HIDDEN in shown[0].marks else text


def _spelled(piece: Piece) -> str:
    if MarkKind.STRUCK not in piece.marks:
        return piece.text
    return "".join(letter if letter.isspace() else letter + _STROKE for letter in piece.text)
