"""Everything on one PDF page, gathered into a sheet."""

from itertools import groupby

from reading.intake.furniture import stamp_marks
from reading.intake.layout import pen
from reading.intake.layout.combs import join_combs
from reading.intake.layout.glyphs import gather_runs
from reading.intake.layout.raised import lower_raised
from reading.intake.layout.sheet import Box, Overlay, Run, Sheet, Token, around
from reading.intake.pages import ILLEGIBLE, MarkKind
from reading.intake.pdf.content import Content
from reading.intake.pdf.strokes import read_strokes


def build_sheet(content: Content) -> Sheet:
    sheet = Sheet(*content.frame.size, apart=_apart(content), overlays=list(content.markup.overlays))
    drawn = read_strokes(content)
    glyphs, boxes, sheet.rules = join_combs(lower_raised(drawn.glyphs), drawn.tick_boxes, drawn.rules)
    uprights = [rule for rule in sheet.rules if rule.height > rule.width]
    sheet.runs = gather_runs(glyphs, uprights) + [run for box in boxes for run in gather_runs([box])]
    sheet.runs, sheet.apart = (_without_flattened_twins(runs, sheet.overlays) for runs in (sheet.runs, sheet.apart))
    sheet.overlays += pen.unread_ink(drawn.ink + content.pasted_pictures, content.size)
    sheet.overlays += [_blacked_out(box, content) for box in content.checked.blackouts]
    return sheet


def _blacked_out(box: Box, content: Content) -> Overlay:
    """A figure that is blacked out is as good as struck. Without its words, a sentence cannot be read at all."""
    under = "".join(each.glyph.text for each in content.letters if box.holds(*each.glyph.box.centre))
    struck = [MarkKind.STRUCK] if not under or any(map(str.isdigit, under)) else []
    return Overlay([Token(ILLEGIBLE, box, frozenset({MarkKind.BLACKED_OUT, MarkKind.UNREADABLE, *struck}))], box)


def _without_flattened_twins(runs: list[Run], overlays: list[Overlay]) -> list[Run]:
    """Some tools print a field's value on the page and keep the field as well."""
    for overlay in overlays:
        under = [run for run in runs if overlay.box.holds(*run.box.centre) and not run.is_blank]
        if under and " ".join(run.text for run in under) == overlay.text:
            runs = [run for run in runs if run not in under]
    return runs


def as_run(overlay: Overlay) -> Run:
    return Run(overlay.tokens, overlay.box.left, overlay.box.right, overlay.box.bottom, 10.0)


def _apart(content: Content) -> list[Run]:
    marked = [letter for letter in content.letters if letter.glyph.marks]
    runs = gather_runs(letter.glyph for letter in marked if MarkKind.HIDDEN in letter.glyph.marks)
    runs = [run for run in runs if not run.is_blank]
    slanting = (letter for letter in marked if MarkKind.FURNITURE in letter.glyph.marks)
    for _, group in groupby(slanting, key=lambda letter: round(letter.style.angle)):
        letters = list(group)
        words = "".join(f" {each.glyph.text}" if each.glyph.spaced else each.glyph.text for each in letters).strip()
        box = around(letter.glyph.box for letter in letters)
        if letters[0].style.size < 16 and not words.isupper() and not stamp_marks(words) and len(words.split()) > 3:
            # A sentence written up the margin is the tenant's, not a stamp.
            content.markup.overlays.append(Overlay([Token(words, box, frozenset({MarkKind.ADDED}))], box, aside=True))
        else:
            runs.append(as_run(Overlay([Token(words, box, letters[0].glyph.marks | stamp_marks(words))], box)))
    return runs + [as_run(overlay) for overlay in content.markup.apart]
