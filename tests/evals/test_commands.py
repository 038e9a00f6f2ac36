import json
import os
import subprocess
import sys
from functools import partial

import pytest

from evals.corpus import building_corpus
from evals.packets import Rows
from evals.scoring.measures import METRICS
from evals.sources import building_set, remarks_set
from evals.store import recorded_reports
from reading.intake import media_type, needs_ocr
from reading.readers.hosted.prompt import PROMPT_DIGEST
from tests.factories import DATA
from tests.model_server import PLAIN_PACKET, TRUE_REPLY, completion

COLUMNS = ("--reader", "columns")


def report_of(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["runs"][0]


def counts_of(result):
    return {name: measure.get("count") for name, measure in report_of(result)["card"]["metrics"].items()}


def key_line(key, certified, basis):
    return json.dumps(
        {"source": "EC-0001.txt", "items": {key: {"file": "1.00", "certified": certified, "basis": basis}}}
    )


@pytest.fixture
def built(tmp_path, estoppel_eval):
    estoppel_eval("build", tmp_path / "built", "--size", 6)
    return tmp_path / "built"


def test_with_no_arguments_it_prints_one_table_for_the_default_reader_and_never_loads_django(tmp_path):
    code = "import sys; from estoppel_site.cli import main; main(['eval'], standalone_mode=False)"
    code += "; print('django' in sys.modules)"
    environment = os.environ | {"ESTOPPEL_DATA_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True)
    (heads,) = (line.split() for line in done.stdout.splitlines() if line.startswith("Measure"))
    assert heads == ["Measure", "Rows", "local", "95%", "interval", "agrees", "columns", "phrases", "pruned"]
    assert ("Label gate" in done.stderr, done.stdout.split()[-1]) == (True, "False")


def test_every_rate_has_its_denominator_an_interval_and_each_floor(estoppel_eval):
    report = report_of(estoppel_eval(*COLUMNS, "--format", "json"))
    rates = {name: measure for name, measure in report["card"]["metrics"].items() if "count" in measure}
    assert len(rates) >= 12
    for name, measure in rates.items():
        assert name in METRICS
        assert measure["interval"][0] <= measure["count"] / measure["of"] <= measure["interval"][1]
        assert all(floor["metrics"][name]["of"] == measure["of"] for floor in report["floors"].values())


def test_a_built_corpus_scores_from_its_folder_as_it_does_in_memory(built, estoppel_eval):
    from_disk = report_of(estoppel_eval("folder", built, *COLUMNS, "--format", "json"))
    in_memory = report_of(estoppel_eval("--size", 6, *COLUMNS, "--format", "json"))
    assert from_disk["heading"]["guards"] == in_memory["heading"]["guards"]
    assert from_disk["card"]["breakdowns"] == in_memory["card"]["breakdowns"]


def test_building_never_writes_over_anything(built, estoppel_eval):
    result = estoppel_eval("build", built)
    assert (result.exit_code, "already holds" in result.stderr) == (2, True)


def test_the_label_gate_lists_what_it_cannot_check_and_fails_on_an_edited_file(built, estoppel_eval):
    sound = estoppel_eval("labels", built)
    assert (sound.exit_code, "Unchecked: EC-" in sound.stdout) == (0, True)
    packet = built / "returns" / "EC-0001.txt"
    packet.write_text(packet.read_text().replace("money    $", "money    $1", 1))
    edited = estoppel_eval("labels", built)
    assert (edited.exit_code, "FAULT: EC-0001.txt base-rent" in edited.stdout) == (1, True)


def mistyped(rows_of, key, file, box, remark):
    return rows_of(key, file, "$1.23", remark)


def test_no_reader_runs_on_a_corpus_that_fails_the_label_gate(estoppel_eval, monkeypatch, runs_folder):
    monkeypatch.setattr("evals.corpus.writing.Rows.of", partial(mistyped, Rows.of))
    result = estoppel_eval(*COLUMNS)
    assert (result.exit_code, result.stdout, runs_folder.exists()) == (1, "", False)


def test_a_stored_run_is_scored_again_with_no_reader_and_no_documents(built, estoppel_eval, monkeypatch):
    first = report_of(estoppel_eval("folder", built, *COLUMNS, "--format", "json"))
    (built / "returns").rename(built / "gone")
    monkeypatch.setattr("reading.readers.read", lambda *_: pytest.fail("a reader was called"))
    assert report_of(estoppel_eval("show", first["heading"]["id"], "--format", "json")) == first
    key = built / "key.jsonl"
    key.write_text(key.read_text().splitlines()[0])
    shorter = report_of(estoppel_eval("show", first["heading"]["id"], "--key", key, "--format", "json"))
    assert shorter["card"]["metrics"]["right"]["of"] == 6


def test_two_runs_are_paired_only_on_the_same_data(estoppel_eval):
    ids = [report_of(estoppel_eval(*COLUMNS, "--size", n, "--format", "json"))["heading"]["id"] for n in (3, 3, 4)]
    assert "Of 18 items" in estoppel_eval("versus", *ids[:2]).stdout
    assert "cannot be paired" in estoppel_eval("versus", *ids[1:]).stderr


def test_the_sample_remarks_score_by_their_boxes_as_the_rulebook_says(estoppel_eval):
    counts = counts_of(estoppel_eval("remarks", DATA / "remarks.jsonl", *COLUMNS, "--format", "json"))
    assert [counts[name] for name in ("right", "caught", "flagged", "silent", "unsound")] == [221, 135, 500, 0, 0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_is_the_same_set(tmp_path, encoding):
    remark = json.loads((DATA / "remarks.jsonl").read_text().splitlines()[0]) | {"remark": "The café’s figure"}
    line = json.dumps(remark, ensure_ascii=False)
    (tmp_path / "plain").write_bytes(line.encode())
    (tmp_path / "saved").write_bytes(f"{line}\r\n\r\n".encode(encoding))
    assert remarks_set(tmp_path / "saved").digest() == remarks_set(tmp_path / "plain").digest()


def test_a_buildings_sources_are_drawn_in_three_media_or_without_scans(tmp_path, estoppel_eval):
    path = tmp_path / "building.jsonl"
    path.write_text("\n".join((DATA / "building-texts.jsonl").read_text().splitlines()[:4]))
    mixed, text_only = building_set(path), building_set(path, scans=False)
    assert [needs_ocr(data) for _, data in mixed.documents] == [case.medium == "scan" for case in mixed.key]
    assert {case.medium for case in mixed.key} == {"pdf", "docx", "scan"}
    assert not any(needs_ocr(data) for _, data in text_only.documents)
    assert len({media_type(data) for _, data in text_only.documents}) == 2
    counts = counts_of(estoppel_eval("building", path, "--no-scans", *COLUMNS, "--format", "json"))
    assert (counts["matched"], counts["unread"], counts["unsound"]) == (4, 0, 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"source": "EC-0001.txt"', "line 1"),
        ('{"source": "lost.pdf", "items": {}}', "names lost.pdf, and there is no file"),
        ('{"source": "EC-0001.txt", "items": {}}\n' * 2, "2 lines for EC-0001.txt"),
        ("\n", "is empty"),
        *(
            (key_line(key, value, basis), cause)
            for key, value, basis, cause in (
                ("base-rent", "$1,200", "records", 'written like "1200.00"'),
                ("base-rent", "1200", "records", "not of one kind"),
                ("base-rent", 1200.0, "records", "Expected `str | null`"),
                ("base-rent", None, "refuses", "refuses"),
                ("rent", None, "records", 'the item "rent"'),
            )
        ),
    ],
)
def test_a_faulty_key_is_refused_with_its_cause(built, estoppel_eval, line, cause):
    (built / "key.jsonl").write_text(line)
    result = estoppel_eval("folder", built, *COLUMNS)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


def test_a_document_that_cannot_be_read_is_named_and_counted(built, estoppel_eval):
    (built / "returns" / "EC-0002.txt").write_bytes(b"")
    result = estoppel_eval("folder", built, *COLUMNS, "--format", "json")
    assert (counts_of(result)["unread"], "Not read: EC-0002.txt" in result.stderr) == (1, True)


def test_the_hosted_reader_must_be_set_up_before_anything_runs(estoppel_eval, monkeypatch):
    monkeypatch.delenv("ESTOPPEL_OPENAI_MODEL", raising=False)
    result = estoppel_eval("--reader", "openai")
    assert (result.exit_code, "No hosted model is set up" in result.stderr) == (2, True)


def test_recording_prints_markdown_and_keeps_the_figures_for_the_board(estoppel_eval, monkeypatch, tmp_path):
    unremarked = building_corpus(2, mix="others=0,blank-non-answer=1")
    monkeypatch.setattr("estoppel_site.cli.evals.upkeep.published_sets", lambda scans: [unremarked])
    monkeypatch.setattr("evals.store.RECORDED", tmp_path / "recorded.jsonl")
    assert "| Items right | 12/12 | 100.0% | 75.8-100.0% | 0.0% | 100.0% |" in estoppel_eval("record").stdout
    assert [report.heading.set_name for report in recorded_reports()] == [unremarked.name]


def test_two_readers_differences_are_listed_with_no_key(estoppel_eval):
    result = estoppel_eval("disagree", DATA / "packet.txt")
    assert "packet.txt, Suite 240, base-rent\n  columns: AGREES 6410.00 (flagged), records\n  local: " in result.stdout
    assert "Under the Second Amendment" in result.stdout
    assert "security-deposit" not in result.stdout


def test_a_hosted_reader_is_scored_by_the_same_path_with_its_tokens_cost_and_prompt(
    endpoint, estoppel_eval, tmp_path, monkeypatch
):
    monkeypatch.setenv("ESTOPPEL_OPENAI_INPUT_PRICE", "0.5")
    monkeypatch.setenv("ESTOPPEL_OPENAI_OUTPUT_PRICE", "2")
    endpoint.will_say(completion(TRUE_REPLY))
    (tmp_path / "packet.txt").write_text(PLAIN_PACKET)
    deposit = {"file": "12820.00", "certified": "12280.00", "basis": "records"}
    (tmp_path / "key.jsonl").write_text(json.dumps({"source": "packet.txt", "items": {"security-deposit": deposit}}))
    result = estoppel_eval("folder", tmp_path, "--reader", "openai", *COLUMNS, "--format", "json")
    report = report_of(result)
    assert [report["card"]["metrics"][name]["value"] for name in ("right", "tokens", "cost")] == [1, 1200, 0.0009]
    assert report["heading"]["guards"]["prompt"] == PROMPT_DIGEST
    assert json.loads(result.stdout)["versus"]["columns"]["items"]["p"] == 1
    assert (len(endpoint.requests), "is sent to" in result.stderr) == (1, True)
