"""A Word document's paragraphs and tables, in reading order."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from xml.etree.ElementTree import Element

from reading.intake.composing import BLANK, NO_MARKS, Marks, Piece
from reading.intake.pages import MarkKind
from reading.intake.word.inline import LINE_BREAK, PAGE_BREAK, TRACKED, Inline
from reading.intake.word.package import Package, is_on, setting
from reading.intake.word.styles import Numbering, Styles
from reading.intake.word.tidying import tidy

Paragraph = list[Piece]
_NOTE_MARKS = {"comment": frozenset({MarkKind.ADDED}), "footnote": NO_MARKS, "endnote": NO_MARKS}
_LONGEST_CELL = 4  # paragraphs; a longer cell is a page laid out in a table, not an entry


class BodyReader:
    def __init__(self, package: Package, styles: Styles, inner_lines: Callable[[Element], list[Paragraph]]) -> None:
        self._styles, self._inner_lines = styles, inner_lines
        self._numbering = Numbering(package, self._styles)
        self._notes = {(kind, n.get("id", "")): n for kind in _NOTE_MARKS for n in package.entries(f"{kind}s", kind)}

    def read(self, parent: Iterable[Element], marks: Marks = NO_MARKS, *, shaded: bool = False) -> Iterator[Paragraph]:
        for child in parent:
            if child.tag == "p":
                yield from self._paragraph(child, marks, shaded=shaded)
            elif child.tag == "tbl":
                for row in _children(child, "tr"):
                    yield from self._row(row, marks, shaded=shaded or child.find("tblPr/tblStyle") is not None)
            elif child.tag == "sdt" and is_on(child, "sdtPr/showingPlcHdr"):
                yield [Piece(BLANK, marks)]
            elif child.tag == "altChunk":
                yield from self._inner_lines(child)
            elif not child.tag.endswith("Pr"):
                tracked = {TRACKED[child.tag]} if child.tag in TRACKED else set()
                yield from self.read(child, marks | tracked, shaded=shaded)

    def _paragraph(self, paragraph: Element, marks: Marks, *, shaded: bool) -> Iterator[Paragraph]:
        inline = Inline(self._styles, paragraph, shaded or _is_shaded(paragraph, "pPr/shd"))
        inline.read(paragraph, marks)
        pieces = inline.pieces
        if (label := self._numbering.label(paragraph)) and pieces:
            pieces.insert(0, Piece(f"{label} "))
        for note in inline.notes:
            # Taken out as it is read, so that a note which cites itself ends.
            lines = self.read(self._notes.pop(note, Element("missing")), _NOTE_MARKS[note[0]])
            pieces += [piece for line in lines for piece in (Piece(" "), *line)]
        yield from [[PAGE_BREAK]] if is_on(paragraph, "pPr/pageBreakBefore") else []
        yield from _lines(pieces)
        for box, box_marks in inline.text_boxes:
            yield from self.read(box, box_marks, shaded=True)
        section = paragraph.find("pPr/sectPr")
        if section is not None and setting(section, "type") != "continuous":
            yield [PAGE_BREAK]

    def _row(self, row: Element, marks: Marks, *, shaded: bool) -> Iterator[Paragraph]:
        marks |= {mark for tag, mark in TRACKED.items() if row.find(f"trPr/{tag}") is not None}
        cells = list(_children(row, "tc"))
        contents = [
            [
                line
                for line in self.read(cell, marks, shaded=shaded or _is_shaded(cell, "tcPr/shd"))
                if line != [PAGE_BREAK]
            ]
            for cell in cells
        ]
        is_layout = len(cells) == 1 or len(contents[0] if cells else []) > _LONGEST_CELL
        if is_layout or any(cell.find("tbl") is not None for cell in cells):
            yield from (line for lines in contents for line in lines)
            return
        hidden = [line for lines in contents for line in lines if _is_hidden(line[0])]
        shown = [_join([line for line in lines if line not in hidden], " ") for lines in contents]
        yield _join([[replace(p, text=p.text.replace("\t", " ")) for p in cell] for cell in shown], "\t")
        yield from hidden


def _children(parent: Element, tag: str) -> Iterator[Element]:
    """Rows and cells may be wrapped in content controls."""
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag in ("sdt", "sdtContent", "customXml"):
            if is_on(child, "sdtPr/showingPlcHdr"):
                for index, text in enumerate(child.iter("t")):
                    text.text = "" if index else BLANK
            yield from _children(child, tag)


def _is_shaded(element: Element, path: str) -> bool:
    shading = element.find(path)
    return shading is not None and shading.get("fill", "auto").upper() not in ("AUTO", "FFFFFF")


def _is_hidden(piece: Piece) -> bool:
    return MarkKind.HIDDEN in piece.marks


def _join(parts: list[Paragraph], separator: str) -> Paragraph:
    return [piece for part in parts for piece in (Piece(separator), *part)][1:]


def _lines(pieces: list[Piece]) -> Iterator[Paragraph]:
    """A line break starts a line unless the sentence plainly runs on. Hidden words get a line of their own."""
    shown = [piece for piece in pieces if not _is_hidden(piece)]
    for index, piece in enumerate(shown[:-1]):
        if (
            piece == LINE_BREAK
            and shown[index + 1].text.lstrip()[:2].isalpha()
            and shown[index + 1].text.lstrip()[0].islower()
        ):
            shown[index] = Piece(" ")
    for is_break, group in groupby(shown, key=lambda piece: piece in (LINE_BREAK, PAGE_BREAK)):
        line = list(group)
        line = [PAGE_BREAK] * (PAGE_BREAK in line) if is_break else tidy(line)
        yield from [line] if line else []
    if hidden := tidy([piece for piece in pieces if _is_hidden(piece)]):
        yield hidden
