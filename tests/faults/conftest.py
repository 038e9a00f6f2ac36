import os
import signal
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from evals.benchmarks.harness.desk import Desk, free_port, wait_for
from evals.benchmarks.harness.visitor import Visitor
from tests.packets import rent_roll


class Site(Desk):
    """A running installation. On a laptop the worker is part of the server; in a team it is Celery's, apart."""

    def __init__(self, folder, **settings):
        self.model_port = free_port()
        super().__init__(
            folder,
            ESTOPPEL_OPENAI_BASE_URL=f"http://127.0.0.1:{self.model_port}/v1",
            ESTOPPEL_OPENAI_MODEL="mute",
            ESTOPPEL_OPENAI_API_KEY="key-that-no-log-may-hold",
            ESTOPPEL_OPENAI_TIMEOUT="3",
            ESTOPPEL_OPENAI_ATTEMPTS="2",
            SABOTAGE_DIR=str(folder),
            ESTOPPEL_JOB_LEASE_SECONDS="5",
            ESTOPPEL_READER="columns",
            ESTOPPEL_LOG_FORMAT="json",
            ESTOPPEL_LOG_LEVEL="INFO",
            **settings,
        )
        self.environment["PYTHONPATH"] += os.pathsep + str(Path(__file__).with_name("sabotage"))
        self.is_team = "REDIS_URL" in settings
        self.server = self.worker = None

    def start_what_is_down(self):
        if not (self.server and self.server.is_alive()):
            self.server = self.serve()
        if not self.is_team:
            self.worker = self.server
        elif not (self.worker and self.worker.is_alive()):
            self.worker = self.work()

    @contextmanager
    def holding(self, point):
        """Stops the first process that reaches the point. It gives a function that waits until one has."""
        hold, arrived = self.folder / f"hold-{point}", self.folder / f"at-{point}"
        arrived.unlink(missing_ok=True)
        hold.touch()
        try:
            yield lambda: wait_for(f"a process to reach {point}", arrived.exists)
        finally:
            self.release(point)

    def release(self, point):
        (self.folder / f"hold-{point}").unlink(missing_ok=True)

    def await_lapse_or_idle(self):
        now = "now()" if self.is_team else "strftime('%Y-%m-%d %H:%M:%f', 'now')"
        held = f"SELECT 1 FROM jobs_job WHERE state = 'running' AND leased_until > {now}"
        wait_for("the running job to finish or lose its lease", lambda: not self.sql(held))

    def freeze_the_busy_process(self):
        [(name,)] = self.sql("SELECT worker FROM jobs_job WHERE state = 'running'")
        pid = int(name.rpartition(":")[2])
        assert pid in self.worker.pids()
        # Under SQLite's write lock, or it might be frozen while its heartbeat holds that lock.
        with self.database_still():
            os.kill(pid, signal.SIGSTOP)

    @contextmanager
    def database_still(self):
        if self.is_team:
            yield
            return
        with closing(sqlite3.connect(self.data / "estoppel.sqlite3", timeout=60)) as database:
            database.execute("BEGIN IMMEDIATE")
            yield


class Deal:
    """One test's acquisition, with a rent roll."""

    def __init__(self, site):
        self.site, self.manager = site, site.manager
        self.path = self.manager.new_acquisition("Quillon Yards")
        self.manager.import_roll(self.path, rent_roll())
        self.key = site.sql("SELECT max(id) FROM abstracts_acquisition")[0][0]

    def upload(self, name, content):
        self.manager.upload(self.path, name, content)

    def rows(self, table, columns):
        return self.site.sql(
            f"SELECT {columns} FROM certificates_{table} WHERE acquisition_id = {self.key} ORDER BY id"
        )

    def statuses(self):
        return dict(self.rows("document", "name, status"))

    def assert_each_read_once(self, *names):
        self.site.await_idle()
        assert self.statuses() == dict.fromkeys(names, "read")
        counts = [len(self.rows(table, "id")) for table in ("certificate", "reading", "check", "finding")]
        assert counts == [len(names)] * 3 + [6 * len(names)]


def running(folder, **settings):
    with Site(folder, **settings) as site:
        site.start_what_is_down()
        site.manager = Visitor.first(site)
        yield site


@pytest.fixture(scope="package")
def laptop(tmp_path_factory):
    yield from running(tmp_path_factory.mktemp("laptop"))


@pytest.fixture(scope="package")
def team(tmp_path_factory, postgres, redis_server):
    yield from running(
        tmp_path_factory.mktemp("team"), DATABASE_URL=postgres.new_database(), REDIS_URL=redis_server.url
    )


@pytest.fixture(params=["laptop", "team"])
def site(request):
    site = request.getfixturevalue(request.param)
    site.start_what_is_down()
    return site


@pytest.fixture
def deal(site):
    return Deal(site)
