"""Every form is sent twice. A route that takes a POST cannot escape: tests/cap fails until it is among the WRITES."""

from copy import deepcopy
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.db.models import F
from django.test import Client
from django.urls import reverse

from foundation.accounts.first_manager import setup_path
from foundation.submissions.models import Submission
from tests.factories import PASSWORD
from tests.pages import browser_of, token_of
from tests.routes import ROUTES_THAT_WRITE
from tests.routes.world import address_of, build_world, writes_of

FORMS = {name: payload for name, payload in ROUTES_THAT_WRITE.items() if not name.startswith("api-")}
FORMS["delete-acquisition"] = lambda world: {"typed_name": world.acquisition.name}
# After these the browser has another session, and its old token is refused.
CHANGE_THE_SESSION = {"login", "logout", "password", "link"}


@pytest.fixture
def world(acquisition, manager, analyst, settings, monkeypatch):
    return build_world(acquisition, manager, analyst, settings, monkeypatch)


def as_seen(response):
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    return response.status_code, response.get("Location"), response.content, cookies


def send_twice(client, address, entries):
    """The first answer. A double click may or may not have received that answer's cookies."""
    token, hasty = token_of(client), Client(enforce_csrf_checks=True)
    hasty.cookies = deepcopy(client.cookies)

    def send(sender):
        return writes_of(sender.post, address, deepcopy(entries) | token)

    first, written = send(client)
    assert first.status_code < 400 and written - {"submissions_submission"}, address
    for again, written in map(send, (hasty, client)):
        assert (written, as_seen(again)) == (set(), as_seen(first)), address
    return first, lambda: send(client)


def test_every_form_that_is_sent_twice_has_one_effect_and_lands_in_one_place(world):
    for name, payload in FORMS.items():
        with transaction.atomic():
            client, address = browser_of(world.manager), address_of(world, name)
            first, send_again = send_twice(client, address, payload(world))
            if name not in CHANGE_THE_SESSION:
                landing = urlsplit(first.get("Location", address)).path
                Submission.objects.update(answered_at=F("answered_at") - timedelta(hours=1))
                reloaded, written = send_again()
                assert (written, reloaded.url) == (set(), landing), name
                back = client.get(address)
                assert back.status_code != 404, name
            transaction.set_rollback(True)


def test_the_first_accounts_form_too(db):
    account = {"name": "Mara", "email": "mara@example.com", "password": PASSWORD, "password_again": PASSWORD}
    first, _ = send_twice(browser_of(None), setup_path(), account)
    assert first.url == reverse("home")
