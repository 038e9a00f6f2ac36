"""A value of one of the rulebook's four kinds."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from fractions import Fraction
from math import floor

# Sums of many thousands of these still fit in 64 bits.
MOST_CENTS = 10**14


class Kind(StrEnum):
    MONEY = "money"
    DATE = "date"
    COUNT = "count"
    YES_NO = "yes-no"


def cents_text(cents: int) -> str:
    """The interchange spelling: -1200.00."""
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{whole}.{part:02}"


def dollars(cents: int, *, signed: bool = False) -> str:
    """The spelling for people: -$1,200.00, and +$1,200.00 where `signed`."""
    whole, part = divmod(abs(cents), 100)
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}${whole:,}.{part:02}"


@dataclass(frozen=True, slots=True)
class Value:
    """Held as its one canonical text, so that equality is the rulebook's and storage is exact."""

    kind: Kind
    text: str

    @classmethod
    def of_cents(cls, cents: int) -> "Value":
        return cls(Kind.MONEY, cents_text(cents))

    @classmethod
    def of_day(cls, day: date) -> "Value":
        return cls(Kind.DATE, day.isoformat())

    @classmethod
    def of_count(cls, count: int) -> "Value":
        return cls(Kind.COUNT, str(count))

    @classmethod
    def of_answer(cls, yes: bool) -> "Value":
        return cls(Kind.YES_NO, "Yes" if yes else "No")

    @classmethod
    def nil(cls, kind: Kind) -> "Value | None":
        """What "there is none" certifies. A date has no nil."""
        text = {Kind.MONEY: "0.00", Kind.COUNT: "0", Kind.YES_NO: "No"}.get(kind)
        return None if text is None else cls(kind, text)

    @property
    def cents(self) -> int:
        return int(self.text.replace(".", ""))

    @property
    def day(self) -> date:
        return date.fromisoformat(self.text)

    @property
    def count(self) -> int:
        return int(self.text)

    @property
    def is_nil(self) -> bool:
        return self == Value.nil(self.kind)

    @property
    def display(self) -> str:
        return dollars(self.cents) if self.kind is Kind.MONEY else self.text

    def __str__(self) -> str:
        return self.text


def money(cents: Fraction) -> Value | None:
    """Rounded half up to the cent; None where it could not be a rent or a balance."""
    return Value.of_cents(floor(cents + Fraction(1, 2))) if 0 <= cents <= MOST_CENTS else None
