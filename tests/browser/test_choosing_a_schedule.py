import pytest
from playwright.sync_api import expect

from tests.browser.test_the_whole_job import import_the_rent_roll, start_an_acquisition, upload_the_returns
from tests.outgoing import word_text
from tests.packets import TENANT

pytestmark = pytest.mark.browser


def test_a_row_unticked_under_a_ticked_tenant_stays_out_of_the_schedule(new_screen, desk):
    screen = new_screen()
    for step in (lambda each: start_an_acquisition(each, desk), import_the_rent_roll, upload_the_returns):
        step(screen)
    screen.open_tab("Exports")
    screen.check("Documents to send")
    screen.press("Choose what it holds", "link")
    screen.check("0 rows of 0 tenants ticked")
    screen.press("Make the document")
    screen.check("Choose at least one tenant or row.")
    page = screen.page
    page.get_by_label("Everything shown").check()
    screen.shows("of 2 tenants ticked")
    page.get_by_label("Pellucid Optics Inc.").uncheck()
    page.get_by_label("Security deposit held by landlord").first.uncheck()
    expect(page.get_by_label(TENANT)).to_be_checked(indeterminate=True)
    screen.shows("of 1 tenant ticked")
    page.get_by_label("Search tenants and suites").fill("nobody")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Pellucid Optics Inc.")).to_be_hidden()
    expect(page.get_by_label(TENANT)).to_be_visible()
    screen.press("Make the document")
    screen.check("It is first in the list below.")
    with page.expect_download() as download:
        screen.press("Download", "link")
    text = word_text(download.value.path().read_bytes())
    assert [words in text for words in ("Monthly base rent", "Security deposit", "Pellucid")] == [True, False, False]
