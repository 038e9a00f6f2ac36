"""What a person can say of lease papers. No field takes a lease's value."""

import hashlib
from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from abstracts.arranging import Home, Sorting
from abstracts.services.lease_papers import HeldPaper
from foundation.editing import EditingForm
from foundation.records.stored import dump
from reading.leases.records import PaperKind


class LeaseImportForm(forms.Form):
    as_of = forms.DateField(
        label="Terms in force on",
        required=False,
        widget=forms.DateInput({"type": "date"}),
        help_text="A dated rent roll sets this day instead.",
    )
    property = forms.CharField(required=False, max_length=200, help_text="If the leases do not name it well.")

    def said(self) -> dict[str, Any]:
        """The arguments of a preview or an import."""
        given = self.cleaned_data if self.is_valid() else {}
        return {
            "as_of": given.get("as_of"),
            "property_name": given.get("property") if "property" in self.data else None,
        }


class SortingForm(EditingForm):
    def __init__(self, data: QueryDict | None, held: HeldPaper, homes: Iterable[Home]) -> None:
        sorting, self.held = held.paper.sorting, held
        own = Home(held.place)
        self.homes = {_key(each): each for each in (*filter(None, [sorting.home]), own, *homes)}
        initial = {"kind": sorting.kind or "", "home": _key(sorting.home), "left_out": sorting.is_left_out}
        super().__init__(data, initial=initial, prefix=f"paper-{held.place.page}-{held.place.start}")
        kinds = {"": f"As read: {held.paper.as_read.paper.kind.label}"}
        kinds |= {kind.value: kind.label.capitalize() for kind in PaperKind}
        tenants = {"": "As the papers say"}
        tenants |= {key: "A lease of its own" if each == own else _label(each) for key, each in self.homes.items()}
        self.fields["kind"] = forms.ChoiceField(choices=kinds, required=False)
        self.fields["home"] = forms.ChoiceField(label="Tenant", choices=tenants, required=False)
        self.fields["left_out"] = forms.BooleanField(label="Leave this paper out", required=False)

    def sorting(self) -> Sorting:
        said = self.cleaned_data
        return Sorting(
            PaperKind(said["kind"]) if said["kind"] else None, self.homes.get(said["home"]), said["left_out"]
        )


def _key(home: Home | None) -> str:
    return hashlib.sha256(dump(home).encode()).hexdigest()[:16] if home else ""


def _label(home: Home) -> str:
    return ", ".join(filter(None, [home.tenant or "A tenant whose name was not found", *home.suites, home.property]))
