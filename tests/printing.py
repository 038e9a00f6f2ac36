"""Rows of cells printed to a PDF, as a spreadsheet or a property system would. ">" merges a cell with the last."""

import io
import re
from dataclasses import dataclass

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

MARGIN = 30


@dataclass
class Printer:
    header: range = range(1, 2)
    font: str = "Helvetica"
    size: float = 8
    wrap_at: float = 400  # points; a heading wraps at the width of its column's cells
    stands: str = "top"  # or "middle" or "bottom", beside a wrapped cell
    headings: str = "left"  # or "centre" or "right"
    padding: float = 4
    rows_a_page: int = 40
    repeats_header: bool = True
    ruled: bool = False

    def pdf(self, rows):
        count = max(map(len, rows))
        rows = [[cell.replace("^", "").lstrip("'").replace("\\n", " ") for cell in row] for row in rows]
        rows = [row + [""] * (count - len(row)) for row in rows]
        self.widths = [self._width(rows, column) + 2 * self.padding for column in range(count)]
        stream, head, body = io.BytesIO(), rows[: self.header.stop], rows[self.header.stop :]
        canvas = Canvas(stream, (max(792, sum(self.widths) + 2 * MARGIN), 612), invariant=True)
        for page, start in enumerate(range(0, len(body), self.rows_a_page), 1):
            canvas.setFont(self.font, self.size)
            canvas.drawString(MARGIN, 20, "Printed 12/3/2026 9:15 AM")
            canvas.drawRightString(760, 20, f"Page {page}")
            top = 612 - MARGIN
            for n, row in enumerate(head if page == 1 or self.repeats_header else []):
                top = self._draw(canvas, row, top, is_heading=n in self.header)
            for row in body[start : start + self.rows_a_page]:
                top = self._draw(canvas, row, top, is_heading=False)
            canvas.showPage()
        canvas.save()
        return stream.getvalue()

    def _width(self, rows, column):
        parts = ["00"]
        for n, row in enumerate(rows[self.header.start :], self.header.start):
            if sum(map(bool, row)) > 1 and row[column + 1 : column + 2] != [">"]:
                parts += row[column].split() if n in self.header else self._lines(row[column], self.wrap_at)
        return max(stringWidth(part, self.font, self.size) for part in parts)

    def _lines(self, cell, width):
        return simpleSplit(cell, self.font, self.size, width + 0.01)

    def _draw(self, canvas, row, top, is_heading):
        cells, pitch = [], 1.2 * self.size
        for column, cell in enumerate(row):
            if cell and cell != ">":
                span = next(n for n, each in enumerate([*row[column + 1 :], ""], 1) if each != ">")
                left, width = MARGIN + sum(self.widths[:column]), sum(self.widths[column : column + span])
                runs_on = sum(map(bool, row)) == 1 or (not is_heading and not any(row[column + 1 : column + 3]))
                lines = [cell] if runs_on else self._lines(cell, width - 2 * self.padding)
                side = "right" if re.fullmatch(r"[-($]*[\d,./-]+\)?", cell) else "left"
                cells.append((lines, left, width, ("centre" if span > 1 else self.headings) if is_heading else side))
        depth = max((len(lines) for lines, *_ in cells), default=1)
        for lines, left, width, side in cells:
            drop = (depth - len(lines)) * {"top": 0, "middle": 0.5, "bottom": 1}[self.stands]
            for n, line in enumerate(lines, 1):
                spare = width - 2 * self.padding - stringWidth(line, self.font, self.size)
                x = left + self.padding + max(spare, 0) * {"left": 0, "centre": 0.5, "right": 1}[side]
                canvas.drawString(x, top - (drop + n) * pitch, line)
            if self.ruled and len(cells) > 1:
                canvas.rect(left, top - depth * pitch - 3, width, depth * pitch + 2)
        return top - depth * pitch - 2
