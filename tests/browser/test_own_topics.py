import pytest
from playwright.sync_api import expect

from tests.browser.test_the_whole_job import MARKUP, start_an_acquisition

pytestmark = pytest.mark.browser


def test_a_manager_adds_a_topic_is_told_of_a_clash_and_removes_it(new_screen, desk):
    screen = new_screen()
    start_an_acquisition(screen, desk)
    screen.open_tab("Settings")
    screen.press("Items and topics", "link")
    screen.page.get_by_text("A topic of your own").click()
    screen.fill({"Topic": "Exclusive use"})
    screen.press("Add the topic")
    screen.check('already belongs to "Exclusive use"')
    screen.fill({"Topic": "Signage", "What tenants call it": "Pylon, monument sign", "The tenant says that": MARKUP})
    screen.press("Add the topic")
    screen.check("pylon, monument sign")
    screen.shows(MARKUP)
    screen.press("Remove Signage")
    screen.check('Removed the topic "signage"')
    expect(screen.page.locator("main")).not_to_contain_text("monument sign")
