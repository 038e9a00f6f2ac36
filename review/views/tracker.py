from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from abstracts.access import member_required
from abstracts.models import Lease, Membership
from abstracts.selectors import extract_context
from review.forms.fields import errors_in_words
from review.forms.tracking import NOBODY, BulkTrackingForm, ContactForm, TrackingForm, team_of
from review.listing.tracker import counts_of
from review.selectors.contacts import last_contacts
from review.selectors.filters import STATUSES, narrow_tracker, sort_tracker
from review.selectors.ledger import Ledger
from review.selectors.own_readings import own_dispositions
from review.selectors.three_ways import lease_terms_context
from review.selectors.timeline import timeline_of
from review.services.tracking import log_contact, track
from review.views.asking import chosen_property, go_back, go_to, page_of, posted, property_context


@member_required()
@require_http_methods(["GET", "HEAD", "POST"])
def tracker(request: HttpRequest, membership: Membership) -> HttpResponse:
    """A POST is for the ticked leases, or for every lease that the address's filters leave."""
    ledger, team = Ledger(membership.acquisition), team_of(membership.acquisition)
    building = chosen_property(request, ledger)
    rows, ticked = ledger.tracker(building.pk if building else None), set(request.POST.getlist("lease"))
    people = {NOBODY: None} | {public_id: user.pk for public_id, user in team.items()}
    found = narrow_tracker(ledger, rows, request.GET, people)
    chosen = found if request.POST.get("which") == "all" else [row for row in rows if row.place.lease_id in ticked]
    form = BulkTrackingForm(team, chosen, posted(request))
    if form.is_valid():
        track(ledger.acquisition, [row.key for row in chosen], membership.user, **form.changes())
        messages.success(request, f"Saved for {len(chosen):,} lease{pluralize(len(chosen))}.")
        return redirect(request.get_full_path())
    names: dict[int | None, str] = {user.pk: str(user) for user in team.values()}
    page = page_of(request, sort_tracker(ledger, found, request.GET.get("sort", ""), names))
    latest = last_contacts(ledger.acquisition, [row.key for row in page]) if membership.is_team else {}
    context = property_context(ledger, building) | {
        "page": page,
        "rows": [(row, names.get(ledger.leases[row.key].assignee_id), latest.get(row.key)) for row in page],
        "counts": counts_of(rows),
        "statuses": {name: label for name, (label, _) in STATUSES.items()},
        "team": {NOBODY: "Nobody"} | team,
        "form": form,
        "ticked": ticked,
        "refusal": errors_in_words(form),
    }
    return render(request, "review/tracker.html", context)


def _tracking_form(lease: Lease, data: QueryDict | None = None) -> TrackingForm:
    entered = model_to_dict(lease, ["requested_on", "due_on", "is_major"])
    entered["assignee"] = str(lease.assignee.public_id) if lease.assignee else ""
    return TrackingForm(team_of(lease.acquisition), data, initial=entered)


def _lease_page(request: HttpRequest, membership: Membership, lease: Lease, **forms: Any) -> HttpResponse:
    carried = extract_context(lease.extract, membership.acquisition.catalogue) if lease.extract else {}
    carried |= lease_terms_context(lease, for_team=membership.is_team)
    timeline = timeline_of(lease, for_team=membership.is_team)
    context = carried | {
        "lease": lease,
        "timeline": timeline,
        "own_dispositions": own_dispositions(membership.acquisition, [entry.certificate for entry in timeline]),
        "contacts": lease.contacts.select_related("author").order_by("-contacted_on", "-id"),
        "form": _tracking_form(lease),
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
    form = _tracking_form(lease, request.POST)
    if not form.is_valid():
        return _lease_page(request, membership, lease, form=form)
    if changes := form.changes():
        track(membership.acquisition, [lease.pk], membership.user, **changes)
    messages.success(request, "Saved.")
    return go_to("lease", membership, lease_id)


@require_POST
@member_required()
def contact(request: HttpRequest, membership: Membership, lease_id: UUID) -> HttpResponse:
    lease, form = _lease(membership, lease_id), ContactForm(request.POST)
    if not form.is_valid():
        return _lease_page(request, membership, lease, contact_form=form)
    log_contact(lease, membership.user, **form.cleaned_data)
    return go_back(request, "lease", membership, lease_id)
