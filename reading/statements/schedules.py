"""The step of a rent schedule that is in force on the certificate's date."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from itertools import pairwise, permutations

from reading.clauses.records import Paragraph
from reading.statements.records import Box, BoxState
from reading.values import Kind, Value
from reading.values.dates import add_months
from reading.values.figure import Figure, Shape
from reading.values.typed import money

_FLAGS = re.IGNORECASE
_RENT = re.compile(r"\brent|\bmonthly\b|\bannual|\bper (?:month|year|annum)\b|\blicen[cs]e fee", _FLAGS)
_OTHER_CHARGE = re.compile(r"\b(?:cam|common|operating|tax\w*|insurance|total|sq\w*|r?sf|psf|foot|deposit)\b", _FLAGS)
_YEARLY = re.compile(r"annual|year(?!s? \d)|annum|\byr\b", _FLAGS)
_MONTHLY = re.compile(r"month|\bmo\b", _FLAGS)
_RANGE = re.compile(r" ?(?:[-–—]+|to|through|thru|until|and ending(?: on)?) ?|\t(?:[\w ]+: )?", _FLAGS)
_COUNTED = re.compile(
    r"\b(?P<unit>years?|months?)\b:? ?(?P<first>\d{1,3})(?: ?(?:[-–]|to|through|and) ?(?P<last>\d{1,3}))?\b", _FLAGS
)
_CALENDAR = re.compile(r"(?<![\d,.$/])(?P<first>20\d\d)(?: ?(?:[-–]|to|through) ?(?P<last>20\d\d))?(?![\d/]|[,.]\d)")
_CLAUSE = re.compile(
    r";|,? and (?=\$|from\b)|, (?:then |rising to |increasing to )?(?=\$[\d,.]+ (?:\w+ ){0,2}(?:from|for))"
)
LEAST_RENT_CENTS = 10_000  # under this, an amount in a schedule is a rate per foot


@dataclass(frozen=True)
class ScheduleStep:
    paragraph: Paragraph
    figure: Figure
    is_annual: bool
    starts: date | None
    ends: date | None


def find_schedule(paragraphs: Sequence[Paragraph], commenced: date | None) -> list[ScheduleStep]:
    """The longest run of two or more neighbouring periods, each with a rent."""
    runs: list[list[ScheduleStep]] = []
    for position, paragraph in enumerate(paragraphs):
        lead = " ".join(each.text for each in paragraphs[max(position - 2, 0) : position + 1])
        for step in _steps(paragraph):
            dated = _with_period(step, commenced)
            if dated and runs and paragraph.index - runs[-1][-1].paragraph.index <= 1 and _follows(runs[-1][-1], dated):
                runs[-1].append(dated)
            elif dated and _RENT.search(lead):
                runs.append([dated])
    return max((run for run in runs if len(run) > 1), key=len, default=[])


def step_in_force(steps: Sequence[ScheduleStep], dated: date | None) -> Box:
    first = steps[0]
    if dated is None or first.starts is None:
        doubt = "The rent is a schedule, and the date that would pick its step is not stated."
        return Box(BoxState.UNREADABLE, pin=first.paragraph.pin_at(first.figure.start), doubts=(doubt,))
    step = next((step for step in reversed(steps) if step.starts and step.starts <= dated), None)
    if step is None or (step.ends and step.ends < dated):
        doubt = "No step of the rent schedule covers the certificate's date."
        return Box(BoxState.UNREADABLE, pin=first.paragraph.pin_at(first.figure.start), doubts=(doubt,))
    pin, stated = step.paragraph.pin_at(step.figure.start), step.figure.as_value(Kind.MONEY)
    if stated is None or not (value := money(Fraction(stated.cents, 12 if step.is_annual else 1))):
        return Box(BoxState.UNREADABLE, pin=pin)
    division = f": {stated.display} a year / 12 = {value.display}" if step.is_annual else ""
    return Box(BoxState.VALUE, value, pin, working=f"the step in force on {dated}{division}")


def _follows(earlier: ScheduleStep, later: ScheduleStep) -> bool:
    return later.starts is None or (earlier.starts is not None and earlier.starts < later.starts)


def _steps(paragraph: Paragraph) -> Iterator[tuple[Paragraph, int, int, Figure, bool]]:
    cuts = [] if "\t" in paragraph.text else [match.start() for match in _CLAUSE.finditer(paragraph.text)]
    starts = sorted({*cuts, *(start for start, _ in paragraph.wording.sentences if "\t" not in paragraph.text), 0})
    for start, end in pairwise([*starts, len(paragraph.text)]):
        if rent := _rent_among(paragraph, start, end):
            yield paragraph, start, end, *rent


def _rent_among(paragraph: Paragraph, start: int, end: int) -> tuple[Figure, bool] | None:
    """A clause's rent, and whether it is for a year."""
    figures = [each for each in paragraph.wording.figures if start <= each.start < end and _is_amount(paragraph, each)]
    for monthly, annual in permutations(figures, 2):
        if monthly.number and annual.number and abs(monthly.number * 12 - annual.number) <= 6:
            return monthly, False
    labelled = [(figure, _label(paragraph, figure, start, end)) for figure in figures]
    rents = [(figure, label) for figure, label in labelled if not _OTHER_CHARGE.search(label)]
    by_month = [(figure, False) for figure, label in rents if _MONTHLY.search(label)]
    return next(iter(by_month or [(figure, bool(_YEARLY.search(label))) for figure, label in rents]), None)


def _is_amount(paragraph: Paragraph, figure: Figure) -> bool:
    written = paragraph.text[figure.start : figure.end]
    value: Value | None = figure.as_value(Kind.MONEY)
    is_marked = figure.shape is Shape.MONEY or re.search(r",\d{3}|\d\.\d\d", written) is not None
    return is_marked and (value is None or value.cents >= LEAST_RENT_CENTS or value.is_nil)


def _label(paragraph: Paragraph, figure: Figure, start: int, end: int) -> str:
    """The words of a figure's own cell, or the few on either side of it in prose."""
    before = re.split(r"[\t\d]", paragraph.text[start : figure.start])[-1]
    return f"{before[-40:]} {re.split(r'[^A-Za-z/ ]', paragraph.text[figure.end : end])[0][:16]}"


def _with_period(clause: tuple[Paragraph, int, int, Figure, bool], commenced: date | None) -> ScheduleStep | None:
    paragraph, start, end, figure, is_annual = clause
    days = [
        each
        for each in paragraph.wording.figures
        if start <= each.start < end and each.shape in (Shape.DATE, Shape.MONTH)
    ]
    starts: date | None
    if days and days[0].day:
        is_range = len(days) > 1 and _RANGE.fullmatch(paragraph.text, days[0].end, days[1].start)
        is_only_end = re.search(r"(?i)(?:through|thru|until|to|ending) $", paragraph.text[start : days[0].start])
        if is_only_end or (len(days) > 1 and not is_range):
            return None
        starts = days[0].day.replace(day=1) if days[0].shape is Shape.MONTH else days[0].day
        return ScheduleStep(paragraph, figure, is_annual, starts, days[1].day if is_range else None)
    if match := _COUNTED.search(paragraph.text, start, end):
        months = 12 if match["unit"].lower().startswith("y") else 1
        starts = commenced and add_months(commenced, months * (int(match["first"]) - 1))
        after = commenced and add_months(commenced, months * int(match["last"] or match["first"]))
        return ScheduleStep(paragraph, figure, is_annual, starts, after and after - timedelta(days=1))
    if match := _CALENDAR.search(paragraph.text, start, end):
        ends = date(int(match["last"] or match["first"]), 12, 31)
        return ScheduleStep(paragraph, figure, is_annual, date(int(match["first"]), 1, 1), ends)
    return None
