"""A data directory that 1.0.0 left with no rent roll: five packets, one yet to be read and one to be checked."""

import shutil

import pytest

from evals.benchmarks.harness.desk import Desk, wait_for
from tests.packets import DATA
from tests.releases.make import KEYS

STANDINGS = """SELECT document.name, lease.suite_label, standing, balances_at_issue
    FROM certificates_certificate certificate
    JOIN certificates_document document ON document.id = certificate.document_id
    JOIN abstracts_lease lease ON lease.id = certificate.lease_id ORDER BY document.name"""
UNRENEWED = "SELECT 1 FROM certificates_certificate WHERE edition = ''"


@pytest.mark.services
def test_its_leases_go_on_its_queued_jobs_run_and_a_hidden_unsigned_return_is_listed(tmp_path):
    with Desk(tmp_path, ESTOPPEL_READER="columns", **KEYS) as desk:
        shutil.unpack_archive(DATA / "packet-leases-1.0.0.zip", desk.data)
        assert ("unsigned-20.txt", "Suite 240", "superseded", -54_000) in desk.sql(STANDINGS)
        desk.work("--queue", "quick", "--queue", "reading")
        wait_for("the renewals", lambda: not desk.sql(UNRENEWED))
        desk.await_idle()
        assert desk.sql(STANDINGS) == [
            ("signed.txt", "Suite 240", "returned", -54_000),
            ("to-read.txt", "Suite 240", "superseded", -82_000),
            ("to-recheck.txt", "Suite 310", "returned", -54_000),
            ("unsigned-20.txt", "Suite 240", "unsigned", -54_000),
            ("unsigned-25.txt", "Suite 240", "unsigned", -54_000),
        ]
        assert desk.sql("SELECT COUNT(*) FROM abstracts_lease") == [(2,)]
