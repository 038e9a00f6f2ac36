from collections.abc import Iterable
from datetime import date
from itertools import islice
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from abstracts.access import member_required
from abstracts.models import Membership, Role
from review.coverage.arithmetic import Holding
from review.forms.fields import errors_in_words
from review.forms.terms import ClosingForm, TermsForm, terms_as_entered
from review.models import DeliveryTerms
from review.selectors.coverage import Coverage, coverage_under, scopes_of
from review.selectors.ledger import Ledger
from review.services import deal
from review.views.asking import chosen_property, go_to, page_of, posted, property_context

CARDS_A_PAGE = 6
NAMES_AT_FIRST = 12


@require_safe
@member_required()
def coverage(request: HttpRequest, membership: Membership) -> HttpResponse:
    ledger = Ledger(membership.acquisition)
    building, closing = chosen_property(request, ledger), _closing(request, membership)
    scopes = [(terms, scope) for terms in ledger.delivery_terms for scope in scopes_of(ledger, terms)]
    scopes.sort(key=lambda pair: pair[1].name if pair[1] else "")  # the lender's beside the agreement's
    page = page_of(request, [pair for pair in scopes if building in (None, pair[1])], CARDS_A_PAGE)
    most = None if "whole" in request.GET else NAMES_AT_FIRST
    cards = [_card(ledger, coverage_under(ledger, terms, scope, closing), most) for terms, scope in page]
    context = {"page": page, "cards": cards, "closing": closing, "has_terms": bool(scopes)}
    return render(request, "review/coverage.html", property_context(ledger, building) | context)


def _closing(request: HttpRequest, membership: Membership) -> date:
    form = ClosingForm(request.GET)
    if form.is_valid():
        closing: date = form.cleaned_data["closing"]
        return closing
    if request.GET.get("closing"):
        messages.error(request, errors_in_words(form))
    return membership.acquisition.closing_date or timezone.localdate()


def _card(ledger: Ledger, counted: Coverage, most: int | None) -> dict[str, Any]:
    def named(holdings: Iterable[Holding], most: int | None = most) -> dict[str, Any]:
        every = list(holdings)
        leases = [(ledger.leases[each.lease_id], each.weight) for each in every[:most]]
        return {
            "leases": leases,
            "count": len(every),
            "more": len(every) - len(leases),
            "weight": sum(h.weight for h in every),
        }

    fewest = {"outstanding leases": counted.fewest_outstanding}
    if counted.fewest != counted.fewest_outstanding:
        fewest["fresh certificates"] = counted.fewest
    days = islice(counted.stale_days.items(), most)
    return {
        "coverage": counted,
        "levels": list(zip(counted.counts, counted.own_counts, strict=True)),
        "fewest": {label: None if leases is None else named(leases) for label, leases in fewest.items()},
        "majors_lacking": named(counted.own_counts[1].majors_lacking if counted.whole else ()),
        "majors": sum(holding.is_major for holding in counted.holdings),
        "stale": [(day, named(holdings, most and most // 3)) for day, holdings in days],
        "later_days": max(len(counted.stale_days) - most, 0) if most else 0,
        "unsure": {row.key for row in ledger.tracker() if row.is_date_unsure},
        "undated": named(each for each in counted.own_holdings if each.delivered and not each.dated),
    }


@require_POST
@member_required(Role.MANAGER)
def move_closing(request: HttpRequest, membership: Membership) -> HttpResponse:
    """It records the date that the parties have set, and sets none."""
    form = ClosingForm(request.POST, initial={"closing": membership.acquisition.closing_date})
    if form.is_valid():
        deal.change_particulars(membership.acquisition, membership.user, closing_date=form.cleaned_data["closing"])
    else:
        messages.error(request, errors_in_words(form))
    return go_to("coverage", membership)


def _terms(membership: Membership, terms_id: UUID) -> DeliveryTerms:
    return get_object_or_404(DeliveryTerms.objects.of(membership.acquisition), public_id=terms_id)


@member_required(Role.MANAGER)
def enter_terms(request: HttpRequest, membership: Membership, terms_id: UUID | None = None) -> HttpResponse:
    terms = _terms(membership, terms_id) if terms_id else DeliveryTerms(acquisition=membership.acquisition)
    initial = terms_as_entered(terms) if terms_id else None
    form = TermsForm(Ledger(membership.acquisition), posted(request), initial=initial)
    if not form.is_valid():
        return render(request, "review/terms.html", {"form": form, "terms_id": terms_id})
    deal.enter_terms(terms, membership.user, form.cleaned_data["named"], **form.fields_entered())
    return go_to("coverage", membership)


@require_POST
@member_required(Role.MANAGER)
def remove_terms(request: HttpRequest, membership: Membership, terms_id: UUID) -> HttpResponse:
    deal.remove_terms(_terms(membership, terms_id), membership.user)
    return go_to("coverage", membership)
