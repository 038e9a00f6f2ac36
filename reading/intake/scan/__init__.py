"""Scans and photos. OCR runs in a process of its own, so this one never loads OpenCV or the models."""

from dataclasses import replace

from reading.intake.layout import lay_out
from reading.intake.pages import Origin, Page, PageStore, Word
from reading.intake.scan.pictures import count_pages, picture_page
from reading.intake.scan.process import OCR, Scan


def read_picture(data: bytes, store: PageStore | None) -> list[Page]:
    return [read_frame(data, number, number, store) for number in range(1, count_pages(data) + 1)]


def read_frame(data: bytes, frame: int, number: int, store: PageStore | None) -> Page:
    """One frame of a picture file, as the document's page `number`."""
    page = store.get(number) if store is not None else None
    if page is None:
        page = scanned_page(OCR.read(picture_page(data, frame), number), number)
        if store is not None:
            store.put(page)
    return page


def scanned_page(scan: Scan, number: int) -> Page:
    page = lay_out(scan.sheet, number, Origin.OCR, round(scan.rotation, 2))
    return replace(page, words=tuple(_as_photographed(word, scan) for word in page.words)) if scan.fan else page


def _as_photographed(word: Word, scan: Scan) -> Word:
    """Lines that fanned out were levelled to be read, but the page's picture is only ever turned."""
    spread = 1 + scan.fan * scan.sheet.width * ((word.left + word.right) / 2 - 0.5)
    top, bottom = (round(min(max((edge - 0.5) * spread + 0.5, 0), 1), 4) for edge in (word.top, word.bottom))
    return replace(word, top=top, bottom=bottom)
