from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from abstracts.access import member_required
from abstracts.models import Lease, Membership, Property, Role
from abstracts.rent_roll.records import RollRefused
from abstracts.rent_roll.sheets.grid import MOST_BYTES
from abstracts.selectors import extract_context
from foundation.accounts.models import User
from review.forms.fields import errors_in_words
from review.forms.tracking import NOBODY, BulkTrackingForm, ContactForm, SellerSheetForm, TrackingForm, team_of
from review.listing.tracker import LeaseRow, counts_of
from review.models import Contact
from review.selectors.filters import STATUSES, narrow_tracker, sort_tracker
from review.selectors.ledger import Ledger
from review.selectors.own_readings import own_dispositions
from review.selectors.three_ways import lease_terms_context
from review.selectors.timeline import timeline_of
from review.seller_sheet import read_seller_sheet
from review.services.tracking import log_contact, track, track_from_sheet
from review.views.asking import chosen_property, go_back, go_to, page_of, posted, property_context

MOST_WARNINGS = 200


def _rows_in(ledger: Ledger, building: Property | None) -> list[LeaseRow]:
    return ledger.tracker(building.pk if building else None)


def _narrowed(request: HttpRequest, ledger: Ledger, rows: list[LeaseRow], team: dict[str, User]) -> list[LeaseRow]:
    people = {NOBODY: None} | {public_id: user.pk for public_id, user in team.items()}
    return narrow_tracker(ledger, rows, request.GET, people)


@require_safe
@member_required()
def tracker(request: HttpRequest, membership: Membership) -> HttpResponse:
    ledger, team = Ledger(membership.acquisition), team_of(membership.acquisition)
    building = chosen_property(request, ledger)
    rows = _rows_in(ledger, building)
    names: dict[int | None, str] = {user.pk: str(user) for user in team.values()}
    found = _narrowed(request, ledger, rows, team)
    page = page_of(request, sort_tracker(ledger, found, request.GET.get("sort", ""), names))
    contacts = Contact.objects.of(ledger.acquisition).filter(lease__in=[row.key for row in page])
    latest = {each.lease_id: each for each in contacts.order_by("contacted_on", "id")} if membership.is_team else {}
    context = property_context(ledger, building) | {
        "page": page,
        "rows": [(row, names.get(ledger.leases[row.key].assignee_id), latest.get(row.key)) for row in page],
        "counts": counts_of(rows),
        "statuses": {name: label for name, (label, _) in STATUSES.items()},
        "team": {NOBODY: "Nobody"} | team,
        "form": BulkTrackingForm(team),
    }
    return render(request, "review/tracker.html", context)


@require_POST
@member_required()
def track_many(request: HttpRequest, membership: Membership) -> HttpResponse:
    """For the ticked leases, or for every lease that the address's filters leave."""
    ledger, team = Ledger(membership.acquisition), team_of(membership.acquisition)
    form, ticked = BulkTrackingForm(team, request.POST), set(request.POST.getlist("lease"))
    rows = _rows_in(ledger, chosen_property(request, ledger))
    every = request.POST.get("which") == "all"
    rows = _narrowed(request, ledger, rows, team) if every else [row for row in rows if row.place.lease_id in ticked]
    if not form.is_valid() or not rows:
        messages.error(request, errors_in_words(form) or "Tick at least one lease.")
    else:
        track(ledger.acquisition, [row.key for row in rows], membership.user, **form.changes())
        messages.success(request, f"Saved for {len(rows):,} lease{pluralize(len(rows))}.")
    return go_back(request, "tracker", membership)


@member_required(Role.ANALYST)
def seller_sheet(request: HttpRequest, membership: Membership) -> HttpResponse:
    form = SellerSheetForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        file, ledger = form.cleaned_data["sheet"], Ledger(membership.acquisition)
        try:
            reading = read_seller_sheet(ledger, file.name, file.read(MOST_BYTES + 1), form.day_first)
        except RollRefused as refused:
            form.add_error("sheet", str(refused))
        else:
            track_from_sheet(ledger.acquisition, file.name, list(reading.rows.values()), membership.user)
            context |= {"reading": reading, "warnings": reading.warnings[:MOST_WARNINGS]}
    return render(request, "review/seller_sheet.html", context)


def _lease_page(request: HttpRequest, membership: Membership, lease: Lease, **forms: Any) -> HttpResponse:
    entered = model_to_dict(lease, ["requested_on", "due_on", "is_major"])
    entered["assignee"] = str(lease.assignee.public_id) if lease.assignee else ""
    carried = extract_context(lease.extract, membership.acquisition.catalogue) if lease.extract else {}
    carried |= lease_terms_context(lease, for_team=membership.is_team)
    timeline = timeline_of(lease, for_team=membership.is_team)
    context = carried | {
        "lease": lease,
        "timeline": timeline,
        "own_dispositions": own_dispositions(membership.acquisition, [entry.certificate for entry in timeline]),
        "contacts": lease.contacts.select_related("author").order_by("-contacted_on", "-id"),
        "form": TrackingForm(team_of(membership.acquisition), initial=entered),
        "contact_form": ContactForm(initial={"contacted_on": timezone.localdate()}),
    }
    return render(request, "review/lease.html", context | forms)


def _lease(membership: Membership, lease_id: UUID) -> Lease:
    return get_object_or_404(Lease.objects.of(membership.acquisition), public_id=lease_id)


@member_required()
def lease_page(request: HttpRequest, membership: Membership, lease_id: UUID) -> HttpResponse:
    lease = _lease(membership, lease_id)
    if request.method != "POST":
        return _lease_page(request, membership, lease)
    form = TrackingForm(team_of(membership.acquisition), request.POST)
    if not form.is_valid():
        return _lease_page(request, membership, lease, form=form)
    track(membership.acquisition, [lease.pk], membership.user, **form.changes())
    messages.success(request, "Saved.")
    return go_to("lease", membership, lease_id)


@require_POST
@member_required()
def contact(request: HttpRequest, membership: Membership, lease_id: UUID) -> HttpResponse:
    lease, form = _lease(membership, lease_id), ContactForm(request.POST)
    if not form.is_valid():
        return _lease_page(request, membership, lease, contact_form=form)
    log_contact(lease, membership.user, **form.cleaned_data)
    return go_to("lease", membership, lease_id)
