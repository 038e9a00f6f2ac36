from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from abstracts.access import member_required
from abstracts.models import Membership, Role
from review.forms.fields import errors_in_words
from review.forms.team import InvitationForm, RoleForm
from review.services import team
from review.views.asking import go_to, posted


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except team.TeamRefusal as refusal:
        messages.error(request, str(refusal))


def _team_page(request: HttpRequest, membership: Membership, **context: Any) -> HttpResponse:
    members = membership.acquisition.memberships.select_related("user").order_by("user__name")
    links = team.open_links(membership.acquisition).order_by("-id")
    usual = {"members": members, "links": links, "roles": Role.choices, "form": InvitationForm()}
    return render(request, "review/team.html", usual | context)


def _deliver(request: HttpRequest, membership: Membership, email: str, token: str, purpose: str) -> dict[str, Any]:
    """The link is shown whether or not mail is set up, and whether or not the mail goes."""
    path = reverse("link", args=[token])
    address = settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
    was_mailed = False
    if settings.EMAIL_CONFIGURED:
        body = f"{membership.user} has made you a link to {purpose}. It works once.\n\n{address}\n"
        was_mailed = bool(send_mail("Your link to Estoppel Desk", body, None, [email], fail_silently=True))
        if not was_mailed:
            messages.warning(request, "The mail could not be sent. Pass the link on yourself.")
    return {"address": address, "email": email, "purpose": purpose, "was_mailed": was_mailed}


@member_required(Role.MANAGER)
def members(request: HttpRequest, membership: Membership) -> HttpResponse:
    form = InvitationForm(posted(request))
    if form.is_valid():
        email, role = form.cleaned_data["email"], form.cleaned_data["role"]
        with refusals_shown(request):
            token = team.invite(membership.acquisition, email, role, membership.user)
            purpose = f"join {membership.acquisition} as {role}"
            return _team_page(request, membership, issued=_deliver(request, membership, email, token, purpose))
    return _team_page(request, membership, form=form)


def _member(membership: Membership, member_id: UUID) -> Membership:
    return get_object_or_404(membership.acquisition.memberships, public_id=member_id)


@member_required(Role.MANAGER)
def password_link(request: HttpRequest, membership: Membership, member_id: UUID) -> HttpResponse:
    """The link is shown at this address, so a reload or a bookmark may ask for it again."""
    member = _member(membership, member_id)
    if request.method == "POST":
        with refusals_shown(request):
            token = team.issue_password_link(member, membership.user)
            issued = _deliver(request, membership, member.user.email, token, "set a new password")
            return _team_page(request, membership, issued=issued)
    return go_to("team", membership)


@require_POST
@member_required(Role.MANAGER)
def set_role(request: HttpRequest, membership: Membership, member_id: UUID) -> HttpResponse:
    member = _member(membership, member_id)
    form = RoleForm(request.POST, initial={"role": member.role})
    with refusals_shown(request):
        if not form.is_valid():
            raise team.TeamRefusal(errors_in_words(form))
        team.set_role(member, form.cleaned_data["role"], membership.user)
        messages.success(request, f"The role of {member.user} is now {member.role}.")
    return go_to("overview" if member == membership and not member.is_manager else "team", membership)


@require_POST
@member_required(Role.MANAGER)
def remove_member(request: HttpRequest, membership: Membership, member_id: UUID) -> HttpResponse:
    member = _member(membership, member_id)
    with refusals_shown(request):
        team.remove_member(member, membership.user)
        messages.success(request, f"Removed {member.user}. Their notes stay.")
        if member.user == membership.user:
            return redirect("home")
    return go_to("team", membership)


@require_POST
@member_required(Role.MANAGER)
def cancel_link(request: HttpRequest, membership: Membership, link_id: UUID) -> HttpResponse:
    with refusals_shown(request):
        team.cancel_link(get_object_or_404(team.open_links(membership.acquisition), public_id=link_id), membership.user)
    return go_to("team", membership)
