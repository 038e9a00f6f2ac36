from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from django.db import connection

from abstracts.services.acquisitions import delete_acquisition
from certificates.models import HostedReply
from certificates.services.handling import request_reading
from certificates.services.hosted import DatabaseLedger, request_hosted_readings, switch_hosted
from foundation.activity.log import activity_of
from foundation.jobs.running import drain
from tests.factories import AcquisitionFactory
from tests.model_server import PLAIN_PACKET, TRUE_REPLY, completion

PACKET = PLAIN_PACKET.encode()


@pytest.fixture
def hosted(acquisition, manager, endpoint):
    endpoint.will_say(completion(TRUE_REPLY))
    switch_hosted(acquisition, True, manager)
    return endpoint


def test_nothing_is_sent_until_a_manager_turns_it_on_for_this_acquisition(manager, endpoint, send):
    switch_hosted(AcquisitionFactory(by=manager), True, manager)
    assert send(PACKET).certificates.get().current_reading.reader == "columns"
    assert endpoint.requests == []


def test_a_reading_stores_its_usage_and_the_log_names_the_destination(acquisition, hosted, send):
    reading = send(PACKET).certificates.get().current_reading
    assert (reading.reader, reading.calls, reading.prompt_tokens, reading.stepped_down) == ("openai", 1, 1000, False)
    assert "127.0.0.1" in activity_of(acquisition).get(action="hosted.on").summary


def test_reading_again_and_rechecking_call_nothing(manager, hosted, send, import_roll):
    certificate = send(PACKET).certificates.get()
    request_reading(certificate, manager)
    import_roll(deposit="1.00")
    certificate.refresh_from_db()
    assert (certificate.current_reading.cached, len(hosted.requests)) == (True, 1)


def test_turning_it_off_stops_work_that_is_already_queued(acquisition, manager, endpoint, send):
    send(PACKET)
    switch_hosted(acquisition, True, manager)
    assert request_hosted_readings(acquisition, manager) == 1
    switch_hosted(acquisition, False, manager)
    drain()
    assert endpoint.requests == []


def test_what_the_cap_held_back_is_flagged_and_can_be_read_later(acquisition, manager, hosted, send, monkeypatch):
    monkeypatch.setenv("ESTOPPEL_OPENAI_DAILY_CALLS", "1")
    send(PACKET)
    held = send(PACKET.replace(b"Suite 240", b"Suite 310")).certificates.get()
    assert (held.current_reading.stepped_down, held.needs_reading, len(hosted.requests)) == (True, True, 1)
    monkeypatch.setenv("ESTOPPEL_OPENAI_DAILY_CALLS", "2")
    assert request_hosted_readings(acquisition, manager) == 1
    drain()
    held.refresh_from_db()
    assert not held.current_reading.stepped_down


def test_a_worker_without_the_settings_reads_locally_and_says_so(hosted, send, monkeypatch):
    monkeypatch.delenv("ESTOPPEL_OPENAI_BASE_URL")
    assert "is not set up" in send(PACKET).certificates.get().current_check.record.findings[0].reason


def test_replies_belong_to_their_acquisition_and_go_with_it(acquisition, manager, hosted, send):
    send(PACKET)
    assert DatabaseLedger(AcquisitionFactory()).get(HostedReply.unscoped.get().fingerprint) is None
    delete_acquisition(acquisition, manager)
    assert not HostedReply.unscoped.exists()


@pytest.mark.django_db(transaction=True)
def test_the_daily_cap_holds_across_workers(acquisition):
    def take(_):
        try:
            return DatabaseLedger(acquisition).take(date(2026, 9, 1), 5)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(take, range(18))) == 5
