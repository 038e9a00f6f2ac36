"""What a person can say about an uploaded file while it is previewed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from abstracts.forms.policy import PolicyForm
from abstracts.models import Membership
from abstracts.models.drafts import DraftChoices
from abstracts.questions import Question
from abstracts.rent_roll import Choices, SourceKind
from abstracts.rent_roll.meanings import PERIODIC, meaning_choices
from abstracts.rent_roll.reading import HEADER_OF_SHEET, USE_OF_SHEET
from abstracts.rent_roll.records import ColumnReading, Notice, TableReading
from abstracts.services.imports import Preview
from abstracts.services.sources import Source
from reading.catalogue import Catalogue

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


class SourceForm(forms.Form):
    """Every field starts at what was read. Only what a person changes is kept as their choice."""

    as_of = forms.DateField(label="As-of date", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    property_name = forms.CharField(label="Property, where the rows name none", required=False, max_length=200)
    kind = forms.ChoiceField(
        label="Kind of source", choices=[(kind.value, kind.label.capitalize()) for kind in SourceKind], required=False
    )

    def __init__(self, data: QueryDict | None, source: Source, catalogue: Catalogue, number: int) -> None:
        self.source, summary = source, source.summary
        initial = {"as_of": summary.as_of, "property_name": source.choices.property, "kind": summary.kind.value}
        super().__init__(data, prefix=f"file{number}", initial=initial)
        self.fields["property_name"].widget.attrs["placeholder"] = next((e.property for e in source.leases), "")
        self._keys: dict[str, str] = {}  # the answer's key, by field
        by_layout: dict[str, list[TableReading]] = {}
        for table in source.reading.tables:
            by_layout.setdefault(table.layout, []).append(table)
        self.layouts = [self._layout(tables, meaning_choices(catalogue)) for tables in by_layout.values()]
        self.sheets = list(self._sheet_fields()) if len(source.reading.sheets) > 1 else []

    @property
    def open_questions(self) -> list[Question]:
        return [question for layout in self.layouts for question, _ in layout.questions if not question.answer]

    def choices(self) -> Choices:
        said, changed = self.cleaned_data, [name for name in self.changed_data if self.add_prefix(name) in self.data]
        answers = {self._keys[name]: said[name] for name in changed if name in self._keys}
        choices = replace(self.source.choices, answers=self.source.choices.answers | answers)
        if "as_of" in changed:
            choices = replace(choices, as_of=said["as_of"])
        if "property_name" in changed:
            choices = replace(choices, property=said["property_name"])
        if "kind" in changed and said["kind"]:
            choices = replace(choices, kind=SourceKind(said["kind"]))
        return choices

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
        used = {table.sheet for table in self.source.reading.tables}
        for number, sheet in enumerate(self.source.reading.sheets):
            choices = {"yes": "Read", "no": "Not read"}
            field = forms.ChoiceField(label=sheet, choices=choices, initial="yes" if sheet in used else "no")
            yield self._add(f"sheet-{number}", USE_OF_SHEET.format(sheet=sheet), field)


class EarlierSourcesForm(forms.Form):
    def __init__(self, data: QueryDict | None, earlier: list[tuple[Source, bool]]) -> None:
        super().__init__(data, prefix="earlier")
        for source, stays in earlier:
            about = source.summary
            self.fields[str(source.stored and source.stored.public_id)] = forms.ChoiceField(
                label=f"{about.name}: {about.kind.label}, {f'as of {about.as_of}' if about.as_of else 'undated'}",
                choices={"stays": "Stays as a source", "goes": "Is replaced by this import"},
                initial="stays" if stays else "goes",
                required=False,
            )

    def kept(self) -> dict[str, bool]:
        return {name: self.cleaned_data[name] == "stays" for name in self.changed_data if self.cleaned_data[name]}


class PreviewForms:
    """All the forms of one preview, which are posted together."""

    def __init__(self, data: QueryDict | None, preview: Preview, membership: Membership) -> None:
        catalogue, self.plan = membership.acquisition.catalogue, preview.plan
        self.files = [SourceForm(data, source, catalogue, n) for n, source in enumerate(preview.uploads)]
        self.earlier = EarlierSourcesForm(data, preview.earlier)
        leases = [planned.file for planned in self.plan.leases]
        self.policy = PolicyForm(data, catalogue, self.plan.policy, leases) if membership.is_manager else None

    @property
    def obstacles(self) -> list[str]:
        """What must be settled before the import."""
        empty = [f"No leases were found in {f.source.reading.name}." for f in self.files if not f.source.leases]
        return empty + [question.text for form in self.files for question in form.open_questions]

    @property
    def has_errors(self) -> bool:
        return any(form.errors for form in (*self.files, self.earlier, self.policy) if form is not None)

    def revised(self, before: DraftChoices) -> DraftChoices:
        policy = self.policy.policy() if self.policy is not None else self.plan.policy
        return DraftChoices(
            tuple(form.choices() for form in self.files),
            before.kept | self.earlier.kept(),
            before.policy if policy == self.plan.policy else policy,
        )
