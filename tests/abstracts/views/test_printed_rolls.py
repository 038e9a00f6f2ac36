import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from abstracts.models import ImportDraft, Lease, PrintedRoll
from abstracts.services import prints
from foundation.jobs.models import Job
from foundation.jobs.running import drain
from reading.intake.pdf import pdf_page
from reading.intake.scan.pictures import as_png
from reading.intake.scan.process import OCR
from tests.abstracts.views.test_file_screens import Person
from tests.deal import api_client_of
from tests.layouts import grid
from tests.printing import Printer
from tests.rolls import HEADER, roll

TYPED = Printer(size=11, padding=8).pdf(
    grid(f"Alder Court rent roll\n{HEADER}\n101|Pinch Bakery|1200|5,000.00|9,000.00|6/30/2030")
)


@pytest.fixture
def anil(client_of, analyst, acquisition):
    return Person(client_of(analyst), acquisition)


@pytest.fixture
def all_to_a_worker(monkeypatch):
    monkeypatch.setattr(prints, "SECONDS_IN_A_REQUEST", 0)


def test_a_typed_pdf_is_previewed_at_once(anil, monkeypatch):
    monkeypatch.setattr(prints, "SECONDS_IN_A_REQUEST", 600)
    assert "$5,000.00" in anil.upload(("roll.pdf", TYPED))
    assert not Job.objects.exists()


def test_a_scan_is_read_once_by_a_worker_and_never_within_a_request(anil, acquisition):
    before = OCR.pages_read
    assert "roll.png is being read." in anil.upload(("roll.png", as_png(pdf_page(TYPED, 1))))
    assert OCR.pages_read == before
    drain()
    draft = ImportDraft.objects.of(acquisition).get()
    assert "read by OCR" in anil.open("import-preview", draft.public_id)
    anil.press("Import as version 1")
    assert "Preview of version 2" in anil.upload(roll("201|Slate Yoga|900|1000|500|6/30/2030"))
    assert Lease.objects.of(acquisition).get().monthly_rent == 500_000
    assert OCR.pages_read == before + 1


def test_a_file_that_the_worker_finds_to_be_no_roll_is_refused_with_that_cause(anil, acquisition, all_to_a_worker):
    anil.upload(("menu.pdf", Printer().pdf(grid("Lunch\nSoup|Bread\nLeek|Rye"))))
    drain()
    page = anil._show(anil.client.get(anil.path, follow=True))
    assert "menu.pdf: this is not a rent roll" in page
    assert not ImportDraft.objects.of(acquisition).exists()


def test_the_api_says_to_ask_again_and_a_failure_can_be_tried_again(acquisition, manager, all_to_a_worker):
    def send():
        route = f"/api/v1/acquisitions/{acquisition.public_id}/imports/"
        return api_client_of(manager).post(route, {"files": SimpleUploadedFile("roll.pdf", TYPED)})

    assert [send().json()["error"]["code"], send().status_code, Job.objects.count()] == ["not_ready", 409, 1]
    prints.scan_failed(PrintedRoll.objects.of(acquisition).get().pk, "Tried 3 times.")
    assert send().json()["error"]["message"] == "roll.pdf: Tried 3 times."
    assert send().status_code == 409
    drain()
    assert send().json()["lease_count"] == 1
