from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from abstracts.models import Acquisition, Role
from foundation.accounts.models import User
from foundation.editing import EditingForm
from review.forms.fields import DayField, PastDayField
from review.listing.tracker import LeaseRow
from review.reports.cells import in_words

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


class TrackingForm(_AssigningForm, EditingForm):
    """One lease. An emptied field is cleared."""

    is_major = forms.BooleanField(label="Major tenant", required=False)
    other_assignees = [("", "Nobody")]

    def changes(self) -> dict[str, Any]:
        entered = self.cleaned_data | {"assignee": self.team.get(self.cleaned_data["assignee"])}
        return {name: entered[name] for name in self.changed_data}


class BulkTrackingForm(_AssigningForm):
    """Many leases. An empty field is left as it is."""

    major = forms.ChoiceField(
        label="Major tenant", choices=[("", "No change"), ("yes", "Yes"), ("no", "No")], required=False
    )
    other_assignees = [("", "No change"), (NOBODY, "Nobody")]

    def __init__(self, team: dict[str, User], leases: Sequence[LeaseRow], data: QueryDict | None) -> None:
        super().__init__(team, data)
        self.leases = leases

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        if not any(self.cleaned_data.values()):
            raise forms.ValidationError("Enter a date, an assignee or whether they are major tenants.")
        if not self.leases:
            raise forms.ValidationError("Tick at least one lease.")
        new_request, new_due = self.cleaned_data["requested_on"], self.cleaned_data["due_on"]
        for lease in self.leases if new_request or new_due else ():
            requested, due = new_request or lease.requested_on, new_due or lease.due_on
            if requested and due and due < requested:
                dates = f"due on {in_words(due)}, before it was requested on {in_words(requested)}"
                raise forms.ValidationError(f"{lease.place} would be {dates}.")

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
