"""A data directory that cannot be written, met by real processes."""

import os
import shutil
import subprocess

import pytest

from evals.benchmarks.harness.desk import ESTOPPEL, Desk
from tests.releases.make import KEYS, RELEASES

pytestmark = pytest.mark.services
KEPT = RELEASES / "1.0.0"


@pytest.fixture
def run(missing):
    """Permissions bind root only once it has given up the power to override them."""
    bound = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    if bound and not shutil.which("setpriv"):
        missing("setpriv is not installed, and permissions do not bind root")

    def run(desk, *arguments):
        command = [*bound, *ESTOPPEL, *map(str, arguments)]
        return subprocess.run(
            command, env=desk.environment, cwd=desk.folder, capture_output=True, text=True, timeout=90
        )

    return run


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path, ESTOPPEL_SECRET_KEY=KEYS["ESTOPPEL_SECRET_KEY"], ESTOPPEL_PORT="0")
    shutil.unpack_archive(KEPT / "data-directory.zip", desk.data)
    return desk


def make_read_only(top):
    for path in (*top.rglob("*"), top):
        path.chmod(0o500 if path.is_dir() else 0o400)


def assert_refused(done, *words):
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    assert all(str(word) in done.stdout + done.stderr for word in words), done.stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["serve"], "read-only"),
        (["worker"], "read-only"),
        (["demo"], "read-only"),
        (["backup"], "read-only"),
        (["restore", KEPT / "backup.zip"], "read-only"),
        (["password", "manager@example.com", "--password", "another long password"], "read-only"),
        (["key"], "Permission denied"),
        (["doctor"], "Permission denied"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_every_command_names_a_read_only_data_directory(run, desk, command, cause):
    make_read_only(desk.data)
    assert_refused(run(desk, *command), desk.data, cause)


@pytest.mark.parametrize("part", ["estoppel.sqlite3", "files", "migrating.lock"])
def test_the_server_does_not_start_where_one_part_is_read_only(run, desk, part):
    make_read_only(desk.data / part)
    assert_refused(run(desk, "serve", "--no-worker"), desk.data / part)


def test_postgresql_is_backed_up_from_a_read_only_data_directory(run, tmp_path, postgres):
    desk = Desk(tmp_path, DATABASE_URL=postgres.new_database(), **KEYS)
    desk.run("restore", KEPT / "backup.zip").check_returncode()
    make_read_only(desk.data)
    done = run(desk, "backup", "new.zip")
    assert (done.returncode, (tmp_path / "new.zip").exists()) == (0, True), done.stderr
