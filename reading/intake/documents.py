"""One document to its pages. Each format's libraries load only when a file needs them, so text starts fast."""

from reading.intake import formats
from reading.intake.pages import Page, PageStore
from reading.intake.plain import read_plain
from reading.intake.refusal import NO_WORDS, NeedsOcr, Refused, check_size


def read_pages(name: str, data: bytes, store: PageStore | None = None, *, typed_only: bool = False) -> list[Page]:
    """Every page of the document, in order. Pages that needed OCR are taken from the store, or saved in it.

    With `typed_only`, a scanned page raises NeedsOcr instead. Asking `needs_ocr` first would parse the file twice.
    """
    check_size(len(data))
    pages = _read(formats.media_type(data), data, store, typed_only=typed_only)
    if not any(page.text.strip() for page in pages):
        raise Refused(NO_WORDS)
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


def _read(kind: str, data: bytes, store: PageStore | None, *, typed_only: bool) -> list[Page]:
    if kind == formats.TEXT:
        return read_plain(data)
    if kind == formats.PDF:
        from reading.intake.pdf import read_pdf

        return read_pdf(data, store, typed_only=typed_only)
    if kind in formats.WORD_PROCESSED:
        from reading.intake.word import read_word

        return read_word(data, store, typed_only=typed_only)
    if kind in formats.PICTURES:
        if typed_only:
            raise NeedsOcr
        from reading.intake.scan import read_picture

        return read_picture(data, store)
    if kind in formats.CONTAINERS:
        raise Refused("This is a ZIP or a mail where one document is wanted. Unpack it and give the document itself.")
    raise Refused(formats.UNSUPPORTED.get(kind, formats.UNSUPPORTED[formats.UNKNOWN]))
