"""What counts as a repeat, and what does not. tests/routes tries every form."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.db.models import F
from django.urls import reverse

from abstracts.models import Acquisition, ImportDraft
from abstracts.services.acquisitions import create_acquisition, delete_acquisition
from foundation.submissions.middleware import ALREADY_SENT
from foundation.submissions.models import Submission
from review.models import Export
from review.services.team import live_link
from tests.factories import certificate_for, lease_in
from tests.packets import rent_roll
from tests.pages import browser_of, fields_of, token_of

NEW = {"name": "Cedar Park", "review_days": 3}


@pytest.fixture
def browser(acquisition, manager):
    return browser_of(manager)


@pytest.fixture
def url(acquisition):
    return lambda route, *more: reverse(route, args=[acquisition.public_id, *more])


def time_passes(**span):
    Submission.objects.update(answered_at=F("answered_at") - timedelta(**span))


def made():
    return Acquisition.objects.filter(name=NEW["name"]).count()


@pytest.mark.django_db(transaction=True)
def test_a_second_click_waits_for_the_first_to_finish(browser, monkeypatch):
    entries, cookies, both_inside = NEW | token_of(browser), browser.cookies, threading.Barrier(2)

    def slowly(**entered):
        with pytest.raises(threading.BrokenBarrierError):
            both_inside.wait(timeout=1)
        return create_acquisition(**entered)

    def click(_):
        client = browser_of(None)
        client.cookies = deepcopy(cookies)
        try:
            return client.post(reverse("new-acquisition"), entries).url
        finally:
            connection.close()

    monkeypatch.setattr("review.views.acquisitions.create_acquisition", slowly)
    with ThreadPoolExecutor(2) as pool:
        landings = set(pool.map(click, range(2)))
    assert (len(landings), made()) == (1, 1)


def test_the_same_entries_from_a_freshly_drawn_page_are_meant_again_unless_back_drew_it(browser):
    first = token_of(browser)
    browser.post(reverse("new-acquisition"), NEW | first)
    time_passes(minutes=5)
    came_back = NEW | token_of(browser) | {"first_drawn": first["csrfmiddlewaretoken"]}
    assert ALREADY_SENT in browser.post(reverse("new-acquisition"), came_back, follow=True).text
    assert made() == 1
    browser.post(reverse("new-acquisition"), NEW | token_of(browser))
    assert made() == 2


def test_reloading_team_leaves_the_invitation_alive_and_its_secret_unstored(browser, url):
    entries = {"email": "lender@example.com", "role": "viewer"} | token_of(browser)
    secret = re.search(r"/link/([\w-]+)/", browser.post(url("team"), entries).text)[1]
    assert secret in browser.post(url("team"), entries).text
    assert not re.search(f"{secret}|lender", str(list(Submission.objects.values())))
    time_passes(days=1)
    browser.post(reverse("new-acquisition"), NEW | token_of(browser))
    reloaded = browser.post(url("team"), entries, follow=True)
    assert ALREADY_SENT in reloaded.text and "lender@example.com" in reloaded.text
    assert live_link(secret)


def test_a_page_that_stays_open_can_say_the_same_thing_again(browser, url, acquisition):
    certificate = certificate_for(lease_in(acquisition))
    headers = {"HX-Request": "true", "X-CSRFToken": token_of(browser)["csrfmiddlewaretoken"]}

    def wait_on(party):
        entries = {"kind": "follow-up", "key": "base-rent", "waiting_on": party}
        assert browser.post(url("annotate", certificate.public_id), entries, headers=headers)["X-Saved"]

    for party in ("seller", "seller", "tenant", "seller"):
        wait_on(party)
    time_passes(minutes=1)
    wait_on("seller")
    said = certificate.annotations.order_by("id").values_list("waiting_on", flat=True)
    assert list(said) == ["seller", "tenant", "seller", "seller"]


def test_a_download_button_gives_a_fresh_file_after_the_double_click(browser, url, acquisition):
    entries, counts = {"format": "csv"} | token_of(browser), []
    for minutes in (0, 1, 0):
        assert browser.post(url("exports"), entries, follow=True).getvalue()
        counts.append(Export.objects.of(acquisition).count())
        time_passes(minutes=minutes)
    assert counts == [1, 1, 2]


def test_another_file_of_the_same_name_is_another_submission(browser, url, acquisition):
    token = token_of(browser)
    for deposit in ("1.00", "2.00"):
        browser.post(url("import"), {"rolls": ContentFile(rent_roll(deposit=deposit), "roll.csv")} | token)
    assert Submission.objects.count() == 2


def test_back_to_a_finished_import_lands_on_the_file_and_nobody_else_is_led_there(browser, url, acquisition, manager):
    preview = browser.post(url("import"), {"rolls": ContentFile(rent_roll(), "roll.csv")} | token_of(browser)).url
    assert browser.post(preview, fields_of(browser.get(preview), "basis") | {"store": ""}).url == url("file")
    assert not ImportDraft.objects.of(acquisition).exists()
    assert browser.get(preview).url == url("file")
    assert browser_of(manager).get(preview).status_code == 404


def test_pages_that_led_to_each_other_and_are_both_gone_end_in_not_found(browser, url, acquisition, manager):
    for page, route, entries in (
        ("coverage", "settings", NEW),
        ("settings", "closing-date", {"closing": "2026-10-01"}),
    ):
        browser.post(url(route), entries | token_of(browser), headers={"Referer": f"http://testserver{url(page)}"})
    delete_acquisition(acquisition, manager)
    assert browser.get(url("settings"), follow=True).status_code == 404


def test_a_refused_form_is_not_remembered_and_an_old_one_is_forgotten(browser):
    browser.post(reverse("new-acquisition"), NEW | token_of(browser))
    time_passes(days=8)
    browser.post(reverse("new-acquisition"), NEW | token_of(browser))
    browser.post(reverse("new-acquisition"), {"name": ""} | token_of(browser))
    assert Submission.objects.count() == 1
