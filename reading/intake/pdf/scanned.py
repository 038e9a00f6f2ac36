"""PDF pages whose words are in a picture, and what was typed on top of them."""

import math
import re

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw

from reading.intake.furniture import stamp_marks
from reading.intake.layout.glyphs import gather_runs
from reading.intake.layout.sheet import Box, Overlay, Sheet
from reading.intake.pages import ILLEGIBLE
from reading.intake.pdf.annotations import hide_annotations
from reading.intake.pdf.content import Content
from reading.intake.pdf.sheets import as_run
from reading.intake.scan.pictures import LONG_SIDE
from reading.intake.scan.process import Scan

_SIGNING_LABEL = re.compile(r"(?:by|sign(?:ed|ature|atory|er|here)|initials?|name|tenant|witness)\W*$", re.IGNORECASE)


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


def render_for_ocr(page: pdfium.PdfPage, content: Content) -> Image.Image:
    """Without the fields and typed-on boxes, whose words are known, and without what they cover up."""
    turns = extra_turns(page, content)
    picture = shown = render(page, turns=turns)
    if content.markup.worded:
        hide_annotations(page, content.markup.worded)
        picture = render(page, turns=turns)
    for box in content.markup.typed_on:
        scale = picture.width / content.frame.size[0]
        left, top, right, bottom = (min(max(round(edge * scale), 0), LONG_SIDE) for edge in box)
        under, over = (np.asarray(each.crop((left, top, right, bottom)).convert("L")) for each in (picture, shown))
        writing = (under[:-5] < 128) & (under[5:] < 128)  # taller than a blank's rule, which must stay
        if np.count_nonzero(over[:-5][writing] > 170) > 0.03 * np.count_nonzero(writing):
            picture.paste("white", (left, top, right, bottom))
    return picture


def extra_turns(page: pdfium.PdfPage, content: Content) -> int:
    """The quarter turns clockwise from the page as it is shown to the page as it was read."""
    return int(content.frame.turns - page.get_rotation() // 90) % 4


def is_scanned(page: pdfium.PdfPage, content: Content) -> bool:
    """Whether the page shows words that its text does not hold. An earlier OCR layer is never seen, nor trusted."""
    if content.checked.disagrees or any(_is_entry(box, content) for box in content.drawing.pictures):
        return True
    width, height = content.frame.size
    glyphs, pictures = content.visible, content.drawing.pictures
    pictured = sum(box.width * box.height for box in pictures) / (width * height)
    outlined = content.drawing.curves > 150
    if not glyphs:
        is_marked = content.markup.strokes or any(o.text == ILLEGIBLE for o in content.markup.overlays)
        return pictured > 0 or outlined or bool(is_marked)
    if pictured > 0.06 or outlined:
        return len(glyphs) < 120 or _shows_other_words(page, content)
    is_clipping = any(box.height >= 6 * content.size and box.top > 0.15 * height for box in pictures)
    return is_clipping and _shows_other_words(page, content)


def _is_entry(picture: Box, content: Content) -> bool:
    """A snip of a figure or a few words, after the form's own. A tick is square, and a signature has its label."""
    size = content.size
    if not 0.5 * size < picture.height < 2.5 * size or picture.width < 1.5 * picture.height:
        return False
    level = [glyph for glyph in content.visible if picture.top < glyph.baseline - 0.3 * glyph.size < picture.bottom]
    before = sorted((glyph for glyph in level if glyph.middle < picture.left), key=lambda glyph: glyph.left)
    if not before or (picture not in content.pasted_pictures and picture.left - before[-1].right > 2 * size):
        return False
    label = "".join(glyph.text for glyph in before).rstrip("_")
    return (len(label) > 3 or label == "$") and not _SIGNING_LABEL.search(label)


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
        if overlay.text != ILLEGIBLE:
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
