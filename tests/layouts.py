"""Invented rent rolls in many layouts, from tests/data/layouts, each with its model-labelled key.

"=== name.ext" starts a file and "--- name" a sheet. Cells are parted by "|"; ">" merges a cell with the one on its
left and "^" with the one above. In a workbook, plain numbers and ISO dates are stored as such unless they start
with "'". "key:" names the items, and each later line is a suite with its values; "-" is a value that must be empty.
"answer:" gives a person's answer to a question that the file leaves open.
"""

import csv
import html
import io
import re
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import xlsxwriter

ITEMS = {
    "rent": "base-rent",
    "deposit": "security-deposit",
    "prepaid": "prepaid-rent",
    "expiry": "lease-expiration",
    "options": "renewal-options",
    "default": "landlord-default",
}


@dataclass
class Layout:
    name: str
    sheets: dict[str, list[list[str]]] = field(default_factory=dict)
    key: dict[str, dict[str, str]] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)

    @property
    def data(self):
        rows = next(iter(self.sheets.values()))
        match self.name.rpartition(".")[2]:
            case "xlsx":
                return workbook(self.sheets)
            case "xls":
                return web_page(rows)
            case "prn":
                return "\r\n".join("|".join(row) for row in rows).encode()
            case "tsv":
                return text_file(rows, "\t", "utf-16")
            case "txt":
                return text_file(rows, ";", "cp1252")
        return text_file(rows)


def grid(text):
    return [line.strip().split("|") for line in text.strip().splitlines()]


def text_file(rows, separator=",", encoding="utf-8"):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([_unmerged(cell) for cell in row] for row in rows)
    return stream.getvalue().encode(encoding)


def workbook(sheets):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True, "default_date_format": "m/d/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for top, left, cell, down, across in _cells(rows):
                if down or across:
                    sheet.merge_range(top, left, top + down, left + across, "")
                sheet.write(top, left, _typed(cell))
    return stream.getvalue()


def web_page(rows):
    lines = [[] for _ in rows]
    for top, _, cell, down, across in _cells(rows):
        lines[top].append(f'<td rowspan="{down + 1}" colspan="{across + 1}">{html.escape(cell) or "&nbsp;"}</td>')
    return f"<html><body><table>{''.join('<tr>' + ''.join(line) + '</tr>' for line in lines)}</table>".encode()


def _unmerged(cell):
    return "" if cell in (">", "^") else cell.replace("\\n", "\n")


def _typed(cell):
    if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        return date.fromisoformat(cell)
    return float(cell) if re.fullmatch(r"-?\d+(\.\d+)?", cell) else _unmerged(cell).removeprefix("'")


def _cells(rows):
    for top, row in enumerate(rows):
        for left, cell in enumerate(row):
            if cell not in (">", "^"):
                below = [each[left] if left < len(each) else "" for each in rows[top + 1 : top + 20]]
                yield top, left, cell, _run(below, "^"), _run(row[left + 1 :], ">")


def _run(cells, mark):
    return next(n for n, cell in enumerate([*cells, ""]) if cell != mark)


def layouts_in(path):
    for part in re.split(r"^=== ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        body, _, key = part.partition("\nkey: ")
        name, *lines = body.split("\n")
        layout, sheet = Layout(name), "Sheet1"
        for line in lines:
            if line.startswith("--- "):
                sheet = line[4:]
            elif line.startswith("answer: "):
                layout.answers.update([line[8:].split("=")])
            else:
                layout.sheets.setdefault(sheet, []).append(line.split("|"))
        items, *suites = key.strip().splitlines()
        for suite, *values in (line.split("|") for line in suites):
            named = zip(items.split(), values, strict=True)
            layout.key[suite] = {ITEMS[item]: value for item, value in named if value != "-"}
        yield layout


FOLDER = Path(__file__).parent / "data" / "layouts"
LAYOUTS = [layout for path in sorted(FOLDER.glob("*.txt")) for layout in layouts_in(path)]
