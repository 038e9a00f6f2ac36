"""Walks the URLconf, so that no route can be forgotten. A new one fails here until tests/routes gives its roles."""

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from abstracts.models import Role
from abstracts.services.imports import start_draft
from review.models import DeliveryTerms
from review.reports.formats import Format
from review.services import exports
from tests.factories import MembershipFactory, certificate_for, lease_in
from tests.packets import rent_roll
from tests.review.views.world import ARGUMENTS, MARKUP, PRIVATE, annotated_return, build_world, client_for
from tests.routes import OF_AN_ACQUISITION

FOR_ANY_ACCOUNT = {"home", "password", "logout", "verify", "tokens", "revoke-token", "evals", "eval-run"}
FOR_ANY_ACCOUNT |= {"new-acquisition", "demo", "api-acquisitions-list", "api-schema", "api-reference"}
OPEN = {"login", "setup", "link", "api-no-such-route"}
# A member is let in, and finds nothing: a text has no page image, and the empty POST names no lease.
NOTHING_THERE = {"page-image", "lease-page-image", "move-match"}
# The filters of the screens, which change what they draw.
VARIANTS = {
    "certificate": ["show=redline", "show=text"],
    "queue": ["show=all"],
    "uploads": ["show=withdrawn", "show=failed"],
}


@pytest.fixture
def world(acquisition, manager, analyst):
    return build_world(acquisition, manager, analyst)


def status(client, method, address):
    with transaction.atomic():
        answer = getattr(client, method)(address)
        transaction.set_rollback(True)
    return answer.status_code


def methods_of(route):
    return "get", "patch" if route == "api-acquisitions-detail" else "post"


def every_page(world, client, routes=OF_AN_ACQUISITION, search=""):
    for route in routes:
        for query in [f"shown={world.ids['shown']}", *VARIANTS.get(route, []), *([f"q={search}"] if search else [])]:
            answer = client.get(f"{world.address(route)}?{query}")
            if answer.status_code == 200:
                yield route, answer, answer.getvalue().decode(errors="replace")


def test_every_route_has_its_roles():
    assert ARGUMENTS.keys() == {*OF_AN_ACQUISITION, *FOR_ANY_ACCOUNT, *OPEN}
    assert not any("acquisition_id" in ARGUMENTS[route] for route in FOR_ANY_ACCOUNT | OPEN)


def test_an_anonymous_visitor_is_sent_to_log_in(world):
    for route in ARGUMENTS.keys() - OPEN:
        for method in methods_of(route):
            answer = getattr(Client(), method)(world.address(route))
            is_turned_away = answer.status_code == 401 or answer.get("Location", "").startswith("/login/")
            assert is_turned_away, (route, method)


def test_to_an_outsider_the_acquisition_does_not_exist(world, outsider):
    client = client_for(outsider)
    for route, roles in OF_AN_ACQUISITION.items():
        for method, least in zip(methods_of(route), roles, strict=True):
            assert status(client, method, world.address(route)) in ([404] if least else [404, 405]), (route, method)
    assert not [route for route, _, text in every_page(world, client, FOR_ANY_ACCOUNT) if "Quillon" in text]


def test_its_records_cannot_be_reached_through_another_acquisition(world, outsider):
    client, own = client_for(outsider), outsider.memberships.get().acquisition.public_id
    for route, roles in OF_AN_ACQUISITION.items():
        for method, least in zip(methods_of(route), roles, strict=True):
            if least and len(ARGUMENTS[route]) > 1:
                assert status(client, method, world.address(route, acquisition_id=own)) == 404, (route, method)


@pytest.mark.parametrize("role", Role)
def test_each_role_opens_what_it_should_and_no_more(world, role):
    member = MembershipFactory(acquisition=world.acquisition, role=role)
    client, wrong = client_for(member.user), {}
    draft = start_draft(world.acquisition, [("roll.csv", rent_roll())], member.user)
    world.ids["draft_id"] = world.ids["sheet_id"] = draft.public_id
    world.ids["export_id"] = world.api_ids["exports"] = exports.request_export(member, Format.CSV).public_id
    for route, roles in OF_AN_ACQUISITION.items():
        for method, least in zip(methods_of(route), roles, strict=True):
            allowed = [404] if route in NOTHING_THERE else [200, 201, 202, 302, 400, 415]
            expected = [403, 405] if least is None else allowed if member.is_at_least(least) else [403]
            if (found := status(client, method, world.address(route))) not in expected:
                wrong[route, method] = found
    assert wrong == {}


def test_somebody_invited_only_to_look_cannot_start_an_acquisition(world, viewer):
    routes = ("new-acquisition", "demo", "api-acquisitions-list")
    assert [status(client_for(viewer), "post", world.address(route)) for route in routes] == [403] * 3


def test_a_viewer_never_sees_what_the_team_wrote_by_any_route(world, manager, viewer):
    with_notes = exports.request_export(manager.memberships.get(), Format.CSV).public_id
    seen = set()
    for export_id in (with_notes, exports.request_export(viewer.memberships.get(), Format.CSV).public_id):
        world.ids["export_id"] = world.api_ids["exports"] = export_id
        seen |= {route for route, _, text in every_page(world, client_for(manager)) if PRIVATE in text}
        assert [route for route, _, text in every_page(world, client_for(viewer)) if PRIVATE in text] == []
    assert seen >= {"certificate", "margins", "exceptions", "tracker", "lease", "call", "export-download"}


def test_markup_stays_text_on_every_page_under_a_strict_policy(world, manager):
    quoting = set()
    for route, answer, text in every_page(world, client_for(manager), ARGUMENTS.keys() - {"logout"}, search=MARKUP):
        policy = answer["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "script-src 'self';" in policy, route
        if answer["Content-Type"].startswith("text/html"):
            assert "<x-typed" not in text and "<img src=x" not in text, route
            assert " style=" not in text and "<script>" not in text, route
            quoting |= {route} if text.count("&lt;x-typed&gt;") > 2 else set()  # beyond the title and the masthead
    assert quoting >= {"overview", "tracker", "queue", "exceptions", "certificate", "uploads", "call", "coverage"}
    assert "disclosures" in quoting


def add_suites(world, by, count):
    for number in range(count):
        lease = lease_in(world.acquisition, building=f"Building {number % 3}", assignee=by)
        annotated_return(lease, by)
        lease_in(world.acquisition, building=f"Building {number % 3}")
        certificate_for(None, acquisition=world.acquisition).point(suggestions=[lease.pk])


def queries_by_page(world, client):
    counts = {}
    for route, (least, _) in OF_AN_ACQUISITION.items():
        if least and not route.startswith("api-"):
            with CaptureQueriesContext(connection) as queries:
                client.get(world.address(route))
            counts[route] = len(queries)
    return counts


def test_no_pages_queries_grow_with_the_number_of_suites(world, manager, analyst):
    DeliveryTerms.objects.create(acquisition=world.acquisition, share=80, each_property=True)
    client = client_for(manager)
    client.get(world.address("overview"))
    add_suites(world, analyst, 2)
    few = queries_by_page(world, client)
    add_suites(world, analyst, 9)
    many = queries_by_page(world, client)
    assert many == few
