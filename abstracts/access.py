"""Who may open an acquisition. To an outsider it does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from abstracts.models import Acquisition, Membership, Role
from foundation.accounts.models import User

View = Callable[..., HttpResponseBase]


def acquisitions_of(user: User) -> QuerySet[Acquisition]:
    return Acquisition.objects.filter(memberships__user=user).order_by("-id")


def may_create_acquisitions(user: User) -> bool:
    """Not a lender or counsel, who was invited only to look."""
    return user.is_admin or user.memberships.exclude(role=Role.VIEWER).exists()


def membership_of(user: User | AnonymousUser, acquisition_id: UUID | str, least: Role = Role.VIEWER) -> Membership:
    """Raises Http404 for an outsider, and PermissionDenied for a member whose role is too low."""
    memberships = Membership.objects.select_related("acquisition__catalogue_version", "user")
    if not isinstance(user, User):
        raise Http404
    membership = memberships.filter(user=user, acquisition__public_id=acquisition_id).first()
    if membership is None:
        raise Http404
    if not membership.is_at_least(least):
        raise PermissionDenied(f"This needs the {least} role, and yours is {membership.role}.")
    return membership


def member_required(least: Role = Role.VIEWER, *, to_write: Role = Role.ANALYST) -> Callable[[View], View]:
    """Turn the route's <uuid:acquisition_id> into the view's second argument, a Membership.

    Any method but GET and HEAD needs `to_write` as well, so a viewer can post only where a view says so.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, acquisition_id: UUID, **arguments: Any) -> HttpResponseBase:
            needed = least if request.method in ("GET", "HEAD") else max(least, to_write, key=Role.values.index)
            membership = membership_of(request.user, acquisition_id, needed)
            vars(request)["membership"] = membership
            return view(request, membership, **arguments)

        return guarded

    return decorate


def membership_context(request: HttpRequest) -> dict[str, object]:
    membership: Membership | None = getattr(request, "membership", None)
    return {"membership": membership, "acquisition": membership.acquisition} if membership else {}
