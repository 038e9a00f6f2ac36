"""One table of a sheet while it is being read: its cells as values, and what there is to say about them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from abstracts.questions import DAY_ORDERS, DECIMAL_MARKS, Question
from abstracts.rent_roll.columns import Column, Columns
from abstracts.rent_roll.entries import Amount, amount_in, day_in
from abstracts.rent_roll.header import Header
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.notation import Ambiguous, Evidence, day_first_in, day_order_in, decimal_comma_in
from abstracts.rent_roll.properties import is_code
from abstracts.rent_roll.records import Notice
from abstracts.rent_roll.shapes import is_nothing
from abstracts.rent_roll.sheets.grid import Sheet
from reading.catalogue import Catalogue
from reading.names import without_system_code
from reading.values import UnreadableValue

T = TypeVar("T")

MOST_PLACES = 500  # that one warning lists


@dataclass
class Table:
    sheet: Sheet
    header: Header
    body: range
    columns: Columns
    catalogue: Catalogue
    answers: dict[str, str]
    as_of: date | None = None
    currency: str = ""  # where the titles, the notes or the headings name one
    is_supplement: bool = False
    warnings: dict[Notice, None] = field(default_factory=dict)  # in order, each once
    skipped: dict[int, str] = field(default_factory=dict)  # the reason, by row
    used: set[int] = field(default_factory=set)  # rows beneath a lease that gave it something, or name another charge
    awaiting: dict[tuple[str, str], list[str]] = field(default_factory=dict)  # cells, by question's key and heading
    questions: dict[str, Question] = field(default_factory=dict)
    _unclear: Question | None = None  # the open question that was last put
    _raised: set[str] = field(default_factory=set)  # the keys of those that a warning carries
    _places: dict[tuple[str, ...], list[int]] = field(default_factory=dict)
    _day_orders: dict[int, set[bool]] = field(default_factory=dict)

    @property
    def today(self) -> date:
        """The day that the table speaks for."""
        return self.as_of or date.today()

    def has_figure(self, row: int, column: Column) -> bool:
        return any(map(str.isdigit, self.sheet.rows[row][column.index]))

    def warn(self, where: str, message: str, question: Question | None = None) -> None:
        first = question if question and question.key not in self._raised else None
        self._raised |= {first.key} if first else set()
        self.warnings[Notice(where, message, first)] = None

    def warn_of_open_questions(self) -> None:
        for (key, heading), cells in self.awaiting.items():
            if question := self.questions.get(key):
                evidence = f" Evidence: {question.evidence}." if question.evidence else ""
                message = f'"{heading}" is left empty until a person answers: {question.text}{evidence}'
                self.warn(places(list(dict.fromkeys(cells))), message, question)
        for question in self.questions.values():
            if not question.answer and question.key not in self._raised:
                self.warn(
                    self.sheet.title, f"Some cells are not read until a person answers: {question.text}", question
                )

    def leave_until_answered(self, row: int, column: Column, question: Question) -> None:
        self.awaiting.setdefault((question.key, column.heading), []).append(self.sheet.cell_name(row, column.index))

    def skip(self, row: int, reason: str) -> None:
        self.skipped[row] = str(reason)

    def why_skipped(self, row: int) -> str:
        start = " | ".join([cell for cell in self.sheet.rows[row] if cell][:3])
        return f"{self.skipped[row]} ({start[:70]})"

    def answer(self, topic: str) -> str:
        """A person's answer for this layout, or else for every layout."""
        return self.answers.get(f"{self.columns.layout}.{topic}") or self.answers.get(topic, "")

    def ask(
        self, topic: str, text: str, options: dict[str, str], likely: str = "", evidence: str = "", general: str = ""
    ) -> str:
        """Put a question on record, and give a person's answer to it or to the general topic, else the likely one."""
        key, given = f"{self.columns.layout}.{topic}", self.answer(topic) or self.answer(general)
        if key not in self.questions:
            answer, shown = (given, "") if given in options else (likely, evidence)
            self.questions[key] = Question(key, general or topic, text, options, answer, shown)
        self._unclear = self._unclear if self.questions[key].answer else self.questions[key]
        return self.questions[key].answer

    def question(self, topic: str) -> Question | None:
        return self.questions.get(f"{self.columns.layout}.{topic}")

    def cell(self, row: int, role: str) -> str:
        return self.columns.cell(self.sheet.rows[row], role)

    def cells(self, row: int, *roles: str) -> list[str]:
        """The row's cells in every column that had one of these roles when it was first asked."""
        if roles not in self._places:
            self._places[roles] = [column.index for column in self.columns.having(*roles)]
        return [self.sheet.rows[row][index] for index in self._places[roles]]

    def read(self, row: int, column: Column, parse: Callable[[str], T]) -> T | None:
        """The cell as `parse` reads it. One that cannot be read stays empty, with a warning."""
        cell = self.sheet.rows[row][column.index]
        try:
            if doubt := self.sheet.doubt(row, column.index):
                raise UnreadableValue(doubt)
            return None if is_nothing(cell) else parse(cell)
        except (UnreadableValue, Ambiguous) as error:
            question = self._unclear if isinstance(error, Ambiguous) else None
            self.warn(self.sheet.cell_name(row, column.index), f'"{column.heading}" is left empty: {error}.', question)
            return None

    def peek(self, row: int, column: Column | None, parse: Callable[[str], T]) -> T | None:
        """As `read`, for a cell that need not hold a value."""
        cell = self.sheet.rows[row][column.index] if column and not self.sheet.doubt(row, column.index) else ""
        try:
            return None if is_nothing(cell) else parse(cell)
        except (UnreadableValue, Ambiguous):
            return None

    def amount(self, cell: str) -> Amount:
        try:
            return amount_in(cell, self._decimal_comma)
        except Ambiguous:
            self.ask("decimal-mark", "Which mark do the amounts use for decimals?", DECIMAL_MARKS)
            raise

    def dates(self, column: Column, parse: Callable[[str, bool | None], T]) -> Callable[[str], T]:
        """The parser, given the order of day and month in that column only when a cell needs it."""

        def parse_in_order(cell: str) -> T:
            if len(proven := self._day_orders.get(column.index, set())) == 1:
                return parse(cell, next(iter(proven)))
            try:
                return parse(cell, None)
            except Ambiguous:
                return parse(cell, self._day_first(column))

        return parse_in_order

    def day(self, row: int, column: Column | None) -> date | None:
        return self.peek(row, column, self.dates(column, day_in)) if column else None

    @cached_property
    def lists_one_property(self) -> bool:
        return len({self.cell(row, Role.PROPERTY) for row in self.body if self.cell(row, Role.SUITE)} - {""}) <= 1

    @cached_property
    def properties_in_column(self) -> set[str]:
        return {without_system_code(self.cell(row, Role.PROPERTY)) for row in self.body} - {""}

    @cached_property
    def property_code(self) -> str:
        codes = {self.cell(row, Role.PROPERTY) for row in self.body if self.cell(row, Role.SUITE)} - {""}
        return next(filter(is_code, codes), "") if len(codes) == 1 else ""

    @cached_property
    def ditto_rows(self) -> set[int]:
        """The rows that a tenant's name reaches through a merged cell."""
        tenant = self.columns.by_role.get(Role.TENANT)
        spans = [(top, bottom) for (top, left), (bottom, _) in self.sheet.merged if tenant and left == tenant.index]
        return {
            row for top, bottom in spans if top in self.body for row in range(top + 1, min(bottom + 1, self.body.stop))
        }

    @cached_property
    def sheet_day_first(self) -> Evidence:
        return day_first_in(self.sheet.rows)

    @cached_property
    def _decimal_comma(self) -> bool | None:
        if self.answer("decimal-mark") in DECIMAL_MARKS:
            return self.ask("decimal-mark", "Which mark do the amounts use for decimals?", DECIMAL_MARKS) == "comma"
        return decimal_comma_in([cell for row in self.body[:2000] for cell in self.sheet.rows[row] if cell]).answer

    def _day_first(self, column: Column) -> bool | None:
        if column.index not in self._day_orders:
            self._day_orders[column.index] = day_order_in([self.sheet.rows[row][column.index] for row in self.body])
        if len(proven := self._day_orders[column.index]) == 1:
            return next(iter(proven))
        evidence = Evidence(None) if proven else self.sheet_day_first
        if evidence.answer is not None and evidence.proven:
            return evidence.answer
        likely = {None: "", True: "day-first", False: "month-first"}[evidence.answer]
        answer = self.ask(
            "day-order", "Do the dates put the month or the day first?", DAY_ORDERS, likely, evidence.reason
        )
        if likely and not self.answer("day-order"):
            self.warn(self.sheet.title, f"Dates are read {likely.replace('-', ' ')}, because {evidence.reason}.")
        return answer == "day-first" if answer else None


def places(names: list[str]) -> str:
    """Several rows or cells of one sheet, in words."""
    more = f" and {len(names) - MOST_PLACES:,} more" if len(names) > MOST_PLACES else ""
    runs = [
        (start, [name.rpartition(" ")[2] for name in run])
        for start, run in groupby(names[:MOST_PLACES], _without_last_word)
    ]
    return "; ".join(f"{start}{'s' * (len(ends) > 1)} {', '.join(ends)}" for start, ends in runs) + more


def _without_last_word(name: str) -> str:
    return name.rpartition(" ")[0]
