"""From the words that a reader points at to facts. Every figure is parsed here, from the page."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import pairwise

from reading.claims.records import LIKELY
from reading.intake.pages import Pin
from reading.leases.figures import DEFINED, term_of
from reading.leases.passages import Passage
from reading.leases.records import Definition, Fact, Mode, Role, Unit
from reading.values.currency import SOME_DOLLAR, US_DOLLAR, currency_in
from reading.values.figure import Figure, Shape

SHORTEST_QUOTE = 25  # letters; a shorter line is quoted with the one above, which is its label

_UNITS = {Shape.MONEY: Unit.DOLLARS, Shape.MONTHS: Unit.MONTHS, Shape.SHARE: Unit.SHARE}
_NAMED_AFTER = re.compile(r"[ ,]{0,2}\([^()]{0,45}$")
_NAMED_BEFORE = re.compile(
    r"[\"”']?(?:[.:\s–-]+| (?:[\w ]{0,40} )?(?:shall (?:be|mean)|means|is|was|occurred on|will be|to be):?\s)", re.I
)


@dataclass(frozen=True)
class Found:
    """A reader's word that `passage.text[start:end]` is of that tag."""

    tag: str
    passage: Passage
    start: int
    end: int
    probability: float
    mode: Mode = Mode.PLAIN
    figure: Figure | None = None  # one of the passage's own, for a Role

    @property
    def place(self) -> int:
        return self.passage.start + self.start

    @property
    def words(self) -> str:
        return " ".join(self.passage.text[self.start : self.end].split())

    @property
    def pin(self) -> Pin:
        return _pin_at(self.passage, self.start)


def fact_of(found: Found) -> Fact:
    passage, figure, line = found.passage, found.figure, found.passage.line_at(found.start)
    is_unclear = figure is not None and (
        figure.conflict or passage.whole.is_unclear(found.place, passage.start + found.end)
    )
    number = figure.number if figure else None
    currency = currency_in(passage.text[max(found.start - 5, 0) : found.end + 20]) if figure else ""
    return Fact(
        found.tag,
        found.words,
        found.pin,
        round(min(found.probability, LIKELY) if is_unclear else found.probability, 3),
        found.mode,
        None if number is None else Decimal(number.numerator) / number.denominator,
        _UNITS.get(figure.shape, Unit.NONE) if figure else Unit.NONE,
        _day_of(found),
        term_of(found.words) if figure and figure.shape is DEFINED else "",
        line.section,
        line.number,
        line.label,
        "" if currency in (SOME_DOLLAR, US_DOLLAR) else currency,
    )


def definitions_in(passage: Passage, found: Iterable[Found]) -> Iterator[Definition]:
    """Each date that stands beside a defined term."""
    doubted = {each.figure for each in found if each.mode is Mode.MAYBE and each.probability >= LIKELY}
    for left, right in pairwise(each for each in passage.figures if each.shape in (Shape.DATE, DEFINED)):
        dated, term, joint = (left, right, _NAMED_AFTER) if right.shape is DEFINED else (right, left, _NAMED_BEFORE)
        is_pair = dated.shape is Shape.DATE and term.shape is DEFINED
        if is_pair and dated.day and joint.fullmatch(passage.text, left.end, right.start):
            name = term_of(passage.text[term.start : term.end])
            yield Definition(name, dated.day, _pin_at(passage, dated.start), dated not in doubted)


def _day_of(found: Found) -> date | None:
    figure = found.figure
    if figure is None or figure.day is None:
        return None
    return figure.day.replace(day=1) if figure.shape is Shape.MONTH and found.tag == Role.FROM else figure.day


def _pin_at(passage: Passage, offset: int) -> Pin:
    line = passage.line_at(offset)
    is_bare = line.end - line.start < SHORTEST_QUOTE and not line.is_heading and line is not passage.lines[0]
    start = passage.line_at(line.start - passage.start - 1).start if is_bare else line.start
    return passage.whole.pin(start, line.end, passage.start + offset)
