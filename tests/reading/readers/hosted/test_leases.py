import json
import re

import pytest
from click.testing import CliRunner

from estoppel_site.cli import main
from reading.leases.passages import passages_of
from reading.leases.text import LeaseText
from tests.lease_papers import LEASE, read_as_tagged
from tests.model_server import completion, failure, model_server
from tests.tagged_leases import plain_text, tagged_pages

# The local reader misses the deposit.
MISSED = LEASE.replace("{deposit:$9,000.00}", "$9,000.00")
DEPOSIT = "Tenant shall deposit $9,000.00 with Landlord"


@pytest.fixture
def server(monkeypatch, tmp_path):
    read_as_tagged(monkeypatch, MISSED)
    (tmp_path / "lease.txt").write_text(plain_text(LEASE))
    with model_server(monkeypatch, tmp_path) as running:
        yield running


def pointing(quote, words, tag, near=None, mode="plain", markup=LEASE):
    passages = passages_of(LeaseText(tagged_pages(markup)))
    number = next(each.index for each in passages if (near or quote) in each.text.replace("\t", " | "))
    return {"passage": number, "quote": quote, "words": words, "tag": tag, "mode": mode}


def extract(tmp_path, *options):
    arguments = ["extract", "--format", "json", "--as-of", "2026-08-31", *options, str(tmp_path / "lease.txt")]
    reply = json.loads(CliRunner().invoke(main, arguments).stdout)
    return reply["suites"][0], " ".join(reply["warnings"])


def hosted(server, tmp_path, *findings):
    server.will_say(completion({"findings": list(findings)}))
    return extract(tmp_path, "--lease-reader", "openai")


def test_nothing_is_sent_unless_the_switch_for_leases_is_on(server, tmp_path):
    suite, _ = extract(tmp_path)
    arguments = ["compare", "--reader", "openai", "--file", str(tmp_path / "lease.txt"), str(tmp_path / "empty.txt")]
    (tmp_path / "empty.txt").touch()
    assert CliRunner().invoke(main, arguments).exit_code == 1
    assert (suite["values"]["security-deposit"], server.requests) == (None, [])


def test_what_the_hosted_model_alone_finds_is_pinned_and_unsure_and_it_removes_nothing(server, tmp_path):
    suite, warnings = hosted(server, tmp_path, pointing(DEPOSIT, "9,000.00", "deposit"))
    assert (suite["values"]["security-deposit"], "security-deposit" in suite["needs_reading"]) == ("9000.00", True)
    assert DEPOSIT in suite["sources"]["security-deposit"]["citations"][0]["quote"]
    assert (suite["values"]["base-rent"], len(suite["rights"]), "hosted" in warnings) == ("5000.00", 2, False)


def test_agreement_leaves_a_value_sure_and_another_reading_makes_it_unsure(server, tmp_path):
    row = "June 1, 2024 to May 31, 2027 | $5,000.00"
    suite, _ = hosted(
        server, tmp_path, pointing(row, "$5,000.00", "monthly"), pointing("$4,850.00", "$4,850.00", "deposit")
    )
    assert (suite["values"]["base-rent"], suite["needs_reading"]) == ("5000.00", ["security-deposit"])


@pytest.mark.parametrize(
    "finding",
    [
        pointing("Tenant shall deposit $90,000.00", "$90,000.00", "deposit", near=DEPOSIT),
        pointing(DEPOSIT, "$8,000.00", "deposit"),
        pointing(DEPOSIT, "$9", "deposit"),
        pointing(DEPOSIT, "$9,000.00", "end"),
        pointing(DEPOSIT, "$9,000.00", "accept"),
        pointing(DEPOSIT, "$9,000.00", "deposit", mode="surely"),
        pointing(DEPOSIT, "$9,000.00", "deposit") | {"passage": 999},
        pointing("Tenant may terminate at will.", "", "has.termination-right", near=DEPOSIT),
        "deposit",
    ],
)
def test_a_finding_that_does_not_stand_in_the_page_is_set_aside(server, tmp_path, finding):
    suite, warnings = hosted(server, tmp_path, finding)
    assert (suite["values"]["security-deposit"], len(suite["rights"])) == (None, 2)
    assert "were set aside: 1." in warnings


@pytest.mark.parametrize("reply", [failure(500), failure(401), completion("I cannot."), completion("{", "length")])
def test_any_failure_steps_down_to_the_local_reader_and_says_so(server, tmp_path, reply):
    server.will_say(reply)
    suite, warnings = extract(tmp_path, "--lease-reader", "openai")
    assert (suite["values"]["base-rent"], "so the local reading is taken" in warnings) == ("5000.00", True)


def test_a_long_lease_goes_in_stretches_each_paid_for_once(server, tmp_path, monkeypatch):
    monkeypatch.setenv("ESTOPPEL_OPENAI_MAX_CHARACTERS", "500")
    for _ in range(2):
        hosted(server, tmp_path)
    sent = [re.findall(r"(?m)^\[(\d+)\]", request["messages"][1]["content"]) for request in server.requests]
    numbers = [int(number) for stretch in sent for number in stretch]
    assert len(sent) > 1 and numbers == list(range(len(passages_of(LeaseText(tagged_pages(LEASE))))))


def test_the_hosted_models_word_is_no_surer_for_being_repeated(server, tmp_path, monkeypatch):
    said = [f"The {each} calls the sum of $9,000.00 the security." for each in ("summary", "rider", "exhibit")]
    markup = MISSED.replace("5. Purchase.", " ".join(said) + "\n5. Purchase.")
    read_as_tagged(monkeypatch, markup)
    (tmp_path / "lease.txt").write_text(plain_text(markup))
    suite, _ = hosted(server, tmp_path, *(pointing(each, "$9,000.00", "deposit", markup=markup) for each in said))
    assert (suite["values"]["security-deposit"], "security-deposit" in suite["needs_reading"]) == ("9000.00", True)
