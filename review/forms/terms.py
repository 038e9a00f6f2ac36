from collections import defaultdict
from decimal import Decimal
from typing import Any

from django import forms

from foundation.editing import EditingForm
from reading.names import tenant_key, tenant_names
from review.forms.fields import DayField
from review.models import DeliveryTerms, Measure, Party
from review.selectors.coverage import leased_area
from review.selectors.ledger import Ledger

EACH_PROPERTY = "each"


class ClosingForm(EditingForm):
    closing = DayField(label="Closing date")


class TermsForm(EditingForm):
    party = forms.ChoiceField(label="Whose terms", choices=Party.choices)
    scope = forms.ChoiceField(required=False)
    share = forms.DecimalField(label="Share, percent", min_value=Decimal("0.01"), max_value=100, decimal_places=2)
    measure = forms.ChoiceField(label="Of", choices=Measure.choices)
    total_area = forms.IntegerField(
        label="Total area, sq ft",
        min_value=1,
        max_value=10**10,
        required=False,
        help_text="Vacant space included. Only where the rent roll does not give it, or the agreement states its own.",
    )
    major_area = forms.IntegerField(
        label="Every lease of at least, sq ft", min_value=1, max_value=10**9, required=False, help_text="Optional."
    )
    named = forms.CharField(
        label="Named tenants",
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="One a line, as the rent roll names them. Those marked as major in the tracker count too.",
    )
    fresh_days = forms.IntegerField(
        label="Dated within", min_value=0, max_value=730, required=False, help_text="Of closing. Empty for no limit."
    )
    business_days = forms.ChoiceField(
        label="Counted in",
        choices=[("", "calendar days"), ("yes", "business days")],
        required=False,
    )
    seller_cap = forms.DecimalField(
        label="May stand in for up to, percent",
        min_value=0,
        max_value=100,
        decimal_places=2,
        required=False,
        help_text="Of the same measure, and never for a major tenant. Empty for none.",
    )

    def __init__(self, ledger: Ledger, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.ledger = ledger
        self.buildings = {str(each.public_id): each for each in ledger.properties.values()}
        scopes = [("", "The whole acquisition"), (EACH_PROPERTY, "Each property apart")]
        scopes += [(public_id, str(each)) for public_id, each in self.buildings.items()]
        self.fields["scope"] = forms.ChoiceField(label="Counted for", choices=scopes, required=False)

    def clean_business_days(self) -> bool:
        return bool(self.cleaned_data["business_days"])

    def clean_named(self) -> list[int]:
        """A name that matches nobody would quietly drop a major tenant, so it is refused."""
        names = [line.strip() for line in self.cleaned_data["named"].splitlines() if line.strip()]
        leases = defaultdict(list)
        for lease in self.ledger.leases.values() if names else ():
            for name in tenant_names(lease.tenant):
                leases[tenant_key(name)].append(lease.pk)
        if unknown := [name for name in names if tenant_key(name) not in leases]:
            raise forms.ValidationError(f"The file has no tenant named {'; '.join(unknown)}.")
        return sorted({lease_id for name in names for lease_id in leases[tenant_key(name)]})

    def clean(self) -> None:
        scope, total = self.cleaned_data.get("scope", ""), self.cleaned_data.get("total_area")
        if total and scope == EACH_PROPERTY:
            self.add_error("total_area", "One area cannot serve every property. Enter each property's terms apart.")
        elif total and total < (leased := leased_area(self.ledger, self.buildings.get(scope))):
            self.add_error("total_area", f"The file's leases alone come to {leased:,} sq ft, so the total is no less.")

    def fields_entered(self) -> dict[str, Any]:
        entered = {name: value for name, value in self.cleaned_data.items() if name not in ("scope", "named")}
        scope = self.cleaned_data["scope"]
        where = {"building": self.buildings.get(scope), "each_property": scope == EACH_PROPERTY}
        return entered | where | {"seller_cap": entered["seller_cap"] or Decimal(0)}


def terms_as_entered(terms: DeliveryTerms) -> dict[str, Any]:
    plain = ("party", "share", "measure", "total_area", "major_area", "fresh_days")
    return {name: getattr(terms, name) for name in plain} | {
        "scope": EACH_PROPERTY if terms.each_property else str(terms.building.public_id) if terms.building else "",
        "named": "\n".join(sorted(set(terms.named_majors.values_list("tenant", flat=True)))),
        "business_days": "yes" if terms.business_days else "",
        "seller_cap": terms.seller_cap or None,
    }
