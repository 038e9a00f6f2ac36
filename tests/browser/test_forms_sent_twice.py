import pytest
from playwright.sync_api import expect

from foundation.submissions.middleware import ALREADY_SENT
from tests.browser.conftest import PATIENCE
from tests.browser.test_the_whole_job import file, start_an_acquisition
from tests.packets import rent_roll

pytestmark = pytest.mark.browser


def double_click(screen, name):
    """As on a slow line: the first click has reached the server, and its answer never comes back."""
    page, button = screen.page, screen.page.get_by_role("button", name=name, exact=True)
    sent = []

    def withhold_the_first_answer(route):
        sent.append(route)
        route.fetch(max_redirects=0) if len(sent) == 1 else route.continue_()

    page.route(page.url, withhold_the_first_answer)
    button.evaluate("button => { button.click(); setTimeout(() => button.click(), 1000); }")
    expect(button).to_be_hidden(timeout=PATIENCE)
    assert len(sent) == 2


def time_passes(desk):
    desk.sql("UPDATE submissions_submission SET sealed_answer = '' RETURNING id")


def test_a_double_click_back_and_a_reload_each_have_one_effect(new_screen, desk):
    screen = new_screen()
    page = screen.page
    start_an_acquisition(screen, desk)
    time_passes(desk)
    page.go_back()
    screen.fill({"Name": "Quillon Yards", "Closing date": "2026-10-01"})
    screen.press("Create acquisition")
    screen.check(ALREADY_SENT)
    assert desk.sql("SELECT COUNT(*) FROM abstracts_acquisition") == [(1,)]

    screen.open_tab("Coverage")
    screen.press("Enter terms", "link")
    screen.fill({"Share, percent": "75"})
    double_click(screen, "Save the terms")
    screen.check("75% of leased area")
    assert desk.sql("SELECT COUNT(*) FROM review_deliveryterms") == [(1,)]

    screen.open_tab("Team")
    screen.fill({"Email address": "lender@example.com"})
    screen.press("Make the link")
    link = page.locator("#issued").input_value()
    time_passes(desk)
    page.reload()
    screen.check("To join as analyst")
    invited = new_screen()
    invited.page.goto(link)
    invited.shows("Join Quillon Yards")

    screen.open_tab("Overview")
    screen.press("Import a rent roll", "link")
    page.locator("input[type=file]").first.set_input_files(file("rent-roll.csv", rent_roll()))
    screen.press("Preview")
    screen.shows("Pellucid Optics")
    page.get_by_role("button", name="Import as version 1").first.dblclick()
    screen.check("Version 1 is in force")
    landing = page.url
    page.go_back()
    expect(page).to_have_url(landing)
    screen.check("Changes and warnings")

    screen.open_tab("Tracker")
    expect(page.get_by_text("as it stood on")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.get_by_text("Quillon Yards · as it stood on")).to_be_visible()
