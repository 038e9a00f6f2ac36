"""The blocks that memo.typ sets. Text reaches Typst as data, and never as markup."""

from collections.abc import Iterator
from typing import Any

from review.reports.cells import Table, in_words

Block = dict[str, Any]
ROWS_A_BLOCK = 250


def section(title: str, note: str = "") -> Block:
    return {"type": "heading", "text": title, "note": note}


def footnote(text: str) -> Block:
    return {"type": "footnote", "text": text}


def terms(pairs: list[tuple[str, str]]) -> Block:
    return {"type": "terms", "rows": pairs}


def table_blocks(table: Table[Any], total_name: str = "") -> Iterator[Block]:
    columns = [{"title": each.title, "width": each.width, "is_figure": each.is_figure} for each in table.columns]
    rows = [[in_words(cell) for cell in line] for line in table.lines()]
    for start in range(0, len(rows), ROWS_A_BLOCK):
        part = rows[start : start + ROWS_A_BLOCK]
        yield {"type": "table", "columns": columns, "rows": part, "total": total_name or None}
