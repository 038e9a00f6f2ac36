"""The markup of a certificate's text, parsed."""

import re
from dataclasses import dataclass
from enum import StrEnum


class Hand(StrEnum):
    PRINTED = "printed"
    TYPED = "typed"
    STRUCK = "struck"
    WRITTEN = "written"


@dataclass(frozen=True)
class Span:
    text: str
    hand: Hand


@dataclass(frozen=True)
class Prose:
    spans: list[Span]
    heading: bool = False


@dataclass(frozen=True)
class Table:
    rows: list[list[list[Span]]]


class PageBreak:
    pass


Block = Prose | Table | PageBreak

_SPAN = re.compile(r"(?P<printed>_{5,})|__(?P<typed>[^_].*?)__|~~(?P<struck>.+?)~~|<<(?P<written>.+?)>>")


def parse(text: str) -> list[Block]:
    blocks: list[Block] = []
    in_table = False
    for line in (line.strip() for line in text.splitlines()):
        if line.startswith("|"):
            row = [_spans(cell.strip()) for cell in line[1:].removesuffix("|").split("|")]
            if in_table and isinstance(blocks[-1], Table):
                blocks[-1].rows.append(row)
            else:
                blocks.append(Table([row]))
        elif line == "---":
            blocks.append(PageBreak())
        elif line:
            words = re.sub(r"^#+ ", "", line)
            blocks.append(Prose(_spans(words), heading=words != line))
        in_table = line.startswith("|")
    return blocks


def printed_text(text: str) -> str:
    """The words without their markup, as intake should give them: a paragraph or a row a line, tabs between cells."""
    lines = []
    for block in parse(text):
        rows = block.rows if isinstance(block, Table) else [[block.spans]] if isinstance(block, Prose) else []
        lines += ["\t".join("".join(span.text for span in cell) for cell in row) for row in rows]
    return "\n".join(lines)


def _spans(text: str, hand: Hand = Hand.PRINTED) -> list[Span]:
    spans, done = [], 0
    for found in _SPAN.finditer(text):
        inner = Hand(str(found.lastgroup))
        spans.append(Span(text[done : found.start()], hand))
        if inner is Hand.PRINTED:
            spans.append(Span(found[0], hand))
        else:  # a typed value inside a struck sentence is struck too
            spans += _spans(found[inner], hand if inner is Hand.TYPED and hand is not Hand.PRINTED else inner)
        done = found.end()
    return [span for span in (*spans, Span(text[done:], hand)) if span.text]
