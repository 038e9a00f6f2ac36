import os
import shutil

import pytest
from django.test import Client

from abstracts.models import Role
from tests.factories import AcquisitionFactory, MembershipFactory, UserFactory


@pytest.fixture
def manager(db):
    return UserFactory(name="Mara Manager")


@pytest.fixture
def acquisition(manager):
    return AcquisitionFactory(by=manager)


@pytest.fixture
def analyst(acquisition):
    return MembershipFactory(acquisition=acquisition, role=Role.ANALYST, user__name="Anil Analyst").user


@pytest.fixture
def viewer(acquisition):
    return MembershipFactory(acquisition=acquisition, role=Role.VIEWER, user__name="Vera Viewer").user


@pytest.fixture
def outsider(db):
    """The manager of another acquisition."""
    return AcquisitionFactory().created_by


@pytest.fixture
def client_of():
    def logged_in(user):
        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return logged_in


@pytest.fixture(scope="session")
def missing():
    """Call it with what a `browser` or `services` test lacks. That skips the test, except in CI, where it fails."""

    def stop(reason):
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)

    return stop


@pytest.fixture(scope="session")
def postgres(missing):
    from evals.benchmarks.harness.servers import Postgres, postgres_programs

    if not postgres_programs():
        missing("PostgreSQL's server programs are not installed")
    server = Postgres("-c fsync=off")
    yield server
    server.remove()


@pytest.fixture(scope="session")
def redis_server(missing):
    from evals.benchmarks.harness.servers import Redis

    if not shutil.which("redis-server"):
        missing("redis-server is not installed")
    server = Redis()
    yield server
    server.crash()


@pytest.fixture
def endpoint(monkeypatch, tmp_path):
    """A hosted model on loopback, already named in the environment."""
    from tests.model_server import model_server

    with model_server(monkeypatch, tmp_path) as server:
        yield server
