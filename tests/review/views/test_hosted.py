import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from abstracts.models import LeaseDocument
from abstracts.services.lease_uploads import upload_lease
from certificates.services.hosted import is_hosted_for_leases, read_leases
from certificates.services.uploads import upload
from foundation.jobs.running import drain
from tests.lease_papers import AMENDMENT, LEASE, read_as_tagged
from tests.model_server import KEY, PLAIN_PACKET, TRUE_REPLY, completion, failure
from tests.tagged_leases import plain_text, tagged_pages

ON = {"step": "on", "understood": "on"}


@pytest.fixture
def page(acquisition, endpoint):
    return reverse("hosted-reader", args=[acquisition.public_id])


def is_on(acquisition):
    acquisition.refresh_from_db()
    return acquisition.hosted_reader


def test_the_warning_names_the_destination_and_never_the_key(page, manager, client_of, endpoint):
    text = client_of(manager).get(page).text
    assert f"127.0.0.1:{endpoint.server_port}" in text
    assert "cannot be taken back" in text
    assert KEY not in text


def test_only_a_manager_turns_it_on(page, acquisition, manager, analyst, viewer, outsider, client_of):
    assert [client_of(user).post(page, ON).status_code for user in (analyst, viewer, outsider)] == [403, 403, 404]
    assert not is_on(acquisition)
    client_of(manager).post(page, ON)
    assert is_on(acquisition)


def test_it_stays_off_without_the_tick_or_without_an_endpoint(page, acquisition, manager, client_of, monkeypatch):
    client = client_of(manager)
    assert "Tick the box" in client.post(page, {"step": "on"}, follow=True).text
    monkeypatch.delenv("ESTOPPEL_OPENAI_MODEL")
    assert "ESTOPPEL_OPENAI_MODEL" in client.post(page, ON, follow=True).text
    assert not is_on(acquisition)


def test_it_can_be_turned_off_after_its_settings_are_gone(page, acquisition, manager, client_of, monkeypatch):
    client_of(manager).post(page, ON)
    monkeypatch.delenv("ESTOPPEL_OPENAI_MODEL")
    client_of(manager).post(page, {"step": "off"})
    assert not is_on(acquisition)


def test_earlier_certificates_are_read_on_request_and_the_usage_is_shown(
    page, acquisition, manager, client_of, endpoint, monkeypatch
):
    monkeypatch.setenv("ESTOPPEL_OPENAI_INPUT_PRICE", "2")
    monkeypatch.setenv("ESTOPPEL_OPENAI_OUTPUT_PRICE", "10")
    endpoint.will_say(completion(TRUE_REPLY))
    upload(acquisition, ContentFile(PLAIN_PACKET.encode(), "packet.txt"), manager)
    drain()
    client = client_of(manager)
    assert "Read the 1 without" in client.post(page, ON, follow=True).text
    client.post(page, {"step": "read"})
    drain()
    response = client.get(page)
    [usage] = response.context["usage"]
    assert usage["seconds_a_call"] > 0
    assert (usage["readings"], usage["all_calls"], usage["tokens_in"], usage["tokens_out"]) == (1, 1, 1000, 200)
    assert "$0.0040" in response.text
    assert "1 of 1,000 calls" in response.text


def test_leases_have_a_switch_of_their_own(page, acquisition, manager, client_of):
    client = client_of(manager)
    client.post(page, ON)
    assert not is_hosted_for_leases(acquisition)
    client.post(page, ON | {"papers": "leases"})
    assert "Its other switch is still on" in client.post(page, {"step": "off"}, follow=True).text
    assert (is_on(acquisition), is_hosted_for_leases(acquisition)) == (False, True)


def test_turning_it_off_stops_a_lease_midway(page, acquisition, manager, client_of, endpoint, monkeypatch):
    read_as_tagged(monkeypatch, LEASE)
    monkeypatch.setenv("ESTOPPEL_OPENAI_MAX_CHARACTERS", "300")
    endpoint.will_say(completion({"findings": []}))
    client = client_of(manager)
    client.post(page, ON | {"papers": "leases"})

    def before_call():
        if endpoint.requests:
            client.post(page, {"step": "off", "papers": "leases"})

    [paper], _, note = read_leases(acquisition, tagged_pages(LEASE), before_call)
    assert (len(endpoint.requests), paper.kind) == (1, "lease")
    assert note == "The hosted model was turned off meanwhile, so the local reading is taken."
    [usage] = client.get(page).context["usage"]
    counted = ("papers", "readings", "with_step_down", "all_calls", "tokens_in")
    assert [usage[each] for each in counted] == ["Lease papers", 1, 1, 1, 1000]


def test_a_dropped_lease_is_sent_only_under_its_switch_and_its_step_down_is_stored(
    page, acquisition, manager, client_of, endpoint, monkeypatch
):
    read_as_tagged(monkeypatch, LEASE, AMENDMENT)
    client = client_of(manager)
    endpoint.will_say(failure(401))
    for name, markup, papers in (("lease.txt", LEASE, "certificates"), ("amendment.txt", AMENDMENT, "leases")):
        client.post(page, ON | {"papers": papers})
        upload_lease(acquisition, name, ContentFile(plain_text(markup).encode()), manager)
        drain()
    notes = [each.reading.note for each in LeaseDocument.objects.of(acquisition).order_by("pk")]
    assert notes == ["", "The hosted model did not take the key (HTTP 401), so the local reading is taken."]
    read_leases(acquisition, tagged_pages("Suite\tTenant\tMonthly Rent\n210\tQuillon\t5,000"), lambda: None)
    assert len(endpoint.requests) == 1
