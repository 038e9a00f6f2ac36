"""Real processes, in both modes: an upgrade on a machine whose model comes only later."""

import json

import pytest

from evals.benchmarks.harness.desk import Desk, wait_for
from evals.benchmarks.harness.visitor import Visitor
from reading.encoder.base_files import base_files
from reading.readers.identity import reader_identity
from tests.releases.make import KEYS, NOTE, RELEASES, exported, listed_in

KEPT = RELEASES / "1.0.0"
CURRENT = """SELECT reading.made_with FROM certificates_certificate certificate
    JOIN certificates_check recheck ON recheck.id = certificate.current_check_id
    JOIN certificates_reading reading ON reading.id = recheck.reading_id WHERE NOT certificate.withdrawn"""


@pytest.fixture(params=["laptop", "team"])
def mode(request):
    if request.param == "laptop":
        return {}
    postgres, redis = map(request.getfixturevalue, ("postgres", "redis_server"))
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}


@pytest.mark.services
def test_what_the_first_release_read_is_read_again_once_the_model_is_there(mode, tmp_path):
    expected, folder = json.loads((KEPT / "expected.json").read_text()), tmp_path / "model"
    folder.mkdir()
    with Desk(tmp_path, ESTOPPEL_MODEL_DIR=str(folder), ESTOPPEL_JOB_LEASE_SECONDS="5", **KEYS, **mode) as desk:
        assert desk.run("restore", KEPT / "backup.zip").returncode == 0
        stored = desk.sql("SELECT id, data FROM certificates_reading ORDER BY id")
        desk.serve()
        if mode:
            desk.work("--queue", "quick", "--queue", "reading")
        manager, deal = Visitor.logged_in(desk), expected["deal"]
        wait_for("the overview to say so", lambda: "The reading model is missing" in manager.get(deal).text)
        assert listed_in(exported(manager, deal, "csv")) == expected["listed"]

        for file in (base_files().tokenizer, base_files().weights):
            (folder / file.path.name).symlink_to(file.path)
        present = {(reader_identity(),), (reader_identity(with_models=False),)}
        wait_for("the new readings", lambda: set(desk.sql(CURRENT)) <= present)
        wait_for("the overview to rest", lambda: "The reading model" not in manager.get(deal).text)
        readings = desk.sql("SELECT id, data FROM certificates_reading ORDER BY id")
        assert (readings[: len(stored)], len(readings)) == (stored, len(stored) + len(desk.sql(CURRENT)))
        exception_list = exported(manager, deal, "csv")
        # Every row that was listed still is. Only disclosures, which the first release did not look for, may join.
        rows = [row for row in listed_in(exception_list) if row in expected["listed"] or "passage-" not in row[1]]
        assert (rows, NOTE.encode() in exception_list) == (expected["listed"], True)
