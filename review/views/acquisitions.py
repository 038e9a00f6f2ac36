from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from abstracts.access import may_create_acquisitions, member_required
from abstracts.models import Lease, Membership, Role
from abstracts.services.acquisitions import create_acquisition, delete_acquisition
from certificates.models import Standing
from foundation.accounts.models import User
from foundation.activity.log import activity_of
from review.forms.acquisitions import AcquisitionForm, DeleteAcquisitionForm
from review.services.deal import change_particulars
from review.services.demo import load_demo
from review.views.asking import go_to, page_of, posted, user_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    memberships = user.memberships.select_related("acquisition").order_by("-acquisition_id")
    leases = Lease.unscoped.filter(acquisition__memberships__user=user, in_file=True).values("acquisition")
    returned = Count("pk", filter=Q(current_certificate__standing=Standing.RETURNED))
    counts = {each["acquisition"]: each for each in leases.annotate(leases=Count("pk"), returned=returned)}
    context = {
        "deals": [(each, counts.get(each.acquisition_id)) for each in memberships],
        "may_create": may_create_acquisitions(user),
        "deletions": activity_of(None).filter(action="acquisition.deleted")[:10] if user.is_admin else (),
    }
    return render(request, "review/home.html", context)


def _creator(request: HttpRequest) -> User:
    if not may_create_acquisitions(user := user_of(request)):
        raise PermissionDenied("You were invited to look, so you cannot start an acquisition.")
    return user


def new_acquisition(request: HttpRequest) -> HttpResponse:
    user, form = _creator(request), AcquisitionForm(posted(request))
    if not form.is_valid():
        return render(request, "review/new_acquisition.html", {"form": form})
    return redirect("overview", create_acquisition(by=user, **form.cleaned_data).public_id)


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    return redirect("overview", load_demo(_creator(request)).public_id)


@member_required(Role.MANAGER)
def particulars(request: HttpRequest, membership: Membership) -> HttpResponse:
    acquisition = membership.acquisition
    form = AcquisitionForm(posted(request), initial=model_to_dict(acquisition, list(AcquisitionForm.base_fields)))
    if not form.is_valid():
        return render(request, "review/settings.html", {"form": form})
    change_particulars(acquisition, membership.user, **form.cleaned_data)
    messages.success(request, "Saved.")
    return go_to("settings", membership)


@member_required(Role.MANAGER)
def delete(request: HttpRequest, membership: Membership) -> HttpResponse:
    acquisition = membership.acquisition
    form = DeleteAcquisitionForm(acquisition.name, posted(request))
    if not form.is_valid():
        return render(request, "review/delete.html", {"form": form})
    delete_acquisition(acquisition, membership.user)
    messages.success(request, f"Deleted {acquisition.name}.")
    return redirect("home")


@require_safe
@member_required(Role.MANAGER)
def activity(request: HttpRequest, membership: Membership) -> HttpResponse:
    return render(request, "review/activity.html", {"page": page_of(request, activity_of(membership.acquisition), 100)})
