"""Scans pasted into a Word file, such as a signed page."""

from xml.etree.ElementTree import SubElement

from reading.intake import formats
from reading.intake.word.inline import UNSURE_TAG
from reading.intake.word.package import Package
from reading.intake.word.shapes import DRAWINGS, picture_link, shape_of

_LEAST_SQUARE_INCHES = 12  # a third of a page is over it; a signature, a stamp or a logo is well under


def lift_scans(package: Package) -> list[bytes]:
    """Take the large pictures out of the body. With no words beside them, any picture is the document."""
    body = package.body
    has_words = any((text.text or "").strip() for text in body.iter("t")) or body.find("altChunk") is not None
    scans = []
    for drawing in [each for each in body.iter() if each.tag in DRAWINGS and each.find(".//t") is None]:
        shape, link = shape_of(drawing), picture_link(drawing)
        is_page = shape.width * shape.height >= _LEAST_SQUARE_INCHES * 72**2 and not shape.is_behind  # or stationery
        if link is None or (has_words and not is_page):
            continue
        data = package.linked(link)
        if formats.media_type(data) in formats.PICTURES:
            scans.append(data)
            drawing.clear()
        elif has_words:  # a metafile, such as a pasted worksheet, or a picture that is only linked
            SubElement(drawing, UNSURE_TAG)
    return scans
