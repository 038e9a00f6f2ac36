"""From the first login to the export, in Chromium, against the real server and its worker."""

import csv
import io

import pytest
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from tests.browser.conftest import PATIENCE
from tests.factories import PASSWORD
from tests.packets import TENANT, packet, rent_roll

pytestmark = pytest.mark.browser
MARKUP = "<img src=x onerror=console.error('ran')>"
NOTE = f"Ask the seller for the ledger. {MARKUP}"


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def returned_pdf():
    lines = [
        "TENANT ESTOPPEL CERTIFICATE",
        "Tenant: Pellucid Optics Inc.",
        "Premises: Suite 310, Quillon Yards, Building B",
        "1. The monthly base rent now payable under the Lease is $6,140.00.",
        "2. Landlord holds a security deposit of $12,820.00.",
        "3. The Lease expires on June 30, 2030.",
        "By: /s/ R. Vance, President",
        "Date: September 14, 2026",
    ]
    canvas = Canvas(io.BytesIO())
    for number, line in enumerate(lines):
        canvas.drawString(72, 740 - 36 * number, line)
    return canvas.getpdfdata()


def account(name):
    return {"Your name": name, "Password": PASSWORD, "Password again": PASSWORD}


def start_an_acquisition(screen, desk):
    screen.page.goto(desk.address + desk.processes[0].await_output(r"/setup/\w+/"))
    screen.check("Create the first account")
    screen.fill(account("Mara Manager") | {"Email address": "mara@example.com"})
    screen.press("Create account")
    screen.check("No acquisitions yet")
    screen.press("New acquisition", "link")
    screen.check("Review period")
    screen.fill({"Name": "Quillon Yards", "Closing date": "2026-10-01"})
    screen.press("Create acquisition")
    screen.check("Three steps")


def import_the_rent_roll(screen):
    screen.press("Import a rent roll", "link")
    screen.check("Preview")
    screen.page.locator("input[type=file]").set_input_files(file("rent-roll.csv", rent_roll()))
    screen.press("Preview")
    screen.check("Pellucid Optics")
    screen.press("Import as version 1")
    screen.check("Changes and warnings")


def upload_the_returns(screen):
    screen.open_tab("Documents")
    screen.check("No documents yet")
    files = [file("packet.txt", packet()), file("pellucid.pdf", returned_pdf()), file(f"{MARKUP}.pdf", b"")]
    screen.page.get_by_label("Returns to upload").set_input_files(files)
    for words in (f"{TENANT}, 240", "Pellucid Optics Inc., 310", "Being read 0"):
        screen.shows(words)
    screen.check("The file is empty.")


def track_and_count(screen):
    screen.open_tab("Tracker")
    screen.page.get_by_label("Tick every lease on this page").check()
    screen.fill({"Requested": "2026-09-01"})
    screen.press("Set for the ticked")
    screen.check("Saved for 2 leases.")
    screen.open_tab("Coverage")
    screen.press("Enter terms", "link")
    screen.check("Freshness")
    screen.fill({"Share, percent": "75", "Dated within": "30"})
    screen.press("Save the terms")
    screen.check("3,600 sq ft")


def invite(screen, colleague, name, role):
    screen.open_tab("Team")
    screen.fill({"Email address": f"{role}@example.com"})
    screen.page.get_by_label("Role", exact=True).select_option(role)
    screen.press("Make the link")
    screen.check("It works once")
    colleague.page.goto(screen.page.locator("#issued").input_value())
    colleague.check("Join Quillon Yards")
    colleague.fill(account(name))
    colleague.press("Create account and join")
    colleague.check("Monthly rent at issue")


def open_return(screen, tenant):
    screen.open_tab("Review")
    screen.check("Needs reading")
    screen.press(tenant, "link")
    screen.shows("History and earlier findings")
    screen.page.wait_for_load_state()


def review_by_keyboard(screen, colleague):
    page, keyboard = screen.page, screen.page.keyboard
    open_return(screen, TENANT)
    screen.check("-$540.00")
    follow_up = page.locator("[aria-controls=follow-up-security-deposit]")
    place = follow_up.bounding_box()
    keyboard.press("r")
    expect(page.locator("#security-deposit.is-current")).to_be_visible(timeout=PATIENCE)
    expect(page.locator("mark.is-current").first).to_contain_text("$12,280.00")
    assert follow_up.bounding_box()["x"] == place["x"]  # or a click that selects an item misses its button
    keyboard.press("n")
    keyboard.type(NOTE[:14])
    open_return(colleague, TENANT)
    colleague.page.get_by_label("Note on the whole certificate").fill("Counsel has a copy.")
    colleague.page.keyboard.press("Control+Enter")
    screen.shows("Counsel has a copy.")  # the live update has come, in mid-sentence
    keyboard.type(NOTE[14:])
    keyboard.press("Control+Enter")
    expect(page.locator("#margin-security-deposit")).to_contain_text(NOTE, timeout=PATIENCE)


def record_a_reading_and_a_follow_up(screen):
    page, keyboard = screen.page, screen.page.keyboard
    keyboard.press("f")
    keyboard.press("Control+Enter")
    screen.shows("Waiting on seller")
    for key in ("k", "m"):
        keyboard.press(key)
    keyboard.type("7")  # replaces the machine's value, and does not join it
    expect(page.locator("#reading-base-rent [name=certified]")).to_have_value("7")
    keyboard.press("Backspace")
    page.reload()
    expect(page.locator("#reading-base-rent [name=certified]")).to_have_value("")
    page.locator("#reading-base-rent textarea").fill("The remark gives the abated rent.")
    page.locator("#reading-base-rent [name=basis]").select_option("asserts")
    page.locator("#reading-base-rent [name=certified]").fill(MARKUP)
    keyboard.press("Control+Enter")
    screen.shows("is not an amount of money")
    page.reload()  # what was typed is still there
    page.locator("#reading-base-rent [name=certified]").fill("$5,210")
    keyboard.press("Control+Enter")
    screen.check("-$1,200.00")


def look_at_the_page_image(screen):
    screen.page.locator("nav [data-shortcut]:visible").first.wait_for()
    screen.page.keyboard.press(screen.page.locator("nav [data-shortcut]:visible").first.get_attribute("data-shortcut"))
    screen.check("Pellucid Optics Inc.")
    assert screen.page.locator(".sheet img").evaluate("image => image.naturalWidth") > 500
    assert screen.page.locator(".sheet rect[data-cites=base-rent]").count() > 0
    width = screen.page.locator(".sheet img").bounding_box()["width"]
    screen.page.keyboard.press("z")
    assert screen.page.locator(".sheet img").bounding_box()["width"] > 1.5 * width
    screen.press("Text as read", "link")
    expect(screen.page.locator("#pane")).to_contain_text("Landlord holds a security deposit", timeout=PATIENCE)


def exported_list(screen):
    screen.open_tab("Exceptions")
    screen.check("CLERICAL")
    with screen.page.expect_download() as download:
        screen.press("CSV")
    return list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))


def read_the_lists_on_a_tablet(screen):
    """No column has to be scrolled to."""
    hidden = "tables => tables.map(table => table.scrollWidth - table.clientWidth)"
    for tab in ("Tracker", "Exceptions", "Weekly call"):
        screen.open_tab(tab)
        for width in (1024, 820):
            screen.page.set_viewport_size({"width": width, "height": 1100})
            screen.check(TENANT)
            assert set(screen.page.locator(".table-wrap").evaluate_all(hidden)) == {0}, (tab, width)


def open_the_api_reference(screen):
    screen.press("API", "link")
    screen.check("You have no tokens.")
    screen.press("API reference", "link")
    screen.page.locator(".opblock-summary").first.click()
    screen.check("Example Value")


def test_a_team_goes_from_the_first_login_to_the_exported_list(desk, new_screen):
    manager, analyst, viewer = new_screen(), new_screen(), new_screen()
    start_an_acquisition(manager, desk)
    import_the_rent_roll(manager)
    upload_the_returns(manager)
    track_and_count(manager)
    invite(manager, analyst, "Anil Analyst", "analyst")
    invite(manager, viewer, "Vera Viewer", "viewer")
    review_by_keyboard(analyst, manager)
    record_a_reading_and_a_follow_up(analyst)
    look_at_the_page_image(analyst)
    for tab, words in (("Overview", "With analysts' readings"), ("Weekly call", "Waiting on the seller")):
        manager.open_tab(tab)
        manager.check(words)
    [deposit] = [row for row in exported_list(manager) if "-540.00" in row]
    assert "CLERICAL" in deposit and any(NOTE in cell for cell in deposit)
    assert "Ask the seller" not in str(exported_list(viewer))
    manager.open_tab("Exports")
    manager.check("Vera Viewer")  # her export is stored too
    read_the_lists_on_a_tablet(manager)
    open_the_api_reference(manager)
