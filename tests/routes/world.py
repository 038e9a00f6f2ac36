"""An acquisition in which every route that writes has something to do."""

import re
from types import SimpleNamespace

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from abstracts.models import FileVersion, Property, SourceFile, Suite
from abstracts.services.imports import import_files, start_draft
from certificates.services.uploads import upload
from certificates.services.withdrawal import withdraw_document
from foundation.jobs.running import drain
from review.models import DeliveryTerms, Invitation
from review.reports.formats import Format
from review.services import annotations, exports, team, tokens
from tests.cap.routes import every_route
from tests.factories import certificate_for
from tests.packets import packet, rent_roll
from tests.routes import records_to_name
from tests.routes.common import file
from tests.routes.deal import TERMS

ARGUMENTS = {name: arguments for name, _, arguments in every_route()}


def build_world(acquisition, manager, analyst, settings, monkeypatch):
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


def address_of(world, name):
    arguments = {each: getattr(world, each, None) for each in ARGUMENTS[name]}
    if "id" in arguments:
        arguments["id"] = world.by_route[name.rpartition("-")[0]].public_id
    if name in world.by_route:
        arguments[f"{name.rpartition('-')[2]}_id"] = world.by_route[name].public_id
    return reverse(name, kwargs=arguments)


def writes_of(send, *arguments, **options):
    """The response, and the tables that it wrote to."""
    with CaptureQueriesContext(connection) as queries:
        response = send(*arguments, **options)
    written = (re.match(r'(?:INSERT.*? INTO|UPDATE|DELETE FROM) "(\w+)"', query["sql"]) for query in queries)
    return response, {match[1] for match in written if match}
