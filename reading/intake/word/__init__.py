"""Word files. Their XML is read directly, because tracked changes, fields and text boxes are what matter here."""

from reading.intake import formats
from reading.intake.composing import compose_page
from reading.intake.pages import Origin, Page, PageStore
from reading.intake.refusal import NeedsOcr, Refused, check_page_count
from reading.intake.word.body import Paragraph
from reading.intake.word.contents import contents_of
from reading.intake.word.inline import PAGE_BREAK, PICTURE


def read_word(data: bytes, store: PageStore | None, *, typed_only: bool = False) -> list[Page]:
    """Its own pages, then each scan that was pasted into it."""
    sheets, scans = _sheets_and_scans(data)
    if scans and typed_only:
        raise NeedsOcr
    pages = [compose_page(number, sheet, Origin.WORD) for number, sheet in enumerate(sheets, 1)]
    if scans:
        from reading.intake.scan import read_frame

        pages += [read_frame(scan, 1, number, store) for number, scan in enumerate(scans, len(sheets) + 1)]
    return pages


def has_pasted_scan(data: bytes) -> bool:
    return bool(_sheets_and_scans(data)[1])


def pasted_scan(data: bytes, number: int) -> bytes:
    sheets, scans = _sheets_and_scans(data)
    return scans[number - len(sheets) - 1]


def _sheets_and_scans(data: bytes) -> tuple[list[list[Paragraph]], list[bytes]]:
    contents = contents_of(formats.media_type(data), data)
    sheets = _paginate(_without_logo([line for block in contents.blocks for line in block]))
    sheets[0][:0] = contents.header
    sheets[-1] += contents.footer
    sheets = [sheet for sheet in sheets if sheet or not contents.scans]
    check_page_count(len(sheets) + len(contents.scans))
    return sheets, contents.scans


def _paginate(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    sheets: list[list[Paragraph]] = [[]]
    for paragraph in paragraphs:
        if paragraph == [PAGE_BREAK]:
            sheets.append([])
        else:
            sheets[-1].append(paragraph)
    return [sheet for sheet in sheets if sheet] or [[]]


def _without_logo(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A picture among the text is ink that was not read, such as a signature. One above it all is a logo."""
    for index, paragraph in enumerate(paragraphs):
        words = [piece for piece in paragraph if piece != PICTURE]
        if any(piece.text.strip() for piece in words):
            return [words, *paragraphs[index + 1 :]]
    if any(PICTURE in paragraph for paragraph in paragraphs):
        raise Refused("The document holds only drawings. Save it as PDF, and they will be read by OCR.")
    return []
