import hashlib
import re

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from foundation.jobs.running import drain
from review.api.urls import router
from tests.deal import SECRETS, all_text, api_client_of, csv_rows, export_of, fill
from tests.factories import DATA, certificate_for, lease_in

ROOT = "/api/v1/acquisitions/"
RESOURCES = [prefix.rpartition("/")[2] for prefix, _, _ in router.registry[1:]]
ROLL = b"Suite,Tenant,Monthly Base Rent\n240,Marrowgate Physiotherapy LLC,6410.00\n"


@pytest.fixture(autouse=True)
def fresh_throttle():
    cache.clear()


@pytest.fixture
def deal(acquisition, analyst):
    return fill(acquisition, analyst)


@pytest.fixture
def base(acquisition):
    return f"{ROOT}{acquisition.public_id}/"


def post(client, path, **body):
    return client.post(path, body, content_type="application/json")


def error_of(response):
    (error,) = response.json().values()
    assert list(error) == ["code", "message", "fields"]
    return response.status_code, error["code"]


def test_a_whole_deal_can_be_done_through_the_api(manager, acquisition, settings):
    settings.READER = "columns"
    client = api_client_of(manager)
    base = f"{ROOT}{post(client, ROOT, name='Quillon Yards').json()['id']}/"
    imported = client.post(f"{base}imports/", {"files": SimpleUploadedFile("roll.csv", ROLL), "as_of": "2026-09-01"})
    assert (imported.status_code, imported.json()["lease_count"]) == (201, 1)
    assert client.get(f"{base}extracts/?current=true").json()["results"][0]["values"]["base-rent"]["value"] == "6410.00"

    def send():
        return client.post(
            f"{base}documents/", {"file": SimpleUploadedFile("a.txt", (DATA / "packet.txt").read_bytes())}
        )

    sent = send()
    assert (sent.status_code, sent.json()["status"], send().status_code) == (202, "queued", 200)
    drain()
    document = client.get(f"{base}documents/{sent.json()['id']}/").json()
    assert document["status"] == "read"
    (finding,) = client.get(f"{base}findings/?key=base-rent&certificate={document['certificates'][0]}").json()[
        "results"
    ]
    assert (finding["file_value"], finding["needs_reading"]) == ("6410.00", True)
    note = post(
        client, f"{base}annotations/", certificate=finding["certificate"], key="base-rent", kind="note", text="Ask"
    )
    assert note.status_code == 201
    export = post(client, f"{base}exports/", format="csv").json()
    content = client.get(f"{base}exports/{export['id']}/file/", headers={"Accept": "text/csv"}).getvalue()
    assert hashlib.sha256(content).hexdigest() == export["sha256"]
    assert csv_rows(content)[0]["Notes"].startswith("Ask (Mara Manager")


def test_every_resource_is_closed_to_strangers_sessions_and_outsiders(deal, base, client, client_of, manager, outsider):
    export_of(deal.acquisition, manager, "csv")
    member, stranger = api_client_of(manager), api_client_of(outsider)
    theirs = f"{ROOT}{outsider.memberships.get().acquisition.public_id}/"
    for name in RESOURCES:
        rows = member.get(f"{base}{name}/").json()["results"]
        for path in [f"{name}/", *(f"{name}/{row['id']}/" for row in rows[:1] if "id" in row)]:
            assert member.get(base + path).status_code == 200
            assert error_of(client.get(base + path)) == (401, "not_authenticated")
            assert client_of(manager).get(base + path).status_code == 401
            assert error_of(stranger.get(base + path)) == error_of(post(stranger, base + path)) == (404, "not_found")
            assert stranger.get(theirs + path).json().get("results", []) == []
            assert path == f"{name}/" or stranger.get(theirs + path).status_code == 404
    assert [each["role"] for each in stranger.get(ROOT).json()["results"]] == ["manager"]


def test_a_viewer_reads_and_exports_and_writes_nothing_else(deal, base, viewer, analyst):
    client = api_client_of(viewer)
    for path in (ROOT, f"{base}imports/", f"{base}documents/", f"{base}annotations/"):
        assert error_of(post(client, path, name="x")) == (403, "permission_denied")
    for user in (viewer, analyst):
        assert api_client_of(user).patch(base, {"name": "x"}, content_type="application/json").status_code == 403
    assert post(client, f"{base}exports/", format="csv", with_notes=True).json()["with_notes"] is False


def test_no_route_shows_a_viewer_the_teams_notes(deal, base, viewer, manager):
    hidden = export_of(deal.acquisition, manager, "csv")
    client, team = api_client_of(viewer), api_client_of(manager)
    own = post(client, f"{base}exports/", format="xlsx").json()["id"]
    paths = [f"{name}/" for name in RESOURCES] + [f"exports/{own}/file/", f"exports/{own}/changes/"]
    paths += [f"annotations/{each['id']}/" for each in team.get(f"{base}annotations/").json()["results"]]
    paths += [f"exports/{hidden.public_id}/{part}" for part in ("", "file/", "changes/")]
    seen, by_team = (" ".join(all_text(who.get(base + path).getvalue()) for path in paths) for who in (client, team))
    assert all(secret in by_team for secret in SECRETS)
    assert not any(secret in seen for secret in (*SECRETS, "counsel"))
    assert error_of(post(client, f"{base}exports/", format="csv", since=str(hidden.public_id))) == (422, "refused")


@pytest.mark.parametrize("name", ["findings", "extracts", "certificates", "annotations"])
def test_records_cannot_be_changed_even_by_a_manager(deal, base, manager, name):
    client = api_client_of(manager)
    one = f"{base}{name}/{client.get(f'{base}{name}/').json()['results'][0]['id']}/"
    for method in (client.post, client.put, client.patch, client.delete):
        assert error_of(method(one)) == (405, "method_not_allowed")
    assert post(client, f"{base}{name}/").status_code == (400 if name == "annotations" else 405)


def test_an_analysts_reading_stands_beside_the_machines(deal, base, analyst):
    client = api_client_of(analyst)
    reading = {"certificate": str(deal.clerical.public_id), "key": "base-rent", "kind": "reading", "text": "A smudge"}
    assert error_of(post(client, f"{base}annotations/", **reading, certified_value="lots")) == (422, "refused")
    assert post(client, f"{base}annotations/", **reading, certified_value="5000", fingerprint="old").status_code == 422
    assert post(client, f"{base}annotations/", **reading, certified_value="$5,000").status_code == 201
    (row,) = client.get(f"{base}exceptions/?q=birch+dental&item=base-rent").json()["results"]
    assert (row["finding"]["verdict"], row["analysts_finding"]["verdict"]) == ("CLERICAL", "AGREES")
    assert (row["listed_as"], row["read_by"]) == ("exception", ["Anil Analyst"])


def test_lists_are_filtered_and_paged(deal, base, manager):
    client, building = api_client_of(manager), deal.elsewhere.lease.property.public_id
    counts = {
        "findings/?verdict=CLERICAL": 3,
        f"findings/?property={building}&is_exception=true": 2,
        f"exceptions/?property={building}": 2,
        "exceptions/?kind=to-read": 1,
        "certificates/?standing=superseded": 1,
        "documents/?status=refused": 1,
        "suites/?name=100": 2,
        "leases/?tenant=dune": 1,
        "annotations/?kind=note": 2,
    }
    assert {query: client.get(base + query).json()["count"] for query in counts} == counts
    first = client.get(f"{base}exceptions/?page_size=10").json()
    assert (
        first["results"] + client.get(first["next"]).json()["results"]
        == client.get(f"{base}exceptions/").json()["results"]
    )


def test_a_list_takes_no_more_queries_as_it_grows(deal, base, manager):
    client = api_client_of(manager)

    def queries(name):
        client.get(f"{base}{name}/")
        with CaptureQueriesContext(connection) as captured:
            client.get(f"{base}{name}/")
        return len(captured)

    before = list(map(queries, RESOURCES))
    for _ in range(3):
        certificate_for(lease_in(deal.acquisition), {"base-rent": "1.00"})
    assert list(map(queries, RESOURCES)) == before


def test_every_error_has_one_shape(base, manager):
    client = api_client_of(manager)
    assert error_of(client.get("/api/v1/nothing/")) == error_of(client.post(base[:-1])) == (404, "not_found")
    assert error_of(client.post(ROOT, "{", content_type="application/json")) == (400, "parse_error")
    assert error_of(client.post(ROOT, "[" * 100_000, content_type="application/json")) == (400, "parse_error")
    assert error_of(client.post(ROOT, "x", content_type="text/plain")) == (415, "unsupported_media_type")
    assert error_of(client.get(f"{base}findings/?verdict=FINE")) == (400, "invalid")
    assert list(post(client, ROOT, name="", closing_date="0026-01-01").json()["error"]["fields"]) == [
        "name",
        "closing_date",
    ]
    refused = client.post(f"{base}imports/", {"files": SimpleUploadedFile("roll.csv", b"nothing here")})
    assert (error_of(refused), "roll.csv" in refused.json()["error"]["message"]) == ((422, "refused"), True)
    waiting = post(client, f"{base}exports/", format="pack").json()
    assert error_of(client.get(f"{base}exports/{waiting['id']}/file/")) == (409, "not_ready")


def test_too_many_requests_are_throttled_for_that_user_alone(manager, outsider, settings):
    settings.API_REQUESTS_A_MINUTE = 2
    client = api_client_of(manager)
    *allowed, throttled = (client.get(ROOT) for _ in range(3))
    assert [each.status_code for each in allowed] == [200, 200]
    assert (error_of(throttled), "Retry-After" in throttled) == ((429, "throttled"), True)
    assert api_client_of(outsider).get(ROOT).status_code == 200


def test_a_new_password_or_a_closed_account_ends_a_token(manager, outsider):
    clients = [api_client_of(manager), api_client_of(outsider)]
    manager.set_password("another long password")
    manager.save()
    outsider.is_active = False
    outsider.save()
    assert [error_of(client.get(ROOT)) for client in clients] == [(401, "authentication_failed")] * 2


def test_the_reference_page_loads_only_this_servers_own_files(client_of, manager):
    client = client_of(manager)
    page = client.get("/api/v1/docs/")
    addresses = re.findall(r'(?:src|<link [^>]*href|data-schema)="([^"]+)"', page.text)
    assert len(addresses) >= 5
    assert all(address.startswith("/") and client.get(address).status_code == 200 for address in addresses)
    assert "script-src 'self';" in page["Content-Security-Policy"]
