"""A lease document's jobs."""

import io
import zipfile

import pytest
from django.core.files.base import ContentFile
from PIL import Image
from pypdf import PdfWriter

from abstracts.lease_selectors import due_for_reading, lease_documents
from abstracts.models import LeaseDocument, LeasePage
from abstracts.rent_roll.printed.pages import MOST_PAGES
from abstracts.services.acquisitions import delete_acquisition
from abstracts.services.imports import start_draft
from abstracts.services.lease_imports import import_leases
from abstracts.services.lease_uploads import read_again, upload_lease
from abstracts.services.stray_leases import pass_on_from
from abstracts.sorting import NEITHER
from certificates.models import Certificate
from certificates.services.uploads import upload
from estoppel_site.upkeep.backup import write_backup
from estoppel_site.upkeep.integrity import broken_pins, damaged_files
from evals.rendering import Style, render
from foundation.jobs.models import Job, Queue
from foundation.jobs.running import drain
from foundation.records.stored import dump
from reading.encoder.base_files import ModelUnavailable
from reading.intake.pages import Origin, Page
from reading.intake.pdf.content import read_content
from tests.lease_room import TaggedReader, amendment, lease
from tests.packets import packet, rent_roll, zipped
from tests.tagged_leases import plain_text


@pytest.fixture(autouse=True)
def reader(monkeypatch, settings):
    settings.READER = "columns"
    return TaggedReader(monkeypatch)


def drop(acquisition, path, content):
    return upload_lease(acquisition, path, ContentFile(content), None)[0]


def outcomes(acquisition):
    return {each.name: (each.status, each.reason) for each in lease_documents(acquisition)}


def scan_of(widths):
    """A TIFF with a blank page of each width."""
    first, *others = (Image.new("L", (width, 60), 255) for width in widths)
    first.save(stream := io.BytesIO(), "TIFF", save_all=True, append_images=others)
    return stream.getvalue()


@pytest.fixture
def ocr(monkeypatch):
    """Lists the width of each page that it is given, and does what `during` has for that page."""

    class Ocr:
        widths, during = [], {}

    def page_of(width, number):
        Ocr.widths.append(width)
        Ocr.during.pop(width, lambda: None)()
        return Page(
            number, f"The tenant shall keep part {width} of the premises in good repair at all times.", Origin.OCR
        )

    monkeypatch.setattr("reading.intake.scan.picture_page", lambda data, frame: _width_of(data, frame))
    monkeypatch.setattr("reading.intake.scan.OCR.read", lambda width, number: width)
    monkeypatch.setattr("reading.intake.scan.scanned_page", page_of)
    return Ocr


def _width_of(data, frame):
    with Image.open(io.BytesIO(data)) as picture:
        picture.seek(frame - 1)
        return picture.width


def test_a_zip_is_taken_as_it_came_and_each_piece_of_junk_has_its_own_cause(acquisition, reader):
    members = {
        "101/a.txt": reader.file(lease()),
        "101/old/copy of a.txt": reader.file(lease()),
        "101/more.zip": zipped({"b.txt": reader.file(amendment())}),
        "Thumbs.db": b"clutter",
        "menu.txt": b"Our kitchen serves soup and bread from noon until three on every day but Sunday.",
        "roll.csv": rent_roll(),
        "torn.pdf": b"%PDF-1.7 torn",
        "empty.pdf": b"",
        "empty too.pdf": b"",
    }
    drop(acquisition, "room.zip", zipped(members))
    drain()
    found = outcomes(acquisition)
    assert {name for name, (status, _) in found.items() if status == "read"} == {
        "room.zip/101/a.txt",
        "room.zip/101/more.zip/b.txt",
    }
    assert found["room.zip/menu.txt"] == ("refused", NEITHER)
    assert "import it" in found["room.zip/roll.csv"][1] and "damaged" in found["room.zip/torn.pdf"][1]
    assert found["room.zip/empty.pdf"] == found["room.zip/empty too.pdf"] == ("refused", "The file is empty.")
    assert len(found) == 8


def test_the_same_bytes_are_stored_and_read_once(acquisition, reader):
    first = drop(acquisition, "a.txt", reader.file(lease()))
    drain()
    assert drop(acquisition, "again/b.txt", reader.file(lease())) == first
    drain()
    assert reader.calls == 1


def test_a_scanned_return_passes_a_pile_of_scanned_leases_between_two_pages(acquisition, ocr):
    drop(acquisition, "first.tif", scan_of([101, 102, 103]))
    drop(acquisition, "second.tif", scan_of([201, 202]))
    drain([Queue.READING])

    def a_return_arrives():
        upload(acquisition, ContentFile(scan_of([900]), "return.tif"), None)
        drain([Queue.READING])

    ocr.during[101] = a_return_arrives
    drain([Queue.OCR])
    assert ocr.widths[:2] == [101, 900]
    assert sorted(ocr.widths) == [101, 102, 103, 201, 202, 900], "no page is read twice"
    assert [each.page_count for each in lease_documents(acquisition)] == [3, 2]


def test_a_typed_return_has_its_findings_before_any_waiting_lease_is_read(acquisition, reader, monkeypatch):
    seen = []

    def read(pages):
        seen.append(Certificate.objects.of(acquisition).exclude(current_check=None).count())
        return reader.read(pages)

    monkeypatch.setattr("reading.leases.read_lease_papers", read)
    for suite in ("101", "102"):
        drop(acquisition, f"{suite}.txt", reader.file(lease(suite=suite)))
    upload(acquisition, ContentFile(packet(), "return.txt"), None)
    drain()
    assert seen == [1, 1]


def test_a_scan_that_was_stopped_goes_on_from_its_last_page(acquisition, ocr):
    def stop():
        raise OSError

    document, ocr.during[103] = drop(acquisition, "lease.tif", scan_of([101, 102, 103, 104])), stop
    drain([Queue.READING])
    drain([Queue.OCR], raise_errors=False)
    assert ocr.widths == [101, 102, 103, 103, 104]
    assert [page.number for page in document.load_pages()] == [1, 2, 3, 4]


def test_a_missing_model_is_named_and_the_paper_can_be_read_later(acquisition, reader, monkeypatch):
    def without_a_model(pages):
        raise ModelUnavailable("The model could not be downloaded.")

    with monkeypatch.context() as patch:
        patch.setattr("reading.leases.read_lease_papers", without_a_model)
        drop(acquisition, "a.txt", reader.file(lease()))
        drain()
    assert outcomes(acquisition) == {"a.txt": ("failed", "The model could not be downloaded.")}
    read_again(acquisition, due_for_reading(acquisition), None)
    drain()
    assert outcomes(acquisition) == {"a.txt": ("read", "")}


def test_a_new_reader_reads_the_stored_pages_again_and_the_earlier_reading_is_kept(acquisition, reader, ocr):
    document = drop(acquisition, "lease.tif", scan_of([101]))
    drain()
    assert not due_for_reading(acquisition)
    reader.id = "tagged-2"
    assert read_again(acquisition, due_for_reading(acquisition), None) == 1
    drain()
    assert [each.reader for each in document.readings.order_by("id")] == ["tagged-1", "tagged-2"]
    assert ocr.widths == [101] and not due_for_reading(acquisition)


def test_a_paper_that_came_in_as_a_return_is_no_lease_paper(acquisition, reader):
    returned = zipped({"certificate.txt": packet(), "amendment.txt": reader.file(amendment())})
    upload(acquisition, ContentFile(returned, "from the tenant.zip"), None)
    drain()
    assert Certificate.objects.of(acquisition).exists()
    assert not LeaseDocument.objects.of(acquisition).exists()
    assert not Job.objects.filter(name__contains="lease").exists()


def test_the_doctor_finds_a_changed_page_and_a_missing_original(acquisition, reader):
    document = drop(acquisition, "a.txt", reader.file(lease()))
    drain()
    assert [*broken_pins(), *damaged_files()] == []
    LeasePage._base_manager.filter(document=document).update(data=dump(Page(1, "Other words", Origin.PLAIN)))
    document.original.storage.delete(str(document.original))
    assert [each.rpartition(": ")[2] for each in broken_pins()] == [
        "a quote is not at its pin on page 1",
        "the text of page 1 does not match its hash",
    ]
    assert "a.txt is missing" in next(damaged_files())


def test_a_zip_may_be_larger_than_any_one_file(acquisition, reader, monkeypatch):
    for module in ("reading.intake.refusal", "abstracts.services.lease_reading"):
        monkeypatch.setattr(f"{module}.MAX_FILE_BYTES", 1000)
    archive = zipped({f"{suite}.txt": reader.file(lease(suite=suite)) for suite in ("101", "102")})
    drop(acquisition, "room.zip", archive)
    drop(acquisition, "large.txt", b"word " * 300)
    drain()
    assert [status for status, _ in outcomes(acquisition).values()] == ["refused", "unpacked", "read", "read"]


def test_of_a_scanned_lease_given_as_a_rent_roll_only_the_opening_is_read_in_a_rolls_turn(acquisition, manager, ocr):
    draft = start_draft(acquisition, [("lease.tif", scan_of(range(101, 251)))], manager)
    drain()
    assert pass_on_from(draft) == ["lease.tif"]
    assert ocr.widths == [101, 102, 103, 104, 105]


@pytest.mark.django_db(transaction=True)
def test_lease_papers_are_in_a_backup_and_go_with_their_acquisition(acquisition, manager, reader, tmp_path):
    document = drop(acquisition, "a.txt", reader.file(lease()))
    drain()
    import_leases(acquisition, manager)
    write_backup(tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        assert backup.read(f"files/{document.original}") == reader.file(lease())
        assert all(b"Pinch" in backup.read(f"records/abstracts.lease{each}.jsonl") for each in ("page", "reading"))
    delete_acquisition(acquisition, manager)
    drain()
    assert not LeasePage.unscoped.exists() and not document.original.storage.exists(str(document.original))


def test_each_page_of_a_typed_pdf_is_parsed_once(acquisition, monkeypatch):
    parsed = []
    monkeypatch.setattr("reading.intake.pdf.read_content", lambda page: parsed.append(1) or read_content(page))
    document = drop(acquisition, "lease.pdf", render(plain_text(lease()), "pdf", Style()))
    drain()
    assert len(parsed) == len(document.load_pages()) > 0


def test_a_typed_lease_with_more_pages_than_a_roll_may_have_is_passed_on(acquisition, manager):
    typed = io.BytesIO(render(plain_text(lease()), "pdf", Style()))
    writer, stream = PdfWriter(clone_from=typed), io.BytesIO()
    for _ in range(MOST_PAGES):
        writer.add_blank_page(100, 100)
    writer.write(stream)
    draft = start_draft(acquisition, [("lease.pdf", stream.getvalue())], manager)
    drain()
    assert pass_on_from(draft) == ["lease.pdf"]
