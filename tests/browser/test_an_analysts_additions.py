"""The review screen by pointer and by keyboard alone, and the tracker's screens, against the real server."""

import io
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from tests.browser.conftest import PATIENCE
from tests.browser.test_the_whole_job import exported_list, file, start_an_acquisition
from tests.packets import rent_roll

pytestmark = pytest.mark.browser
TENANTS = {"310": "Pellucid Optics", "320": "Quince Bakery", "330": "Rowan Dental"}
FIRST, SECOND, _ = TENANTS.values()
PAINTED = "The lobby was painted in May at a cost of $1,250.00."
BROKEN = ("Tenant keeps its bicycles, its planters and its spare shelving in the", "cage beside the loading dock.")


def returned_pdf(suite, tenant):
    """Its second page goes on with a sentence of the first."""
    first = ["TENANT ESTOPPEL CERTIFICATE", f"Tenant: {tenant}", f"Premises: Suite {suite}, Quillon Yards, Building B"]
    first += [
        "The undersigned Tenant certifies to Buyer and its lender as follows:",
        "1. The Lease is in full force and effect.",
        "2. The monthly base rent now payable under the Lease is $6,140.00.",
        "3. Landlord holds a security deposit of $12,820.00.",
        "4. The Lease expires on June 30, 2030.",
        f"5. {PAINTED}",
        f"6. {BROKEN[0]}",
    ]
    canvas = Canvas(io.BytesIO(), pagesize=(612, 300))
    for lines in (first, [BROKEN[1], "By: /s/ R. Vance, President", "Date: September 14, 2026"]):
        for number, line in enumerate(lines):
            canvas.drawString(72, 250 - 20 * number, line)
        canvas.showPage()
    return canvas.getpdfdata()


@pytest.fixture
def screen(desk, new_screen):
    screen = new_screen()
    start_an_acquisition(screen, desk)
    screen.press("Import a rent roll", "link")
    screen.page.locator("input[type=file]").set_input_files(file("roll.csv", rent_roll(leases=TENANTS.items())))
    screen.press("Preview")
    screen.press("Import as version 1")
    screen.shows("Changes and warnings")
    return screen


def is_on(screen, tenant):
    expect(screen.page.locator("h1")).to_contain_text(tenant, timeout=PATIENCE)
    screen.page.wait_for_load_state()


def drag(page, *ends):
    """Each end is a page's index and a place on it, in points from its top left."""
    for step, (index, x, y) in zip((page.mouse.down, page.mouse.up), ends, strict=True):
        box = page.locator("figure.sheet").nth(index).bounding_box()
        page.mouse.move(box["x"] + box["width"] * x / 612, box["y"] + box["height"] * y / 300, steps=3)
        step()


def added_row(page, words):
    return page.locator(".point[id^=added-]").filter(has_text=words)


def select_on_the_image_across_a_page_break(screen):
    page = screen.page
    drag(page, (0, 95, 226), (1, 400, 46))
    screen.press("List these words")
    expect(page.get_by_label("The words")).to_have_value(" ".join(BROKEN))
    page.get_by_label("Topic", exact=True).select_option("exclusive")
    screen.check("Add what the machine missed")
    screen.press("Add the row")
    expect(page.locator(".point.is-current")).to_contain_text("Added by Mara Manager", timeout=PATIENCE)
    expect(page.locator("rect.is-current")).to_have_count(2)


def select_in_the_text(screen):
    page = screen.page
    screen.press("Text as read", "link")
    page.locator(".sheet.text").first.wait_for()
    page.evaluate("words => window.find(words)", "obby was painted in May at a cost of $1,2")
    expect(page.get_by_role("button", name="List these words")).to_be_visible()
    page.keyboard.press("a")
    page.get_by_label("Topic", exact=True).select_option("expenses")
    screen.fill({"Sum owed, claimed or held": "125"})
    screen.press("Add the row")
    screen.check("$125.00 is not a figure in those words")
    screen.fill({"Sum owed, claimed or held": "1,250"})
    screen.press("Add the row")
    expect(added_row(page, "$1,250.00").locator("q")).to_have_text(PAINTED.removeprefix("The "), timeout=PATIENCE)
    page.wait_for_load_state()


def comment_and_follow_up(screen):
    page, keyboard = screen.page, screen.page.keyboard
    keyboard.press("c")
    keyboard.type("See the ledger.")
    keyboard.press("Control+Enter")
    screen.check("For outsiders, by Mara Manager")
    keyboard.press("f")
    page.locator(".is-current [name=follow_up_on]").fill("2026-10-02")
    keyboard.press("Control+Enter")
    screen.shows("follow up Oct 2, 2026")
    keyboard.press("f")
    expect(page.locator(".is-current [name=follow_up_on]")).to_have_value("2026-10-02")


def add_without_a_pointer(screen):
    page, keyboard = screen.page, screen.page.keyboard
    keyboard.press("a")
    keyboard.type("painted lobby")
    screen.check("Choose the whole sentence")
    for key in ("Tab", "Enter"):
        keyboard.press(key)
    expect(page.get_by_label("Topic", exact=True)).to_be_focused()
    for key in ("ArrowDown", "Control+Enter"):
        keyboard.press(key)
    expect(added_row(page, PAINTED)).to_be_visible(timeout=PATIENCE)
    page.wait_for_load_state()


def go_back_into_a_note(screen):
    page = screen.page
    unread = page.locator("[data-unread]").count()
    for key in ("n", "Escape", "n"):
        page.keyboard.press(key)
    page.keyboard.type("rent roll")
    expect(page.locator(".is-current textarea:focus")).to_have_value("rent roll")
    page.keyboard.press("Escape")
    assert page.locator("[data-unread]").count() == unread > 0


def read_everything(screen):
    page = screen.page
    while unread := page.locator(".point:has([data-unread])").all():
        key = unread[0].get_attribute("id")
        page.locator(f"#{key}").get_by_role("button", name="I have read this").click()
        expect(page.locator(f"#flags-{key}")).to_contain_text("Read", timeout=PATIENCE)
    page.reload()


def test_an_analyst_adds_rows_and_moves_through_the_queue(screen, desk):
    page = screen.page
    screen.open_tab("Documents")
    returns = [file(f"{suite}.pdf", returned_pdf(suite, tenant)) for suite, tenant in TENANTS.items()]
    page.get_by_label("Returns to upload").set_input_files(returns)
    for each in returns:
        expect(page.get_by_role("link", name=each["name"], exact=True)).to_be_visible(timeout=PATIENCE)
    desk.await_idle(400)
    screen.open_tab("Review")
    screen.shows("Start reading")
    first, second, third = page.locator("tbody th a").all_inner_texts()
    screen.press("Start reading", "link")
    is_on(screen, first)
    go_back_into_a_note(screen)
    page.keyboard.press("]")
    is_on(screen, second)
    read_everything(screen)
    for key, tenant in (("]", third), ("]", first), ("[", third), ("[", second)):
        page.keyboard.press(key)
        is_on(screen, tenant)
    select_on_the_image_across_a_page_break(screen)
    select_in_the_text(screen)
    comment_and_follow_up(screen)
    screen.press("Next ]", "link")
    is_on(screen, third)
    add_without_a_pointer(screen)
    added = [row for row in exported_list(screen) if any("Added by Mara Manager" in cell for cell in row)]
    assert [("See the ledger." in row, row[1]) for row in added].count((True, second)) == 1 and len(added) == 3


def import_the_sellers_log(screen):
    log = f"""Suite,Tenant,SNDA Sent,SNDA Due,Estoppel Sent,Chase by
310,{FIRST},2020-01-01,2020-01-05,2020-09-01,2020-09-11
320,Somebody Else,2020-01-01,2020-01-05,2020-09-01,2020-09-11
"""
    screen.press("Import the seller's dates", "link")
    screen.page.get_by_label("Spreadsheet").set_input_files(file("log.csv", log.encode()))
    screen.press("Preview")
    screen.check(f'the file lets that suite to "{SECOND}"')
    screen.page.get_by_label("Column F holds").select_option("due_on")
    screen.press("Update the preview")
    screen.check("Sep 11, 2020")
    screen.press("Import the dates")
    screen.check("Changed 1 lease, as previewed.")


def mend_a_refused_bulk_entry(screen):
    screen.page.get_by_label(f"Tick {SECOND}").check()
    screen.fill({"Requested": "2020-09-02", "Due": "2020-09-01"})
    screen.press("Set for the ticked")
    screen.check("Nothing was saved.")
    screen.fill({"Due": "2020-09-12"})
    screen.press("Set for the ticked")
    screen.shows("Saved for 1 lease.")


def test_the_sellers_log_becomes_dates_and_then_reminders(screen):
    page = screen.page
    screen.open_tab("Tracker")
    import_the_sellers_log(screen)
    mend_a_refused_bulk_entry(screen)
    screen.press("Chase list", "link")
    screen.check("It was requested on Sep 1, 2020. It was due on Sep 11, 2020.")
    page.get_by_label(f"Reminder for {FIRST}").fill("Dear R & D,\nany news?")
    link = page.get_by_role("link", name="Open in my mail").first.get_attribute("href")
    assert unquote(link.partition("&body=")[2]) == "Dear R & D,\r\nany news?" and link.count("&") == 1
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    screen.press("Copy")
    screen.shows("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "Dear R & D,\nany news?"
    screen.press("Log that I sent it")
    screen.check("Sent a reminder.")
