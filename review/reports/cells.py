"""Tables of typed cells. Each format writes a number as a number, a date as a date, and text as text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Generic, TypeVar

from foundation.direction import in_written_order
from foundation.records.stored import storable
from reading.cap import assert_within_cap
from reading.values import Kind, Value
from reading.values.typed import dollars

T = TypeVar("T")
UNKNOWN = "unknown"
LEFT_OUT = "left out"  # of a copy for outsiders
LONGEST_CELL = 32_000  # a spreadsheet holds 32,767 characters in one


@dataclass(frozen=True, slots=True)
class Money:
    cents: int
    signed: bool = False


@dataclass(frozen=True, slots=True)
class Percent:
    value: Decimal


@dataclass(frozen=True, slots=True)
class Struck:
    """Text of which some is struck out."""

    parts: tuple[tuple[str, bool], ...]

    def __str__(self) -> str:
        return "".join(text for text, _ in self.parts)


Cell = str | int | date | Money | Percent | Struck | None


@dataclass(frozen=True)
class Column(Generic[T]):
    title: str
    width: int  # in characters
    cell: Callable[[T], Cell]
    is_figure: bool = False  # set flush right, words among the figures too

    def __post_init__(self) -> None:
        assert_within_cap([self.title])


@dataclass(frozen=True)
class Table(Generic[T]):
    title: str
    columns: Sequence[Column[T]]
    records: Sequence[T]

    def lines(self) -> Iterator[list[Cell]]:
        for record in self.records:
            yield [column.cell(record) for column in self.columns]

    def only(self, *titles: str) -> "Table[T]":
        """Those columns, in that order."""
        columns = {column.title: column for column in self.columns}
        return Table(self.title, [columns[title] for title in titles], self.records)

    def led_by(self, *titles: str) -> "Table[T]":
        return self.only(*titles, *(column.title for column in self.columns if column.title not in titles))


def value_cell(value: Value) -> Cell:
    match value.kind:
        case Kind.MONEY:
            return Money(value.cents)
        case Kind.DATE:
            return value.day
        case Kind.COUNT:
            return value.count
    return value.text


def percent_cell(value: Decimal | None) -> Cell:
    return UNKNOWN if value is None else Percent(value)


def fitted(text: str) -> str:
    """As much as a spreadsheet's cell can hold, saying so where that is not all."""
    text = in_written_order(storable(text))
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]} [cut: too long for a cell]"


def in_words(cell: Cell) -> str:
    """As people read it."""
    match cell:
        case Money():
            return dollars(cell.cents, signed=cell.signed)
        case Percent():
            return f"{cell.value}%"
        case date():
            return f"{cell:%b} {cell.day}, {cell.year}"
        case int():
            return f"{cell:,}"
        case Struck():
            return str(cell)
    return cell or ""
