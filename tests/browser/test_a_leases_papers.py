"""A return, its correction under a cover mail, and a bring-down, as an analyst meets them."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PATIENCE
from tests.browser.test_the_whole_job import file, import_the_rent_roll, start_an_acquisition
from tests.packets import TENANT, packet
from tests.papers import mail

pytestmark = pytest.mark.browser
CLAIM = "Landlord still owes Tenant $22,500.00 of the tenant improvement allowance."
SAID = "Said on Sep 10, 2026, not repeated"


def upload(screen, name, content, *members):
    screen.open_tab("Documents")
    screen.page.get_by_label("Returns to upload").set_input_files(file(name, content))
    for each in members or [name]:
        expect(screen.page.get_by_role("row").filter(has_text=each)).to_contain_text(TENANT, timeout=PATIENCE)


def open_paper(screen, name):
    screen.open_tab("Tracker")
    screen.press(TENANT, "link")
    screen.page.locator("#papers").get_by_role("link", name=name, exact=True).click()
    screen.shows("History and earlier findings")
    screen.page.wait_for_load_state()


def test_no_claim_and_no_note_is_lost_as_a_leases_papers_arrive(new_screen, desk):
    screen = new_screen()
    page = screen.page
    start_an_acquisition(screen, desk)
    import_the_rent_roll(screen)
    upload(screen, "first.txt", packet(dated="2026-09-10").replace(b"the lease   No", b"the lease   Yes"))
    open_paper(screen, "first.txt")
    page.locator("[aria-controls=note-security-deposit]").click()
    page.get_by_label("Note on Security deposit held by landlord").fill("Ask for the ledger.")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#margin-security-deposit")).to_contain_text("Ask for the ledger.", timeout=PATIENCE)

    cover = mail(f"Our estoppel is attached. {CLAIM}", corrected=packet(deposit="$12,000.00"))
    upload(screen, "re.eml", cover, "corrected.txt", "message.txt")
    open_paper(screen, "corrected.txt")
    screen.check("made on an earlier version")
    for words in (SAID, CLAIM):
        expect(page.locator("#other-papers")).to_contain_text(words)
    page.locator("#other-papers").get_by_role("link", name="Landlord in default under the lease").click()
    page.locator("#landlord-default").get_by_role("button", name="I have read this").click()
    expect(page.locator("#flags-landlord-default")).to_contain_text("Read", timeout=PATIENCE)
    screen.check(SAID)

    upload(screen, "again.txt", packet(dated="2026-09-28", deposit="$12,820.00"))
    open_paper(screen, "again.txt")
    screen.press("Lease, kind and dates", "link")
    page.get_by_label("Kind", exact=True).select_option("bring-down")
    screen.press("Save")
    screen.check("It renews the date of the certificate that counts")
    screen.press("See this lease's papers", "link")
    screen.check("Renews the certificate's date to Sep 28, 2026")
    expect(page.locator("#papers .counts")).to_contain_text("corrected.txt")
    screen.open_tab("Tracker")
    screen.check("brought down Sep 28")
    screen.open_tab("Exceptions")
    screen.check(SAID)
