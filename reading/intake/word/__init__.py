"""Word files. Their XML is read directly, because tracked changes, fields and text boxes are what matter here."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from reading.intake.composing import compose_page
from reading.intake.furniture import may_be_running
from reading.intake.pages import MarkKind, Origin, Page, PageStore
from reading.intake.refusal import Refused, check_page_count
from reading.intake.word.body import BodyReader, Paragraph
from reading.intake.word.inline import PAGE_BREAK, PICTURE
from reading.intake.word.package import DAMAGED, Package
from reading.intake.word.pasted import lift_scans


def read_word(data: bytes, store: PageStore | None) -> list[Page]:
    """Its own pages, then each scan that was pasted into it."""
    sheets, scans = _contents(data)
    pages = [compose_page(number, sheet, Origin.WORD) for number, sheet in enumerate(sheets, 1)]
    if scans:
        from reading.intake.scan import read_frame

        pages += [read_frame(scan, 1, number, store) for number, scan in enumerate(scans, len(sheets) + 1)]
    return pages


def has_pasted_scan(data: bytes) -> bool:
    return bool(lift_scans(*_opened(data)))


def pasted_scan(data: bytes, number: int) -> bytes:
    sheets, scans = _contents(data)
    return scans[number - len(sheets) - 1]


def _opened(data: bytes) -> tuple[Package, Element]:
    package = Package(data)
    body = package.document.find("body")
    if body is None:
        raise Refused(DAMAGED)
    if body.find(".//altChunk") is not None:
        raise Refused("The Word file holds text in another format. Open it in Word and save it again, or as PDF.")
    return package, body


def _contents(data: bytes) -> tuple[list[list[Paragraph]], list[bytes]]:
    package, body = _opened(data)
    scans = lift_scans(package, body)
    reader = BodyReader(package)
    try:
        sheets = _paginate(_without_logo(list(reader.read(body))))
        sheets[0][:0] = _running(reader, package, "header")
        sheets[-1] += _running(reader, package, "footer")
    except RecursionError as error:
        raise Refused(DAMAGED) from error
    sheets = [sheet for sheet in sheets if sheet or not scans]
    check_page_count(len(sheets) + len(scans))
    return sheets, scans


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
        raise Refused("The Word file holds only drawings. Save it as PDF, and they will be read by OCR.")
    return []


def _running(reader: BodyReader, package: Package, kind: str) -> list[Paragraph]:
    """Each distinct line of the headers or footers, once. A letterhead names the tenant, so it is not furniture."""
    lines: dict[str, Paragraph] = {}
    for line in (line for part in package.parts(kind) for line in reader.read(part) if line != [PAGE_BREAK]):
        pieces = [piece for piece in line if piece != PICTURE]
        text = "".join(piece.text for piece in pieces)
        is_furniture = may_be_running(text) and (
            kind == "footer" or "page" in text.lower() or text.strip("- ").isdigit()
        )
        marks = {MarkKind.FURNITURE} if is_furniture and not any(piece.marks for piece in pieces) else set()
        lines.setdefault(text, [replace(piece, marks=piece.marks | marks, other_hand=False) for piece in pieces])
    return list(lines.values())
