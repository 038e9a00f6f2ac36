from typing import Any

from django import forms

from abstracts.models import Acquisition, Role
from foundation.accounts.models import User
from review.forms.fields import DayField, PastDayField

NOBODY = "nobody"


def team_of(acquisition: Acquisition) -> dict[str, User]:
    """Who can be assigned a lease, by public id."""
    team = User.objects.filter(memberships__acquisition=acquisition, memberships__role__in=[Role.ANALYST, Role.MANAGER])
    return {str(user.public_id): user for user in team.order_by("name")}


class _AssigningForm(forms.Form):
    requested_on = DayField(label="Requested", required=False)
    due_on = DayField(label="Due", required=False)
    assignee = forms.ChoiceField(required=False)
    other_assignees: list[tuple[str, str]] = []

    def __init__(self, team: dict[str, User], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.team = team
        people = [(public_id, str(user)) for public_id, user in team.items()]
        self.fields["assignee"] = forms.ChoiceField(choices=[*self.other_assignees, *people], required=False)

    def clean(self) -> None:
        requested, due = self.cleaned_data.get("requested_on"), self.cleaned_data.get("due_on")
        if requested and due and due < requested:
            self.add_error("due_on", "It cannot be due before it was requested.")


class TrackingForm(_AssigningForm):
    """One lease. An emptied field is cleared."""

    is_major = forms.BooleanField(label="Major tenant", required=False)
    other_assignees = [("", "Nobody")]

    def changes(self) -> dict[str, Any]:
        return self.cleaned_data | {"assignee": self.team.get(self.cleaned_data["assignee"])}


class BulkTrackingForm(_AssigningForm):
    """Many leases. An empty field is left as it is."""

    major = forms.ChoiceField(
        label="Major tenant", choices=[("", "No change"), ("yes", "Yes"), ("no", "No")], required=False
    )
    other_assignees = [("", "No change"), (NOBODY, "Nobody")]

    def clean(self) -> None:
        super().clean()
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Enter a date, an assignee or whether they are major tenants.")

    def changes(self) -> dict[str, Any]:
        entered = self.cleaned_data
        changes = {name: entered[name] for name in ("requested_on", "due_on") if entered[name]}
        if entered["assignee"]:
            changes["assignee"] = self.team.get(entered["assignee"])
        if entered["major"]:
            changes["is_major"] = entered["major"] == "yes"
        return changes


class ContactForm(forms.Form):
    contacted_on = PastDayField(label="Date")
    text = forms.CharField(
        label="Who was contacted, and what was said", max_length=5000, widget=forms.Textarea({"rows": 3})
    )


class SellerSheetForm(forms.Form):
    sheet = forms.FileField(label="Spreadsheet", help_text="XLSX, XLS, ODS or CSV.")
    order = forms.ChoiceField(
        label="A date such as 3/4/2026 has",
        choices=[("", "The order that the sheet itself shows"), ("month", "The month first"), ("day", "The day first")],
        required=False,
    )

    @property
    def day_first(self) -> bool | None:
        return {"month": False, "day": True}.get(self.cleaned_data["order"])
