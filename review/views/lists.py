"""The three views of the exception list: the queue to read from, the list itself, and the weekly call."""

from collections import Counter
from datetime import datetime, time, timedelta

from django.contrib import messages
from django.forms import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from abstracts.access import member_required
from abstracts.models import Membership, Property, Role
from abstracts.selectors import open_items_in_force
from certificates.models import Certificate
from review.forms.fields import DayField
from review.selectors.changes import Changes
from review.selectors.filters import ROW_KINDS, VERDICTS, narrow_lines
from review.selectors.follow_ups import by_whom_waiting
from review.selectors.ledger import Ledger
from review.selectors.queue import Urgency, queue_of
from review.selectors.rows import ListedRow, listed_rows
from review.selectors.strikes import Strikes, strikes_on
from review.selectors.totals import TOTAL_LABELS, both_totals
from review.selectors.tracker import counts_in
from review.services.annotations import mark_never_mentioned_read, unread_and_never_mentioned
from review.views.asking import ROWS_A_PAGE, chosen_property, go_back, page_of, property_context

CALL_ROWS = 150  # a longer list comes in pages, unless the whole is asked for
CALL_CHANGES = 40


def _scope(request: HttpRequest, membership: Membership) -> tuple[Ledger, Property | None, int | None]:
    ledger = Ledger(membership.acquisition)
    building = chosen_property(request, ledger)
    return ledger, building, building.pk if building else None


def _strikes(ledger: Ledger, rows: list[ListedRow]) -> Strikes:
    places = [(row.certificate.document_id, row.citation.page) for row in rows if row.citation]
    return strikes_on(ledger.acquisition, places)


@require_safe
@member_required()
def queue(request: HttpRequest, membership: Membership) -> HttpResponse:
    ledger, building, property_id = _scope(request, membership)
    show = request.GET.get("show", "")
    everything, drafts = queue_of(ledger, property_id), queue_of(ledger, property_id, drafts=True)
    unread = [queued for queued in everything if queued.urgency is not Urgency.NOTHING_UNREAD]
    page = page_of(request, {"all": everything, "drafts": drafts}.get(show, unread))
    named = Certificate.objects.of(ledger.acquisition).select_related("document").in_bulk([q.paper.id for q in page])
    never_mentioned = Counter(line.entry.key for line in unread_and_never_mentioned(ledger.lines(property_id)))
    context = property_context(ledger, building) | {
        "page": page,
        "rows": [(q, named[q.paper.id], ledger.properties.get(q.lease.property_id) if q.lease else None) for q in page],
        "sizes": {"unread": len(unread), "all": len(everything), "drafts": len(drafts)},
        "never_mentioned": [
            (i, never_mentioned[i.key]) for i in ledger.acquisition.catalogue.items if i.key in never_mentioned
        ],
        "newest_check": max((paper.current_check_id for paper in ledger.papers.values()), default=0),
        "today": timezone.localdate(),
    }
    return render(request, "review/queue.html", context)


@require_POST
@member_required()
def read_never_mentioned(request: HttpRequest, membership: Membership) -> HttpResponse:
    """For one certificate, or for one item on all of them. What was checked after the page was drawn is left."""
    ledger, _, property_id = _scope(request, membership)
    asked = request.POST
    lines = ledger.lines(property_id) + ledger.lines(property_id, drafts=True) * ("certificate" in asked)
    if "certificate" in asked:
        lines = [line for line in lines if str(line.paper.public_id) == asked["certificate"]]
    else:
        lines = [line for line in lines if line.entry.key == asked.get("item")]
    newest = asked.get("newest_check", "")[:18]
    seen = [line for line in lines if newest.isdecimal() and line.paper.current_check_id <= int(newest)]
    count = mark_never_mentioned_read(ledger, seen, membership.user)
    messages.success(request, f"Marked {count:,} row{pluralize(count)} as read. They stay on the exception list.")
    return go_back(request, "queue", membership)


@require_safe
@member_required()
def exceptions(request: HttpRequest, membership: Membership) -> HttpResponse:
    ledger, building, property_id = _scope(request, membership)
    every = ledger.lines(property_id, drafts=request.GET.get("kind") == "drafts")
    lines = narrow_lines(ledger, every, request.GET)
    page, asked = page_of(request, lines), tuple(sorted(pair for pair in request.GET.items() if pair[0] != "page"))
    rows = list(listed_rows(ledger, list(page), with_notes=membership.is_team))
    context = property_context(ledger, building) | {
        "page": page,
        "rows": rows,
        "strikes": _strikes(ledger, rows),
        "totals": ledger.kept(("totals", asked), lambda: both_totals(lines)),
        "is_narrowed": any(request.GET.get(name) for name in ("q", "kind", "verdict", "item", "total", "direction")),
        "kinds": {name: label for name, (label, _) in ROW_KINDS.items()} | {"drafts": "On the seller's drafts"},
        "open_items": open_items_in_force(ledger.acquisition),
        "verdicts": VERDICTS,
        "items": {item.key: item.label for item in ledger.acquisition.catalogue.items},
        "total_labels": {total.value: label for total, label in TOTAL_LABELS.items()},
        "directions": {"up": "Above the file", "down": "Below the file"},
    }
    return render(request, "review/exceptions.html", context)


def _since(request: HttpRequest) -> datetime:
    try:
        day = DayField(required=False).clean(request.GET.get("since"))
    except ValidationError:
        messages.error(request, "That is not a date, so the changes are those of the last seven days.")
        day = None
    return timezone.make_aware(datetime.combine(day or timezone.localdate() - timedelta(days=7), time.min))


@require_safe
@member_required(Role.ANALYST)
def call(request: HttpRequest, membership: Membership) -> HttpResponse:
    ledger, building, property_id = _scope(request, membership)
    lines, since, whole = ledger.lines(property_id), _since(request), "whole" in request.GET
    changes, waiting = Changes(ledger, since, property_id), by_whom_waiting(ledger, property_id)
    page = page_of(request, waiting, len(waiting) + 1 if whole or len(waiting) <= CALL_ROWS else ROWS_A_PAGE)
    shown, sizes = [line for _, line in page], Counter(group for group, _ in waiting)
    new, rows = {line.place for line in changes.new_among(shown)}, list(listed_rows(ledger, shown, with_notes=True))
    gone, most = changes.now_agreeing, None if whole else CALL_CHANGES
    context = property_context(ledger, building) | {
        "page": page,
        "rows": [
            {"group": (group, sizes[group]), "row": row, "is_new": row.line.place in new}
            for (group, _), row in zip(page, rows, strict=True)
        ],
        "strikes": _strikes(ledger, [row for row in rows if not row.finding]),
        "counts": counts_in(ledger, property_id),
        "since": since,
        "today": timezone.localdate(),
        "arrived": changes.arrived[:most],
        "gone": gone[:most],
        "sizes": {"arrived": changes.arrived.count(), "gone": len(gone), "new": len(changes.new_among(lines))},
    }
    return render(request, "review/call.html", context)
