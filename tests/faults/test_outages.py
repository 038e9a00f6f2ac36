"""What the product leans on goes away and comes back."""

import resource
import socket
from contextlib import contextmanager

import pytest
import requests

from evals.benchmarks.harness.desk import wait_for
from tests.packets import packet

pytestmark = pytest.mark.services
in_team_mode = pytest.mark.parametrize("site", ["team"], indirect=True)


def readiness(site):
    reply = site.manager.session.get(f"{site.address}/readyz")
    return reply.status_code, reply.json()


@in_team_mode
def test_an_upload_while_redis_is_down_is_read_once_it_is_back(site, deal, redis_server):
    redis_server.crash()
    try:
        deal.upload("one.txt", packet())
        assert readiness(site) == (200, {"ready": True, "database": True, "workers": True, "broker": False})
        assert deal.statuses() == {"one.txt": "queued"}
    finally:
        redis_server.start()
    deal.assert_each_read_once("one.txt")


@in_team_mode
def test_a_worker_that_could_not_acknowledge_its_job_still_takes_the_next(site, deal, redis_server):
    with site.holding("reading") as arrival:
        deal.upload("in hand.txt", packet())
        arrival()
        redis_server.crash()
    try:
        wait_for("the reading to be stored", lambda: deal.rows("reading", "id"))
        wait_for("the acknowledgement to fail", lambda: "Couldn't ack" in site.worker.output())
    finally:
        redis_server.start()
    deal.upload("next.txt", packet(suite="310"))
    deal.assert_each_read_once("in hand.txt", "next.txt")


@in_team_mode
def test_work_that_redis_lost_is_sent_again(site, deal, redis_server):
    site.worker.kill()
    names = [f"{number}.txt" for number in range(8)]
    for name in names:
        deal.upload(name, packet(number=name))
    assert redis_server.client.llen("estoppel.reading") >= 8
    redis_server.client.flushall()
    site.start_what_is_down()
    deal.assert_each_read_once(*names)


@in_team_mode
def test_messages_that_redis_delivers_twice_to_two_workers_are_read_once(site, deal, redis_server):
    site.worker.kill()
    names = [f"{number}.txt" for number in range(4)]
    for name in names:
        deal.upload(name, packet(number=name))
    messages = redis_server.client.lrange("estoppel.reading", 0, -1)
    redis_server.client.delete("estoppel.reading")
    redis_server.client.lpush("estoppel.reading", *(message for message in messages for _ in range(2)))
    site.worker = site.work("--queue", "quick", "--queue", "reading", "--processes", "2")
    wait_for("the messages to be taken", lambda: not redis_server.client.llen("estoppel.reading"))
    deal.assert_each_read_once(*names)
    site.worker.kill()


@in_team_mode
def test_postgresql_crashing_in_mid_write_loses_nothing(site, deal, postgres):
    with site.holding("write") as arrival:
        deal.upload("being written.txt", packet())
        arrival()
        deal.upload("waiting.txt", packet(suite="310"))
        postgres.crash()
    try:
        assert readiness(site)[0] == 503
        with pytest.raises(requests.HTTPError, match="503"):
            deal.upload("turned away.txt", packet(number="EC-0003"))
    finally:
        postgres.start()
    deal.upload("afterwards.txt", packet(number="EC-0004"))
    deal.assert_each_read_once("being written.txt", "waiting.txt", "afterwards.txt")


@contextmanager
def no_room(site):
    """No process can write a byte to any file. Unlike filling a disk, this needs no root."""
    pids = {*site.server.pids(), *site.worker.pids()}
    for pid in pids:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    try:
        yield
    finally:
        for pid in {*site.server.pids(), *site.worker.pids()}:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))


def test_a_full_disk_turns_uploads_away_and_loses_none_that_it_took(site, deal):
    with site.holding("reading") as arrival:
        deal.upload("taken.txt", packet())
        arrival()
        with no_room(site):
            site.release("reading")
            with pytest.raises(requests.HTTPError) as turned_away:
                deal.upload("turned away.txt", packet(suite="310"))
            site.await_lapse_or_idle()
    assert turned_away.value.response.status_code == 507
    assert "disk is full" in turned_away.value.response.text
    deal.upload("sent again.txt", packet(suite="310"))
    deal.assert_each_read_once("taken.txt", "sent again.txt")
    assert not list(site.data.rglob(".partial-*"))


def test_a_model_that_hangs_for_longer_than_a_lease_ends_in_the_local_reading_flagged(site, deal):
    with socket.create_server(("127.0.0.1", site.model_port)):  # it takes the call and never answers
        deal.manager.post(f"{deal.path}settings/hosted-reader/", step="on", understood="on")
        deal.upload("one.txt", packet())
        deal.assert_each_read_once("one.txt")
    assert deal.rows("reading", "reader, stepped_down") == [("openai", True)]
    assert "timed out" in deal.rows("reading", "data")[0][0]
    assert site.sql("SELECT attempts FROM jobs_job WHERE name = 'certificates.read' ORDER BY id DESC")[0] == (1,)
