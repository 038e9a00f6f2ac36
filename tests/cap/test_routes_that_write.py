"""Every route that writes is listed in tests/routes. Each is made to write, and none alters a finding or an extract."""

import pytest
from django.db import transaction
from django.test import Client

from abstracts.models import Extract
from certificates.models import Check, Finding, Reading
from foundation.jobs.running import drain
from tests.routes import ROUTES_THAT_WRITE
from tests.routes.world import ARGUMENTS, address_of, build_world, writes_of

UNSAFE = ("post", "put", "patch", "delete")
# These cannot meet a finding. One works only before any account exists; the other removes a whole acquisition.
TESTED_APART = {"setup", "delete-acquisition"}
TAKE_A_POST_AND_STORE_NOTHING = {"verify", "api-no-such-route"}
# All that a GET may store: when someone last looked, and when a token was last used.
BOOKKEEPING = {"abstracts_membership", "review_apitoken"}


@pytest.fixture
def world(acquisition, manager, analyst, settings, monkeypatch):
    return build_world(acquisition, manager, analyst, settings, monkeypatch)


def request(world, name, method, data=None):
    client = Client(headers={"Authorization": f"Bearer {world.secret}"})
    client.force_login(world.manager, backend="django.contrib.auth.backends.ModelBackend")
    is_json = name.startswith("api-") and not {"file", "files"} & set(data or ())
    options = {"content_type": "application/json"} if is_json and data else {}
    return writes_of(getattr(client, method), address_of(world, name), data or {}, **options)


def evidence():
    return {(model, repr(row)) for model in (Finding, Extract, Check, Reading) for row in model.unscoped.values_list()}


def test_the_list_names_only_routes_that_exist():
    assert {*ROUTES_THAT_WRITE, *TESTED_APART, *TAKE_A_POST_AND_STORE_NOTHING} - ARGUMENTS.keys() == set()


def test_every_other_route_refuses_every_method_that_could_write(world):
    others = ARGUMENTS.keys() - {*ROUTES_THAT_WRITE, *TESTED_APART, *TAKE_A_POST_AND_STORE_NOTHING}
    answers = {(name, method): request(world, name, method)[0].status_code for name in others for method in UNSAFE}
    assert {"api-findings-detail", "api-extracts-detail"} <= others
    assert {asked: status for asked, status in answers.items() if status != 405} == {}


def test_looking_stores_nothing(world):
    written = {name: request(world, name, "get")[1] - BOOKKEEPING for name in ARGUMENTS}
    written |= {name: request(world, name, "post")[1] - BOOKKEEPING for name in TAKE_A_POST_AND_STORE_NOTHING}
    assert {name: tables for name, tables in written.items() if tables} == {}


def test_no_route_that_writes_alters_a_finding_or_an_extract(world):
    before, idle, altering = evidence(), {}, []
    for name, payload in ROUTES_THAT_WRITE.items():
        with transaction.atomic():
            method = "patch" if name == "api-acquisitions-detail" else "post"
            response, written = request(world, name, method, payload(world))
            if name != "demo":  # its jobs read a whole building, in an acquisition of its own
                drain()
            if response.status_code >= 400 or not (written - {"review_apitoken"} if "api" in name else written):
                idle[name] = response.status_code
            if not before <= evidence():
                altering.append(name)
            transaction.set_rollback(True)
    assert idle == {}, "these were meant to write, so the test shows nothing of them"
    assert altering == []
