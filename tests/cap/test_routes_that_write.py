"""Every route that writes is listed in tests/routes. Each is made to write, and none alters a finding or an extract."""

import re
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from abstracts.models import Extract, FileVersion, Property, SourceFile, Suite
from abstracts.services.imports import import_files, start_draft
from certificates.models import Check, Finding, Reading
from certificates.services.uploads import upload
from certificates.services.withdrawal import withdraw_document
from foundation.jobs.running import drain
from review.models import DeliveryTerms, Invitation
from review.reports.formats import Format
from review.services import annotations, exports, team, tokens
from tests.cap.routes import every_route
from tests.factories import certificate_for
from tests.packets import packet, rent_roll
from tests.routes import ROUTES_THAT_WRITE, records_to_name
from tests.routes.common import file
from tests.routes.deal import TERMS

UNSAFE = ("post", "put", "patch", "delete")
# These cannot meet a finding. One works only before any account exists; the other removes a whole acquisition.
TESTED_APART = {"setup", "delete-acquisition"}
TAKE_A_POST_AND_STORE_NOTHING = {"verify", "api-no-such-route"}
# All that a GET may store: when someone last looked, and when a token was last used.
BOOKKEEPING = {"abstracts_membership", "review_apitoken"}
ARGUMENTS = {name: arguments for name, _, arguments in every_route()}


@pytest.fixture
def world(acquisition, manager, analyst, settings, monkeypatch):
    """One of everything that a route can name."""
    settings.READER = "columns"
    monkeypatch.setenv("ESTOPPEL_OPENAI_BASE_URL", "http://127.0.0.1:9/v1")  # only switched on, never called
    monkeypatch.setenv("ESTOPPEL_OPENAI_MODEL", "none")
    import_files(acquisition, [("rent-roll.csv", rent_roll())], manager)
    silent_on_prepaid = re.sub(rb"   3  (Prepaid rent held by landlord +--|We have).*\n", b"", packet())
    document = upload(acquisition, file(silent_on_prepaid), manager).document
    refused = upload(acquisition, file(b"%PDF-1.7 torn"), manager).document
    drain()
    certificate, membership = document.certificates.get(), manager.memberships.get()
    withdrawn = certificate_for(None, acquisition=acquisition).document
    withdraw_document(withdrawn, manager)
    acquisition.refresh_from_db()
    link, secret = team.invite(acquisition, "new@example.com", "viewer", manager), tokens.issue_token(manager, "Test")
    export = exports.request_export(membership, Format.CSV, None, with_notes=True, since=None)
    records = {
        "acquisition_id": acquisition,
        "certificate_id": certificate,
        "document_id": document,
        "lease_id": certificate.lease,
        "member_id": analyst.memberships.get(),
        "link_id": Invitation.objects.of(acquisition).get(),
        "token_id": tokens.live_tokens(manager).get(),
        "terms_id": DeliveryTerms.objects.create(acquisition=acquisition, **TERMS),
        "source_id": SourceFile.objects.of(acquisition).get(),
        "draft_id": start_draft(acquisition, [("rent-roll.csv", rent_roll(deposit="2.00"))], manager),
        "export_id": export,
    } | records_to_name(acquisition, manager)
    by_route = {
        "retry-document": refused,
        "reinstate-document": withdrawn,
        "reinstate-certificate": withdrawn.certificates.get(),
        "api-acquisitions": acquisition,
        "api-properties": Property.objects.of(acquisition).first(),
        "api-suites": Suite.objects.of(acquisition).first(),
        "api-leases": certificate.lease,
        "api-extracts": certificate.lease.extract,
        "api-imports": FileVersion.objects.of(acquisition).get(),
        "api-documents": document,
        "api-certificates": certificate,
        "api-findings": certificate.findings.first(),
        "api-annotations": annotations.add_note(certificate, "", manager, "A note."),
        "api-exports": export,
    }
    ids = {name: record.public_id for name, record in records.items()} | {"number": 1, "token": link, "run_id": "none"}
    return SimpleNamespace(**ids, by_route=by_route, acquisition=acquisition, manager=manager, secret=secret)


def request(world, name, method, data=None):
    """The response, and the tables that it wrote to."""
    arguments = {each: getattr(world, each, None) for each in ARGUMENTS[name]}
    if "id" in arguments:
        arguments["id"] = world.by_route[name.rpartition("-")[0]].public_id
    if name in world.by_route:
        arguments[f"{name.rpartition('-')[2]}_id"] = world.by_route[name].public_id
    client = Client(headers={"Authorization": f"Bearer {world.secret}"})
    client.force_login(world.manager, backend="django.contrib.auth.backends.ModelBackend")
    is_json = name.startswith("api-") and not {"file", "files"} & set(data or ())
    options = {"content_type": "application/json"} if is_json and data else {}
    with CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(reverse(name, kwargs=arguments), data or {}, **options)
    written = (re.match(r'(?:INSERT.*? INTO|UPDATE|DELETE FROM) "(\w+)"', query["sql"]) for query in queries)
    return response, {match[1] for match in written if match}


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
