"""A page as a picture for the screen, drawn in a process of its own so that no file can take the site down."""

import atexit

from reading.intake import formats
from reading.intake.pages import Origin, Page
from reading.intake.refusal import Refused
from reading.intake.side_process import Failed, SideProcess

TYPESET_LONG_SIDE = 1650  # 150 dpi is sharp on a screen, and is drawn in half the time of the 200 that a scan needs

DRAWING = SideProcess(seconds=30)
atexit.register(DRAWING.stop)


def page_image(data: bytes, page: Page) -> bytes | None:
    """The page as an upright PNG that `page.words` lie on; nothing for plain text or Word. Raises Refused."""
    if page.origin in (Origin.PLAIN, Origin.WORD):
        return None
    try:
        return DRAWING.run(_draw, data, page.number, page.origin, page.rotation)
    except Failed as failed:
        raise Refused(f"Page {page.number} could not be drawn: {failed}.") from None


def _draw(data: bytes, number: int, origin: Origin, rotation: float) -> bytes:
    from reading.intake.scan.pictures import LONG_SIDE, as_png, fewest_bands, picture_page, turned

    kind = formats.media_type(data)
    if kind in formats.WORD_PROCESSED:
        from reading.intake.word import pasted_scan

        picture = picture_page(pasted_scan(data, number), 1)
    elif kind == formats.PDF:
        from reading.intake.pdf import pdf_page

        picture = pdf_page(data, number, TYPESET_LONG_SIDE if origin is Origin.PDF else LONG_SIDE)
    else:
        picture = picture_page(data, number)
    picture = fewest_bands(picture)
    return as_png(turned(picture, rotation) if rotation else picture)
