"""PostgreSQL and Redis servers of the tests' own, on loopback, which a test may stop and start."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import redis

from evals.benchmarks.harness.desk import free_port, wait_for


def postgres_programs():
    """The folder of initdb and pg_ctl, which Debian keeps off the PATH."""
    found = [*filter(None, [shutil.which("pg_ctl")]), *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))]
    return Path(found[-1]).parent if found else None


class Postgres:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="estoppel-postgres-"))
        self.port, self.numbers = free_port(), itertools.count()
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=estoppel", "--encoding=UTF8", "--locale=C")
        self.start()

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log", "server.log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode", "immediate")

    def new_database(self):
        name = f"desk{next(self.numbers)}"
        self._run("createdb", "--host=127.0.0.1", f"--port={self.port}", "--username=estoppel", name)
        return f"postgresql://estoppel@127.0.0.1:{self.port}/{name}"

    def remove(self):
        self.crash()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command, environment = [postgres_programs() / program, *arguments], {"PGDATA": str(self.folder / "cluster")}
        subprocess.run(command, cwd=self.folder, env=environment, user=self.user, check=True, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self, *options):
        self.port, self.options = free_port(), options
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *self.options]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        wait_for("Redis", self._answers)

    def crash(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False


class TlsRedis(Redis):
    """It also speaks TLS, as `name`, with a certificate from an authority of its own. `client` stays plain."""

    def __init__(self, folder, name):
        self.authority, self.tls_port = folder / "authority.pem", free_port()
        request = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
        for arguments in (
            "-subj /CN=authority -keyout authority.key -out authority.pem -addext keyUsage=critical,keyCertSign",
            "-subj /CN=redis -keyout redis.key -out redis.pem -CA authority.pem -CAkey authority.key "
            f"-addext basicConstraints=CA:FALSE -addext subjectAltName={name}",
        ):
            subprocess.run([*request, *arguments.split()], cwd=folder, check=True, capture_output=True)
        self.tls_url = f"rediss://127.0.0.1:{self.tls_port}/0"
        files = ("--tls-cert-file", folder / "redis.pem", "--tls-key-file", folder / "redis.key")
        super().__init__("--tls-port", str(self.tls_port), "--tls-auth-clients", "no", *files)
