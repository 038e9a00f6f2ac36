"""PDFs: each page from its own text where that is just what it shows, else by OCR."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import pypdfium2 as pdfium
from PIL import Image

from reading.intake.layout import lay_out
from reading.intake.pages import Origin, Page, PageStore
from reading.intake.pdf.attachments import is_portfolio_cover
from reading.intake.pdf.content import read_content
from reading.intake.pdf.opening import check_not_dynamic, held_page, opened, page_numbers
from reading.intake.pdf.scanned import add_known_words, extra_turns, is_scanned, render, render_for_ocr
from reading.intake.pdf.sheets import build_sheet
from reading.intake.refusal import NeedsOcr, Refused
from reading.intake.scan import scanned_page
from reading.intake.scan.pictures import LONG_SIDE
from reading.intake.scan.process import OCR


def read_pdf(data: bytes, store: PageStore | None, *, typed_only: bool = False) -> list[Page]:
    with opened(data) as document:
        if is_portfolio_cover(document, data):
            raise Refused("The PDF is a portfolio of other files where one document is wanted. Give that document.")
        pages = [
            (store.get(number) if store is not None else None)
            or _read_page(document, number, store, typed_only=typed_only)
            for number in page_numbers(document)
        ]
        check_not_dynamic(document, pages)
    return pages


def has_scanned_page(data: bytes) -> bool:
    with opened(data) as document:
        for number in page_numbers(document):
            with held_page(document, number) as page:
                if is_scanned(page, read_content(page)):
                    return True
    return False


def pdf_page(data: bytes, number: int, long_side: int = LONG_SIDE) -> Image.Image:
    with opened(data) as document, held_page(document, number) as page:
        return render(page, long_side)


def _read_page(document: pdfium.PdfDocument, number: int, store: PageStore | None, *, typed_only: bool) -> Page:
    with _uncollected():
        with held_page(document, number) as page:
            content = read_content(page)
            turns = extra_turns(page, content)
            if (is_a_scan := is_scanned(page, content)) and typed_only:
                raise NeedsOcr
            picture = render_for_ocr(page, content) if is_a_scan else None
        if picture is None:
            sheet = build_sheet(content)
            del content  # while the collector is still off
            return lay_out(sheet, number, Origin.PDF, -90.0 * turns % 360)
    scan = OCR.read(picture, number)
    add_known_words(scan, content)
    read = scanned_page(replace(scan, rotation=(scan.rotation - 90 * turns) % 360), number)
    if store is not None:
        store.put(read)
    return read


@contextmanager
def _uncollected() -> Iterator[None]:
    """A page makes ten thousand short-lived objects. Searching them for cycles would take a tenth of its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
