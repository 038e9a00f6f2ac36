"""Opens PDFs, one thread at a time, and maps a page's own space to the page as it is shown."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reading.intake.layout.sheet import Box, Point
from reading.intake.pages import Page
from reading.intake.refusal import Refused, check_page_count

# PDFium is not thread-safe, even across documents. Every use of it in the process holds this lock.
PDFIUM_LOCK = threading.RLock()
_DAMAGED = "The PDF is damaged or cut short. Ask for it again, or open it and print it to a new PDF."
_LOCKED = {
    raw.FPDF_ERR_PASSWORD: "The PDF is locked with a password. Open it and print it to a new PDF.",
    raw.FPDF_ERR_SECURITY: "The PDF is locked to a certificate or a rights server. Ask for an unlocked copy.",
}


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    """The lock is free while the caller holds the document, so that other threads go on during its OCR."""
    # PDFium would fall back on an earlier revision: the form as it was before the tenant filled it in.
    if data.rfind(b" 0 obj") > data.rfind(b"startxref"):
        raise Refused(_DAMAGED)
    with PDFIUM_LOCK:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            raise Refused(_LOCKED.get(getattr(error, "err_code", None), _DAMAGED)) from error
    try:
        with PDFIUM_LOCK:
            check_page_count(len(document))
            document.init_forms()
        yield document
    finally:
        with PDFIUM_LOCK:
            document.close()


def check_not_dynamic(document: pdfium.PdfDocument, pages: list[Page]) -> None:
    """A dynamic form shows only a page that asks for Adobe's own reader."""
    if len(pages) > 1 or "adobe" not in pages[0].text.lower():
        return
    with PDFIUM_LOCK:
        if document.get_formtype() in (raw.FORMTYPE_XFA_FULL, raw.FORMTYPE_XFA_FOREGROUND):
            raise Refused("The PDF is a dynamic (XFA) form. Open it in Adobe Reader and print it to a new PDF.")


def page_numbers(document: pdfium.PdfDocument) -> range:
    with PDFIUM_LOCK:
        return range(1, len(document) + 1)


@contextmanager
def held_page(document: pdfium.PdfDocument, number: int) -> Iterator[pdfium.PdfPage]:
    # Everything is closed under the lock: left to the garbage collector, it could be closed on any thread.
    with PDFIUM_LOCK:
        try:
            page = document[number - 1]
            try:
                yield page
            finally:
                page.close()
        except pdfium.PdfiumError as error:
            raise Refused(f"Page {number} cannot be read. {_DAMAGED}") from error


@dataclass(frozen=True)
class Frame:
    """The visible part of a page, turned clockwise by some quarter turns, measured from its top left."""

    left: float
    bottom: float
    right: float
    top: float
    turns: int

    @property
    def size(self) -> Point:
        width, height = max(self.right - self.left, 1), max(self.top - self.bottom, 1)
        return (height, width) if self.turns % 2 else (width, height)

    def point(self, x: float, y: float) -> Point:
        match self.turns:
            case 0:
                return x - self.left, self.top - y
            case 1:
                return y - self.bottom, x - self.left
            case 2:
                return self.right - x, y - self.bottom
            case _:
                return self.top - y, self.right - x

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x0, y0), (x1, y1) = self.point(left, bottom), self.point(right, top)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def frame_of(page: pdfium.PdfPage, turns: int) -> Frame:
    left, bottom, right, top = page.get_bbox()
    return Frame(left, bottom, right, top, turns)
