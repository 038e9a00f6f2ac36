"""Choosing the tenants and rows of a schedule, or of comments on drafts."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from abstracts.access import member_required
from abstracts.models import Membership, Role
from review.forms.exports import DeadlineForm
from review.reports.formats import Format
from review.selectors.choices import choices_for
from review.selectors.filters import is_found
from review.selectors.ledger import Ledger
from review.selectors.strikes import with_strikes
from review.services.exports import ExportRefused, request_export
from review.views.asking import chosen_property, page_of, property_context
from review.views.exports import answer

TENANTS_A_PAGE = 500  # ticks do not outlast a page, so a whole property must fit on one


@member_required(to_write=Role.VIEWER)
def choose(request: HttpRequest, membership: Membership) -> HttpResponse:
    kind = Format.DRAFT_COMMENTS if request.GET.get("format") == Format.DRAFT_COMMENTS else Format.SCHEDULE
    ledger, chosen = Ledger(membership.acquisition), request.POST.getlist("chosen")
    building = chosen_property(request, ledger)
    if request.method == "POST":
        try:
            return answer(request, membership, request_export(membership, kind, building, chosen=chosen))
        except ExportRefused as refused:
            messages.error(request, str(refused))
    every, deadline = choices_for(ledger, kind, building), DeadlineForm(request.GET)
    found = [each for each in every if is_found(each.certificate.place, request.GET.get("q", ""))]
    if deadline.is_valid() and (last := deadline.cleaned_data["review_by"]):
        found = [each for each in found if each.certificate.review_by and each.certificate.review_by <= last]
    page = page_of(request, found, TENANTS_A_PAGE)
    struck = iter(with_strikes(ledger, [row for each in page for row in each.rows]))
    context = property_context(ledger, building) | {
        "kind": kind,
        "of_drafts": kind is Format.DRAFT_COMMENTS,
        "page": page,
        "tenants": [replace(each, rows=[next(struck) for _ in each.rows]) for each in page],
        "listed": sum(len(each.rows) for each in every),
        "is_narrowed": len(found) < len(every),
        "chosen": set(chosen),
        "deadline": deadline,
    }
    return render(request, "exports/choose.html", context)
