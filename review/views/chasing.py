from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from abstracts.access import member_required
from abstracts.models import Membership, Role
from certificates.models import Document
from review.reminders import reminder_for
from review.selectors.chasing import chase_list
from review.selectors.contacts import last_contacts
from review.selectors.filters import is_found
from review.selectors.ledger import Ledger
from review.views.asking import chosen_property, page_of, property_context

REMINDERS_A_PAGE = 25


@require_safe
@member_required(Role.ANALYST)
def chase(request: HttpRequest, membership: Membership) -> HttpResponse:
    ledger = Ledger(membership.acquisition)
    building = chosen_property(request, ledger)
    search = request.GET.get("q", "")
    every = [
        each for each in chase_list(ledger, building.pk if building else None) if is_found(each.lease.place, search)
    ]
    lists = {
        "": every,
        "overdue": [each for each in every if each.lease.is_overdue],
        "stale": [each for each in every if each.is_stale],
    }
    page = page_of(request, lists.get(request.GET.get("show", ""), every), REMINDERS_A_PAGE)
    contacts = last_contacts(ledger.acquisition, [each.lease.key for each in page])
    unfinished = Document.objects.of(ledger.acquisition).filter(withdrawn=False, status__in=Document.UNFINISHED)
    context = property_context(ledger, building) | {
        "page": page,
        "rows": [(each, reminder_for(each, str(membership.user)), contacts.get(each.lease.key)) for each in page],
        "sizes": {name or "all": len(chased) for name, chased in lists.items()},
        "unplaced": unfinished.count() + sum(not each.place.lease_id for each in ledger.certificates()),
        "today": timezone.localdate(),
    }
    return render(request, "review/chase.html", context)
