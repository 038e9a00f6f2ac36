import pytest
from playwright.sync_api import expect

from tests.browser.test_the_whole_job import start_an_acquisition
from tests.rolls import csv_of

pytestmark = pytest.mark.browser

ROLL = """Osier Wharf rent roll{dated}
Bay|Occupant|Lease Thru|Bill Code|Amount|Prepaid
W1|Curlew Marine|3/31/2040|RENT|{rent}|{prepaid}
|||CAM|4800
W2|Dunlin Nets|7/31/2039|BSX|18000
"""
GONE = "W3|Egret Cafe|1/31/2042|RENT|24000"
PERIOD, CHARGE = 'Is "Amount" monthly or annual?', 'Is the charge "BSX" base rent?'


def upload(screen, text):
    screen.open_tab("Rent roll")
    screen.page.get_by_role("link", name="Import a").first.click()
    file = {"name": "wharf.csv", "mimeType": "text/csv", "buffer": csv_of(text)}
    screen.page.locator("input[type=file]").set_input_files(file)
    screen.page.locator("main button.primary").first.click()


def choose(screen, label, answer):
    screen.page.get_by_label(label).first.select_option(answer)


def test_questions_are_answered_changed_and_remembered_for_next_weeks_roll(new_screen, desk):
    screen = new_screen()
    start_an_acquisition(screen, desk)
    upload(screen, ROLL.format(dated="", rent=36000, prepaid="") + GONE)
    screen.check("Settle these below")
    expect(screen.page.get_by_role("button", name="Import as version 1").first).to_be_disabled()
    choose(screen, PERIOD, "monthly")
    choose(screen, CHARGE, "base")
    screen.press("Update the preview")
    screen.shows("$36,000.00")
    choose(screen, PERIOD, "annual")
    screen.page.locator("[name=policy-open-prepaid-rent]").select_option("stated")
    screen.page.locator("[name=policy-value-prepaid-rent]").fill("0")
    screen.press("Update the preview")
    screen.shows("$1,500.00")
    screen.press("Import as version 1")
    screen.shows("Version 1 is in force")

    upload(screen, ROLL.format(dated=" as of 2026-10-01", rent=37200, prepaid=3100))
    screen.check("$3,100.00")
    expect(screen.page.get_by_label(PERIOD)).to_have_value("annual")
    screen.press("Import as version 2")
    screen.shows("Move-outs: 1")
    expect(screen.page.get_by_role("row", name="Dunlin Nets")).to_contain_text("stated")
