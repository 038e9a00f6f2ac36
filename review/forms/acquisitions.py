from typing import Any

from django import forms

from foundation.editing import EditingForm
from review.forms.fields import DayField


class AcquisitionForm(EditingForm):
    name = forms.CharField(max_length=200, help_text="The building or portfolio that is being bought.")
    buyer = forms.CharField(
        max_length=200, required=False, help_text="Optional. As it should be named among those who may rely."
    )
    lender = forms.CharField(max_length=200, required=False, help_text="Optional.")
    closing_date = DayField(required=False, help_text="Optional. Freshness is measured against it.")
    review_days = forms.IntegerField(
        label="Review period",
        min_value=0,
        max_value=90,
        initial=3,
        help_text="Business days from receipt within which the team reads a certificate.",
    )


class DeleteAcquisitionForm(forms.Form):
    typed_name = forms.CharField(label="Type the acquisition's name to delete it")

    def __init__(self, name: str, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.name = name

    def clean_typed_name(self) -> str:
        typed: str = self.cleaned_data["typed_name"]
        if typed.split() != self.name.split():
            raise forms.ValidationError("That is not the acquisition's name, so nothing was deleted.")
        return typed
