"""Text files: separated by commas, tabs, semicolons or bars, or printed in fixed columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from abstracts.rent_roll.sheets.grid import Row, Sheet, UnreadableSheet, squared, tidy

SEPARATORS = "\t;|,"
SAMPLE_ROWS = 300
SAMPLE_BYTES = 200_000

_END = "\x01"  # tidied away with the other control characters
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_GUTTER = re.compile(r"\S {2,}(?=\S)")


def delimited_sheet(name: str, text: str) -> Sheet:
    try:
        separator = _separator(text)
        lengths: list[int] = []
        rows = squared(_tidied(_split(text, separator) if separator else _fixed_columns(text), lengths))
        return Sheet(name, "", rows, lengths=lengths if separator else [])
    except csv.Error as error:
        raise UnreadableSheet(f"the text cannot be split into cells ({error}). A quote may be unclosed.") from error


def _tidied(rows: Iterator[Row], lengths: list[int]) -> Iterator[Row]:
    for row in rows:
        lengths.append(len(row))
        yield [tidy(cell) for cell in row]


def _split(text: str, separator: str) -> Iterator[Row]:
    # The closing line ends up inside a cell if the last quote is never closed.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}", newline=""), delimiter=separator, skipinitialspace=True)
    line = 0
    for row in reader:
        if reader.line_num > line + 1 and any(_swallows_rows(cell, separator) for cell in row):
            raise UnreadableSheet(f"a quote that opens on line {line + 1} is not closed, and hides the rows after it.")
        line = reader.line_num
        yield row


def _swallows_rows(cell: str, separator: str) -> bool:
    lines = cell.splitlines()[1:]
    return _END in lines or any(len(re.findall(rf"{re.escape(separator)}(?! |\d{{3}}\b)", line)) >= 2 for line in lines)


def _separator(text: str) -> str | None:
    if declared := _DECLARED_SEPARATOR.match(text):
        return declared[1]
    sample = text[:SAMPLE_BYTES]
    scores = {separator: _cells_split(sample, separator) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    gutters = sum(len(_GUTTER.findall(line)) for line in sample.splitlines()[:SAMPLE_ROWS])
    return None if gutters > 1.5 * scores[best] else best


def _cells_split(sample: str, separator: str) -> int:
    """How many cuts the separator makes in rows of a common width. A comma inside a number is no cut."""
    if separator == "," and re.search("[\t;|]|  ", sample):
        sample = re.sub(r"(?<=\d),(?=\d{3}(?!\d)|\d\d?(?:[\t;| \r\n]|$))", "", sample)
    rows = csv.reader(io.StringIO(sample[: csv.field_size_limit()], newline=""), delimiter=separator)
    widths = Counter(len(row) - 1 for row in islice(rows, SAMPLE_ROWS) if row)
    return sum(sorted((cuts * count for cuts, count in widths.items()), reverse=True)[:3])


def _fixed_columns(text: str) -> Iterator[Row]:
    """Cut where nearly every line of the table has a space."""
    lines = text.expandtabs().splitlines()
    gutters = {line: len(_GUTTER.findall(line)) for line in lines[:SAMPLE_ROWS]}
    table = [line for line, count in gutters.items() if count >= max(1, 0.6 * max(gutters.values()))]
    inked = Counter(n for line in table for word in re.finditer(r"\S+(?: \S+)*", line) for n in range(*word.span()))
    stray = len(table) // 12
    starts = [n for n in sorted(inked) if inked[n] > stray >= inked[n - 1]]
    ends = [n + 1 for n in sorted(inked) if inked[n] > stray >= inked[n + 1]]
    for line in lines:
        row = [""] * max(len(starts), 1)
        for word in re.finditer(r"\S+(?: \S+)*", line):
            overlaps = [
                min(end, word.end()) - max(start, word.start()) for start, end in zip(starts, ends, strict=True)
            ]
            row[overlaps.index(max(overlaps)) if overlaps else 0] += f" {word[0]}"
        yield row
