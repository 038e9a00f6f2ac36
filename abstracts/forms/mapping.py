"""How a spreadsheet is read: its sheets, its header, what each column holds, and what it leaves open."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from abstracts.questions import Question
from abstracts.rent_roll.meanings import PERIODIC
from abstracts.rent_roll.reading import HEADER_OF_SHEET, USE_OF_SHEET
from abstracts.rent_roll.records import ColumnReading, Notice, RollReading, TableReading

MOST_COLUMNS_SHOWN = 120


@dataclass(frozen=True)
class LayoutFields:
    """The tables of one file that share their headings, and so their columns and questions."""

    tables: list[TableReading]
    header: BoundField | None
    columns: list[tuple[ColumnReading, BoundField]]
    questions: list[tuple[Question, BoundField]]

    @property
    def skipped(self) -> list[Notice]:
        return [notice for table in self.tables for notice in table.skipped]


class MappingForm(forms.Form):
    """Every field starts at what was read. Only what a person changes is kept as their choice."""

    def __init__(self, data: QueryDict | None, reading: RollReading, meanings: dict[str, str], **options: Any) -> None:
        super().__init__(data, **options)
        self.reading = reading
        self._keys: dict[str, str] = {}  # the answer's key, by field
        by_layout: dict[str, list[TableReading]] = {}
        for table in reading.tables:
            by_layout.setdefault(table.layout, []).append(table)
        self.layouts = [self._layout(tables, meanings) for tables in by_layout.values()]
        self.sheets = list(self._sheet_fields()) if len(reading.sheets) > 1 else []

    @property
    def open_questions(self) -> list[Question]:
        return [question for layout in self.layouts for question, _ in layout.questions if not question.answer]

    @property
    def changed(self) -> list[str]:
        return [name for name in self.changed_data if self.add_prefix(name) in self.data]

    def answers(self) -> dict[str, str]:
        return {self._keys[name]: self.cleaned_data[name] for name in self.changed if name in self._keys}

    def _add(self, name: str, key: str, field: forms.Field) -> BoundField:
        field.required = False
        self.fields[name], self._keys[name] = field, key
        return self[name]

    def _layout(self, tables: list[TableReading], meanings: dict[str, str]) -> LayoutFields:
        questions = {question.key: question for table in tables for question in table.questions}
        return LayoutFields(
            tables,
            self._header_field(tables[0]),
            [(column, self._column_field(column, meanings)) for column in tables[0].columns[:MOST_COLUMNS_SHOWN]],
            [(question, self._question_field(question)) for question in questions.values()],
        )

    def _header_field(self, table: TableReading) -> BoundField | None:
        if not table.header_rows:
            return None
        field = forms.RegexField(
            r"^[1-9][0-9]{0,5}(-[1-9][0-9]{0,5})?$",
            label="Header rows",
            initial="-".join(map(str, sorted({table.header_rows[0], table.header_rows[-1]}))),
            error_messages={"invalid": "Give a row, such as 5, or rows, such as 4-6."},
        )
        return self._add(f"header-{table.layout}", HEADER_OF_SHEET.format(sheet=table.sheet), field)

    def _column_field(self, column: ColumnReading, meanings: dict[str, str]) -> BoundField:
        role = column.meaning.partition("/")[0]
        unlisted = f"{PERIODIC[role]}, period not known" if role in PERIODIC else "Not used"
        field = forms.ChoiceField(
            choices=meanings if column.meaning in meanings else {column.meaning: unlisted} | meanings,
            initial=column.meaning,
            widget=forms.Select({"aria-label": f"Column {column.place} holds"}),
        )
        return self._add(f"column-{column.key}", column.key, field)

    def _question_field(self, question: Question) -> BoundField:
        field = forms.ChoiceField(
            label=question.text,
            choices=question.options if question.answer else {"": "Choose"} | question.options,
            initial=question.answer,
            help_text=f"Evidence: {question.evidence}." if question.evidence else "",
        )
        return self._add(f"question-{question.key}", question.key, field)

    def _sheet_fields(self) -> Iterator[BoundField]:
        used = {table.sheet for table in self.reading.tables}
        for number, sheet in enumerate(self.reading.sheets):
            choices = {"yes": "Read", "no": "Not read"}
            field = forms.ChoiceField(label=sheet, choices=choices, initial="yes" if sheet in used else "no")
            yield self._add(f"sheet-{number}", USE_OF_SHEET.format(sheet=sheet), field)
