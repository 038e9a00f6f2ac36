import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from certificates.rulebook.records import Check
from evals.benchmarks.harness.visitor import Visitor
from foundation.records.stored import load
from tests.packets import TENANT, packet, rent_roll

pytestmark = pytest.mark.services


def balances_at_issue(deal):
    """Of every check in turn, and of the current ones."""
    by_check = {pk: load(data, Check).balances_at_issue for pk, data in deal.rows("check", "id, data")}
    return list(by_check.values()), [by_check[pk] for (pk,) in deal.rows("certificate", "current_check_id")]


def test_two_people_uploading_the_same_files_at_once_make_one_certificate_of_each(site, deal):
    names, together = [f"{number}.txt" for number in range(8)], threading.Barrier(2, timeout=60)

    def upload_all(visitor):
        for name in names:
            together.wait()
            visitor.upload(deal.path, name, packet(number=name))

    with ThreadPoolExecutor() as people:
        list(people.map(upload_all, [deal.manager, Visitor.logged_in(site)]))
    deal.assert_each_read_once(*names)


def test_an_import_during_a_reading_is_the_file_that_gets_compared(site, deal):
    with site.holding("reading") as arrival:
        deal.upload("one.txt", packet(deposit="$12,280.00"))
        arrival()
        deal.manager.import_roll(deal.path, rent_roll(deposit="12000.00"))
    deal.assert_each_read_once("one.txt")
    assert balances_at_issue(deal)[1] == [28_000]


def test_an_import_during_a_recheck_waits_its_turn_and_is_then_compared(site, deal):
    with ThreadPoolExecutor() as browser:
        with site.holding("write") as arrival:
            deal.upload("one.txt", packet(deposit="$12,280.00"))
            arrival()
            importing = browser.submit(deal.manager.import_roll, deal.path, rent_roll(deposit="12000.00"))
        importing.result()
    site.await_idle()
    assert balances_at_issue(deal) == ([-54_000, 28_000], [28_000])


def test_the_logs_time_each_stage_and_hold_no_document_text_or_secret(site, deal):
    deal.upload("one.txt", packet())
    deal.assert_each_read_once("one.txt")
    lines = [json.loads(line) for line in site.worker.output().splitlines() if line.startswith('{"time"')]
    timed = {line["stage"] for line in lines if line["event"] == "stage" and line["seconds"] >= 0}
    assert timed >= {"pages", "statements", "reading", "match", "recheck"}
    everything = "".join(process.output() for process in site.processes)
    secrets = (site.data / "secret-key").read_text(), Visitor.PASSWORD, site.environment["ESTOPPEL_OPENAI_API_KEY"]
    for private in (TENANT, "5,210", "12,280", *secrets):
        assert private not in everything
