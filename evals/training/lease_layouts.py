"""A tagged paper as other programs would have set it out: real text comes with its tables and headings in pieces."""

import random
import re
from collections.abc import Iterator

_BAR = re.compile(r" ?\| ?")
_NUMBERED = re.compile(r"^(\d\d?\.(?:\d\d?\.?)?|\(\w{1,3}\)|[A-Z]\.) +")
_RUN_IN_HEADING = re.compile(r"^((?:\S{1,7} )?(?:[A-Z][a-z]+ ){0,3}[A-Z][a-z]+[.:]) (?=[A-Z{$])")
_STAMPS = (
    "EXECUTION COPY",
    "Exhibit 10.4",
    "EX-10.2 3 d4417ex102.htm EX-10.2",
    "Envelope ID: 4C1F-77A0",
    "Initials: ____",
)
_STRAYS = ("{}", "-{}-", "Page {}", "- {} -", "{} | 20417735.4", "Landlord's Initials ___ Tenant's Initials ___")


def laid_out(markup: str, chance: random.Random) -> str:
    cell_gap = chance.choice([" | ", " | ", "\n", "\n", " "])
    after_number = chance.choice([" ", " ", " | ", "\n", ""])
    parts_headings, drops_signs = chance.random() < 0.3, chance.random() < 0.1
    lines = [chance.choice(_STAMPS)] if chance.random() < 0.2 else []
    for line in _with_longer_tables(markup.splitlines(), chance):
        if drops_signs and "|" in line and "{from" in line:
            line = line.replace("$", "")
        if parts_headings:
            line = _RUN_IN_HEADING.sub(r"\1\n", line)
        lines.append(_BAR.sub(cell_gap, _NUMBERED.sub(lambda match: match[1] + after_number, line)))
        if chance.random() < 0.03:
            lines.append(chance.choice(_STRAYS).format(chance.randint(2, 60)))
    text = "\n".join(lines)
    return re.sub(r'"([^"\n]*)"', r"“\1”", text).replace("'", "’") if chance.random() < 0.5 else text


def _with_longer_tables(lines: list[str], chance: random.Random) -> Iterator[str]:
    """So that some passages start in the middle of one."""
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        is_last_row = "|" in line and "{from" in line and "{from" not in below
        yield from [line] * (chance.randint(2, 7) if is_last_row and chance.random() < 0.15 else 1)
