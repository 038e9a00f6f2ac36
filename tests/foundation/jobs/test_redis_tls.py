"""Celery and the sweeper against a real Redis that speaks TLS."""

import shutil

import pytest
from django.core.exceptions import ImproperlyConfigured

from evals.benchmarks.harness.desk import Desk, wait_for
from evals.benchmarks.harness.visitor import Visitor
from foundation.jobs import broker
from foundation.jobs.models import Job
from foundation.jobs.redis_address import redis_address
from foundation.jobs.sweeper import sweep
from tests.packets import packet
from tests.servers import TlsRedis

services = pytest.mark.services
OURS, ANOTHER = "IP:127.0.0.1", "DNS:elsewhere.example"


@pytest.fixture
def server(request, tmp_path, missing):
    if not (shutil.which("redis-server") and shutil.which("openssl")):
        missing("redis-server or openssl is not installed")
    server = TlsRedis(tmp_path, request.param)
    yield server
    server.crash()


@pytest.fixture
def connect(settings, monkeypatch):
    def connect(url):
        settings.REDIS_URL = url
        monkeypatch.setattr(broker, "_resting_until", 0.0)
        broker.celery_app.cache_clear()

    yield connect
    broker.celery_app.cache_clear()


def causes(caplog):
    return [record.facts["cause"] for record in caplog.records if record.msg == "broker.untrusted"]


@services
@pytest.mark.parametrize(
    ("server", "query", "cause"),
    [
        (OURS, "", "local issuer"),
        (OURS, "?ssl_check_hostname=true", "local issuer"),
        (ANOTHER, "?ssl_ca_certs={}", "mismatch"),
    ],
    indirect=["server"],
)
def test_neither_celery_nor_the_sweeper_trusts_a_wrong_certificate_and_both_say_why(
    db, server, connect, caplog, query, cause
):
    connect(server.tls_url + query.format(server.authority))
    assert not broker.send("quick", [1])
    Job.objects.create(name="quick", queue="quick")
    sweep()
    assert server.client.llen("estoppel.quick") == 0
    assert [cause in said for said in causes(caplog)] == [True, True]


@services
@pytest.mark.parametrize(
    ("server", "query"),
    [
        (OURS, "?ssl_ca_certs={}"),
        (OURS, "?ssl_ca_certs={}&ssl_cert_reqs=CERT_REQUIRED"),
        (ANOTHER, "?ssl_ca_certs={}&ssl_check_hostname=false"),
        (ANOTHER, "?ssl_cert_reqs=none"),
    ],
    indirect=["server"],
)
def test_the_sweeper_sends_through_celery_to_a_server_that_the_url_trusts(db, server, connect, query):
    connect(server.tls_url + query.format(server.authority))
    Job.objects.create(name="quick", queue="quick")
    sweep()
    assert server.client.llen("estoppel.quick") == broker.backlog("quick") == 1


@services
@pytest.mark.parametrize("server", [OURS], indirect=True)
def test_a_worker_takes_jobs_only_from_a_server_that_it_has_verified(server, tmp_path):
    trusting = f"{server.tls_url}?ssl_ca_certs={server.authority}"
    with Desk(tmp_path / "desk", REDIS_URL=trusting, ESTOPPEL_READER="columns") as desk:
        desk.serve()
        manager = Visitor.first(desk)
        manager.upload(manager.new_acquisition("Quillon Yards"), "one.txt", packet())
        doubting = desk.work("--queue", "reading", REDIS_URL=server.tls_url)
        waiting = "SELECT 1 FROM certificates_document WHERE status = 'queued'"
        wait_for("Celery to connect", lambda: "Cannot connect" in doubting.output() or not desk.sql(waiting))
        assert desk.sql(waiting)
        assert "certificate verify failed" in doubting.output()
        doubting.kill()
        desk.work("--queue", "quick", "--queue", "reading")
        desk.await_idle()
        assert desk.sql("SELECT status FROM certificates_document") == [("read",)]


@services
@pytest.mark.parametrize("server", [OURS], indirect=True)
def test_the_sweeper_says_that_redis_is_away(db, server, connect, caplog):
    server.crash()
    connect(server.url)
    Job.objects.create(name="quick", queue="quick")
    sweep()
    assert caplog.messages == ["broker.unreachable"]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://:secret@127.0.0.1/0?ssl_cert_reqs=required", "must start with rediss://"),
        ("rediss://:secret@127.0.0.1/0?ssl_cert_reqs=requierd", "requierd"),
        ("rediss://:secret@127.0.0.1/0?ssl_check_hostname=maybe", "maybe"),
        ("rediss://:secret@127.0.0.1/0?ssl_ca_cert=ours.pem", "ssl_ca_cert, which is not a known"),
        (f"rediss://:secret@127.0.0.1/0?ssl_ca_certs={__file__}", "cannot be loaded"),
    ],
)
def test_a_wrong_tls_option_is_refused_without_showing_the_password(url, cause):
    with pytest.raises(ImproperlyConfigured, match=cause) as refused:
        redis_address(url)
    assert "secret" not in str(refused.value)
