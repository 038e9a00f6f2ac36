"""The file's differences from the lease papers, and the team's notes on what those say."""

from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from abstracts.access import member_required
from abstracts.models import Lease, Membership
from review.selectors.ledger import Ledger
from review.selectors.three_ways import differences_card, differences_found
from review.services.entered import AnnotationRefused
from review.services.lease_notes import add_lease_note
from review.views.asking import chosen_property, page_of, property_context


@require_safe
@member_required()
def differences(request: HttpRequest, membership: Membership) -> HttpResponse:
    ledger = Ledger(membership.acquisition, with_notes=membership.is_team)
    building = chosen_property(request, ledger)
    asked = (ledger, building.pk if building else None, request.GET.get("q", ""))
    page, card = page_of(request, differences_found(*asked)), differences_card(*asked)
    context = {"page": page, "differences": card and replace(card, shown=list(page))}
    return render(request, "review/lease_differences.html", property_context(ledger, building) | context)


@require_POST
@member_required()
def lease_note(request: HttpRequest, membership: Membership, lease_id: UUID) -> HttpResponse:
    lease = get_object_or_404(Lease.objects.of(membership.acquisition), public_id=lease_id)
    address = reverse("lease", args=[membership.acquisition.public_id, lease_id])
    try:
        # A browser counts a line break as one character, and sends it as two.
        text = request.POST.get("text", "").replace("\r\n", "\n")
        add_lease_note(lease, request.POST.get("key", ""), membership.user, text)
    except AnnotationRefused as refused:
        messages.error(request, str(refused))
        return redirect(address)
    return redirect(f"{address}#three-ways")
