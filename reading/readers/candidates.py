"""Every value that code can derive from a box and its remark: a starting value, then at most one change.

A model only chooses among these, and the gate accepts nothing else.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from fractions import Fraction

from reading.values import Kind, Value
from reading.values.dates import add_months
from reading.values.figure import Figure, Shape
from reading.values.typed import money

YEARS = range(2000, 2100)

_IN_MONTHS = re.compile(r"\bmonths\b", re.IGNORECASE)
_EACH = re.compile(r"\b(?:each|apiece|per|a month|monthly|times|x|at|half)\b|[/@%]", re.IGNORECASE)


class Start(Enum):
    BOX = auto()
    NIL = auto()
    YES = auto()
    FIGURE = auto()
    FIGURE_IN_BOX_YEAR = auto()


class Step(Enum):
    NONE = auto()
    TWELFTH = auto()
    ONE_FEWER = auto()
    ONE_MORE = auto()
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    DIVIDED = auto()


@dataclass(frozen=True, slots=True)
class Choice:
    """One way to start or to change, with the index of the mention that it takes its figure from."""

    how: Start | Step
    mention: int | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    value: Value | None  # None: the box, where it certifies nothing
    start: Choice
    step: Choice
    working: str


def find_candidates(
    kind: Kind, box: Value | None, remark: str, mentions: Sequence[Figure], dated: date | None
) -> list[Candidate]:
    candidates = []
    for start, value, origin in _starts(kind, box, remark, mentions, dated):
        candidates.append(Candidate(value, start, Choice(Step.NONE), origin))
        if value is None or start.how in (Start.NIL, Start.YES):
            continue
        for step, changed, words in _steps(value, remark, mentions):
            if changed and changed != value and (step.mention is None or step.mention != start.mention):
                candidates.append(Candidate(changed, start, step, f"{value.display} {words} = {changed.display}"))
    stated = [each.value for each in candidates if each.start.how is Start.FIGURE and each.step.how is Step.NONE]
    return [
        each
        for each in candidates
        if not _counts_twice(each, candidates, box, remark) and not _rounds_otherwise(each, stated)
    ]


def _rounds_otherwise(candidate: Candidate, stated: Sequence[Value | None]) -> bool:
    """Where our arithmetic and the tenant's are a cent apart, the tenant's figure is the one certified."""
    is_computed = candidate.step.how is not Step.NONE and candidate.value not in stated
    return is_computed and any(_is_near(candidate.value, value) for value in stated)


def _counts_twice(candidate: Candidate, candidates: Sequence[Candidate], box: Value | None, remark: str) -> bool:
    """Whether it changes a value that the remark's own figures show to be the result of that change already."""
    if candidate.step.mention is None:
        return False
    same_step = [each for each in candidates if each.step == candidate.step and each is not candidate]
    if candidate.start.how is Start.BOX:
        # Counts are too few for a coincidence to mean anything.
        return box is not None and box.kind is not Kind.COUNT and any(_is_near(each.value, box) for each in same_step)
    started = next(each.value for each in candidates if each.start == candidate.start)
    is_total = candidate.step.how is Step.TIMES and _IN_MONTHS.search(remark) and not _EACH.search(remark)
    return bool(is_total) or any(each.start.how is Start.BOX and _is_near(each.value, started) for each in same_step)


def _is_near(one: Value | None, other: Value | None) -> bool:
    if one and other and one.kind is Kind.MONEY:
        return abs(one.cents - other.cents) <= 1
    return one == other


def _starts(
    kind: Kind, box: Value | None, remark: str, mentions: Sequence[Figure], dated: date | None
) -> Iterator[tuple[Choice, Value | None, str]]:
    yield Choice(Start.BOX), box, ""
    if nil := Value.nil(kind):
        yield Choice(Start.NIL), nil, ""
    if kind is Kind.YES_NO:
        yield Choice(Start.YES), Value.of_answer(True), ""
    for index, figure in enumerate(mentions):
        if value := figure.as_value(kind):
            yield Choice(Start.FIGURE, index), value, ""
        elif kind is Kind.DATE:
            for how, day in _completed_dates(figure, box.day if box else None, dated):
                yield Choice(how, index), Value.of_day(day), f'"{remark[figure.start : figure.end]}" taken as {day}'


def _completed_dates(figure: Figure, box: date | None, dated: date | None) -> Iterator[tuple[Start, date]]:
    """A date that the remark gives only in part takes the rest from the box or the certificate's date."""
    if figure.shape is Shape.MONTH and figure.day:
        yield Start.FIGURE, figure.day
    elif figure.shape is Shape.DAY and figure.day:
        if dated:
            this_year = _in_year(figure.day, dated.year)
            yield Start.FIGURE, this_year if this_year >= dated else _in_year(figure.day, dated.year + 1)
        if box:
            yield Start.FIGURE_IN_BOX_YEAR, _in_year(figure.day, box.year)
    elif box and is_year(figure):
        yield Start.FIGURE, _in_year(box, int(figure.number or 0))


def is_year(figure: Figure) -> bool:
    return figure.shape is Shape.NUMBER and figure.end - figure.start == 4 and int(figure.number or 0) in YEARS


def _in_year(day: date, year: int) -> date:
    return add_months(day, 12 * (year - day.year))


def _steps(value: Value, remark: str, mentions: Sequence[Figure]) -> Iterator[tuple[Choice, Value | None, str]]:
    if value.kind is Kind.MONEY:
        yield Choice(Step.TWELFTH), money(Fraction(value.cents, 12)), "a year / 12"
    if value.kind is Kind.COUNT:
        yield Choice(Step.ONE_MORE), Value.of_count(value.count + 1), "+ 1 (the one that the remark adds)"
    if value.kind is Kind.COUNT and value.count:
        yield Choice(Step.ONE_FEWER), Value.of_count(value.count - 1), "- 1 (the one that the remark says is gone)"
    for index, figure in enumerate(mentions):
        for how, changed in _changed_by(value, figure):
            yield Choice(how, index), changed, f'{_SIGNS[how]} "{remark[figure.start : figure.end]}"'


_SIGNS = {Step.PLUS: "+", Step.MINUS: "-", Step.TIMES: "x", Step.DIVIDED: "/"}


def _changed_by(value: Value, figure: Figure) -> Iterator[tuple[Step, Value | None]]:
    number = figure.number
    if not number:
        return
    for how, sign in ((Step.PLUS, 1), (Step.MINUS, -1)):
        if value.kind is Kind.MONEY and figure.shape is Shape.SHARE:
            yield how, money(value.cents * (1 + sign * number))
        elif value.kind is Kind.MONEY and figure.shape in (Shape.MONEY, Shape.NUMBER):
            yield how, money(value.cents + sign * 100 * number)
        elif value.kind is Kind.DATE and figure.shape is Shape.MONTHS and number.denominator == 1:
            yield how, Value.of_day(add_months(value.day, sign * int(number)))
        elif value.kind is Kind.COUNT and figure.as_value(Kind.COUNT) and value.count + sign * number >= 0:
            yield how, Value.of_count(value.count + sign * int(number))
    if value.kind is Kind.MONEY and figure.shape is not Shape.MONEY and number <= 36:
        yield Step.TIMES, money(value.cents * number)
        if number > 1:
            yield Step.DIVIDED, money(value.cents / number)
