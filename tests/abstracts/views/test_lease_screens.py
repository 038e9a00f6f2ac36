"""From a drop to the file's lease page, on the screens and through the API."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from abstracts.lease_selectors import count_unimported, lease_documents
from abstracts.models import FileVersion, ImportDraft, Lease
from abstracts.services import prints
from abstracts.services.imports import import_files
from evals.rendering import render
from foundation.jobs.running import drain
from tests.abstracts.views.test_file_screens import Person
from tests.deal import api_client_of
from tests.lease_room import TaggedReader, amendment, import_leases, lease
from tests.review.views.world import MARKUP
from tests.rolls import roll
from tests.tagged_leases import plain_text

NEITHER = "neither a rent roll nor a lease paper"
PINCH, SLATE = "101|Pinch Bakery LLC|1200|5000|10000|6/30/2030", "102|Slate Yoga Inc.|900|3000|500|6/30/2031"


@pytest.fixture(autouse=True)
def reader(monkeypatch):
    return TaggedReader(monkeypatch)


@pytest.fixture
def anil(client_of, analyst, acquisition):
    return Person(client_of(analyst), acquisition)


def drop(person, files):
    address = reverse("lease-papers", args=[person.acquisition.public_id])
    for path, content in files.items():
        sent = {"files": SimpleUploadedFile("file", content), "path": path}
        assert person.client.post(address, sent, headers={"Accept": "application/json"}).status_code == 200


def follow(person, words):
    return person._show(person.client.get(person.page.xpath("//main//a[normalize-space()=$w]/@href", w=words)[0]))


def names(acquisition):
    return [each.name for each in lease_documents(acquisition)]


def test_a_folder_is_watched_previewed_and_imported_and_a_value_opens_its_clause(anil, acquisition, reader):
    import_files(acquisition, [roll(PINCH)], None)
    second = amendment(title="SECOND AMENDMENT TO LEASE")
    drop(anil, {"L/101/a.txt": reader.file(lease()), "L/101/b.txt": reader.file(second), "L/.DS_Store": b"x"})
    assert "0 of 2 files finished" in anil.open("lease-papers")
    assert "2 files are still being read" in anil.open("lease-preview")
    drain()
    assert "L/101/b.txt" in anil.open("lease-papers")
    preview = anil.open("lease-preview")
    assert "Area in square feet 1,200" in preview
    assert "First Amendment, undated Not in hand" in preview
    assert "Unsure A paper that is not in hand may have changed it." in preview
    assert "right of first refusal" in preview and "Oct 1, 2026 to Jun 30, 2030" in preview
    assert "Version 2 is in force" in anil.press("Import as version 2")
    anil.open("file-lease", Lease.objects.of(acquisition).get().public_id)
    follow(anil, "Jun 30, 2033")
    assert "shall now expire on June 30, 2033" in "".join(anil.page.xpath("//mark/text()"))


def test_a_refused_paper_is_used_once_a_person_says_its_kind_and_tenant(anil, acquisition, reader):
    import_files(acquisition, [roll(PINCH, SLATE)], None)
    letter = "{title.other:LETTER}\nWe agree with you that the term will now run until {end:June 30, 2034}, as asked."
    drop(anil, {"a.txt": reader.file(lease()), "letter.txt": reader.file(letter)})
    drain()
    assert NEITHER in anil.open("lease-preview")
    follow(anil, "letter.txt")
    [pinch] = anil.page.xpath("//option[starts-with(., 'Pinch Bakery')]/@value")
    preview = anil.press("Save and preview", kind="amendment", home=pinch)
    assert "Jun 30, 2034" in preview and NEITHER not in preview
    anil.open("lease-document", lease_documents(acquisition).last().sha256)
    assert "Jun 30, 2034" not in anil.press("Save and preview", left_out="on")


def test_a_late_amendment_is_pointed_out_until_it_is_imported_and_its_lease_comes_first(anil, acquisition, reader):
    import_leases(acquisition, {"a.txt": lease(), "b.txt": lease("Slate Yoga Inc.", "102")}, None)
    assert "not imported" not in anil.open("file")
    drop(anil, {"late.txt": reader.file(amendment("Slate Yoga Inc."))})
    drain()
    assert "1 file of lease papers is not imported yet" in anil.open("file")
    assert follow(anil, "Preview the leases.").count("Changed by this import") == 1
    assert anil.page.xpath("//section/@aria-label") == ["Slate Yoga Inc.", "Pinch Bakery LLC"]
    assert "not imported" not in anil.press("Import as version 2")


def test_a_preview_that_a_late_paper_has_overtaken_imports_nothing(anil, acquisition, reader):
    drop(anil, {"a.txt": reader.file(lease())})
    drain()
    anil.open("lease-preview")
    drop(anil, {"b.txt": reader.file(amendment())})
    drain()
    assert "changed meanwhile" in anil.press("Import as version 1")
    assert not FileVersion.objects.of(acquisition).exists()


@pytest.mark.parametrize("medium", ["text", "docx", "pdf"])
def test_a_lease_given_to_the_rent_rolls_import_goes_to_the_lease_papers(anil, acquisition, medium, monkeypatch):
    monkeypatch.setattr(prints, "SECONDS_IN_A_REQUEST", 600)
    text = plain_text(lease())
    page = anil.upload(("lease", text.encode() if medium == "text" else render(text, medium)), roll(PINCH))
    assert "Preview of version 1" in page and "with the lease papers: lease." in page
    assert names(acquisition) == ["lease"]


def test_a_lease_that_a_worker_opens_for_the_rent_rolls_import_goes_there_too(anil, acquisition, monkeypatch):
    monkeypatch.setattr(prints, "SECONDS_IN_A_REQUEST", 0)
    anil.upload(("lease.pdf", render(plain_text(lease()), "pdf")))
    drain()
    assert "Drop the lease folder" in anil._show(anil.client.get(anil.path, follow=True))
    assert names(acquisition) == ["lease.pdf"] and not ImportDraft.objects.of(acquisition).exists()


def test_a_viewer_sees_the_terms_and_their_clauses_and_no_more(client_of, viewer, acquisition):
    import_leases(acquisition, {"a.txt": lease()}, None)
    vera = Person(client_of(viewer), acquisition)
    page = vera.open("file-lease", Lease.objects.of(acquisition).get().public_id)
    assert "a security deposit of $10,000.00" in page and "first refusal" not in page
    assert not vera.page.xpath("//a[contains(@href, 'lease-papers')]")


def test_what_a_paper_or_its_name_says_stays_text(anil, acquisition):
    import_leases(acquisition, {f"{MARKUP}.txt": lease(f"Pinch {MARKUP}")}, None)
    digest, own = lease_documents(acquisition).get().sha256, Lease.objects.of(acquisition).get().public_id
    pages = [["lease-papers"], ["lease-preview"], ["lease-document", digest], ["lease-page", digest, 1]]
    for route in [*pages, ["file-lease", own]]:
        assert MARKUP in anil.open(*route) and not anil.page.xpath("//x-typed"), route


def test_the_api_takes_sorts_and_imports_lease_papers(acquisition, manager, reader):
    import_files(acquisition, [roll(PINCH, SLATE)], None)
    client, base = api_client_of(manager), f"/api/v1/acquisitions/{acquisition.public_id}"
    content = reader.file(lease("QRS Holdings LLC", "7"))
    refusal = client.post(f"{base}/imports/", {"files": SimpleUploadedFile("a.txt", content)})
    assert refusal.status_code == 422 and "lease-papers/" in refusal.json()["error"]["message"]
    sent = [client.post(f"{base}/lease-papers/", {"file": SimpleUploadedFile("a.txt", content)}) for _ in range(2)]
    assert [each.status_code for each in sent] == [202, 200]
    assert client.post(f"{base}/lease-papers/import/").status_code == 409
    drain()
    [document] = client.get(f"{base}/lease-papers/").json()["results"]
    assert [(each["paper_kind"], each["tenant"]) for each in document["papers"]] == [("lease", "QRS Holdings LLC")]
    slate, sort = Lease.objects.of(acquisition).get(suite_label="102"), f"{base}/lease-papers/{document['id']}/sort/"
    assert client.post(sort, {"number": 1}, content_type="application/json").status_code == 400
    assert client.post(sort, {"lease": slate.public_id}, content_type="application/json").status_code == 200
    assert client.post(f"{base}/lease-papers/import/").json()["number"] == 2
    slate.refresh_from_db()
    assert slate.extract.lease_file.abstract.terms["security-deposit"].value.text == "10000.00"


def test_a_damaged_file_makes_its_lease_unsure_in_later_versions_too_until_it_is_left_out(anil, acquisition, reader):
    def is_unsure():
        return Lease.objects.of(acquisition).get().extract.lease_file.abstract.terms["lease-expiration"].is_unsure

    menu = b"Our kitchen serves soup and bread from noon until three on every day but Sunday."
    drop(anil, {"101/a.txt": reader.file(lease()), "101/menu.txt": menu, "101/plan.dwg": bytes(range(256))})
    drain()
    import_leases(acquisition, {}, None)
    assert not is_unsure()
    drop(anil, {"101/torn.pdf": b"%PDF-1.7 torn"})
    drain()
    assert count_unimported(acquisition) == 1
    assert "101/torn.pdf could not be read, and may change this lease" in anil.open("lease-preview")
    anil.press("Import as version 2")
    import_files(acquisition, [roll(PINCH)], None)
    assert is_unsure()
    anil.open("lease-preview")
    follow(anil, "101/torn.pdf")
    anil.press("Leave it out and preview")
    anil.press("Import as version 4")
    assert not is_unsure()
    torn = lease_documents(acquisition).get(name="101/torn.pdf")
    route = f"/api/v1/acquisitions/{acquisition.public_id}/lease-papers/{torn.public_id}/sort/"
    assert api_client_of(acquisition.created_by).post(route, {"left_out": False}).status_code == 200
    import_leases(acquisition, {}, None)
    assert is_unsure()


def test_the_preview_and_the_file_say_what_differs_from_the_roll_and_what_came_from_the_lease(
    anil, acquisition, reader
):
    import_files(acquisition, [roll("101|Pinch Bakery LLC|1000|5000|9000|")], None)
    drop(anil, {"a.txt": reader.file(lease())})
    drain()
    assert "Area in square feet: the file has 1,000, and the lease 1,200." in anil.open("lease-preview")
    page = anil.press("Import as version 2")
    assert "$9,000.00 the lease: $10,000.00" in page and "Jun 30, 2030 from the lease" in page
