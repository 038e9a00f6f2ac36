"""Backup and restore as an operator runs them."""

import hashlib
import json
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from evals.benchmarks.harness.desk import Desk
from evals.benchmarks.harness.visitor import Visitor
from tests.packets import packet, rent_roll

pytestmark = pytest.mark.services
BOXES_ONLY = {"ESTOPPEL_READER": "columns", "ESTOPPEL_JOB_LEASE_SECONDS": "5"}


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """An archive made while the server was taking and reading uploads, and the path of its acquisition."""
    with Desk(tmp_path_factory.mktemp("laptop"), **BOXES_ONLY) as desk:
        desk.serve()
        manager, made = Visitor.first(desk), threading.Event()
        acquisition = manager.new_acquisition("Quillon Yards")
        manager.import_roll(acquisition, rent_roll())
        manager.upload(acquisition, "Łódź 株式会社.txt", packet())
        desk.await_idle()

        def keep_uploading():
            for number in range(500):
                manager.upload(acquisition, f"{number}.txt", packet(number=f"EC-{number}", tenant="Nobody", suite="9"))
                if made.wait(0.1):
                    return

        with ThreadPoolExecutor() as analyst:
            uploading = analyst.submit(keep_uploading)
            done = desk.run("backup", desk.folder / "backup.zip")
            made.set()
        uploading.result()
    assert done.returncode == 0, done.stderr
    return desk.folder / "backup.zip", acquisition


def members_of(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def rewritten(archive, path, change):
    members = members_of(archive)
    change(members)
    with zipfile.ZipFile(path, "w") as copy:
        for name, content in members.items():
            copy.writestr(name, content)
    return path


def test_a_backup_moves_from_sqlite_to_postgresql_unchanged_and_the_work_goes_on(backed_up, postgres, tmp_path):
    archive, acquisition = backed_up
    with Desk(tmp_path, DATABASE_URL=postgres.new_database(), **BOXES_ONLY) as desk:
        assert desk.run("restore", archive).returncode == 0
        assert desk.run("backup", tmp_path / "again.zip").returncode == 0
        before, after = members_of(archive), members_of(tmp_path / "again.zip")
        assert before.keys() == after.keys()
        for name in before.keys() - {"manifest.json"}:
            as_read = [m[name].splitlines() for m in (before, after)]
            if name.startswith("records/"):
                as_read = [list(map(json.loads, lines)) for lines in as_read]
            assert as_read[0] == as_read[1], name

        desk.serve()
        manager = Visitor.logged_in(desk)
        manager.upload(acquisition, "after the move.txt", packet(suite="310", tenant="Pellucid Optics Inc."))
        desk.await_idle()
        assert desk.sql("SELECT DISTINCT status FROM certificates_document") == [("read",)]
        assert "540.00" in manager.get(f"{acquisition}exceptions/").text
        examined = desk.run("doctor")
        assert examined.returncode == 0, examined.stdout
        assert "The reading model" in examined.stdout


def test_restoring_never_overwrites_and_neither_does_a_backup(backed_up, tmp_path):
    desk = Desk(tmp_path)
    assert desk.run("restore", backed_up[0]).returncode == 0
    assert "already holds data" in desk.run("restore", backed_up[0]).stderr
    assert "never overwrites" in desk.run("backup", backed_up[0]).stderr


def test_a_missing_folder_is_not_taken_for_the_name_of_the_archive(backed_up, tmp_path):
    desk = Desk(tmp_path)
    desk.run("restore", backed_up[0])
    done = desk.run("backup", f"{tmp_path}/nightly/")
    assert (done.returncode, "There is no folder" in done.stderr) == (1, True)
    assert not (tmp_path / "nightly").exists()


def test_a_backup_names_a_lost_original_and_keeps_the_rest(backed_up, tmp_path):
    desk = Desk(tmp_path)
    desk.run("restore", backed_up[0])
    lost = next(desk.data.rglob(hashlib.sha256(packet()).hexdigest()))
    lost.unlink()
    done = desk.run("backup", tmp_path / "short.zip")
    assert (done.returncode, lost.name in done.stderr) == (1, True)
    assert len(members_of(tmp_path / "short.zip")) == len(members_of(backed_up[0])) - 1


def with_manifest(**changes):
    def change(members):
        members["manifest.json"] = json.dumps(json.loads(members["manifest.json"]) | changes)

    return change


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda members: members.update({"records/certificates.finding.jsonl": b""}), "finding.jsonl does not match"),
        (lambda members: members.pop("data/secret-key"), "secret-key is missing"),
        (lambda members: members.pop("manifest.json"), "not a whole backup"),
        (with_manifest(format=2), "later release"),
        (with_manifest(migrations=[["review", "9999_future"]]), "later release"),
        (with_manifest(members={"data/../outside": ""}, columns={}), "outside the data directory"),
    ],
)
def test_a_bad_archive_is_refused_with_the_cause_and_nothing_is_written(backed_up, tmp_path, change, cause):
    desk = Desk(tmp_path)
    done = desk.run("restore", rewritten(backed_up[0], tmp_path / "bad.zip", change))
    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
    assert not (desk.data / "files").exists()


def test_an_archive_cut_short_is_refused(backed_up, tmp_path):
    (tmp_path / "cut.zip").write_bytes(backed_up[0].read_bytes()[:2000])
    assert "cut short" in Desk(tmp_path).run("restore", tmp_path / "cut.zip").stderr


def test_an_s3_store_holds_the_originals_for_processes_that_share_no_disk(backed_up, postgres, tmp_path):
    import boto3
    from moto.server import ThreadedMotoServer

    store = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    store.start()
    endpoint = "http://{}:{}".format(*store.get_host_and_port())
    s3 = boto3.resource("s3", "us-east-1", endpoint_url=endpoint, aws_access_key_id="a", aws_secret_access_key="b")
    bucket = s3.create_bucket(Bucket="originals")
    shared = BOXES_ONLY | {
        "DATABASE_URL": postgres.new_database(),
        "ESTOPPEL_S3_BUCKET": "originals",
        "ESTOPPEL_S3_ENDPOINT": endpoint,
        "AWS_ACCESS_KEY_ID": "a",
        "AWS_SECRET_ACCESS_KEY": "b",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    archive, acquisition = backed_up
    try:
        with Desk(tmp_path / "web", **shared) as web, Desk(tmp_path / "worker", **shared) as worker:
            assert web.run("restore", archive).returncode == 0
            web.serve("--no-worker")
            worker.work()
            manager = Visitor.logged_in(web)
            manager.upload(acquisition, "in the bucket.txt", packet(suite="310"))
            web.await_idle()
            assert web.sql("SELECT DISTINCT status FROM certificates_document") == [("read",)]
            assert "Every stored file matches its hash" in web.run("doctor").stdout
            assert web.run("backup", tmp_path).returncode == 0
            assert list(bucket.objects.all())
            assert not list(tmp_path.glob("*/data/files"))
            manager.post(f"{acquisition}settings/delete/", typed_name="Quillon Yards")
            web.await_idle()
            assert not list(bucket.objects.all())
    finally:
        store.stop()
