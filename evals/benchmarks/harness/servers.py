"""Scratch PostgreSQL and Redis servers on loopback, which can be stopped and started again."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import redis

from evals.benchmarks.harness.desk import free_port, wait_for


def postgres_programs() -> Path | None:
    """The folder of initdb and pg_ctl, which Debian keeps off the PATH."""
    found = max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None) or shutil.which("pg_ctl")
    return Path(found).parent if found else None


class Postgres:
    def __init__(self, options: str = "") -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="estoppel-postgres-"))
        self.port, self.options, self.numbers = free_port(), options, itertools.count()
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=estoppel", "--encoding=UTF8", "--locale=C")
        self.start()

    def start(self) -> None:
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' {self.options}"
        self._run("pg_ctl", "start", "--wait", "--log", "server.log", "-o", options)

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "--mode", "immediate")

    def new_database(self) -> str:
        name = f"desk{next(self.numbers)}"
        self._run("createdb", "--host=127.0.0.1", f"--port={self.port}", "--username=estoppel", name)
        return f"postgresql://estoppel@127.0.0.1:{self.port}/{name}"

    def remove(self) -> None:
        self.crash()
        shutil.rmtree(self.folder)

    def _run(self, program: str, *arguments: str) -> None:
        command = [f"{postgres_programs()}/{program}", *arguments]
        environment = {"PGDATA": str(self.folder / "cluster")}
        subprocess.run(command, cwd=self.folder, env=environment, user=self.user, check=True, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self, *options: str | Path) -> None:
        self.port, self.options = free_port(), options
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *self.options]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        wait_for("Redis", self._answers)

    def crash(self) -> None:
        self.process.kill()
        self.process.wait()

    def _answers(self) -> bool:
        try:
            return bool(self.client.ping())
        except redis.ConnectionError:
            return False
