"""Some pages of a document whose other pages a copy must not hold."""

import io
from collections.abc import Sequence

import pypdf
from PIL import Image

from reading import intake
from reading.intake.pages import Page

LETTER_INCHES = 11


def excerpt(whole: bytes, pages: Sequence[Page]) -> bytes:
    """A PDF of their pictures or, where a page has no picture, their text.

    They are drawn and not copied: a PDF's page can bring others along, in shared resources, form fields and links.
    """
    writer, out = pypdf.PdfWriter(), io.BytesIO()
    for page in pages:
        if (picture := intake.page_image(whole, page)) is None:
            return "\f".join(each.text for each in pages).encode()
        writer.append(_as_pdf(picture))
    writer.write(out)
    return out.getvalue()


def _as_pdf(png: bytes) -> io.BytesIO:
    out = io.BytesIO()
    with Image.open(io.BytesIO(png)) as picture:
        picture.save(out, "PDF", resolution=max(picture.size) / LETTER_INCHES)
    return out
