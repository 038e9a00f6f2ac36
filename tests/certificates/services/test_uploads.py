from email.message import EmailMessage

import pytest
from django.core.files.base import ContentFile

from certificates.models import Certificate, Document, DocumentStatus, Finding, ScannedPage
from certificates.services import reading
from certificates.services.uploads import retry, upload
from foundation.activity.log import activity_of
from foundation.jobs.models import Job, JobState, Queue
from foundation.jobs.running import drain
from reading import intake
from reading.intake import refusal
from reading.intake.pages import Origin, Page
from tests.factories import AcquisitionFactory
from tests.packets import packet, zipped


def test_an_upload_keeps_the_bytes_and_parses_nothing(acquisition, manager):
    document = upload(acquisition, ContentFile(packet(), "C:\\returns\\one.txt"), manager).document
    assert (document.name, document.status, document.content()) == ("one.txt", DocumentStatus.QUEUED, packet())
    assert not document.pages.exists()
    assert activity_of(acquisition).first().summary == "Uploaded one.txt"


def test_reading_and_recheck_are_two_jobs(acquisition, manager):
    upload(acquisition, ContentFile(packet(), "one.txt"), manager)
    drain([Queue.READING])
    certificate = Certificate.objects.of(acquisition).get()
    assert certificate.current_reading
    assert (certificate.current_check, certificate.document.status) == (None, DocumentStatus.CHECKING)
    drain([Queue.QUICK])
    deposit = Finding.objects.of(acquisition).get(key="security-deposit")
    assert (deposit.record.verdict, deposit.record.amount_at_issue) == ("CLERICAL", -54_000)
    assert deposit.certificate.document.status == DocumentStatus.READ
    assert deposit.certificate.load_pages()[0].holds(deposit.record.citation)


def test_the_same_bytes_twice_are_one_certificate_in_each_acquisition(acquisition, manager, send):
    first = send(packet())
    again = upload(acquisition, ContentFile(packet(), "copy.txt"), manager)
    elsewhere = upload(AcquisitionFactory(), ContentFile(packet(), "copy.txt"), manager)
    drain()
    assert (again.document, again.duplicate, elsewhere.duplicate) == (first, True, False)
    assert Certificate.objects.of(acquisition).count() == 1


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (packet()[:900], "cut"), (b"\x00\x01\x02\xff" * 50, "PDF")]
)
def test_a_bad_file_is_refused_with_its_cause(send, content, cause):
    document = send(content, "bad.txt")
    assert document.status == DocumentStatus.REFUSED
    assert cause in document.reason


def test_two_empty_files_are_each_refused_by_name(send):
    assert [send(b"", name).name for name in ("a.pdf", "b.pdf")] == ["a.pdf", "b.pdf"]


def test_an_oversized_file_is_refused_without_being_kept(send, monkeypatch):
    monkeypatch.setattr(refusal, "MAX_FILE_BYTES", 100)
    document = send(packet())
    assert "limit" in document.reason
    assert not document.original


def test_a_zip_is_read_member_by_member_past_a_bad_one_and_a_repeat(send):
    send(packet())
    archive = send(zipped({"old.txt": packet(), "in/new.txt": packet(suite="310"), "empty.pdf": b""}), "batch.zip")
    assert archive.status == DocumentStatus.UNPACKED
    assert "1 of its 3 files" in archive.reason
    assert {member.name: member.status for member in archive.members.all()} == {
        "in/new.txt": DocumentStatus.READ,
        "empty.pdf": DocumentStatus.REFUSED,
    }


def test_a_mails_attachment_is_read(send):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "tenant@example.com", "buyer@example.com", "Estoppel"
    mail.add_attachment(packet(), "application", "octet-stream", filename="estoppel.txt")
    assert send(bytes(mail), "return.eml").members.get(name="estoppel.txt").certificates.count() == 1


def test_a_failed_document_says_so_and_a_retry_reads_it(acquisition, manager, monkeypatch, settings):
    settings.JOB_ATTEMPTS = 1
    document = upload(acquisition, ContentFile(packet(), "one.txt"), manager).document
    with monkeypatch.context() as broken:
        broken.setattr(reading, "find_statements", lambda *_: 1 / 0)
        drain(raise_errors=False)
    assert "ZeroDivisionError" in Document.objects.of(acquisition).get(status=DocumentStatus.FAILED).reason
    retry(document, manager)
    retry(document, manager)
    drain()
    assert Document.objects.of(acquisition).get().status == DocumentStatus.READ
    assert Finding.objects.of(acquisition).count() == 6


def test_a_scan_waits_in_its_own_queue_and_a_second_attempt_keeps_the_pages_done(acquisition, manager, monkeypatch):
    halves, scanned = packet().decode().split("TENANT'S REMARKS"), []

    def read_pages(name, data, store, typed_only):
        if typed_only:
            raise intake.NeedsOcr
        for number, text in enumerate([halves[0], "TENANT'S REMARKS" + halves[1]], start=1):
            if not store.get(number):
                scanned.append(number)
                if scanned == [1, 2]:
                    raise MemoryError
                store.put(Page(number, text, Origin.OCR))
        return [store.get(1), store.get(2)]

    monkeypatch.setattr(intake, "read_pages", read_pages)
    upload(acquisition, ContentFile(packet(), "scan.pdf"), manager)
    drain([Queue.QUICK, Queue.READING])
    assert Job.objects.get(state=JobState.QUEUED).queue == Queue.OCR
    drain(raise_errors=False)
    document = Document.objects.of(acquisition).get()
    assert scanned == [1, 2, 2]
    assert (document.status, document.used_ocr, document.page_count) == (DocumentStatus.READ, True, 2)
    assert document.scanned_with.startswith("rapidocr ")
    assert not ScannedPage.objects.of(acquisition).exists()
