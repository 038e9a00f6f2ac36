"""Scans pasted into a Word file, such as a signed page."""

from xml.etree.ElementTree import Element

from reading.intake import formats
from reading.intake.word.package import Package, whole_number

_UNITS_AN_INCH = 914_400
_LEAST_SQUARE_INCHES = 12  # a third of a page is over it; a signature, a stamp or a logo is well under


def lift_scans(package: Package, body: Element) -> list[bytes]:
    """Take the large pictures out of the body. With no words beside them, any picture is the document."""
    has_words = any((text.text or "").strip() for text in body.iter("t"))
    scans = []
    for drawing in list(body.iter("drawing")):
        picture = drawing.find(".//blip")
        if picture is not None and (_is_page(drawing) or not has_words):
            data = package.linked(picture.get("embed", ""))
            if formats.media_type(data) in formats.PICTURES:
                scans.append(data)
                drawing.clear()
    return scans


def _is_page(drawing: Element) -> bool:
    """One behind the text is stationery."""
    extent = drawing.find("*/extent")
    if extent is None or drawing.find("anchor[@behindDoc='1']") is not None or drawing.find(".//t") is not None:
        return False
    width, height = (whole_number(extent.get(side, "")) / _UNITS_AN_INCH for side in ("cx", "cy"))
    return width * height >= _LEAST_SQUARE_INCHES
