import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from evals.benchmarks.harness.desk import Desk

CHROMIUM = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
PATIENCE = 60_000  # milliseconds: CI shares its cores


class Screen:
    """A page that remembers every console error, and can be checked with axe."""

    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda dialog: dialog.accept())

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()

    def open_tab(self, name):
        self.page.get_by_role("navigation", name="Acquisition").get_by_role("link", name=name, exact=True).click()

    def fill(self, entries):
        for label, typed in entries.items():
            self.page.get_by_label(label, exact=True).fill(typed)

    def shows(self, words):
        expect(self.page.locator("main")).to_contain_text(words, timeout=PATIENCE)

    def check(self, words):
        """It shows the words, and has neither a console error nor a serious violation."""
        self.shows(words)
        self.page.wait_for_load_state()
        found = Axe().run(self.page).response["violations"]
        serious = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
        assert (serious, self.errors) == ([], []), self.page.url


@pytest.fixture
def new_screen(missing):
    """Each call gives another person's browser."""
    chromium = next(filter(None, map(shutil.which, CHROMIUM)), None) or missing("Chromium is not on the PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        yield lambda: Screen(browser.new_context(viewport={"width": 1366, "height": 800}).new_page())


@pytest.fixture
def desk(new_screen, tmp_path):
    """A fresh installation, served as `estoppel serve` serves it."""
    with Desk(tmp_path, ESTOPPEL_READER="columns") as desk:
        desk.serve()
        yield desk
