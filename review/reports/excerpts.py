"""Some pages of a document whose other pages a copy must not hold."""

import io
from collections.abc import Sequence

import pypdf

from certificates.joining.composing import picture_as_pdf
from reading import intake
from reading.intake.pages import Page


def excerpt(whole: bytes, pages: Sequence[Page]) -> bytes:
    """A PDF of their pictures or, where a page has no picture, their text.

    They are drawn and not copied: a PDF's page can bring others along, in shared resources, form fields and links.
    """
    writer, out = pypdf.PdfWriter(), io.BytesIO()
    for page in pages:
        if (picture := intake.page_image(whole, page)) is None:
            return "\f".join(each.text for each in pages).encode()
        writer.append(picture_as_pdf(picture))
    writer.write(out)
    return out.getvalue()
