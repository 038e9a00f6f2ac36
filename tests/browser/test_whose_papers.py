"""Loose pages, a stranger's paper, a wrong ZIP and a re-let suite, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PATIENCE
from tests.browser.test_the_whole_job import file, import_the_rent_roll, start_an_acquisition
from tests.loose_pages import first_page, last_page, middle_page, pdf
from tests.packets import TENANT, packet, rent_roll, zipped

pytestmark = pytest.mark.browser
PELLUCID, NEW = "Pellucid Optics Inc.", "Newcomer Bakery LLC"


def send(screen, files):
    screen.page.get_by_label("Returns to upload").set_input_files([file(*each) for each in files.items()])
    for name in files:
        screen.shows(name)


def row_of(screen, name):
    return screen.page.get_by_role("row").filter(has=screen.page.get_by_role("link", name=name, exact=True))


def arrange(screen, name):
    screen.shows("Being read 0")
    screen.press(f"Join, split or reorder the pages of {name}", "link")
    screen.shows("Pages of one return")


def join_split_and_reorder(screen):
    pages = {"3.pdf": first_page(PELLUCID, 310), "2.pdf": middle_page(), "1.pdf": last_page(PELLUCID)}
    send(screen, {name: pdf(lines) for name, lines in pages.items()})
    expect(row_of(screen, "3.pdf + 2.pdf + 1.pdf")).to_contain_text(f"{PELLUCID}, 310", timeout=PATIENCE)
    arrange(screen, "2.pdf")
    screen.check("Now joined as 3.pdf + 2.pdf + 1.pdf")
    screen.press("Split into separate files")
    screen.shows("Each file now stands alone.")
    arrange(screen, "1.pdf")
    screen.press("Add 3.pdf", "link")
    screen.press("Move up 3.pdf", "link")
    screen.shows("1. 3.pdf")
    screen.press("Add 2.pdf", "link")
    screen.press("Join in this order")
    row_of(screen, "3.pdf + 1.pdf + 2.pdf").get_by_role("link", name=f"{PELLUCID}, 310").click()
    expect(screen.page.locator(".sheet img")).to_have_count(3, timeout=PATIENCE)


def send_a_zip_again_without_a_strangers_paper(screen):
    screen.open_tab("Documents")
    send(screen, {"wrong.zip": zipped({"ours.txt": packet(), "theirs.txt": packet(tenant="Zenith Dental Group")})})
    screen.check('It names "Zenith Dental Group" as tenant')
    screen.shows("Being read 0")
    row_of(screen, "wrong.zip").get_by_role("button", name="Withdraw").click()
    screen.shows("Withdrew wrong.zip")
    send(screen, {"right.zip": zipped({"ours.txt": packet()})})
    expect(row_of(screen, "ours.txt")).to_contain_text(f"{TENANT}, 240", timeout=PATIENCE)
    expect(screen.page.locator("main")).not_to_contain_text("Zenith")


def let_two_suites_again_of_which_one_is_a_rename(screen):
    screen.open_tab("Rent roll")
    screen.press("Import a file", "link")
    roll = rent_roll(leases=[("240", NEW), ("310", "Lumen Eyewear LLC")])
    screen.page.locator("input[type=file]").set_input_files(file("newer.csv", roll))
    screen.press("Preview")
    screen.check("Findings that would change: 12. Certificates that would move: 2")
    screen.press(f"Lumen Eyewear LLC is {PELLUCID}, renamed or assigned")
    screen.shows("Findings that would change: 6. Certificates that would move: 1")
    screen.press("Import as version 2")
    screen.shows("Version 2 is in force")
    screen.open_tab("Exceptions")
    for words in ("Moved out", TENANT, "Lumen Eyewear LLC"):
        screen.shows(words)


def test_papers_are_joined_withdrawn_and_kept_with_their_tenants(desk, new_screen):
    screen = new_screen()
    start_an_acquisition(screen, desk)
    import_the_rent_roll(screen)
    screen.open_tab("Documents")
    join_split_and_reorder(screen)
    send_a_zip_again_without_a_strangers_paper(screen)
    let_two_suites_again_of_which_one_is_a_rename(screen)
