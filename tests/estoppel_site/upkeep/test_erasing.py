"""What is left of a deleted acquisition, found by searching the bytes of every file in the data directory."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from django.contrib.sessions.models import Session
from django.core.files.base import ContentFile
from django.db import connection
from django.utils import timezone

from abstracts.models import Acquisition
from abstracts.services.acquisitions import delete_acquisition
from abstracts.services.imports import import_files
from certificates.services.uploads import upload
from estoppel_site.upkeep import erasing, scrubbing
from estoppel_site.upkeep.backup import write_backup
from estoppel_site.upkeep.migrating import copy_sqlite
from evals.benchmarks.harness.desk import Desk, wait_for
from evals.benchmarks.harness.visitor import Visitor
from foundation.jobs import registry
from foundation.jobs.models import Job, JobState, Queue
from foundation.jobs.queue import enqueue
from foundation.jobs.running import drain
from foundation.jobs.sweeper import prune
from foundation.records.files import keep
from review.reports.formats import Format
from review.services.exports import request_export
from tests.factories import AcquisitionFactory
from tests.packets import packet, rent_roll
from tests.releases.make import KEYS, NOTE, RELEASES

GONE, KEPT = "Zyxwick", "Quillfeather"
COPY = "before-migration-20270101-000000.sqlite3"
DATABASE = "tests.sqlite3"


def holding(folder, words):
    """By `grep`: closing a file of SQLite's in this process would drop the locks that its connections hold."""
    found = subprocess.run(["grep", "-rlaF", words, folder], capture_output=True, text=True)
    assert found.returncode in (0, 1), found.stderr
    return {path.rpartition("/")[2] for path in found.stdout.splitlines()}


def rows_of(path):
    """Every row, once SQLite has found the file sound."""
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        return {line for line in database.iterdump() if "sqlite_sequence" not in line}


def worked(manager, tenant):
    acquisition = AcquisitionFactory(by=manager)
    import_files(acquisition, [(f"{tenant}.csv", rent_roll().replace(b"Marrowgate", tenant.encode()))], manager)
    for number in range(3):
        upload(acquisition, ContentFile(packet(tenant=tenant, number=f"EC-{number}"), f"{tenant}.txt"), manager)
    drain()
    request_export(acquisition.memberships.get(), Format.CSV)
    return acquisition


@pytest.fixture
def data(transactional_db, settings):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL keeps no file in the data directory")
    settings.READER = "columns"
    yield settings.DATA_DIR
    for folder in ("backups", "files"):
        shutil.rmtree(settings.DATA_DIR / folder, ignore_errors=True)


@pytest.fixture
def copy(data):
    return data / "backups" / COPY


@pytest.fixture
def doomed(data, copy, manager):
    acquisition = worked(manager, GONE)
    copy_sqlite(copy)
    assert {COPY, f"{DATABASE}-wal"} <= holding(data, GONE)
    return acquisition


def run_what_waits(**options):
    Job.objects.update(run_after=timezone.now())
    drain(**options)


def test_a_copy_loses_the_deleted_acquisition_and_nothing_else(data, copy, manager):
    worked(manager, KEPT)
    without_it = rows_of(data / DATABASE)
    doomed = worked(manager, GONE)
    copy_sqlite(copy)
    shutil.copy(copy, copy.with_name("before-migration-20270102-000000.partial"))
    assert rows_of(copy) > without_it

    delete_acquisition(doomed, manager)
    drain()

    assert holding(data, GONE) == set()
    assert rows_of(copy) == without_it
    assert [path.name for path in copy.parent.iterdir()] == [COPY]
    assert any(KEPT in row for row in rows_of(data / DATABASE))


@pytest.mark.parametrize("later_apps", [["review"], ["review", "certificates", "abstracts", "jobs", "activity"]])
def test_a_copy_from_before_some_of_todays_tables_is_erased_and_not_migrated(doomed, data, copy, manager, later_apps):
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE ?"
    with closing(sqlite3.connect(copy, isolation_level=None)) as older:
        older.execute("PRAGMA secure_delete = OFF")  # the dropped rows stay in free pages
        for app in later_apps:
            for (table,) in older.execute(tables, [f"{app}%"]).fetchall():
                older.execute(f"DROP TABLE {table}")
            older.execute("DELETE FROM django_migrations WHERE app = ?", [app])
    before = rows_of(copy)
    assert COPY in holding(data, GONE)
    delete_acquisition(doomed, manager)
    drain()
    assert holding(data, GONE) == set()
    assert rows_of(copy) <= before
    assert any(manager.email in row for row in rows_of(copy))


def test_an_archive_and_a_persons_own_copy_are_not_touched(doomed, copy, manager):
    theirs = [copy.with_name("estoppel-backup-20270101-000000.zip"), copy.with_name("mine.sqlite3")]
    write_backup(theirs[0])
    shutil.copy(copy, theirs[1])
    before = [path.read_bytes() for path in theirs]
    delete_acquisition(doomed, manager)
    drain()
    assert COPY not in holding(copy.parent, GONE)
    assert [path.read_bytes() for path in theirs] == before


def test_an_acquisition_that_the_database_has_lost_stays_in_the_copy(doomed, copy, manager):
    before = rows_of(copy)
    doomed.delete()
    delete_acquisition(AcquisitionFactory(), manager)
    drain()
    assert rows_of(copy) == before


@pytest.mark.parametrize("name", [DATABASE, f"backups/{COPY}"])
def test_it_outwaits_a_reader_for_longer_than_a_job_has_attempts(doomed, data, manager, settings, name):
    with closing(sqlite3.connect(data / name, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        names = reader.execute("SELECT name FROM certificates_document").fetchall()
        delete_acquisition(doomed, manager)
        for _ in range(settings.JOB_ATTEMPTS + 1):
            run_what_waits()
        assert reader.execute("SELECT name FROM certificates_document").fetchall() == names
        assert {found.removesuffix("-wal") for found in holding(data, GONE)} == {name.rpartition("/")[2]}
        reader.execute("COMMIT")
        run_what_waits()
        assert holding(data, GONE) == set()
    assert set(Job.objects.values_list("state", flat=True)) == {JobState.DONE}


@pytest.mark.parametrize("steps", range(4))
def test_an_erasure_that_was_cut_short_is_finished(doomed, data, copy, manager, monkeypatch, steps):
    """Twice for the database and twice for the copy, the log is emptied. It stops before each in turn."""
    real, taken = scrubbing._empty_the_log, []

    def dying(database):
        if len(taken) == steps:
            raise SystemExit
        taken.append(real(database))

    delete_acquisition(doomed, manager)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(scrubbing, "_empty_the_log", dying)
        drain()
    assert rows_of(copy)
    prune()
    drain()
    assert holding(data, GONE) == set()


def test_a_damaged_copy_is_named_and_kept_and_holds_up_no_other(doomed, data, copy, manager, settings):
    settings.JOB_ATTEMPTS = 1
    damaged = copy.with_name("before-migration-20260101-000000.sqlite3")
    damaged.write_bytes(b"torn" * 100 + GONE.encode())
    delete_acquisition(doomed, manager)
    drain(raise_errors=False)
    assert holding(data, GONE) == {damaged.name}
    assert f"{damaged.name} (file is not a database)" in Job.objects.get(state=JobState.FAILED).error
    damaged.unlink()
    prune()
    drain()
    assert not Job.objects.filter(state=JobState.FAILED).exists()


def test_files_that_are_clean_are_not_written_again(doomed, manager, monkeypatch):
    delete_acquisition(doomed, manager)
    drain()
    monkeypatch.setattr(erasing, "scrub", lambda *_: pytest.fail("It was scrubbed again"))
    prune()
    assert Job.objects.filter(state=JobState.QUEUED).count() == 1
    drain()


def test_a_notice_that_waits_in_a_session_goes_and_the_login_stays(doomed, data, copy, manager, client_of):
    client = client_of(manager)
    session = client.session
    session["_messages"] = f"Matched to {GONE}."
    session.save()
    encoded = Session.objects.get().session_data
    copy_sqlite(copy)
    assert COPY in holding(data, encoded)
    delete_acquisition(doomed, manager)
    drain()
    assert holding(data, encoded) == set()
    assert client.get("/").status_code == 200


def store_after_the_deletion(attempt):
    acquisition = Acquisition.objects.get(public_id=attempt.job.scope)
    delete_acquisition(acquisition, acquisition.created_by)
    drain()
    keep(attempt.job.scope, ContentFile(GONE.encode()))


def test_a_file_that_a_running_job_stores_after_the_deletion_goes_too(doomed, data, monkeypatch):
    monkeypatch.setitem(registry.TASKS, "late", registry.Task(f"{__name__}.store_after_the_deletion", Queue.QUICK))
    enqueue("late", 1, doomed.public_id)
    drain()
    assert holding(data, GONE) == set()


@pytest.mark.services
@pytest.mark.parametrize("kept", sorted(RELEASES.glob("*")), ids=lambda path: path.name)
def test_at_its_start_the_server_erases_an_earlier_deletion_from_an_earlier_releases_copy(kept, tmp_path):
    deal = json.loads((kept / "expected.json").read_text())["deal"]
    with Desk(tmp_path, ESTOPPEL_READER="columns", ESTOPPEL_JOB_LEASE_SECONDS="5", **KEYS) as desk:
        shutil.unpack_archive(kept / "data-directory.zip", desk.data)
        copy = desk.data / "backups" / COPY
        copy.parent.mkdir()
        shutil.copy(desk.data / "estoppel.sqlite3", copy)
        server = desk.serve("--no-worker")
        Visitor.logged_in(desk).post(f"{deal}settings/delete/", typed_name="Quillon Yards")
        server.kill()
        with closing(sqlite3.connect(desk.data / "estoppel.sqlite3")) as database, database:
            database.execute("DELETE FROM jobs_job")  # as when a release that erased less had run it
        assert COPY in holding(desk.data, NOTE)

        desk.serve()
        wait_for("the erasure", lambda: desk.sql("SELECT 1 FROM jobs_job WHERE state IN ('done', 'failed')"))
        desk.await_idle()
        assert [holding(desk.data, words) for words in (NOTE, "Marrowgate", "stranger.txt")] == [set()] * 3
        assert any(Visitor.EMAIL in row for row in rows_of(copy))

    with Desk(tmp_path / "from the copy", **KEYS) as desk:
        desk.data.mkdir()
        shutil.copy(copy, desk.data / "estoppel.sqlite3")
        desk.serve("--no-worker")
        assert Visitor.logged_in(desk).get("/").status_code == 200
