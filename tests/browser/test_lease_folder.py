"""From dropping the data room's folder to a three-way finding, with the real lease reader."""

import re

import pytest
from playwright.sync_api import expect

from evals.rendering import Style, render
from tests.browser.conftest import PATIENCE
from tests.browser.test_the_whole_job import file, import_the_rent_roll, start_an_acquisition
from tests.lease_room import amendment, lease
from tests.packets import TENANT, packet, zipped
from tests.tagged_leases import plain_text

pytestmark = pytest.mark.browser
MENU = b"Our kitchen serves soup and bread from noon until three on every day of the week but Sunday."


def data_room(folder):
    """The lease has the deposit that the tenant will certify, and the rent roll has two of its digits swapped."""
    text = plain_text(lease(TENANT, "240", "$12,280.00")).replace("1,200", "2,400").replace("5,000.00", "6,410.00")
    files = {
        "240/signed/scan0041.pdf": render(text.replace("5,250.00", "6,410.00"), "pdf", Style()),
        "240/Thumbs.db": b"clutter",
        "misc/menu.txt": MENU,
    }
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


def drop(screen, path):
    """As the file manager does. An event made by a script cannot carry a folder."""
    box = screen.page.locator("#dropzone").bounding_box()
    browser = screen.page.context.new_cdp_session(screen.page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": box["x"] + 20, "y": box["y"] + 20, "data": data})


def test_a_dropped_folder_becomes_a_source_and_its_lease_stands_beside_the_roll_and_the_certificate(
    new_screen, desk, tmp_path
):
    screen = new_screen()
    page = screen.page
    start_an_acquisition(screen, desk)
    import_the_rent_roll(screen)
    screen.press("Lease papers", "link")
    screen.check("No lease papers yet")
    drop(screen, data_room(tmp_path / "Leases"))
    expect(page.get_by_role("row", name="Leases/240/signed/scan0041.pdf")).to_contain_text(TENANT, timeout=PATIENCE)
    screen.check("neither a rent roll nor a lease paper")
    expect(page.locator("main")).not_to_contain_text("Thumbs.db")

    late = zipped({"late.docx": render(plain_text(amendment(TENANT)), "docx", Style())})
    page.get_by_label("Files", exact=True).set_input_files(file("more.zip", late))
    expect(page.get_by_role("row", name="more.zip/late.docx")).to_contain_text("Amendment", timeout=PATIENCE)
    screen.shows("Every file is finished")
    screen.press("Preview the leases", "link")
    screen.check("Jun 30, 2033")
    screen.press("Sort First Amendment to Lease", "link")
    screen.check("As read: amendment")
    page.get_by_label("Leave this paper out").check()
    screen.press("Save and preview")
    expect(page.get_by_role("row", name=re.compile("^Expiration"))).to_contain_text("Jun 30, 2030")

    screen.press("$12,280.00", "link")
    screen.check("Highlighted: ")
    expect(page.locator("figcaption")).to_contain_text("a security deposit of $12,280.00")
    expect(page.locator("#clause")).to_be_in_viewport()
    expect(page.locator("figure img")).not_to_have_js_property("naturalWidth", 0, timeout=PATIENCE)
    page.go_back()
    screen.press("Import as version 2")
    screen.check("Version 2 is in force")

    screen.open_tab("Documents")
    page.get_by_label("Returns to upload").set_input_files(file("packet.txt", packet()))
    page.get_by_role("link", name=TENANT).first.click()
    screen.check("Lease differs")
    deposit = page.locator(".point", has_text="Lease differs").filter(has_text="Security deposit").locator(".sum")
    expect(deposit).to_contain_text("$12,820.00")
    expect(deposit.get_by_text("$12,280.00")).to_have_count(2)
