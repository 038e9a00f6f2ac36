"""The manager's switch for the hosted model, and its usage."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from abstracts.access import member_required
from abstracts.models import Membership, Role
from certificates.services.hosted import lacking_hosted, request_hosted_readings, switch_hosted
from reading.readers.hosted import NotSetUp, hosted_settings
from review.selectors.hosted_usage import calls_today, usage_by_model


@require_http_methods(["GET", "HEAD", "POST"])
@member_required(Role.ANALYST, to_write=Role.MANAGER)
def hosted_model(request: HttpRequest, membership: Membership) -> HttpResponse:
    acquisition = membership.acquisition
    if request.method == "POST":
        try:
            _act(request, membership)
        except NotSetUp as error:
            messages.error(request, str(error))
        return redirect("hosted-reader", acquisition.public_id)
    context = {
        "usage": usage_by_model(acquisition),
        "today": calls_today(),
        "unread": lacking_hosted(acquisition).count(),
    }
    return render(request, "review/hosted_model.html", context | _endpoint())


def _act(request: HttpRequest, membership: Membership) -> None:
    acquisition, step = membership.acquisition, request.POST.get("step")
    for_leases = request.POST.get("papers") == "leases"
    papers = "lease papers" if for_leases else "certificates"
    if step == "off":
        switch_hosted(acquisition, False, membership.user, for_leases=for_leases)
        is_the_other_on = acquisition.hosted_reader if for_leases else acquisition.hosted_lease_reader
        rest = "Its other switch is still on." if is_the_other_on else "Nothing more leaves this machine."
        messages.success(request, f"The hosted model is off for {papers}. {rest}")
    elif step == "on" and request.POST.get("understood"):
        switch_hosted(acquisition, True, membership.user, for_leases=for_leases)
        messages.success(request, f"The hosted model is on for {papers} read from now on.")
    elif step == "read":
        count = request_hosted_readings(acquisition, membership.user)
        messages.success(request, f"Certificates queued for the hosted model: {count:,}.")
    else:
        messages.error(request, f"Nothing changed. Tick the box to say that the {papers} may be sent.")


def _endpoint() -> dict[str, object]:
    """Only these reach the template: the settings also hold the key."""
    try:
        settings = hosted_settings()
    except NotSetUp as error:
        return {"problem": str(error)}
    return {"host": settings.host, "model": settings.model, "daily_calls": settings.daily_calls}
