from typing import Any

from django import forms
from django.utils import timezone

from abstracts.models import Membership, Property
from review.forms.fields import DayField
from review.models import Export
from review.pack.seal import NotAKey, fingerprint_in
from review.reports.formats import Format
from review.reports.wording import moment
from review.selectors.exports import earlier_lists, last_export

LAST = "last"
RECENT_EXPORTS = 20
_TO_SEND = {
    Format.SCHEDULE: "Word. Tenant by tenant: the dates, and each difference, disclosure and change, with its quote.",
    Format.SUMMARY: "PDF, two pages at most. Coverage, the weightiest disclosures, stated sums, what is outstanding.",
    Format.DRAFT_COMMENTS: "Word. For the seller: how each draft differs from the file and the blank form.",
}
_TO_KEEP = {
    Format.XLSX: "Excel. Summary, exceptions, tracker and coverage, ready to filter and print.",
    Format.PDF: "PDF. The summary's first page, and then every row with its quote.",
    Format.CSV: "The exception list as one plain table.",
    Format.BINDER: "ZIP. The current signed certificates by building, suite and tenant, with an index.",
    Format.PACK: "ZIP. The reports, certificates and readings, signed so that anyone can verify them.",
    Format.ABSTRACT: "Excel. Each lease's terms, rent, rights and papers, with the clauses. For the team alone.",
}


class ExportForm(forms.Form):
    format = forms.TypedChoiceField(choices=[(kind.value, kind.label) for kind in Format], coerce=Format)
    property = forms.ModelChoiceField(
        Property.objects.none(), required=False, to_field_name="public_id", empty_label="The whole acquisition"
    )
    since = forms.ChoiceField(label="Show what changed since", required=False, initial=LAST)
    for_seller = forms.BooleanField(
        label="Make a copy for outsiders",
        required=False,
        help_text="For the seller, or anyone outside the team. Viewers open only these. "
        "A schedule, comments on drafts and a binder always are.",
    )

    def __init__(self, membership: Membership, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._membership = membership
        ready = earlier_lists(membership)
        self._earlier = {str(export.public_id): export for export in ready[:RECENT_EXPORTS]}
        fields: dict[str, Any] = self.fields
        let = Property.objects.of(membership.acquisition).filter(leases__in_file=True)
        fields["property"].queryset = let.distinct().order_by("name")
        earlier = [(key, f"{moment(timezone.localtime(e.created_at))}: {e}") for key, e in self._earlier.items()]
        fields["since"].choices = [(LAST, "The last export of the same scope"), ("", "Do not show changes"), *earlier]
        if not membership.is_team:
            del fields["for_seller"]

    def formats(self) -> list[tuple[Format, str]]:
        return [pair for pair in _TO_KEEP.items() if self._membership.is_team or not pair[0].is_only_for_the_team]

    def documents(self) -> list[tuple[Format, str]]:
        return list(_TO_SEND.items())

    def has_earlier(self) -> bool:
        return bool(self._earlier)

    def with_notes(self) -> bool:
        return not self.cleaned_data.get("for_seller")

    def earlier_export(self) -> Export | None:
        if (chosen := self.cleaned_data["since"]) != LAST:
            return self._earlier.get(chosen)
        return last_export(self._membership, self.cleaned_data["property"], with_notes=self.with_notes())


class DeadlineForm(forms.Form):
    review_by = DayField(label="Review due on or before", required=False)


class VerifyForm(forms.Form):
    pack = forms.FileField(
        label="Sealed pack", help_text="The ZIP, as it was handed to you. It is checked and not kept."
    )
    key = forms.CharField(
        label="Issuer's key",
        required=False,
        max_length=2000,
        widget=forms.Textarea(attrs={"rows": 2, "class": "mono", "spellcheck": "false"}),
        help_text="Optional. Their public key or its fingerprint, as you had it from them by another route.",
    )

    def clean_key(self) -> str | None:
        try:
            return fingerprint_in(self.cleaned_data["key"]) if self.cleaned_data["key"] else None
        except NotAKey as error:
            raise forms.ValidationError(str(error)) from None


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="What will use it, so that you know which one to revoke.")
