"""Positioned words, from a PDF or from OCR, to paragraphs and rows in reading order."""

from reading.intake.composing import TICKED, Piece, compose_page
from reading.intake.layout.blanks import add_drawn_blanks, fill_blanks, merge_rules
from reading.intake.layout.figures import close_up_amounts
from reading.intake.layout.flow import read_blocks
from reading.intake.layout.lines import gather_lines
from reading.intake.layout.margins import set_furniture_apart
from reading.intake.layout.overlays import attach_asides, lift_written_in, place_overlays
from reading.intake.layout.prose import Block, paragraph_block
from reading.intake.layout.sheet import Sheet, Token
from reading.intake.lettering import CHECK
from reading.intake.pages import MarkKind, Origin, Page

_SPACE, _TAB = Piece(" "), Piece("\t")


def lay_out(sheet: Sheet, number: int, origin: Origin, rotation: float = 0.0) -> Page:
    size = sheet.type_size()
    for run in sheet.runs if origin is Origin.OCR else ():
        close_up_amounts(run)
    sheet.rules = merge_rules(sheet.rules, size)
    set_furniture_apart(sheet, number, size)
    add_drawn_blanks(sheet, size)
    fill_blanks(sheet)
    lift_written_in(sheet, size)
    asides = place_overlays(sheet, size)
    blocks = read_blocks(sheet.runs, sheet.rules, size)
    attach_asides(blocks, asides, size)
    head, foot = _apart(sheet)
    return compose_page(number, [_pieces(block, sheet) for block in head + blocks + foot], origin, rotation)


def _apart(sheet: Sheet) -> tuple[list[Block], list[Block]]:
    """Furniture at the head of the page comes first; other furniture, and hidden text, come last."""
    hidden = [run for run in sheet.apart if MarkKind.HIDDEN in run.tokens[0].marks]
    shown = [paragraph_block([line]) for line in gather_lines(run for run in sheet.apart if run not in hidden)]
    head = [block for block in shown if block.box.bottom < 0.15 * sheet.height]
    foot = [block for block in shown if block not in head]
    return head, foot + ([paragraph_block(gather_lines(hidden))] if hidden else [])


def _pieces(block: Block, sheet: Sheet) -> list[Piece]:
    pieces = []
    for column, cell in enumerate(block.cells):
        pieces += [_TAB] if column else []
        for index, token in enumerate(cell):
            if index and not token.glued:
                pieces.append(_SPACE)
            pieces.append(_piece(token, sheet))
    return pieces


def _piece(token: Token, sheet: Sheet) -> Piece:
    left, top, right, bottom = token.box
    place = (left / sheet.width, top / sheet.height, right / sheet.width, bottom / sheet.height)
    return Piece(TICKED if token.text == CHECK else token.text, token.marks, place, token.other_hand)
