"""One document to its pages. Each format's libraries load only when a file needs them, so text starts fast."""

from reading.intake import formats
from reading.intake.pages import Page, PageStore
from reading.intake.plain import read_plain
from reading.intake.refusal import Refused, check_size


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
    if kind not in (formats.PDF, *formats.WORD_PROCESSED):
        return kind in formats.PICTURES
    from reading.intake.pdf import has_scanned_page
    from reading.intake.word import has_pasted_scan

    try:
        return has_scanned_page(data) if kind == formats.PDF else has_pasted_scan(data)
    except Refused:
        return False


def _read(kind: str, data: bytes, store: PageStore | None) -> list[Page]:
    if kind == formats.TEXT:
        return read_plain(data)
    if kind == formats.PDF:
        from reading.intake.pdf import read_pdf

        return read_pdf(data, store)
    if kind in formats.WORD_PROCESSED:
        from reading.intake.word import read_word

        return read_word(data, store)
    if kind in formats.PICTURES:
        from reading.intake.scan import read_picture

        return read_picture(data, store)
    if kind in formats.CONTAINERS:
        raise Refused("This is a ZIP or a mail where one document is wanted. Unpack it and give the document itself.")
    raise Refused(formats.UNSUPPORTED.get(kind, formats.UNSUPPORTED[formats.UNKNOWN]))
