"""One remark, prepared for the remark model. Training and reading share it, so that they cannot drift apart."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from reading.catalogue import Item
from reading.encoder.tokens import StandIn, Tokens, tokenize
from reading.readers.candidates import Candidate, Choice, Start, Step, find_candidates, is_year
from reading.readers.mentions import MOST_MENTIONS, find_mentions
from reading.readers.records import Basis
from reading.values import Kind, Value
from reading.values.figure import Figure, Shape

# The head's outputs. Their order is part of the trained file.
OUTPUTS: tuple[Basis | Start | Step, ...] = (*Basis, *Start, *Step)
LONGEST_REMARK = 1500

_TOPICS = {
    "base-rent": "base rent",
    "security-deposit": "security deposit",
    "prepaid-rent": "prepaid rent",
    "lease-expiration": "lease end date",
    "renewal-options": "renewal options left",
    "landlord-default": "landlord in default",
}
_MONTHS: list[str] = re.findall(
    r"\w+", "January February March April May June July August September October November December"
)
_SUITE_WORD = r"(?:suite|ste\.?|unit|space|store|bay|shop|room|floor|no\.|#) ?#?"
_BEFORE_A_YEAR = re.compile(r"\b(?:in|of|for|through|thru|since|until|the|our|during|fy|[a-z]+(?:ber|ary)) $", re.I)


@dataclass(frozen=True)
class RemarkCase:
    item: Item
    box: Value | None
    remark: str
    suites: tuple[str, ...]
    dated: date | None

    @cached_property
    def mentions(self) -> list[Figure]:
        return find_mentions(self.item.kind, self.remark[:LONGEST_REMARK], self.dated)

    @cached_property
    def candidates(self) -> list[Candidate]:
        return find_candidates(self.item.kind, self.box, self.remark, self.mentions, self.dated)

    @cached_property
    def tokens(self) -> Tokens:
        stand_ins = self._own_suite()
        for figure in self.mentions:
            if words := self._stand_in(figure):
                stand_ins.append(StandIn(figure.start, figure.end, words))
        month = f" in {_MONTHS[self.dated.month - 1]}" if self.dated else ""
        topic = _TOPICS.get(self.item.key, self.item.label.lower())
        return tokenize(f"{topic}{month}: {self._shown_box()}", self.remark[:LONGEST_REMARK], stand_ins)

    @cached_property
    def pooling(self) -> NDArray[np.float32]:
        """Weights that average token scores: row 0 over everything, then a row for each mention."""
        weights = np.zeros((1 + len(self.mentions), len(self.tokens.ids)), np.float32)
        weights[0] = 1
        for row, figure in enumerate(self.mentions, 1):
            weights[row, self.tokens.within(figure.start, figure.end) or [0]] = 1
        weights /= weights.sum(axis=1, keepdims=True)
        return weights

    @cached_property
    def cells(self) -> NDArray[np.int64]:
        """For each candidate, the two cells of the flattened pooled scores whose sum is its score."""
        return np.array([[_cell(candidate.start), _cell(candidate.step)] for candidate in self.candidates])

    @property
    def is_cut_short(self) -> bool:
        return len(self.remark) > LONGEST_REMARK or len(self.mentions) == MOST_MENTIONS

    @property
    def has_doubtful_figure(self) -> bool:
        return any(figure.conflict or figure.shape is Shape.GARBLED for figure in self.mentions)

    def _shown_box(self) -> str:
        if self.box is None:
            return "blank"
        if self.box.kind is Kind.MONEY:
            return "$0" if self.box.is_nil else "$500"
        return "that date" if self.box.kind is Kind.DATE else self.box.text

    def _own_suite(self) -> list[StandIn]:
        names = [re.escape(re.sub(rf"(?i)^{_SUITE_WORD}", "", suite)) for suite in self.suites if suite]
        matches = re.finditer(rf"(?i)(?<!\w){_SUITE_WORD}(?:{'|'.join(names)})(?![\w-])", self.remark) if names else ()
        return [StandIn(*match.span(), "this suite") for match in matches]

    def _stand_in(self, figure: Figure) -> str:
        """A figure is shown only as it relates to the box and to the certificate's date."""
        if figure.shape in (Shape.DATE, Shape.MONTH) and figure.day:
            return self._shown_day(figure.day)
        is_money = self.item.kind is Kind.MONEY
        if is_year(figure) and (not is_money or _BEFORE_A_YEAR.search(self.remark[: figure.start])):
            ahead = int(figure.number or 0) - self.dated.year if self.dated else None
            return "" if ahead is None else "this year" if ahead == 0 else "next year" if ahead > 0 else "last year"
        if figure.shape is Shape.MONEY or (is_money and figure.shape is Shape.NUMBER and (figure.number or 0) >= 100):
            return "$" * (figure.shape is Shape.MONEY) + self._shown_amount(figure)
        return ""

    def _shown_day(self, day: date) -> str:
        if self.box == Value.of_day(day):
            return "that date"
        when = "" if self.dated is None else "last " if day <= self.dated else "next "
        return when + _MONTHS[day.month - 1]

    def _shown_amount(self, figure: Figure) -> str:
        if not figure.number:
            return "0"
        if self.box is None or self.box.kind is not Kind.MONEY or self.box.cents <= 0:
            return "450"
        ratio = figure.number * 100 / self.box.cents
        return "500" if ratio == 1 else "100" if ratio < 0.4 else "400" if ratio < 1 else "600" if ratio < 5 else "6000"


def _cell(choice: Choice) -> int:
    row = 0 if choice.mention is None else choice.mention + 1
    return row * len(OUTPUTS) + OUTPUTS.index(choice.how)
