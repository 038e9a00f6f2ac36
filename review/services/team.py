"""Members, and the one-time links by which they join or set a new password."""

import secrets
from datetime import timedelta

from axes.utils import reset as lift_login_pause
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from abstracts.models import Acquisition, Lease, Membership, Role
from abstracts.services.acquisitions import locked
from foundation.accounts.models import User
from foundation.activity import log
from review.models import Invitation
from review.services.tokens import hash_of

INVITATION_LASTS = timedelta(days=7)
PASSWORD_LINK_LASTS = timedelta(hours=24)


class TeamRefusal(ValueError):
    """The message names the cause."""


def open_links(acquisition: Acquisition) -> QuerySet[Invitation]:
    return Invitation.objects.of(acquisition).filter(closed_at=None, expires_at__gt=timezone.now())


@transaction.atomic
def invite(acquisition: Acquisition, email: str, role: str, by: User) -> str:
    """The link's secret, which is shown once."""
    email = email.lower()
    if acquisition.memberships.filter(user__email=email).exists():
        raise TeamRefusal(f"{email} is already a member.")
    log.record(acquisition, by, "member.invited", f"Invited {email} as {role}")
    return _issue(Invitation(acquisition=acquisition, email=email, role=role, created_by=by), INVITATION_LASTS)


@transaction.atomic
def issue_password_link(member: Membership, by: User) -> str:
    user, acquisition = member.user, member.acquisition
    if not _answers_for(by, user):
        raise TeamRefusal(
            f"{user} can open more than the acquisitions that you manage, so you cannot set their password. "
            "Whoever runs this installation can, with the command: estoppel password"
        )
    log.record(acquisition, by, "member.password_link", f"Made a new-password link for {user.email}", member)
    link = Invitation(acquisition=acquisition, email=user.email, password_stamp=hash_of(user.password), created_by=by)
    return _issue(link, PASSWORD_LINK_LASTS)


def live_link(token: str) -> Invitation | None:
    """A link holds only while whoever made it could still make it."""
    links = Invitation.unscoped.filter(token_sha256=hash_of(token), closed_at=None, expires_at__gt=timezone.now())
    link = links.select_related("acquisition", "created_by").first()
    if link is None or not link.acquisition.memberships.filter(user=link.created_by, role=Role.MANAGER).exists():
        return None
    if link.role:
        return link
    user = User.objects.filter(email=link.email, memberships__acquisition=link.acquisition).first()
    return (
        link if user and hash_of(user.password) == link.password_stamp and _answers_for(link.created_by, user) else None
    )


@transaction.atomic
def join(link: Invitation, user: User | None, name: str = "", password: str = "") -> User:
    """As the account that has the link's address, or with no user as a new one."""
    _close(link)
    user = user or User.objects.create_user(link.email, password, name)
    Membership.objects.get_or_create(acquisition=link.acquisition, user=user, defaults={"role": link.role})
    log.record(link.acquisition, user, "member.joined", f"{user.email} joined as {link.role}")
    return user


@transaction.atomic
def set_password(link: Invitation, password: str) -> User:
    _close(link)
    user = User.objects.get(email=link.email)
    user.set_password(password)
    user.save(update_fields=["password"])
    lift_login_pause(username=user.email)
    log.record(link.acquisition, user, "member.password_set", f"{user.email} set a new password by link")
    return user


@transaction.atomic
def cancel_link(link: Invitation, by: User) -> None:
    _close(link)
    log.record(link.acquisition, by, "member.link_cancelled", f"Cancelled the link for {link.email}")


@transaction.atomic
def set_role(member: Membership, role: str, by: User) -> None:
    if role != Role.MANAGER:
        _require_another_manager(member)
    if role == Role.VIEWER:
        _unassign(member)
    member.role = role
    member.save(update_fields=["role"])
    log.record(member.acquisition, by, "member.role_set", f"Set the role of {member.user} to {role}", member)


@transaction.atomic
def remove_member(member: Membership, by: User) -> None:
    """Their notes and readings stay, under their name."""
    _require_another_manager(member)
    _unassign(member)
    log.record(member.acquisition, by, "member.removed", f"Removed {member.user}", member)
    member.delete()


def _answers_for(manager: User, user: User) -> bool:
    """Whoever holds the link can become the user, so it must open nothing that its maker cannot already open."""
    managed = manager.memberships.filter(role=Role.MANAGER).values("acquisition")
    return manager == user or not (user.is_admin or user.memberships.exclude(acquisition__in=managed).exists())


def _require_another_manager(member: Membership) -> None:
    others = locked(member.acquisition_id).memberships.exclude(pk=member.pk)
    if not others.filter(role=Role.MANAGER).exists():
        raise TeamRefusal("An acquisition needs a manager. Make somebody else one first.")


def _unassign(member: Membership) -> None:
    Lease.objects.of(member.acquisition_id).filter(assignee=member.user).update(assignee=None)


def _issue(link: Invitation, lasts: timedelta) -> str:
    token, now = secrets.token_urlsafe(32), timezone.now()
    open_links(link.acquisition).filter(email=link.email).update(closed_at=now)
    link.token_sha256, link.expires_at = hash_of(token), now + lasts
    link.save()
    return token


def _close(link: Invitation) -> None:
    if not Invitation.unscoped.filter(pk=link.pk, closed_at=None).update(closed_at=timezone.now()):
        raise TeamRefusal("That link has already been used or cancelled.")
