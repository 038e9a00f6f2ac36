"""A certificate as a Word file."""

import io
import zipfile

import docx
from docx.document import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from evals.rendering.markup import Block, Hand, Prose, Span, Table
from evals.rendering.styles import Style

_FONTS = {"Times": "Times New Roman", "Helvetica": "Arial", "Courier": "Courier New"}
_TRACKED = {Hand.STRUCK: "w:del", Hand.WRITTEN: "w:ins"}


def write_word(blocks: list[Block], style: Style) -> bytes:
    document = docx.Document()
    font = document.styles["Normal"].font
    font.name, font.size = _FONTS[style.font], Pt(style.size)
    for block in blocks:
        if isinstance(block, Prose):
            _write(document.add_paragraph(style="Heading 1" if block.heading else None), block.spans, style)
        elif isinstance(block, Table):
            _add_table(document, block, style)
        else:
            document.add_page_break()  # type: ignore[no-untyped-call]
    for number, change in enumerate(document.element.iter(qn("w:del"), qn("w:ins"))):
        change.set(qn("w:id"), str(number))
    stream = io.BytesIO()
    document.save(stream)
    return _without_times(stream)


def _add_table(document: Document, table: Table, style: Style) -> None:
    grid = document.add_table(len(table.rows), max(map(len, table.rows)), "Table Grid" if style.ruled else None)
    for cells, row in zip(table.rows, grid.rows, strict=True):
        for spans, cell in zip(cells, row.cells, strict=False):
            _write(cell.paragraphs[0], spans, style)


def _write(paragraph: Paragraph, spans: list[Span], style: Style) -> None:
    for span in spans:
        run = paragraph.add_run(span.text)
        if style.tracked and span.hand in _TRACKED:
            change = OxmlElement(_TRACKED[span.hand], {qn("w:author"): "Tenant"})
            run.element.addprevious(change)
            change.append(run.element)
            for text in run.element.findall(qn("w:t")) if span.hand is Hand.STRUCK else ():
                text.tag = qn("w:delText")
        else:
            run.underline = span.hand is Hand.TYPED or None
            run.italic = span.hand is Hand.WRITTEN or None
            run.font.strike = span.hand is Hand.STRUCK or None


def _without_times(package: io.BytesIO) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(package) as source, zipfile.ZipFile(stream, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return stream.getvalue()
