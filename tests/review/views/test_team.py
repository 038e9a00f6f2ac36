from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from abstracts.models import Role
from review.models import Invitation
from tests.factories import MembershipFactory, lease_in

NEW = {"name": "Noor Newcomer", "password": "another long password", "password_again": "another long password"}


def link_in(response):
    return urlsplit(response.context["issued"]["address"]).path


@pytest.fixture
def invite(as_manager, url):
    return lambda email, role="analyst": link_in(as_manager.post(url("team"), {"email": email, "role": role}))


def member(acquisition, user):
    return acquisition.memberships.get(user=user)


def test_a_link_makes_one_account_with_the_invited_address_and_role(invite, url, acquisition, mailoutbox):
    link, newcomer = invite("Noor@Example.com", "viewer"), Client()
    assert newcomer.post(link, NEW | {"email": "other@example.com"}).url == url("overview")
    assert acquisition.memberships.get(user__email="noor@example.com").role == Role.VIEWER
    assert newcomer.get(url("overview")).status_code == 200
    assert Client().get(link).status_code == 404
    assert mailoutbox == []


def test_the_link_is_mailed_where_mail_is_set_up_and_is_never_stored(invite, acquisition, settings, mailoutbox):
    settings.EMAIL_CONFIGURED = True
    link = invite("noor@example.com")
    assert link in mailoutbox[0].body and mailoutbox[0].to == ["noor@example.com"]
    assert link.split("/")[2] not in str(list(Invitation.objects.of(acquisition).values()))


def test_an_invitation_is_no_way_into_an_account_that_exists(invite, client_of, outsider, url):
    link, stranger = invite(outsider.email), Client()
    assert "Log in to it" in stranger.post(link, NEW).text
    assert stranger.get("/").status_code == 302
    assert client_of(outsider).post(link, follow=True).request["PATH_INFO"] == url("overview")


@pytest.mark.parametrize("how", ["expired", "cancelled", "replaced", "its maker is no longer a manager"])
def test_a_link_lapses(invite, as_manager, url, acquisition, manager, how):
    link, stored = invite("noor@example.com"), Invitation.objects.of(acquisition)
    if how == "expired":
        stored.update(expires_at=timezone.now())
    elif how == "cancelled":
        as_manager.post(url("cancel-link", stored.get()))
    elif how == "replaced":
        invite("noor@example.com", "viewer")
    else:
        acquisition.memberships.filter(user=manager).update(role=Role.ANALYST)
    assert Client().post(link, NEW).status_code == 404


def test_a_password_link_works_once_and_ends_the_members_sessions(as_manager, as_analyst, url, acquisition, analyst):
    link = link_in(as_manager.post(url("password-link", member(acquisition, analyst))))
    assert "too short" in Client().post(link, {"password": "short", "password_again": "short"}).text
    assert Client().post(link, NEW).status_code == 302
    analyst.refresh_from_db()
    assert analyst.check_password(NEW["password"])
    assert as_analyst.get(url("overview")).status_code == 302
    assert Client().get(link).status_code == 404


def test_a_manager_cannot_take_over_an_account_that_opens_another_deal(as_manager, url, acquisition, analyst):
    earlier = link_in(as_manager.post(url("password-link", member(acquisition, analyst))))
    MembershipFactory(user=analyst)
    refusal = as_manager.post(url("password-link", member(acquisition, analyst)), follow=True)
    assert "cannot set their password" in refusal.text
    assert Client().get(earlier).status_code == 404


def test_a_removed_member_loses_the_acquisition_and_their_leases(as_manager, as_analyst, url, acquisition, analyst):
    lease = lease_in(acquisition, assignee=analyst)
    as_manager.post(url("remove-member", member(acquisition, analyst)))
    lease.refresh_from_db()
    assert (as_analyst.get(url("overview")).status_code, lease.assignee) == (404, None)
    assert "Removed Anil Analyst" in as_manager.get(url("activity")).text


def test_the_last_manager_can_neither_leave_nor_step_down(as_manager, url, acquisition, manager, analyst):
    own = member(acquisition, manager)
    assert "needs a manager" in as_manager.post(url("remove-member", own), follow=True).text
    assert "needs a manager" in as_manager.post(url("set-role", own), {"role": "viewer"}, follow=True).text
    as_manager.post(url("set-role", member(acquisition, analyst)), {"role": "manager"})
    assert as_manager.post(url("set-role", own), {"role": "viewer"}).url == url("overview")
