"""A manager's choices: which source comes first, and what to do where no source gives an item."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from abstracts.file_version import Policy, gaps_in
from abstracts.lease_file import LeaseFile
from abstracts.rent_roll import SourceKind
from abstracts.rent_roll.combining import first_source
from abstracts.rent_roll.entries import day_in
from abstracts.rent_roll.notation import Ambiguous
from foundation.editing import EditingForm
from reading.catalogue import Catalogue, Item
from reading.values import Kind, UnreadableValue, Value, parse_value

OPEN, STATED, UNCOMPARED = "open", "stated", "uncompared"
TREATMENTS = {
    OPEN: "No verdict: list it on the certificate",
    STATED: "Compare with one value for all suites",
    UNCOMPARED: "Leave uncompared: list it only if a tenant asserts",
}
USUAL_VALUES = {Kind.YES_NO: "No", Kind.MONEY: "0.00", Kind.COUNT: "0", Kind.DATE: "2030-12-31"}


class PolicyForm(EditingForm):
    def __init__(
        self, data: QueryDict | None, catalogue: Catalogue, policy: Policy, leases: Sequence[LeaseFile]
    ) -> None:
        super().__init__(data, prefix="policy")
        self.catalogue, self.before = catalogue, policy
        gaps = gaps_in(leases, catalogue)
        self.open_items = [item for item in catalogue.items if item.key in gaps]
        self.carried = [item for item in catalogue.items if gaps.get(item.key, 0) < len(leases)]
        for item in self.carried:
            self.fields[f"rank-{item.key}"] = forms.ChoiceField(
                label=item.label,
                choices=[(kind.value, f"The {kind.label} first") for kind in SourceKind],
                initial=first_source(item.key, catalogue, policy.ranks).value,
                required=False,
            )
        for item in self.open_items:
            self._add_open_item(item, policy, f"No source gives it for {gaps[item.key]:,} of {len(leases):,} leases.")

    def _add_open_item(self, item: Item, policy: Policy, extent: str) -> None:
        stated = policy.stated.get(item.key)
        treatment = STATED if stated else UNCOMPARED if item.key in policy.uncompared else OPEN
        self.fields[f"open-{item.key}"] = forms.ChoiceField(
            label=item.label, choices=TREATMENTS, initial=treatment, required=False, help_text=extent
        )
        self.fields[f"value-{item.key}"] = forms.CharField(
            label="The one value",
            initial=stated.text if stated else "",
            max_length=60,
            required=False,
            widget=forms.TextInput({"placeholder": f"such as {USUAL_VALUES[item.kind]}"}),
        )

    @property
    def rank_fields(self) -> list[BoundField]:
        return [self[f"rank-{item.key}"] for item in self.carried]

    @property
    def open_fields(self) -> list[tuple[BoundField, BoundField]]:
        return [(self[f"open-{item.key}"], self[f"value-{item.key}"]) for item in self.open_items]

    def clean(self) -> dict[str, Any]:
        for item in self.open_items:
            name = f"value-{item.key}"
            if self._said(f"open-{item.key}") == STATED:
                self._clean_value(item, name)
            elif self.cleaned_data.get(name) and self[name].value() != self[name].initial:
                self.add_error(name, f'To use this value, choose "{TREATMENTS[STATED]}". Otherwise empty it.')
        return self.cleaned_data

    def _clean_value(self, item: Item, name: str) -> None:
        if not (typed := self._said(name)):
            return self.add_error(name, "Give the value that holds for all suites.")
        try:
            is_day = item.kind is Kind.DATE
            self.cleaned_data[name] = Value.of_day(day_in(typed, None)) if is_day else parse_value(item.kind, typed)
        except (UnreadableValue, Ambiguous) as error:
            self.add_error(name, f"{error}.")
        return None

    def _said(self, name: str) -> str:
        return str(self.cleaned_data.get(name) or self.fields[name].initial)

    def policy(self) -> Policy:
        ranks = self.before.ranks | {item.key: SourceKind(self._said(f"rank-{item.key}")) for item in self.carried}
        treatments = {item.key: self._said(f"open-{item.key}") for item in self.open_items}
        return Policy(
            {key: kind for key, kind in ranks.items() if kind is not first_source(key, self.catalogue, {})},
            {key: self.cleaned_data[f"value-{key}"] for key, said in treatments.items() if said == STATED},
            tuple(key for key, said in treatments.items() if said == UNCOMPARED),
        )
