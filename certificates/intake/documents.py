"""One document to its pages. Each format's libraries load only when a file needs them, so text starts fast."""

from certificates.intake import formats
from certificates.intake.pages import Origin, Page, PageStore
from certificates.intake.plain import read_plain
from certificates.intake.refusal import Refused, check_size

TYPESET_LONG_SIDE = 1650  # 150 dpi is sharp on a screen, and is drawn in half the time of the 200 that a scan needs


def read_pages(name: str, data: bytes, store: PageStore | None = None) -> list[Page]:
    """Every page of the document, in order. Pages that needed OCR are taken from the store, or saved in it."""
    check_size(len(data))
    pages = _read(formats.media_type(data), data, store)
    if not any(page.text.strip() for page in pages):
        raise Refused("The file is empty: no words were found in it.")
    return pages


def needs_ocr(data: bytes) -> bool:
    """Whether reading will be slow. A file that will be refused is not."""
    kind = formats.media_type(data)
    if kind not in (formats.PDF, formats.DOCX):
        return kind in formats.PICTURES
    from certificates.intake.pdf import has_scanned_page
    from certificates.intake.word import has_pasted_scan

    try:
        return has_scanned_page(data) if kind == formats.PDF else has_pasted_scan(data)
    except Refused:
        return False


def page_image(data: bytes, page: Page) -> bytes | None:
    """The page as an upright PNG that `page.words` lie on; nothing for a page of plain text or of Word."""
    if page.origin in (Origin.PLAIN, Origin.WORD):
        return None
    from certificates.intake.pdf import pdf_page
    from certificates.intake.scan.pictures import LONG_SIDE, as_png, fewest_bands, picture_page, turned
    from certificates.intake.word import pasted_scan

    kind = formats.media_type(data)
    if kind == formats.DOCX:
        picture = picture_page(pasted_scan(data, page.number), 1)
    elif kind == formats.PDF:
        picture = pdf_page(data, page.number, TYPESET_LONG_SIDE if page.origin is Origin.PDF else LONG_SIDE)
    else:
        picture = picture_page(data, page.number)
    picture = fewest_bands(picture)
    return as_png(turned(picture, page.rotation) if page.rotation else picture)


def _read(kind: str, data: bytes, store: PageStore | None) -> list[Page]:
    if kind == formats.TEXT:
        return read_plain(data)
    if kind == formats.PDF:
        from certificates.intake.pdf import read_pdf

        return read_pdf(data, store)
    if kind == formats.DOCX:
        from certificates.intake.word import read_word

        return read_word(data, store)
    if kind in formats.PICTURES:
        from certificates.intake.scan import read_picture

        return read_picture(data, store)
    if kind in (formats.ZIP, formats.MAIL):
        raise Refused("This is a ZIP or a mail where one document is wanted. Unpack it and give the document itself.")
    raise Refused(formats.UNSUPPORTED.get(kind, formats.UNSUPPORTED[formats.UNKNOWN]))
