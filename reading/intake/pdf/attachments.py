"""The files attached inside a PDF: in its attachments pane, on paper clips, or as a portfolio."""

import ctypes
import io
from collections.abc import Callable, Iterator
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reading.intake.pdf.annotations import wide_text
from reading.intake.pdf.opening import PDFIUM_LOCK, held_page, opened, page_numbers
from reading.intake.refusal import Refused, check_size

PAGES_NAME = "pages.pdf"
# A PDF's own pages are a member too. This closing comment makes them a file of their own, which is not unpacked
# again, and leaves every byte of them as it was sent.
_PAGES_ONLY = b"\n% The files attached to this PDF are listed apart.\n"
_PRODUCERS_OWN = (".joboptions", ".c2pa", "content credentials")
_COVER_WORDS = 60

Attached = tuple[str, bytes, str]  # a name, and the file or else why it is refused


def pdf_members(data: bytes, spend: Callable[[int], None]) -> list[Attached]:
    """The PDF's own pages and then its files; nothing if it has no files. Raises Refused.

    `spend` is told each file's size before the file is taken, and raises Refused at a limit.
    """
    if data.endswith(_PAGES_ONLY):
        return []
    with opened(data) as document:
        files: dict[bytes | str, Attached] = {}
        with PDFIUM_LOCK:
            for handle in _attachments(document):
                name = wide_text(raw.FPDFAttachment_GetName, handle) or "attachment"
                if not name.lower().endswith(_PRODUCERS_OWN):
                    content, refusal = _content(handle, spend)
                    files.setdefault(content or name, (name, content, refusal))  # a clip may point into the pane
        if not files or is_portfolio_cover(document, data):
            return list(files.values())
    spend(len(data))
    return [(PAGES_NAME, data + _PAGES_ONLY, ""), *files.values()]


def is_portfolio_cover(document: pdfium.PdfDocument, data: bytes) -> bool:
    """A portfolio's own page only asks for a viewer that can show its files."""
    with PDFIUM_LOCK:
        if len(document) != 1 or not document.count_attachments():
            return False
    with held_page(document, 1) as page:
        words = page.get_textpage().get_text_bounded().split()
        is_slight = len(words) < _COVER_WORDS if words else not raw.FPDFPage_CountObjects(page)
    return is_slight and _is_collection(data)


def _is_collection(data: bytes) -> bool:
    from pypdf import PdfReader  # PDFium has no call that tells
    from pypdf.errors import PyPdfError

    try:
        return "/Collection" in PdfReader(io.BytesIO(data)).root_object
    except (PyPdfError, ValueError, KeyError, AttributeError, TypeError):
        return False


def _attachments(document: pdfium.PdfDocument) -> Iterator[Any]:
    for index in range(document.count_attachments()):
        yield raw.FPDFDoc_GetAttachment(document, index)
    for number in page_numbers(document):
        with held_page(document, number) as page:
            clipped = []
            for index in range(raw.FPDFPage_GetAnnotCount(page)):
                annotation = raw.FPDFPage_GetAnnot(page, index)
                clipped.append(raw.FPDFAnnot_GetFileAttachment(annotation))
                raw.FPDFPage_CloseAnnot(annotation)
        yield from filter(None, clipped)


def _content(handle: Any, spend: Callable[[int], None]) -> tuple[bytes, str]:
    size = ctypes.c_ulong()
    is_inside = raw.FPDFAttachment_GetFile(handle, None, 0, size)
    spend(size.value)
    if not is_inside:
        return b"", "The PDF names this file but does not hold it. Ask for it."
    try:
        check_size(size.value)
    except Refused as refused:
        return b"", refused.reason
    buffer = ctypes.create_string_buffer(size.value)
    raw.FPDFAttachment_GetFile(handle, buffer, size.value, size)
    return buffer.raw, ""
