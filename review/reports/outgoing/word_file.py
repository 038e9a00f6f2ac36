"""A Word file that its reader can edit: paragraphs and plain tables, in the styles of word_styles.xml."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, NamedTuple

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement, parse_xml
from docx.shared import Inches
from docx.table import _Cell, _Row
from docx.text.paragraph import Paragraph

from reading.cap import assert_within_cap
from review.reports.outgoing.words import Ink, Words
from review.reports.printable import FROM_RIGHT, without_controls

STYLES = Path(__file__).with_name("word_styles.xml")
PAGE_WIDTH, MARGIN = 8.5, 0.875  # inches
LONGEST_UNSPLIT_ROW = 1500  # characters
LONGEST_PROPERTY = 255
_CHARACTER_STYLES = {Ink.STRONG: "Strong", Ink.QUIET: "Quiet"}
_KEPT_PARTS = (RELATIONSHIP_TYPE.STYLES, RELATIONSHIP_TYPE.SETTINGS)
_WORD_2013 = {"name": "compatibilityMode", "uri": "http://schemas.microsoft.com/office/word", "val": "15"}


class Line(NamedTuple):
    words: Sequence[Words]
    style: str = "Cell"


def line(text: str, style: str = "Cell", ink: Ink = Ink.PLAIN) -> Line:
    return Line([Words(text, ink)], style)


class WordFile:
    def __init__(self, title: str, running_title: str, author: str, made_at: datetime) -> None:
        self._document = docx.Document()
        self._leave_the_template()
        about = self._document.core_properties
        about.title, about.author = (without_controls(text)[:LONGEST_PROPERTY] for text in (title, author))
        about.comments, about.last_modified_by = "", about.author
        about.created = about.modified = made_at.astimezone(UTC)
        section = self._document.sections[0]
        section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Inches(MARGIN)
        footer = section.footer.paragraphs[0]
        _fill(footer, line(f"{running_title}\tPage ", "Footer"))
        footer._p.append(number := OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
        number.append(footer.add_run("1")._r)

    def add(self, *lines: Line) -> None:
        for each in lines:
            _fill(self._document.add_paragraph(), each)

    def add_table(self, columns: Mapping[str, float], rows: Iterable[Sequence[Sequence[Line]]]) -> None:
        """`columns` has each title with its share of the width."""
        assert_within_cap(columns)
        table = self._document.add_table(0, 0)
        table._tbl.tblStyle_val, table.autofit = "Ruled", False
        for share in columns.values():
            table.add_column(Inches((PAGE_WIDTH - 2 * MARGIN) * share / sum(columns.values())))
        _fill_row(heading := table.add_row(), [[line(title, "CellHeading")] for title in columns])
        heading._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
        for cells in rows:
            _fill_row(table.add_row(), cells)

    def save(self, stream: IO[bytes]) -> None:
        self._document.save(stream)

    def _leave_the_template(self) -> None:
        """The library's own brings a preview picture, hundreds of styles, and Word's compatibility mode."""
        part = self._document.part
        self._document.styles.element[:] = [
            each for each in parse_xml(STYLES.read_bytes()) if isinstance(each.tag, str)
        ]
        for key in [key for key, each in part.rels.items() if each.reltype not in _KEPT_PARTS]:
            del part.rels[key]
        for key in [key for key, each in part.package.rels.items() if each.reltype == RELATIONSHIP_TYPE.THUMBNAIL]:
            del part.package.rels[key]
        self._document.settings.element[:] = [compatibility := OxmlElement("w:compat")]
        compatibility.append(OxmlElement("w:compatSetting", {qn(f"w:{name}"): _WORD_2013[name] for name in _WORD_2013}))


def _fill_row(row: _Row, cells: Sequence[Sequence[Line]]) -> None:
    if sum(len(words.text) for lines in cells for each in lines for words in each.words) <= LONGEST_UNSPLIT_ROW:
        row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
    for element, lines in zip(row._tr.tc_lst, cells, strict=True):
        cell = _Cell(element, row.table)
        for at, each in enumerate(lines or [line("")]):
            _fill(cell.add_paragraph() if at else cell.paragraphs[0], each)


def _fill(paragraph: Paragraph, content: Line) -> None:
    """Styles are set by their ids, since the library searches all styles for a name each time."""
    paragraph._p.style = content.style
    for text, ink in content.words:
        # Unless a mark ends it, an Arabic or Hebrew name changes places with the suite number after it.
        run = paragraph.add_run(FROM_RIGHT.sub("\\g<0>\u200e", without_controls(text)))
        if ink in _CHARACTER_STYLES:
            run._r.style = _CHARACTER_STYLES[ink]
        # Not by a style, which is lost when the words are pasted into another document.
        elif ink is Ink.STRUCK:
            run.font.strike = True
        elif ink is Ink.ADDED:
            run.font.underline = True
