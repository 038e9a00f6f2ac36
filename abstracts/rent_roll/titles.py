"""What the lines above a table say: its date, its property and what kind of report it is."""

import re
from datetime import date
from itertools import pairwise

from abstracts.rent_roll.entries import days_in
from abstracts.rent_roll.labels import labels_the_next_cell, property_in, standing_of_section
from abstracts.rent_roll.notation import NUMERIC_DATE, Ambiguous
from abstracts.rent_roll.records import SourceKind
from abstracts.rent_roll.shapes import is_date, is_text
from abstracts.rent_roll.sheets.grid import Row
from abstracts.rent_roll.vocabulary import is_known
from reading.names import plain_words
from reading.values.figure import Shape
from reading.values.figures import find_figures

_AS_OF = re.compile(r"\b(?:as[- ](?:of|at)|(?:from|report|roll|effective) date|period end\w*|dated|updated)\b", re.I)
_DAY_PRINTED = re.compile(r"(?<!from )(?<!of )(?<!effective )(?<!report )\bdate: ?\S+", re.IGNORECASE)
_OTHER_DATE = re.compile(r"\b(?:clos|acqui|built|due|deadline|expir|analysis)", re.IGNORECASE)
_REPORT = re.compile(
    r"[-–—:|, ]{0,4}\b(?:(?:commercial|certified|tenant|current|detailed|master) )*(?:rent ?roll|tenancy schedule|"
    r"tenant roster|lease abstracts?|lease summary|schedule of leases)\b"
    r"(?: (?:report|detail|summary|I+|with lease charges|for)\b)*[-–—:|, ]*",
    re.IGNORECASE,
)
_SUMMARY_OF_LEASES = re.compile(
    r"\bleases? (?:terms? )?(?:summar|digest|synops|brief|review|matrix|audit)|\b(?:summary|digest|review) of lease"
    r"|\b(?:key|major|material) lease terms"
)
_SOME_REPORT = re.compile(r"\b(?:report|export|listing)$", re.IGNORECASE)
_SUPPLEMENT = re.compile(r"\b(?:steps?|escalations?|increases|bumps|rent schedules?|charges?|amendments)\b")


def title_lines(rows: list[Row]) -> list[str]:
    return [line for row in rows if (line := " ".join(filter(None, row)))]


def as_of_in(lines: list[str], day_first: bool | None, *, labelled_only: bool = False) -> date | None:
    """The date after "as of", or else the only date in the titles."""
    if any("Time:" in line for line in lines):
        lines = [_DAY_PRINTED.sub("", line) for line in lines]
    for line in lines:
        if (label := _AS_OF.search(line)) and (days := _days_or_months(line[label.end() :][:40], day_first)):
            return days[0]
    unlabelled = {day for line in lines if not _OTHER_DATE.search(line) for day in _days_or_months(line, day_first)}
    return unlabelled.pop() if len(unlabelled) == 1 and not labelled_only else None


def _days_or_months(text: str, day_first: bool | None) -> list[date]:
    months = [figure.day for figure in find_figures(text) if figure.shape is Shape.MONTH and figure.day]
    try:
        return days_in(text, day_first) or months
    except Ambiguous:
        # Rolls are drawn at a month's turn, so "9/1/2026" is the first of September and not the ninth of January.
        either = days_in(text, day_first=True)[:1] + days_in(text, day_first=False)[:1]
        return [day for day in either if day.day == 1]


def unclear_date_in(lines: list[str]) -> str:
    """The as-of date that the titles print, where its day and month cannot be told apart."""
    dates = (NUMERIC_DATE.search(line, label.end()) for line in lines if (label := _AS_OF.search(line)))
    return next((found[0] for found in dates if found), "")


def property_in_titles(rows: list[Row]) -> str:
    cells = [cell for row in rows for cell in row if cell]
    for cell, following in zip(cells, [*cells[1:], ""], strict=False):
        if re.match(r"(?:property|building|center|project)(?: name)? ?(?:[:=]|$)", cell, re.IGNORECASE):
            labelled = cell if re.search(r"[:=] ?\S", cell) else f"Property: {following}"
            if name := property_in(labelled):
                return name
    pairs = (pair for row in rows for pair in pairwise(["", *filter(None, row)]))
    free = [cell for before, cell in pairs if not labels_the_next_cell(before) or _REPORT.match(before)]
    free = [cell for cell in free if is_text(cell) and not is_known(cell) and not cell.endswith("=")]
    names = (property_in(_without_report_name(cell)) for cell in free)
    found = [name for name in names if name and not is_date(name) and not standing_of_section(name)]
    return min(found, key=lambda name: bool(_SOME_REPORT.search(name)), default="")


def _without_report_name(cell: str) -> str:
    return next(filter(None, _REPORT.split(cell)), "")


def kind_in(names: list[str], *, like_a_roll: bool = True) -> SourceKind | None:
    """What the first of these titles or names to say so calls the report. A "lease summary" may be either kind."""
    for words in map(plain_words, names):
        if "abstract" in words:
            return SourceKind.ABSTRACT
        if re.search("rent ?roll|tenancy schedule", words):
            return SourceKind.RENT_ROLL
    is_summary = any(_SUMMARY_OF_LEASES.search(plain_words(name)) for name in names)
    return SourceKind.ABSTRACT if is_summary and not like_a_roll else None


def names_a_supplement(names: list[str]) -> bool:
    """Whether the titles speak of steps, charges or amendments, and not of a whole roll or abstract."""
    return any(_SUPPLEMENT.search(plain_words(name)) and not kind_in([name]) for name in names)
