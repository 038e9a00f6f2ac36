from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from abstracts.access import member_required
from abstracts.models import Membership, Property
from abstracts.selectors import open_items_in_force
from certificates.selectors import unmatched_tray
from review.selectors.changes import Changes
from review.selectors.ledger import Ledger
from review.selectors.own_readings import own_dispositions
from review.selectors.progress import document_counts, renewal_of, returns_over_time
from review.selectors.totals import AtIssue, both_totals
from review.selectors.tracker import Counts, by_property, counts_in, counts_of, tracker_rows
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
    context = property_context(ledger, building) | {
        **ledger.kept(("overview", property_id), lambda: _figures(ledger, building)),
        "documents": document_counts(membership.acquisition),
        "renewal": renewal_of(membership.acquisition),
        "unmatched": unmatched_tray(membership.acquisition).count(),
        "open_items": open_items_in_force(membership.acquisition),
        "news": _news(membership, ledger, property_id),
    }
    context["own_dispositions"] = own_dispositions(ledger.acquisition, context["news"]["latest"])
    if context["properties"] and not building:
        page = page_of(request, ledger.kept("each property", lambda: _each_property(ledger)))
        context |= {"page": page, "summaries": page.object_list}
    return render(request, "review/overview.html", context)


def _figures(ledger: Ledger, building: Property | None) -> dict[str, Any]:
    property_id = building.pk if building else None
    lines = ledger.lines(property_id)
    return {
        "counts": counts_in(ledger, property_id),
        "totals": both_totals(lines),
        "has_own_readings": any(line.own for line in lines),
        "returns": returns_over_time(ledger, tracker_rows(ledger, property_id), building),
    }


def _news(membership: Membership, ledger: Ledger, property_id: int | None) -> dict[str, Any]:
    since = membership.previous_visit_at or ledger.acquisition.created_at
    changes = Changes(ledger, since, property_id)
    colleagues = changes.by_people.exclude(actor=membership.user)
    return {
        "since": membership.previous_visit_at,
        "arrived": changes.arrived.count(),
        "latest": changes.arrived[:LATEST],
        "new_rows": len(changes.new_among(ledger.lines(property_id))),
        "activity": colleagues[:LATEST_BY_COLLEAGUES] if membership.is_team else (),
    }


def _each_property(ledger: Ledger) -> list[tuple[Property, Counts, list[tuple[AtIssue, AtIssue]]]]:
    rows_in, lines_in = by_property(tracker_rows(ledger)), defaultdict(list)
    for line in ledger.lines():
        if line.paper.lease_id:
            lines_in[ledger.leases[line.paper.lease_id].property_id].append(line)
    return [(each, counts_of(rows_in[pk]), both_totals(lines_in[pk])) for pk, each in ledger.properties.items()]
