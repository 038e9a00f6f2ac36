"""A figure that code found in running text."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from fractions import Fraction

from reading.values.typed import MOST_CENTS, Kind, Value

MOST_COUNT = 10**9


class Shape(StrEnum):
    MONEY = "money"  # marked as dollars
    NUMBER = "number"
    DATE = "date"
    MONTH = "month"  # "June 2030"; its day is the month's last
    DAY = "day"  # "June 30"; its year is a placeholder
    MONTHS = "months"  # a length of time, counted in months
    SHARE = "share"  # "half", "15%", "doubled"
    BLANK = "blank"
    GARBLED = "garbled"  # meant as a figure, but not one: "$8,76O", "February 30, 2029"


@dataclass(frozen=True, slots=True)
class Figure:
    start: int
    end: int
    shape: Shape
    number: Fraction | None = None
    day: date | None = None
    conflict: bool = False  # its words and its digits differ

    def as_value(self, kind: Kind) -> Value | None:
        """This figure as it stands, if it can be a value of that kind."""
        if kind is Kind.DATE:
            return Value.of_day(self.day) if self.day and self.shape is Shape.DATE else None
        if self.number is None or self.shape not in (Shape.MONEY, Shape.NUMBER):
            return None
        if kind is Kind.MONEY:
            cents = self.number * 100
            return Value.of_cents(int(cents)) if cents.denominator == 1 and cents <= MOST_CENTS else None
        if kind is Kind.COUNT and self.shape is Shape.NUMBER and self.number.denominator == 1:
            return Value.of_count(int(self.number)) if self.number <= MOST_COUNT else None
        return None
