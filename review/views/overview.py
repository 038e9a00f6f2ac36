from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from abstracts.access import member_required
from abstracts.models import Membership
from abstracts.selectors import open_items_in_force
from certificates.selectors import unmatched_tray
from review.listing.disclosures import HELD_APART, SUMS_ARE_THE_TENANTS, Disclosures
from review.listing.totals import both_totals
from review.listing.tracker import counts_of
from review.selectors.changes import Changes
from review.selectors.ledger import Ledger
from review.selectors.own_readings import own_dispositions
from review.selectors.progress import document_counts, renewal_of, returns_over_time
from review.selectors.three_ways import differences_card
from review.services.deal import note_visit
from review.views.asking import chosen_property, page_of, property_context

LATEST = 4
LATEST_BY_COLLEAGUES = 3


@require_safe
@member_required()
def overview(request: HttpRequest, membership: Membership) -> HttpResponse:
    note_visit(membership)
    ledger = Ledger(membership.acquisition)
    building = chosen_property(request, ledger)
    property_id = building.pk if building else None
    rows, leases = ledger.rows(property_id), ledger.tracker(property_id)
    context = property_context(ledger, building) | {
        "counts": counts_of(leases),
        "totals": both_totals(rows),
        "disclosed": Disclosures(rows).with_security_last,
        "differences": differences_card(ledger, property_id),
        "about_sums": SUMS_ARE_THE_TENANTS,
        "held_apart": HELD_APART,
        "has_own_readings": any(row.own for row in rows),
        "returns": returns_over_time(ledger, leases, building),
        "documents": document_counts(membership.acquisition),
        "renewal": renewal_of(membership.acquisition),
        "unmatched": unmatched_tray(membership.acquisition).count(),
        "open_items": open_items_in_force(membership.acquisition),
        "news": _news(membership, ledger, property_id),
    }
    context["own_dispositions"] = own_dispositions(ledger.acquisition, context["news"]["latest"])
    if context["properties"] and not building:
        page = page_of(request, list(ledger.properties.values()))
        summaries = [(each, counts_of(ledger.tracker(each.pk)), both_totals(ledger.rows(each.pk))) for each in page]
        context |= {"page": page, "summaries": summaries}
    return render(request, "review/overview.html", context)


def _news(membership: Membership, ledger: Ledger, property_id: int | None) -> dict[str, Any]:
    since = membership.previous_visit_at or ledger.acquisition.created_at
    changes = Changes(ledger, since, property_id)
    colleagues = changes.by_people.exclude(actor=membership.user)
    return {
        "since": membership.previous_visit_at,
        "arrived": changes.arrived.count(),
        "latest": changes.arrived[:LATEST],
        "new_rows": len(changes.new_among(ledger.rows(property_id))),
        "activity": colleagues[:LATEST_BY_COLLEAGUES] if membership.is_team else (),
    }
