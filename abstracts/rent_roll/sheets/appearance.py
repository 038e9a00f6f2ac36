"""A sheet as a person sees it: what is hidden or struck out is not live, and a format's units belong to the value."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from abstracts.rent_roll.sheets.formulas import Calculator
from abstracts.rent_roll.sheets.grid import (
    NO_STORED_VALUE,
    Place,
    Row,
    Sheet,
    StoredFrom1904,
    StoredNumber,
    column_letters,
    squared,
    tidy,
)
from abstracts.rent_roll.sheets.number_formats import adds_nothing, formatted

OVERSTROKE = "\u0336"
STRUCK = "it is struck out"
PART_STRUCK = "part of its figure is struck out"
UNSEEN = "it is hidden"
MOST_NAMED = 200

_ORDINAL = re.compile(r"st|nd|rd|th", re.IGNORECASE)
_ONE_FIGURE = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d\d)?|\d+(?:\.\d\d?)?|\d+[-/]\d+[-/]\d+")


class Run(NamedTuple):
    text: str
    struck: bool = False
    raised: bool = False


@dataclass(frozen=True, slots=True)
class Look:
    struck: bool = False
    number_format: str = ""
    inkless: bool = False  # in the colour of its background

    @property
    def is_plain(self) -> bool:
        return not self.struck and not self.inkless and adds_nothing(self.number_format)


@dataclass(frozen=True)
class Filter:
    rows: range
    passing: dict[int, set[str]] = field(default_factory=dict)  # by column, the texts that it lets through

    def hides(self, row: int, cells: Row) -> bool:
        """Of a row that is out of sight. One that plainly passes the filter was hidden by hand."""
        passes = [column < len(cells) and cells[column].casefold() in texts for column, texts in self.passing.items()]
        return row in self.rows and not (passes and all(passes))


@dataclass
class Appearance:
    """What a workbook says of a sheet, beyond its values."""

    hidden_rows: set[int] = field(default_factory=set)
    filters: list[Filter] = field(default_factory=list)  # what they hide is live
    hidden_columns: set[int] = field(default_factory=set)
    looks: dict[Place, Look] = field(default_factory=dict)  # where they are not plain
    runs: dict[Place, Sequence[Run]] = field(default_factory=dict)  # of cells whose parts are marked differently
    unseen: set[Place] = field(default_factory=set)  # cells hidden one by one
    errors: dict[Place, str] = field(default_factory=dict)
    formulas: dict[Place, str] = field(default_factory=dict)  # those with no stored result
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    counts_from_1904: bool = False
    warnings: list[str] = field(default_factory=list)


def as_seen(sheet: Sheet, appearance: Appearance) -> Sheet:
    """Hidden rows and columns stay in place, empty, so that every cell keeps its name."""
    sheet.merged = [*sheet.merged, *appearance.merged]
    sheet.warnings += appearance.warnings
    for place, error in appearance.errors.items():
        _put(sheet, place, error)
    _calculate(sheet, appearance.formulas)
    sheet.rows = squared(sheet.rows)
    if appearance.counts_from_1904:
        sheet.rows = [[StoredFrom1904(c) if isinstance(c, StoredNumber) else c for c in row] for row in sheet.rows]
    _hide(sheet, appearance)
    _leave_out_marked(sheet, appearance)
    sheet.rows = squared(sheet.rows)
    return sheet


def with_overstruck_left_out(sheet: Sheet) -> Sheet:
    """Plain text is struck with a combining stroke after each character."""
    runs: dict[Place, Sequence[Run]] = {
        (r, c): [
            Run(part.replace(OVERSTROKE, ""), OVERSTROKE in part) for part in re.split(f"((?:.{OVERSTROKE})+)", cell)
        ]
        for r, row in enumerate(sheet.rows)
        for c, cell in enumerate(row)
        if OVERSTROKE in cell
    }
    return as_seen(sheet, Appearance(runs=runs)) if runs else sheet


def _put(sheet: Sheet, place: Place, text: str) -> None:
    row, column = place
    sheet.rows += [[] for _ in range(row + 1 - len(sheet.rows))]
    sheet.rows[row] += [""] * (column + 1 - len(sheet.rows[row]))
    sheet.rows[row][column] = text


def _text(sheet: Sheet, place: Place) -> str:
    row, column = place
    return sheet.rows[row][column] if row < len(sheet.rows) and column < len(sheet.rows[row]) else ""


def _calculate(sheet: Sheet, formulas: dict[Place, str]) -> None:
    calculator = Calculator(sheet.rows, formulas)
    results = {place: calculator.result(place) for place in formulas}
    for place, number in results.items():
        _put(sheet, place, NO_STORED_VALUE if number is None else StoredNumber(f"{float(number):.15g}"))
    if worked := [place for place, number in results.items() if number is not None]:
        sheet.warnings.append(f"Formulas with no stored result were worked out: {_cells(worked)}.")


def _hide(sheet: Sheet, appearance: Appearance) -> None:
    rows = sorted(row for row in appearance.hidden_rows if row < len(sheet.rows))
    rows = [row for row in rows if not any(each.hides(row, sheet.rows[row]) for each in appearance.filters)]
    appearance.hidden_rows = set(rows)
    columns = sorted(column for column in appearance.hidden_columns if sheet.rows and column < len(sheet.rows[0]))
    if not rows and not columns:
        return
    sheet.merged = [span for each in sheet.merged if (span := _visible_part(sheet, each, appearance))]
    if filled := [row for row in rows if any(sheet.rows[row])]:
        sheet.warnings.append(f"Hidden rows are not read: {_listed(_stretches(filled))}. Unhide any that count.")
    if filled := [column for column in columns if any(row[column] for row in sheet.rows)]:
        named = _listed([column_letters(column) for column in filled])
        sheet.warnings.append(f"Hidden columns are not read: {named}. Unhide any that count.")
    for row in rows:
        sheet.rows[row] = [""] * len(sheet.rows[row])
    for cells in sheet.rows:
        for column in columns:
            cells[column] = ""


def _visible_part(sheet: Sheet, span: tuple[Place, Place], appearance: Appearance) -> tuple[Place, Place] | None:
    """A merged cell still shows its text when the row or column that stores it is hidden."""
    (top, left), (bottom, right) = span
    row = next((n for n in range(top, bottom + 1) if n not in appearance.hidden_rows), None)
    column = next((n for n in range(left, right + 1) if n not in appearance.hidden_columns), None)
    if row is None or column is None or row >= len(sheet.rows) or column >= len(sheet.rows[0]):
        return None
    if (row, column) != (top, left):
        sheet.rows[row][column], sheet.rows[top][left] = sheet.rows[top][left], ""
        if (top, left) in appearance.looks:
            appearance.looks[row, column] = appearance.looks[top, left]
        if (top, left) in appearance.runs:
            appearance.runs[row, column] = appearance.runs[top, left]
    return (row, column), (bottom, right)


def _leave_out_marked(sheet: Sheet, appearance: Appearance) -> None:
    struck, unseen = [], []
    for place in sorted(appearance.looks.keys() | appearance.runs.keys() | appearance.unseen):
        if not (cell := _text(sheet, place)):
            continue
        look, runs = appearance.looks.get(place, Look()), appearance.runs.get(place)
        if place in appearance.unseen:
            text, doubt = "", UNSEEN
        elif runs or look.struck:
            runs = runs or [Run(cell, struck=True)]
            text, doubt = live_text(runs)
            struck += [place] * any(run.struck and run.text.strip() for run in runs)
        else:
            text, doubt = _in_format(cell, look)
        _put(sheet, place, text)
        if doubt:
            sheet.doubts[place] = doubt
        if doubt == UNSEEN:
            unseen.append(place)
    if struck:
        sheet.warnings.append(f"What is struck out is not read: {_cells(struck)}.")
    if unseen:
        sheet.warnings.append(f"Cells that a format, a style or a colour hides are not read: {_cells(unseen)}.")


def _in_format(cell: str, look: Look) -> tuple[str, str]:
    # Only figures, since white words are usually headings on a band that a table's style paints.
    text = "" if look.inkless and cell.lstrip("-$")[:1].isdigit() else formatted(cell, look.number_format)
    return text, "" if text or cell == "0" else UNSEEN


def live_text(runs: Sequence[Run]) -> tuple[str, str]:
    """The words that are neither struck nor a raised note number, and why they give no value if they do not."""
    level = [run for run in runs if not run.raised or _ORDINAL.fullmatch(run.text.strip())]
    parts = [(struck, "".join(run.text for run in same)) for struck, same in groupby(level, lambda run: run.struck)]
    text = tidy("".join(" " if struck else words for struck, words in parts))
    if not any(struck and words.strip() for struck, words in parts):
        return text, ""
    if not text.strip("$ "):
        return "", STRUCK
    joints = [(parts[n - 1][1], parts[n][1]) for n in range(1, len(parts))]
    return text, PART_STRUCK if any(_cuts_a_figure(*joint) for joint in joints) else ""


def _cuts_a_figure(before: str, after: str) -> bool:
    """What is left of such a figure is not the new one: "$4,083.33" less its "08" is not $43.33."""
    end, start = re.split(r"[^\d,./-]", before)[-1], re.split(r"[^\d,./-]", after)[0].rstrip(",.")
    are_two = _ONE_FIGURE.fullmatch(end) and _ONE_FIGURE.fullmatch(start) and not _ONE_FIGURE.fullmatch(end + start)
    return bool(end and start) and not are_two


def _cells(places: Sequence[Place]) -> str:
    return _listed([f"{column_letters(column)}{row + 1}" for row, column in places])


def _stretches(rows: Iterable[int]) -> list[str]:
    groups = ([row + 1 for _, row in group] for _, group in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]))
    return [f"{group[0]} to {group[-1]}" if len(group) > 1 else str(group[0]) for group in groups]


def _listed(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + (f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else "")
