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
from review.forms.fields import DayField
from review.listing.totals import TOTAL_LABELS
from review.listing.tracker import counts_of
from review.selectors.changes import Changes
from review.selectors.filters import ROW_KINDS, VERDICTS, narrow_by_either_reading
from review.selectors.follow_ups import by_whom_waiting, longest_overdue, notes_on_certificates
from review.selectors.ledger import Ledger
from review.selectors.queue import Urgency, queue_of
from review.selectors.strikes import with_strikes
from review.selectors.three_ways import differences_card
from review.services.annotations import mark_never_mentioned_read, unread_and_never_mentioned
from review.views.asking import ROWS_A_PAGE, chosen_property, go_back, page_of, property_context

CALL_ROWS = 150  # a longer list comes in pages, unless the whole is asked for
CALL_CHANGES = 40


def _scope(request: HttpRequest, membership: Membership) -> tuple[Ledger, Property | None, int | None]:
    ledger = Ledger(membership.acquisition, with_notes=membership.is_team)
    building = chosen_property(request, ledger)
    return ledger, building, building.pk if building else None


@require_safe
@member_required()
def queue(request: HttpRequest, membership: Membership) -> HttpResponse:
    ledger, building, property_id = _scope(request, membership)
    show = request.GET.get("show", "")
    everything, drafts = queue_of(ledger, property_id), queue_of(ledger, property_id, drafts=True)
    unread = [queued for queued in everything if queued.urgency is not Urgency.NOTHING_UNREAD]
    page = page_of(request, {"all": everything, "drafts": drafts}.get(show, unread))
    never_mentioned = Counter(row.key for row in unread_and_never_mentioned(ledger.rows(property_id)))
    context = property_context(ledger, building) | {
        "page": page,
        "sizes": {"unread": len(unread), "all": len(everything), "drafts": len(drafts)},
        "never_mentioned": [
            (i, never_mentioned[i.key]) for i in ledger.acquisition.catalogue.items if i.key in never_mentioned
        ],
        "newest_check": max(map(ledger.check_id_of, ledger.certificates()), default=0),
        "today": timezone.localdate(),
    }
    return render(request, "review/queue.html", context)


@require_POST
@member_required()
def read_never_mentioned(request: HttpRequest, membership: Membership) -> HttpResponse:
    """For one certificate, or for one item on all of them. What was checked after the page was drawn is left."""
    ledger, _, property_id = _scope(request, membership)
    asked = request.POST
    if "certificate" in asked:
        rows = ledger.listed.get(asked["certificate"], [])
    else:
        rows = [row for row in ledger.rows(property_id) if row.key == asked.get("item")]
    newest = asked.get("newest_check", "")[:18]
    seen = [row for row in rows if newest.isdecimal() and ledger.check_id_of(row.certificate) <= int(newest)]
    count = mark_never_mentioned_read(ledger, seen, membership.user)
    messages.success(request, f"Marked {count:,} row{pluralize(count)} as read. They stay on the exception list.")
    return go_back(request, "queue", membership)


@require_safe
@member_required()
def exceptions(request: HttpRequest, membership: Membership) -> HttpResponse:
    ledger, building, property_id = _scope(request, membership)
    every = ledger.rows(property_id, drafts=request.GET.get("kind") == "drafts")
    rows, totals = narrow_by_either_reading(every, request.GET)
    page, search = page_of(request, rows), request.GET.get("q", "")
    is_filtered = any(map(request.GET.get, ("kind", "verdict", "item", "topic", "total", "direction")))
    context = property_context(ledger, building) | {
        "page": page,
        "rows": with_strikes(ledger, list(page)),
        "differences": None if is_filtered or page.has_previous() else differences_card(ledger, property_id, search),
        "totals": totals,
        "is_narrowed": is_filtered or bool(search),
        "kinds": {name: label for name, (label, _) in ROW_KINDS.items()} | {"drafts": "On the seller's drafts"},
        "open_items": open_items_in_force(ledger.acquisition),
        "verdicts": VERDICTS,
        "items": {item.key: item.label for item in ledger.acquisition.catalogue.items},
        "topics": {topic.key: topic.label for topic in ledger.acquisition.catalogue.all_topics},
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
    every, since, whole = ledger.rows(property_id), _since(request), "whole" in request.GET
    changes, waiting = Changes(ledger, since, property_id), by_whom_waiting(every)
    page = page_of(request, waiting, len(waiting) + 1 if whole or len(waiting) <= CALL_ROWS else ROWS_A_PAGE)
    rows, sizes = with_strikes(ledger, [row for _, row in page]), Counter(group for group, _ in waiting)
    new = {row.identity for row in changes.new_among(every)}
    gone, most = changes.now_agreeing, None if whole else CALL_CHANGES
    leases = ledger.tracker(property_id)
    overdue, notes = longest_overdue(leases), notes_on_certificates(ledger.acquisition, property_id)
    counted = {"arrived": changes.arrived.count(), "gone": len(gone), "overdue": len(overdue), "notes": notes.count()}
    context = property_context(ledger, building) | {
        "page": page,
        "rows": [
            {"group": (group, sizes[group]), "row": row, "is_new": row.identity in new}
            for (group, _), row in zip(page, rows, strict=True)
        ],
        "counts": counts_of(leases),
        "since": since,
        "today": timezone.localdate(),
        "arrived": changes.arrived[:most],
        "gone": gone[:most],
        "overdue": overdue[:most],
        "notes": notes[:most],
        "sizes": counted | {"new": len(new)},
        "is_cut_short": page.has_other_pages() or (not whole and max(counted.values()) > CALL_CHANGES),
    }
    return render(request, "review/call.html", context)
