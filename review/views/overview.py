from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from abstracts.access import member_required
from abstracts.models import Membership
from certificates.selectors import unmatched_tray
from review.selectors.changes import Changes
from review.selectors.ledger import Ledger, Line
from review.selectors.own_readings import own_dispositions
from review.selectors.progress import document_counts, returns_over_time
from review.selectors.totals import totals_of
from review.selectors.tracker import TrackerRow, by_property, counts_of, tracker_rows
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
    rows, lines = tracker_rows(ledger, property_id), ledger.lines(property_id)
    with_analysts = totals_of(lines, with_analysts=True)
    context = property_context(ledger, building) | {
        "counts": counts_of(rows),
        "documents": document_counts(membership.acquisition),
        "unmatched": unmatched_tray(membership.acquisition).count(),
        "totals": [(machine, with_analysts[total]) for total, machine in totals_of(lines).items()],
        "has_own_readings": any(line.own for line in lines),
        "returns": returns_over_time(ledger, rows, building),
        "news": _news(membership, ledger, lines, property_id),
    }
    context["own_dispositions"] = own_dispositions(ledger.acquisition, context["news"]["latest"])
    if context["properties"] and not building:
        context |= _each_property(request, ledger, rows, lines)
    return render(request, "review/overview.html", context)


def _news(membership: Membership, ledger: Ledger, lines: list[Line], property_id: int | None) -> dict[str, Any]:
    since = membership.previous_visit_at or ledger.acquisition.created_at
    changes = Changes(ledger, since, property_id)
    colleagues = changes.by_people.exclude(actor=membership.user)
    return {
        "since": membership.previous_visit_at,
        "arrived": changes.arrived.count(),
        "latest": changes.arrived[:LATEST],
        "new_rows": len(changes.new_among(lines)),
        "activity": colleagues[:LATEST_BY_COLLEAGUES] if membership.is_team else (),
    }


def _each_property(request: HttpRequest, ledger: Ledger, rows: list[TrackerRow], lines: list[Line]) -> dict[str, Any]:
    page, rows_in = page_of(request, list(ledger.properties.values())), by_property(rows)
    lines_in = defaultdict(list)
    for line in lines:
        if line.paper.lease_id:
            lines_in[ledger.leases[line.paper.lease_id].property_id].append(line)
    summaries = []
    for each in page:
        machine, own = totals_of(lines_in[each.pk]), totals_of(lines_in[each.pk], with_analysts=True)
        summaries.append((each, counts_of(rows_in[each.pk]), [(machine[total], own[total]) for total in machine]))
    return {"page": page, "summaries": summaries}
