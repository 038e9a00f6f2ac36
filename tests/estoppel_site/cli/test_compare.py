import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from estoppel_site.cli import main
from evals.rendering import render
from tests.model_server import PLAIN_PACKET, TRUE_REPLY, completion
from tests.packets import SAMPLE, packet, rent_roll, zipped

WITHOUT_EXTRACT = SAMPLE[: SAMPLE.index("\nABSTRACT EXTRACT")] + SAMPLE[SAMPLE.index("\nCERTIFIED BY") :]


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / "returns" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def run(*arguments, reader="columns"):
    return CliRunner().invoke(main, ["compare", "--reader", reader, *map(str, arguments)], color=True)


def run_json(*arguments):
    result = run("--format", "json", *arguments)
    return result.exit_code, json.loads(result.stdout)


def test_a_packet_prints_the_json_of_the_design(saved):
    code, printed = run_json(saved("packet.txt", SAMPLE))
    [certificate] = printed["certificates"]
    assert (code, printed["refused"]) == (0, [])
    expected = {"source": "packet.txt", "suite": "Suite 240", "disposition": "EXCEPTIONS", "exception_items": [2, 3]}
    expected |= {"monthly_rent_at_issue": "0.00", "balances_at_issue": "-540.00", "needs_reading": True}
    assert expected.items() <= certificate.items()
    deposit = certificate["items"][1]
    expected = {"item": 2, "key": "security-deposit", "file_value": "12820.00", "certified_value": "12280.00"}
    expected |= {"remark_basis": "records", "verdict": "CLERICAL", "term": "record-difference"}
    assert expected.items() <= deposit.items()
    assert SAMPLE[deposit["citation"]["start"] : deposit["citation"]["end"]] == deposit["citation"]["quote"]
    assert [item["amount_at_issue"] for item in certificate["items"]] == ["0.00", "-540.00", *["0.00"] * 4]
    assert "treat this as accepted" in certificate["notes"][0]["quote"]


def test_struck_words_in_a_quote_are_named_in_both_formats(saved):
    source = (
        "# TENANT ESTOPPEL CERTIFICATE\n\nTenant: Pellucid Optics\n\nPremises: Suite 210\n\n"
        "Landlord holds a security deposit of ~~$9,000.00~~ <<$4,500.00>>."
    )
    path = saved("return.docx", render(source, "docx", 1))
    deposit = run_json(path)[1]["certificates"][0]["items"][1]
    assert (deposit["certified_value"], deposit["struck_out"]) == ("4500.00", ["$9,000.00"])
    assert 'Struck out: "$9,000.00"' in run(path).stdout


def test_with_no_lease_there_is_no_suite_no_verdict_and_no_amount(saved):
    result = run("--format", "json", saved("return.txt", WITHOUT_EXTRACT))
    [certificate] = json.loads(result.stdout)["certificates"]
    assert certificate["suite"] is None
    assert {(item["verdict"], item["term"], item["amount_at_issue"]) for item in certificate["items"]} == {(None,) * 3}
    assert "--file" in result.stderr


def test_the_suite_is_spelled_as_in_the_file_which_may_lie_among_the_returns(saved):
    saved("return.txt", WITHOUT_EXTRACT)
    roll = saved("roll.csv", rent_roll(deposit="12000.00"))
    code, printed = run_json("--file", roll, roll.parent)
    assert code == 0
    assert [(each["suite"], each["balances_at_issue"]) for each in printed["certificates"]] == [("240", "280.00")]


def test_a_refused_file_exits_1_and_the_rest_are_printed(saved):
    saved("a.txt", "")
    saved(".DS_Store", b"\0\1")
    saved("deeper/b.zip", zipped({"in/one.txt": packet(), "two.txt": b""}))
    code, printed = run_json(saved("c.txt", packet()).parent)
    assert code == 1
    assert [(c["source"], c["part"]) for c in printed["certificates"]] == [("c.txt", None), ("b.zip", "in/one.txt")]
    assert [(r["source"], r["part"]) for r in printed["refused"]] == [("a.txt", None), ("b.zip", "two.txt")]


def test_bad_usage_exits_2_and_names_the_cause(saved, tmp_path, endpoint, monkeypatch):
    good, empty = saved("packet.txt", SAMPLE), saved("empty.txt", "")
    (tmp_path / "nothing").mkdir()
    monkeypatch.delenv("ESTOPPEL_OPENAI_MODEL")
    results = {
        "does not exist": run(tmp_path / "missing.pdf"),
        "no documents": run(tmp_path / "nothing"),
        "--file": run("--file", empty, good),
        "--form": run("--form", empty, good),
        "ESTOPPEL_OPENAI_MODEL": run(good, reader="openai"),
    }
    for cause, result in results.items():
        assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)


def test_a_ready_item_can_be_added(saved):
    _, printed = run_json("--item", "area", saved("packet.txt", SAMPLE))
    assert printed["certificates"][0]["items"][6]["key"] == "area"


def test_the_table_shows_the_verdict_the_amount_and_the_quote(saved):
    text = " ".join(run(saved("packet.txt", SAMPLE)).stdout.split())
    assert "$12,820.00 $12,280.00 CLERICAL -$540.00" in text
    assert '"2 Security deposit held by landlord $12,280.00" (page 1)' in text
    assert "1 read: 1 with exceptions" in text


def test_users_text_cannot_send_terminal_codes(saved):
    named = saved("a\x1b]0;title\x07\nCLEAR.txt", packet(tenant="Evil \x9b2J \u202eLLC [red]"))
    text = run(named, saved("b\x1b[2J.txt", "")).stdout
    assert not any(code in text for code in ("\x1b]", "\x1b[2J", "\x07", "\x9b", "\u202e", "\nCLEAR"))
    assert r"Evil \x9b2J \u202eLLC [red]" in text


def test_the_hosted_reader_says_where_the_text_goes_and_what_it_used(saved, endpoint):
    endpoint.will_say(completion(TRUE_REPLY))
    result = run(saved("packet.txt", PLAIN_PACKET), reader="openai")
    assert f"127.0.0.1:{endpoint.server_port}" in result.stderr
    assert "1 calls, 0 from the cache, 1,000 tokens in and 200 out" in result.stdout


def test_packets_load_neither_django_nor_a_model(saved):
    script = (
        "import sys; from estoppel_site.cli import main\n"
        "try: main(['compare', sys.argv[1]])\n"
        "finally: print(sorted({'django', 'onnxruntime', 'httpx2'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, saved("packet.txt", PLAIN_PACKET)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3], check=True)
    assert done.stdout.endswith("[]\n")


def test_a_roll_that_leaves_its_period_open_is_compared_once_that_is_answered(saved):
    given = "--file", saved("roll.csv", "Suite,Rent\n240,76920\n"), saved("return.txt", WITHOUT_EXTRACT)
    assert "Answer with --rent-period" in run(*given).stderr
    [certificate] = run_json("--rent-period", "annual", *given)[1]["certificates"]
    assert certificate["items"][0]["file_value"] == "6410.00"
