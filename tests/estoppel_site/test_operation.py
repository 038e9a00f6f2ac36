"""Starting, configuring and watching an installation, as real processes."""

import json
import socket
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests

from evals.benchmarks.harness.desk import Desk
from evals.benchmarks.harness.visitor import Visitor
from foundation.installation import ASSETS
from tests.packets import DATA

pytestmark = pytest.mark.services
HTTPS = {"ESTOPPEL_URL": "https://estoppel.example.com", "ESTOPPEL_TRUSTED_PROXY": "127.0.0.1"}


def manage(desk, *arguments):
    command = [sys.executable, ASSETS / "manage.py", *arguments]
    return subprocess.run(command, env=desk.environment, capture_output=True, text=True)


def test_the_deployment_check_is_clean_in_team_mode(tmp_path, postgres, redis_server):
    desk = Desk(tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=redis_server.url, **HTTPS)
    done = manage(desk, "check", "--deploy", "--fail-level", "WARNING")
    assert (done.returncode, done.stdout.strip()) == (0, "System check identified no issues (0 silenced)."), done.stderr


def test_behind_its_proxy_the_server_keeps_to_https_and_its_own_name(tmp_path):
    with Desk(tmp_path, **HTTPS) as desk, requests.Session() as proxy:
        assert "https://estoppel.example.com/setup/" in desk.serve("--no-worker").await_output(r"\S+/setup/")
        proxy.trust_env = False

        def get(path, host="estoppel.example.com", scheme="https"):
            headers = {"Host": host, "X-Forwarded-Proto": scheme}
            return proxy.get(desk.address + path, headers=headers, allow_redirects=False)

        login = get("/login/")
        assert "Secure" in login.headers["Set-Cookie"]
        assert "max-age=31536000" in login.headers["Strict-Transport-Security"]
        assert "unsafe" not in login.headers["Content-Security-Policy"]
        assert get("/login/", scheme="http").headers["Location"] == "https://estoppel.example.com/login/"
        assert get("/login/", host="elsewhere.example.org").status_code == 400
        assert get("/healthz", "probe", "http").json() == {"alive": True}
        assert get("/readyz", "probe", "http").json() == {"ready": True, "database": True, "workers": False}


def test_sqlite_is_copied_before_it_is_migrated_once_by_processes_that_start_together(tmp_path):
    desk = Desk(tmp_path)
    assert manage(desk, "migrate", "accounts").returncode == 0
    with ThreadPoolExecutor() as together:
        runs = list(together.map(lambda name: desk.run("backup", tmp_path / name), ["a.zip", "b.zip"]))
    assert [run.returncode for run in runs] == [0, 0]
    [copy] = (desk.data / "backups").glob("*.sqlite3")
    with closing(sqlite3.connect(copy)) as before:
        assert before.execute("SELECT DISTINCT app FROM django_migrations").fetchall() == [("accounts",)]

    with closing(sqlite3.connect(desk.data / "estoppel.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('review', '9999_x', '2030-01-01')")
    assert "A later release has used this database" in desk.run("serve").stderr


def test_a_port_in_use_is_named(tmp_path):
    desk = Desk(tmp_path)
    with socket.create_server(("127.0.0.1", desk.port)):
        assert f"Port {desk.port} is in use" in desk.run("serve", "--port", str(desk.port)).stderr


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"ESTOPPEL_URL": "estoppel.example.com"}, "Write it like https://"),
        ({"ESTOPPEL_READER": "best"}, "local or columns"),
        ({"ESTOPPEL_TIME_ZONE": "Mars/Olympus"}, "Mars/Olympus"),
        ({"ESTOPPEL_JOB_LEASE_SECONDS": "soon"}, "ESTOPPEL_JOB_LEASE_SECONDS"),
        ({"REDIS_URL": "localhost:6379"}, "redis://"),
        ({"REDIS_URL": "rediss://127.0.0.1:1/0?ssl_ca_certs=/no/such.pem"}, "/no/such.pem, cannot be loaded"),
        ({"ESTOPPEL_TRUSTED_PROXY": "proxy.internal"}, "ESTOPPEL_TRUSTED_PROXY: 'proxy.internal'"),
        ({"ESTOPPEL_TRUSTED_PROXY": "127.0.0.5/24"}, "host bits"),
        ({"ESTOPPEL_DATA_DIR": str(DATA / "packet.txt")}, "data directory cannot be used"),
    ],
)
def test_a_wrong_setting_is_named_without_a_traceback(tmp_path, settings, cause):
    done = Desk(tmp_path, **settings).run("doctor")
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (1, True, False), done.stderr


def test_the_console_sets_a_forgotten_password(tmp_path):
    with Desk(tmp_path) as desk:
        desk.serve("--no-worker")
        Visitor.first(desk)
        assert desk.run("password", Visitor.EMAIL.upper(), "--password", "another long password").returncode == 0
        assert Visitor.logged_in(desk).get("/").status_code == 302
        visitor = Visitor(desk)
        visitor.PASSWORD = "another long password"
        visitor.get("/login/")
        visitor.post("/login/", username=Visitor.EMAIL, password=visitor.PASSWORD)
        assert visitor.get("/").status_code == 200


def test_the_demo_command_reads_every_return_and_the_first_manager_finds_it(tmp_path):
    with Desk(tmp_path) as desk:
        done = desk.run("demo")
        assert done.returncode == 0, done.stderr
        assert "49 certificates read" in done.stdout  # 48 returns and a cover mail
        assert desk.sql("SELECT count(*) FROM certificates_certificate WHERE lease_id IS NOT NULL") == [(49,)]
        assert desk.run("demo").stdout == done.stdout
        desk.serve("--no-worker")
        assert "Tamarack Crossing" in Visitor.first(desk).get("/").text


@pytest.mark.parametrize("command", [["--help"], ["compare", "--reader", "columns", str(DATA / "packet.txt")]])
def test_commands_that_need_no_database_import_no_django_and_write_nothing(tmp_path, command):
    desk = Desk(tmp_path, PYTHONPROFILEIMPORTTIME="1")
    done = desk.run(*command)
    assert (done.returncode, " django" in done.stderr, desk.data.exists()) == (0, False, False)


class OneFlaw(BaseHTTPRequestHandler):
    """A vulnerability database in which only Django has an entry."""

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        fixed = {"type": "ECOSYSTEM", "events": [{"introduced": "0"}, {"fixed": "99"}]}
        flaw = {"id": "TEST-1", "summary": "A flaw.", "affected": [{"package": asked["package"], "ranges": [fixed]}]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"vulns": [flaw]} if asked["package"]["name"] == "django" else {}).encode())


def test_the_audit_fails_on_a_package_with_a_known_flaw(tmp_path):
    with HTTPServer(("127.0.0.1", 0), OneFlaw) as database:
        threading.Thread(target=database.serve_forever, daemon=True).start()
        options = ["-s", "osv", "--osv-url", f"http://127.0.0.1:{database.server_port}/", "--cache-dir", tmp_path]
        done = Desk(tmp_path, NO_PROXY="127.0.0.1").run("audit", *options)
        database.shutdown()
    assert done.returncode == 1
    assert "TEST-1" in done.stdout, done.stderr
