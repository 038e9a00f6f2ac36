"""What a person can say about an uploaded file while it is previewed."""

from dataclasses import replace

from django import forms
from django.http import QueryDict

from abstracts.forms.mapping import MappingForm
from abstracts.forms.policy import PolicyForm
from abstracts.models import Membership
from abstracts.models.drafts import DraftChoices
from abstracts.rent_roll import Choices, SourceKind
from abstracts.rent_roll.meanings import meaning_choices
from abstracts.services.imports import Preview
from abstracts.services.sources import Source
from reading.catalogue import Catalogue


class SourceForm(MappingForm):
    as_of = forms.DateField(label="As-of date", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    property_name = forms.CharField(label="Property, where the rows name none", required=False, max_length=200)
    kind = forms.ChoiceField(
        label="Kind of source", choices=[(kind.value, kind.label.capitalize()) for kind in SourceKind], required=False
    )

    def __init__(self, data: QueryDict | None, source: Source, catalogue: Catalogue, number: int) -> None:
        self.source, summary = source, source.summary
        initial = {"as_of": summary.as_of, "property_name": source.choices.property, "kind": summary.kind.value}
        super().__init__(data, source.reading, meaning_choices(catalogue), prefix=f"file{number}", initial=initial)
        self.fields["property_name"].widget.attrs["placeholder"] = next((e.property for e in source.leases), "")

    def choices(self) -> Choices:
        said, changed = self.cleaned_data, self.changed
        choices = replace(self.source.choices, answers=self.source.choices.answers | self.answers())
        if "as_of" in changed:
            choices = replace(choices, as_of=said["as_of"])
        if "property_name" in changed:
            choices = replace(choices, property=said["property_name"])
        if "kind" in changed and said["kind"]:
            choices = replace(choices, kind=SourceKind(said["kind"]))
        return choices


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
