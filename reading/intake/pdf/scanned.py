"""PDF pages whose words are in a picture, and what was typed on top of them."""

import math

import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw

from reading.intake.furniture import stamp_marks
from reading.intake.layout.glyphs import gather_runs
from reading.intake.layout.sheet import Box, Overlay, Sheet
from reading.intake.pages import ILLEGIBLE, MarkKind
from reading.intake.pdf.sheets import Content, as_run
from reading.intake.scan.pictures import LONG_SIDE
from reading.intake.scan.process import Scan


def render(
    page: pdfium.PdfPage, long_side: int = LONG_SIDE, turns: int = 0, *, annotations: bool = True
) -> Image.Image:
    # A hair under, because sizes are rounded up and a scan drawn one pixel too large is blurred throughout.
    scale = (long_side - 0.01) / max(*page.get_size(), 1)
    bitmap = page.render(scale=scale, rotation=90 * turns, draw_annots=annotations, may_draw_forms=annotations)
    try:
        picture: Image.Image = bitmap.to_pil().convert("RGB")
        return picture
    finally:
        bitmap.close()


def extra_turns(page: pdfium.PdfPage, content: Content) -> int:
    """The quarter turns clockwise from the page as it is shown to the page as it was read."""
    return int(content.frame.turns - page.get_rotation() // 90) % 4


def is_scanned(page: pdfium.PdfPage, content: Content) -> bool:
    """Whether the page shows words that its text does not hold. An earlier OCR layer is invisible, and not trusted."""
    glyphs = content.visible
    if sum(glyph.text == "\ufffd" for glyph in glyphs) > 0.1 * len(glyphs) or _is_garbled(content):
        return True
    width, height = content.frame.size
    pictured = sum(box.width * box.height for box in content.drawing.pictures) / (width * height)
    outlined = content.drawing.curves > 150
    if not glyphs:
        return pictured > 0 or outlined or any(o.text == ILLEGIBLE for o in content.markup.overlays)
    return (pictured > 0.06 or outlined) and (len(glyphs) < 120 or _shows_other_words(page, content))


def _is_garbled(content: Content) -> bool:
    """A font with no table of its letters yields text with no vowels to speak of."""
    text = "".join(glyph.text for glyph in content.visible if not glyph.text.isdigit() and glyph.text not in "_.,$-/")
    return len(text) > 200 and sum(letter in "aeiouAEIOU" for letter in text) < 0.17 * len(text)


def _shows_other_words(page: pdfium.PdfPage, content: Content) -> bool:
    """A letterhead or a watermark has few sharp edges beside the text's; a scan under typed words has many."""
    grey = render(page, 1000, extra_turns(page, content), annotations=False).convert("L")
    scale = grey.width / content.frame.size[0]
    edges = ImageChops.difference(grey, ImageChops.offset(grey, 1, 0)).point(lambda step: 255 * (step > 60))
    everywhere = edges.histogram()[255]
    for run in gather_runs(content.visible):
        ImageDraw.Draw(edges).rectangle([edge * scale for edge in run.box.grown(2)], fill=0)
    return edges.crop((0, 100, edges.width, max(edges.height - 80, 101))).histogram()[255] > min(
        0.15 * everywhere, 2500
    )


def add_known_words(scan: Scan, content: Content) -> None:
    """Fields, comments and stamps are known exactly, and only need to be moved to the upright page."""
    sheet = scan.sheet
    for overlay in content.markup.overlays:
        if MarkKind.UNREADABLE not in overlay.tokens[0].marks:
            sheet.overlays.append(_moved(overlay, content, sheet, scan.rotation))
    sheet.apart += [as_run(_moved(overlay, content, sheet, scan.rotation)) for overlay in content.markup.apart]
    stamps = [run for run in gather_runs(content.visible) if stamp_marks(run.text)]
    if not any(stamp_marks(run.text) for run in sheet.runs):
        for run in stamps:
            for token in run.tokens:
                token.marks |= stamp_marks(run.text)
            sheet.apart.append(as_run(_moved(Overlay(run.tokens, run.box), content, sheet, scan.rotation)))


def _moved(overlay: Overlay, content: Content, sheet: Sheet, degrees: float) -> Overlay:
    width, height = content.frame.size
    scale = LONG_SIDE / max(width, height)
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    x, y = (overlay.box.centre[0] - width / 2) * scale, (overlay.box.centre[1] - height / 2) * scale
    x, y = sheet.width / 2 + x * cosine + y * sine, sheet.height / 2 + y * cosine - x * sine
    across, down = overlay.box.width * scale / 2, overlay.box.height * scale / 2
    across, down = (down, across) if abs(sine) > abs(cosine) else (across, down)
    overlay.box = Box(x - across, y - down, x + across, y + down)
    for token in overlay.tokens:
        token.box = overlay.box
    return overlay
