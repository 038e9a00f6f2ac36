import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PATIENCE
from tests.browser.test_the_whole_job import import_the_rent_roll, start_an_acquisition, upload_the_returns

pytestmark = pytest.mark.browser
IMAGES = "**/pages/*.png"


def test_a_page_that_is_not_drawn_says_why_and_one_that_must_wait_arrives(desk, new_screen):
    screen = new_screen()
    page = screen.page
    start_an_acquisition(screen, desk)
    import_the_rent_roll(screen)
    upload_the_returns(screen)

    def answer_with(status, words, headers=None):
        page.unroute(IMAGES)
        page.route(
            IMAGES, lambda route: route.fulfill(status=status, content_type="text/plain", body=words, headers=headers)
        )

    answer_with(422, "Page 1 could not be drawn: it <b>crashed</b>.")
    screen.press("Pellucid Optics Inc., 310", "link")
    screen.shows("Page 1 could not be drawn: it <b>crashed</b>.")
    screen.press("Text as read", "link")
    screen.shows("Landlord holds a security deposit")

    answer_with(503, "Waiting for another page.", {"Retry-After": "1"})
    screen.press("Page", "link")
    screen.shows("Waiting for another page.")
    page.unroute(IMAGES)
    expect(page.locator(".sheet img")).to_have_js_property("naturalHeight", 1650, timeout=PATIENCE)
    expect(page.locator(".pages .notice")).to_have_count(0)
