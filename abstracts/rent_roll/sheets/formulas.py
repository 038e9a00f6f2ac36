"""Plain arithmetic, for workbooks that a program wrote and no spreadsheet has calculated. Nothing is executed."""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_UP, Decimal

from abstracts.rent_roll.sheets.grid import Place, Row, StoredNumber, place_of

LONGEST_FORMULA = 300
MOST_LOOKUPS = 1_000_000

_ARITHMETIC = re.compile(r"[A-Z0-9$.,:()*/+ -]+")
_RANGE = re.compile(r"([A-Z]+\d+):([A-Z]+\d+)")
_OPERATORS: dict[type, Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


class Calculator:
    """Knows numbers, cells of the same sheet, the four operations, SUM and ROUND."""

    def __init__(self, rows: list[Row], formulas: dict[Place, str]) -> None:
        self.rows, self.formulas = rows, formulas
        self._results: dict[Place, Decimal | None] = {}
        self._lookups = 0

    def result(self, place: Place) -> Decimal | None:
        if place not in self._results:
            self._results[place] = None  # so that a formula which needs itself has no result
            text = self.formulas[place].upper().replace("$", "").strip()
            if len(text) <= LONGEST_FORMULA and _ARITHMETIC.fullmatch(text):
                try:
                    self._results[place] = self._value(ast.parse(_RANGE.sub(r"[\1,\2]", text), mode="eval").body)
                except (ValueError, SyntaxError, ArithmeticError, RecursionError):
                    return None
        return self._results[place]

    def _value(self, node: ast.expr) -> Decimal:
        match node:
            case ast.Constant(int() | float() as number):
                return Decimal(str(number))
            case ast.Name(address):
                return self._cell(place_of(address))
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](self._value(operand))
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](self._value(left), self._value(right))
            case ast.Call(ast.Name("SUM"), terms):
                return sum((number for term in terms for number in self._terms(term)), Decimal(0))
            case ast.Call(ast.Name("ROUND"), [number, places]):
                return self._value(number).quantize(Decimal(1).scaleb(-int(self._value(places))), ROUND_HALF_UP)
        raise ValueError("not plain arithmetic")

    def _terms(self, node: ast.expr) -> Iterator[Decimal]:
        match node:
            case ast.List([ast.Name(first), ast.Name(last)]):
                (top, left), (bottom, right) = place_of(first), place_of(last)
                self._lookups += (bottom - top + 1) * (right - left + 1)
                if self._lookups > MOST_LOOKUPS or top > bottom or left > right:
                    raise ValueError("too much to add")
                places = ((row, column) for row in range(top, bottom + 1) for column in range(left, right + 1))
                yield from (self._cell(place) for place in places if place in self.formulas or self._text(place))
            case _:
                yield self._value(node)

    def _cell(self, place: Place) -> Decimal:
        """An empty cell is not taken for zero, so a rent worked out from one stays empty."""
        number = self.result(place) if place in self.formulas else None
        if place not in self.formulas and isinstance(text := self._text(place), StoredNumber):
            number = Decimal(text)
        if number is None:
            raise ValueError("not a number")
        return number

    def _text(self, place: Place) -> str:
        row, column = place
        return self.rows[row][column] if row < len(self.rows) and column < len(self.rows[row]) else ""
