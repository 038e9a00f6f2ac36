"""A certificate as a text PDF."""

import io
from dataclasses import replace
from typing import Any
from xml.sax.saxutils import escape

from reportlab import platypus
from reportlab.lib import colors
from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY, TA_LEFT
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle

from evals.rendering.markup import Block, Hand, Prose, Span, Table
from evals.rendering.styles import Style

_TAGS = {
    Hand.PRINTED: "{}",
    Hand.TYPED: "<u>{}</u>",
    Hand.STRUCK: "<strike>{}</strike>",
    Hand.WRITTEN: '<font name="Helvetica-Oblique" color="#1a2a8c">{}</font>',
}


def draw_pdf(blocks: list[Block], style: Style) -> bytes:
    def number_page(canvas: Any, document: Any) -> None:
        if style.page_numbers:
            canvas.setFont("Helvetica", 8)
            canvas.drawCentredString(LETTER[0] / 2, 36, f"Page {document.page}")

    stream = io.BytesIO()
    margin = style.margin
    document = platypus.SimpleDocTemplate(stream, pagesize=LETTER, leftMargin=margin, rightMargin=margin, invariant=1)
    document.build([_flowable(block, style) for block in blocks], onFirstPage=number_page, onLaterPages=number_page)
    return stream.getvalue()


def _flowable(block: Block, style: Style) -> platypus.Flowable:
    if isinstance(block, Prose):
        return _paragraph(block.spans, style, heading=block.heading)
    return _table(block, style) if isinstance(block, Table) else platypus.PageBreak()


def _paragraph(spans: list[Span], style: Style, *, heading: bool = False) -> platypus.Paragraph:
    size = style.size + 2 * heading
    setting = ParagraphStyle(
        "text",
        fontName=f"{style.font}-Bold" if heading else style.font.replace("Times", "Times-Roman"),
        fontSize=size,
        leading=size * style.leading,
        spaceAfter=style.paragraph_gap + 4 * heading,
        alignment=TA_CENTER if heading else TA_JUSTIFY if style.justified else TA_LEFT,
    )
    words = "".join(_TAGS[span.hand].format(escape(span.text)) for span in spans)
    return platypus.Paragraph(words.replace("[ ]", "[&nbsp;]"), setting)


def _table(table: Table, style: Style) -> platypus.Table:
    count = max(len(row) for row in table.rows)
    rows = [row + [[]] * (count - len(row)) for row in table.rows]
    columns = [["".join(span.text for span in row[index]) for row in rows] for index in range(count)]
    least = [14 + 0.6 * style.size * min(max(map(len, " ".join(texts).split() or [""])), 14) for texts in columns]
    lengths = [min(max(12, *map(len, texts)), 45) for texts in columns]
    spare = LETTER[0] - 2 * style.margin - 18 - sum(least)
    widths = [width + spare * length / sum(lengths) for width, length in zip(least, lengths, strict=True)]
    cells = [[_paragraph(cell, replace(style, justified=False)) for cell in row] for row in rows]
    looks: list[Any] = [("VALIGN", (0, 0), (-1, -1), "TOP")]
    looks += [("GRID", (0, 0), (-1, -1), 0.5, colors.grey)] if style.ruled else []
    return platypus.Table(cells, colWidths=widths, style=looks, spaceAfter=style.paragraph_gap)
