"""Processes are killed for real. After each death every acknowledged upload is read once, or visibly failed."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from evals.benchmarks.harness.desk import wait_for
from tests.factories import DEMO
from tests.packets import packet

pytestmark = pytest.mark.services
TWO_PAGE_SCAN = DEMO / "returns" / "return-14.pdf"


def test_a_worker_killed_in_mid_ocr_goes_on_from_the_page_it_had_saved(site, deal):
    (site.folder / "ocr-pages").unlink(missing_ok=True)
    with site.holding("ocr") as arrival:
        deal.upload("scan.pdf", TWO_PAGE_SCAN.read_bytes())
        arrival()
        deal.upload("text.txt", packet())
        wait_for("text to pass the scan", lambda: deal.statuses() == {"scan.pdf": "scanning", "text.txt": "read"})
        site.worker.kill()
    site.start_what_is_down()
    deal.assert_each_read_once("scan.pdf", "text.txt")
    assert (site.folder / "ocr-pages").read_text().split() == ["1", "2", "2"]


def test_a_worker_killed_in_mid_write_leaves_no_half_finding(site, deal):
    with site.holding("write") as arrival:
        deal.upload("one.txt", packet())
        arrival()
        site.worker.kill()
    assert deal.rows("finding", "id") == []
    site.start_what_is_down()
    deal.assert_each_read_once("one.txt")


def test_a_server_killed_in_mid_upload_keeps_what_it_acknowledged(site, deal):
    deal.upload("acknowledged.txt", packet())
    with site.holding("upload") as arrival, ThreadPoolExecutor() as browser:
        interrupted = browser.submit(deal.upload, "interrupted.txt", packet(suite="310"))
        arrival()
        site.server.kill()
    assert isinstance(interrupted.exception(), requests.ConnectionError)
    site.start_what_is_down()
    deal.assert_each_read_once("acknowledged.txt")
    deal.upload("sent again.txt", packet(suite="310"))
    deal.assert_each_read_once("acknowledged.txt", "sent again.txt")


def test_a_frozen_worker_that_wakes_after_its_job_was_delivered_again_writes_nothing(site, deal):
    with site.holding("reading") as arrival:
        deal.upload("one.txt", packet())
        arrival()
        successor = site.work("--queue", "quick", "--queue", "reading")
        site.freeze_the_busy_process()
        try:
            wait_for("the other worker to finish", lambda: deal.statuses() == {"one.txt": "read"})
        finally:
            site.worker.signal(signal.SIGCONT)
    wait_for("the woken worker to give way", lambda: '"lease-lost"' in site.worker.output())
    successor.kill()
    deal.assert_each_read_once("one.txt")


def test_a_file_that_kills_its_parser_every_time_fails_visibly_and_the_rest_are_read(site, deal):
    deal.upload("poison.txt", packet(number="EC-0666"))
    deal.upload("sound.txt", packet())
    site.await_idle()
    assert deal.statuses() == {"poison.txt": "failed", "sound.txt": "read"}
    assert "Tried 3 times. The worker stopped" in deal.manager.get(f"{deal.path}documents/").text
    assert len(deal.rows("finding", "id")) == 6


def test_a_worker_that_is_told_to_stop_hands_its_job_back_and_leaves_no_process(site, deal):
    with site.holding("reading") as arrival:
        deal.upload("one.txt", packet())
        arrival()
        site.worker.popen.terminate()
        assert site.worker.popen.wait(60) == 0
    assert site.sql("SELECT attempts FROM jobs_job WHERE state IN ('queued', 'running')") == [(0,)]
    wait_for("its processes to end", lambda: not site.worker.pids())
    site.start_what_is_down()
    deal.assert_each_read_once("one.txt")
