import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest

from certificates.rows import CertificateFacts, Outcome, Place, never_mentioned, outcome_of, rows_of
from certificates.rulebook import recheck
from certificates.rulebook.records import Check
from certificates.standing import Standing
from evals.benchmarks.harness.desk import Desk
from foundation.records.stored import load
from reading.catalogue import default_catalogue
from reading.statements.records import Notice
from reading.topics import Topic
from reading.values import Value
from tests.factories import as_read
from tests.releases.make import KEYS, RELEASES

RETURNED = CertificateFacts("c1", Place("", "100", "Oak LLC"), "oak.txt", Standing.RETURNED, counts=True)


def checked(**said):
    _, statements, reading = as_read("100", **said)
    return recheck(statements, reading, None, default_catalogue()), statements


def test_a_passage_keeps_the_key_that_stored_annotations_have():
    check = replace(checked(note="The roof  leaks.")[0], findings=(), notices=(Notice("unsigned", "It is unsigned."),))
    assert [row.key for row in rows_of(RETURNED, check)] == ["passage-c487a2b1b69c7639", "passage-85e88bb62361f416"]


@pytest.mark.parametrize("flags", [(True, False), (False, True)])
def test_the_same_words_twice_are_one_row_that_is_to_be_read_if_either_is(flags):
    check, _ = checked(note="The roof leaks.")
    notes = tuple(replace(check.notes[0], needs_reading=flag) for flag in flags)
    rows = rows_of(RETURNED, replace(check, findings=(), notes=notes))
    assert (len(rows), outcome_of(rows)) == (1, Outcome.CLEAR_TO_READ)


@pytest.mark.parametrize(("standing", "is_listed"), [(Standing.RETURNED, True), (Standing.COVER_LETTER, False)])
def test_an_item_that_is_never_mentioned_is_listed_except_on_a_cover_letter(standing, is_listed):
    check, statements = checked(boxes={"prepaid-rent": ..., "base-rent": None})
    rows = rows_of(replace(RETURNED, standing=standing), check, never_mentioned(check, statements))
    assert [(row.key, row.is_listed) for row in rows if row.never_mentioned] == [("prepaid-rent", is_listed)]


def rows_under(*topics, catalogue=None, notices=(), **more):
    check, _ = checked(note="The roof  leaks.")
    notes = tuple(replace(check.notes[0], topic=topic, **more) for topic in topics)
    return rows_of(RETURNED, replace(check, findings=(), notes=notes, notices=notices), catalogue=catalogue)


def test_words_that_gain_topics_keep_their_key_and_fingerprint_and_have_a_row_for_each():
    [before], after = rows_under("other"), rows_under("landlord-work", "offset", "offset")
    assert [row.topic.key for row in after] == ["offset", "landlord-work"]
    assert after[0].key == before.key != after[1].key
    assert {row.fingerprint for row in after} == {before.fingerprint}


def test_disclosures_come_weightiest_first_under_their_topics_labels():
    catalogue = replace(default_catalogue(), topics=(Topic("signs", "Pylon signs"),))
    notices = (Notice("unsigned", "It is unsigned."), Notice("left-out", "Left out.", topic="purchase-right"))
    rows = rows_under("other", "signs", "roof-rights", "allowance", catalogue=catalogue, notices=notices)
    labels = ["Right to purchase", "Allowance unpaid", "Roof rights", "Pylon signs", "Other", "Notice"]
    assert [row.label for row in rows] == labels


def test_another_figure_in_the_file_makes_a_disclosure_unread_and_keeps_its_notes():
    [first], [second] = (rows_under("area", filed=Value.of_count(area)) for area in (2450, 2500))
    assert (first.key == second.key, first.fingerprint == second.fingerprint) == (True, False)
    assert first.reason.endswith("which is 2,450.")


@pytest.mark.parametrize("is_doubted", [True, False])
def test_an_item_that_is_never_mentioned_is_unread_only_where_it_needs_reading(is_doubted):
    check, statements = checked(boxes={"prepaid-rent": ...})
    check = replace(check, findings=tuple(replace(each, needs_reading=is_doubted) for each in check.findings))
    [row] = [row for row in rows_of(RETURNED, check, never_mentioned(check, statements)) if row.never_mentioned]
    assert (row.is_listed, row.is_unread) == (True, is_doubted)


def test_the_findings_of_release_1_keep_their_ids_fingerprints_and_silences(tmp_path):
    with Desk(tmp_path, **KEYS) as desk:
        zipfile.ZipFile(RELEASES / "1.0.0" / "data-directory.zip").extractall(desk.data)
        with closing(sqlite3.connect(desk.data / "estoppel.sqlite3")) as database, database:
            database.execute("UPDATE certificates_finding SET not_stated = 1 WHERE id % 4 = 0")
        before = desk.sql("SELECT public_id, fingerprint, not_stated FROM certificates_finding")
        assert desk.run("backup", tmp_path / "after.zip").returncode == 0
        after = desk.sql(
            "SELECT f.public_id, f.key, c.data, c.never_mentioned FROM certificates_finding f "
            "JOIN certificates_check c ON c.id = f.recheck_id"
        )
    rows = {
        public_id: (row.fingerprint, row.never_mentioned)
        for public_id, key, data, unmentioned in after
        for row in rows_of(RETURNED, load(data, Check), json.loads(unmentioned))
        if row.key == key
    }
    assert len(rows) > 6
    assert rows == {public_id: (fingerprint, bool(not_stated)) for public_id, fingerprint, not_stated in before}
