"""Tenants against topics."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from abstracts.access import member_required
from abstracts.models import Membership
from review.listing.disclosures import HELD_APART, SUMS_ARE_THE_TENANTS, Disclosures
from review.selectors.ledger import Ledger
from review.views.asking import chosen_property, page_of, property_context

TENANTS_A_PAGE = 300  # a large property, so that it prints whole
MOST_LEVEL_HEADINGS = 11  # any more are turned on end, to fit the page


@require_safe
@member_required()
def disclosures(request: HttpRequest, membership: Membership) -> HttpResponse:
    ledger = Ledger(membership.acquisition)
    building = chosen_property(request, ledger)
    property_id = building.pk if building else None
    disclosed = Disclosures(ledger.rows(property_id))
    disclosing = {line.place.lease_id for line in disclosed.tenants}
    others = [lease for lease in ledger.tracker(property_id) if lease.place.lease_id not in disclosing]
    context = property_context(ledger, building) | {
        "topics": disclosed.topics,
        "is_wide": len(disclosed.topics) > MOST_LEVEL_HEADINGS,
        "page": page_of(request, disclosed.tenants, TENANTS_A_PAGE),
        "silent": sum(lease.is_heard_from for lease in others),
        "unheard": sum(not lease.is_heard_from for lease in others),
        "about_sums": SUMS_ARE_THE_TENANTS,
        "held_apart": HELD_APART,
    }
    return render(request, "review/disclosures.html", context)
