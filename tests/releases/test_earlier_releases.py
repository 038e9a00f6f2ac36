"""What a release stored must open for ever. If one of these fails, mend the code, never the fixture."""

import json
import shutil

import pytest

from evals.benchmarks.harness.desk import Desk
from evals.benchmarks.harness.visitor import Visitor
from foundation.installation import release
from tests.releases.make import KEYS, NOTE, RELEASES, exported, listed_in

each_release = pytest.mark.parametrize("kept", sorted(RELEASES.glob("*")), ids=lambda path: path.name)


def assert_the_deal_is_whole(desk, kept):
    expected = json.loads((kept / "expected.json").read_text())
    desk.serve()
    manager, deal = Visitor.logged_in(desk), expected["deal"]
    exception_list = exported(manager, deal, "csv")
    assert listed_in(exception_list) == expected["listed"]
    assert NOTE.encode() in exception_list
    reviews = {f"review/{certificate}/" for certificate, *_ in expected["listed"] if certificate}
    for screen in ("", "tracker/", "exceptions/", "coverage/", "documents/", "file/", "file/versions/1/", *reviews):
        assert manager.get(deal + screen).status_code == 200, screen
    for (digest,) in desk.sql("SELECT sha256 FROM abstracts_leasedocument"):
        assert "$10,000.00" in manager.get(f"{deal}file/lease-papers/documents/{digest}/pages/1/").text
    examined = desk.run("doctor")
    assert examined.returncode == 0, examined.stdout


def test_this_release_has_left_its_installation():
    assert (RELEASES / release()).is_dir(), "Run python -m tests.releases.make"


@each_release
def test_its_sealed_pack_verifies(kept, tmp_path):
    verified = Desk(tmp_path).run("verify", kept / "pack.zip", "--key", kept / "issuer.pem")
    assert verified.returncode == 0, verified.stdout


@pytest.mark.services
@each_release
def test_its_data_directory_opens(kept, tmp_path):
    with Desk(tmp_path, **KEYS) as desk:
        shutil.unpack_archive(kept / "data-directory.zip", desk.data)
        assert_the_deal_is_whole(desk, kept)


@pytest.mark.services
@each_release
def test_its_backup_restores_into_postgresql(kept, tmp_path, postgres):
    with Desk(tmp_path, DATABASE_URL=postgres.new_database(), **KEYS) as desk:
        restored = desk.run("restore", kept / "backup.zip")
        assert restored.returncode == 0, restored.stderr
        assert_the_deal_is_whole(desk, kept)
