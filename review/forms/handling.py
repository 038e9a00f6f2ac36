from django import forms

from certificates.models.certificates import KIND_LABELS
from foundation.editing import EditingForm
from review.forms.fields import DayField, PastDayField


class ParticularsForm(EditingForm):
    """What a person sees on the page, where the machine saw otherwise."""

    kind = forms.ChoiceField(choices=list(KIND_LABELS.items()), help_text="A draft never counts as returned.")
    dated = DayField(label="Signing date", required=False, help_text="It orders versions and decides freshness.")
    received_on = PastDayField(label="Received", help_text="The review deadline runs from here.")
    signed = forms.BooleanField(label="It is signed", required=False)
    reason = forms.CharField(
        required=False, max_length=2000, help_text="Needed with a signing date or a signature. Viewers do not see it."
    )

    def clean(self) -> None:
        if "dated" in self.changed_data and "dated" not in self.errors and not self.cleaned_data["dated"]:
            self.add_error("dated", "A signing date can be replaced, but not taken away.")
        if {"dated", "signed"} & set(self.changed_data) and not self.cleaned_data.get("reason"):
            self.add_error("reason", "Say where on the page you see the date or the signature.")


class ReceiptForm(forms.Form):
    received_on = PastDayField(label="Received on", required=False)
    batch = forms.UUIDField(required=False)  # the page's script sends the files of one upload apart
