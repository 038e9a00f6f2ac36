import re

import msgspec
import pytest
from msgspec.structs import replace

from certificates.rulebook.records import Verdict
from certificates.rulebook.verdicts import verdict_of
from evals.asking import ask
from evals.blast import frozen
from evals.blast.cases import Case, Found, Outcome, replay
from evals.blast.flips import denominators, flips_between
from evals.corpus import building_corpus
from reading.catalogue import default_catalogue

SLIP = Found("CLERICAL", "900.00", "-100.00", False, "Rent $900.00")
BEFORE = Outcome("a", {"base-rent": SLIP}, "EXCEPTIONS", ("-100.00", "0.00"))
DECLARATION = '[[flip]]\nclass = "CLERICAL -> TENANT-ASSERTED"\nat_most = {}\nreason = "Slips are claims."\n'


def with_rent(**changes):
    return replace(BEFORE, items={"base-rent": replace(SLIP, **changes)})


@pytest.mark.parametrize(
    ("after", "classes"),
    [
        (BEFORE, []),
        (with_rent(verdict="AGREES", certified="1000.00"), ["CLERICAL -> AGREES"]),
        (with_rent(certified="800.00", needs_reading=True), ["value", "flag raised"]),
        (with_rent(amount="100.00"), ["amount"]),
        (with_rent(quote="Rent"), ["citation"]),
        (replace(BEFORE, totals=("0.00", "-100.00")), ["totals"]),
        (replace(BEFORE, disposition="CLEAR", notes_to_read=True), ["EXCEPTIONS -> CLEAR", "note raised"]),
        (replace(BEFORE, items={"area": SLIP}), ["item dropped", "item added"]),
        (Outcome("a", {}, "REFUSED"), ["EXCEPTIONS -> REFUSED"]),
    ],
)
def test_each_change_has_its_class_and_a_denominator(after, classes):
    flips = flips_between([BEFORE], [after])
    assert [flip.kind for flip in flips] == classes
    assert all(denominators([BEFORE])[flip.among] == 1 for flip in flips)


@pytest.fixture
def folder(tmp_path):
    """Two packets with four slips and four "See lease" or the like, frozen under the columns reader."""
    corpus = building_corpus(2, mix="others=0,clean=1,clerical=1,blank-non-answer=1")
    results = ask("columns", corpus.documents, [], default_catalogue()).results
    cases = [Case(result.source, tuple(result.pages), result.file, "columns") for result in results]
    for name, records in ((frozen.CASES, cases), (frozen.OUTCOMES, replay(cases, default_catalogue()))):
        (tmp_path / name).write_bytes(msgspec.json.Encoder().encode_lines(records))
    (tmp_path / frozen.DECLARED).write_text("")
    return tmp_path


@pytest.fixture
def slips_become_claims(monkeypatch, folder):
    def changed(*arguments):
        return Verdict.TENANT_ASSERTED if (verdict := verdict_of(*arguments)) is Verdict.CLERICAL else verdict

    monkeypatch.setattr("certificates.rulebook.rechecking.verdict_of", changed)


def test_with_no_change_nothing_flips(folder, estoppel_eval):
    result = estoppel_eval("blast", "--cases", folder)
    assert (result.exit_code, result.stdout) == (0, "Flips in 12 items of 2 certificates: 0. Undeclared: 0.\n")


def test_a_change_of_rulebook_fails_until_all_its_flips_are_declared(folder, slips_become_claims, estoppel_eval):
    result = estoppel_eval("blast", "--cases", folder)
    assert result.exit_code == 1
    assert re.search(r"CLERICAL -> TENANT-ASSERTED +4 of 4 CLERICAL items +4", result.stdout)
    for declared, left in (
        (DECLARATION.format(3), 1),
        (DECLARATION.format(4) + 'item = "area"', 4),
        (DECLARATION.format(4), 0),
    ):
        (folder / frozen.DECLARED).write_text(declared)
        result = estoppel_eval("blast", "--cases", folder)
        assert (result.exit_code, result.stdout.split()[-1]) == (int(left > 0), f"{left}.")


def test_a_change_of_catalogue_is_replayed(folder, estoppel_eval):
    result = estoppel_eval("blast", "--cases", folder, "--item", "area")
    assert result.exit_code == 1
    assert re.search(r"item added +2 of 2 certificates", result.stdout)


def test_freezing_takes_the_new_outcomes_and_spends_the_declarations(
    folder, slips_become_claims, estoppel_eval, monkeypatch
):
    monkeypatch.setattr("evals.blast.frozen.base_files", lambda: None)
    cases = (folder / frozen.CASES).read_bytes()
    (folder / frozen.DECLARED).write_text(DECLARATION.format(4))
    assert estoppel_eval("freeze", "--cases", folder).exit_code == 0
    assert ": 0. Undeclared: 0." in estoppel_eval("blast", "--cases", folder).stdout
    assert "Slips" not in (folder / frozen.DECLARED).read_text()
    assert (folder / frozen.CASES).read_bytes() == cases


def test_nothing_is_frozen_without_the_model(folder, estoppel_eval, monkeypatch):
    monkeypatch.setenv("ESTOPPEL_MODEL_DIR", str(folder))
    result = estoppel_eval("freeze", "--cases", folder / "new")
    assert (result.exit_code, "Nothing was frozen" in result.stderr, (folder / "new").exists()) == (2, True, False)


@pytest.mark.parametrize(
    "declared", [DECLARATION.format(0), DECLARATION.format(1) + "all = true", '[[flip]]\nclass = "value"']
)
def test_a_faulty_declaration_is_refused(folder, estoppel_eval, declared):
    (folder / frozen.DECLARED).write_text(declared)
    result = estoppel_eval("blast", "--cases", folder)
    assert (result.exit_code, "declared.toml is not a list of declared flips" in result.stderr) == (2, True)
