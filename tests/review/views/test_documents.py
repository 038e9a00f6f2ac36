import os
import signal
import threading

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from certificates.models import Document, DocumentPage, DocumentStatus, Standing
from certificates.services.uploads import upload
from foundation.activity.log import activity_of
from foundation.jobs.running import drain
from foundation.records.stored import dump
from reading import intake
from reading.intake.page_images import DRAWING
from reading.intake.pages import Origin, Page
from tests.factories import DATA, DEMO, certificate_for, lease_in
from tests.packets import zipped
from tests.pages import fields_of
from tests.slow_pdf import slow_pdf

PACKET = (DATA / "packet.txt").read_bytes()


@pytest.fixture(autouse=True)
def columns_reader(settings):
    settings.READER = "columns"


def send(client, url, **files):
    return client.post(url("uploads"), {"files": [SimpleUploadedFile(*each) for each in files.items()]}, follow=True)


def test_a_batch_is_watched_until_it_is_read_and_a_failure_shows_its_cause(as_analyst, url):
    waiting = send(as_analyst, url, packet=PACKET, empty=b"", broken=b"%PDF-1.7 and no more").text
    assert "every 2s" in waiting and "No worker is running" in waiting
    drain()
    done = as_analyst.get(url("uploads")).text
    assert "every 2s" not in done
    assert "The file is empty." in done and "EXCEPTIONS" in done and ">Retry<" in done


def test_the_same_bytes_twice_are_one_document(as_analyst, url, acquisition):
    send(as_analyst, url, first=PACKET)
    assert "uploaded before, as first" in send(as_analyst, url, second=PACKET).text
    assert Document.objects.of(acquisition).count() == 1


def test_a_receipt_date_that_has_not_come_is_refused(as_analyst, url):
    entered = {"files": SimpleUploadedFile("a.txt", PACKET), "received_on": "2099-01-01"}
    answer = as_analyst.post(url("uploads"), entered, headers={"Accept": "application/json"})
    assert (answer.status_code, answer.json()["remark"]) == (400, "Received on: That date has not come yet.")


def test_a_failed_document_can_be_tried_again(as_analyst, url, acquisition):
    send(as_analyst, url, broken=b"%PDF-1.7 and no more")
    drain()
    as_analyst.post(url("retry-document", Document.objects.of(acquisition).get()))
    assert Document.objects.of(acquisition).get().status == DocumentStatus.QUEUED


def test_an_unmatched_certificate_is_moved_from_the_tray_to_its_lease(as_analyst, url, acquisition):
    lease, certificate = lease_in(acquisition, tenant="Orchard Dental"), certificate_for(None, acquisition=acquisition)
    certificate.point(suggestions=[lease.pk])
    assert f'Match to {lease} <span class="muted">Alder Court' in as_analyst.get(url("uploads")).text
    assert "Match to Orchard Dental" in as_analyst.get(url("particulars", certificate), {"q": "orchard"}).text
    assert as_analyst.post(url("move-match", certificate), {"lease": "no such id"}).status_code == 404
    as_analyst.post(url("move-match", certificate), {"lease": lease.public_id})
    certificate.refresh_from_db()
    assert (certificate.lease, certificate.standing) == (lease, Standing.RETURNED)
    assert activity_of(acquisition).first().action == "certificate.matched"


def test_a_withdrawn_upload_keeps_its_original_for_the_team_alone(as_analyst, client_of, viewer, url, acquisition):
    certificate = certificate_for(lease_in(acquisition))
    document = certificate.document
    as_analyst.post(url("withdraw-document", document))
    assert url("original", document) not in as_analyst.get(url("uploads")).text
    assert as_analyst.get(url("original", document)).getvalue() == document.content()
    assert client_of(viewer).get(url("original", document)).status_code == 404
    assert client_of(viewer).get(url("certificate", certificate)).status_code == 404
    as_analyst.post(url("reinstate-document", document))
    assert client_of(viewer).get(url("certificate", certificate)).status_code == 200


def test_an_original_is_a_download_that_no_browser_runs(as_analyst, url, acquisition):
    send(as_analyst, url, **{"déjà 看.html": b"<html><script>alert(1)</script></html>"})
    answer = as_analyst.get(url("original", Document.objects.of(acquisition).get()))
    assert answer.getvalue().startswith(b"<html>")
    assert answer["Content-Type"] == "application/octet-stream"
    assert answer["Content-Disposition"] == "attachment; filename*=utf-8''d%C3%A9j%C3%A0%20%E7%9C%8B.html"


@pytest.fixture
def document(as_analyst, url, acquisition):
    pdf = next(
        data for path in sorted((DEMO / "returns").glob("*.pdf")) if not intake.needs_ocr(data := path.read_bytes())
    )
    send(as_analyst, url, returned=pdf)
    document, page = Document.objects.of(acquisition).get(), intake.read_pages("returned", pdf)[0]
    DocumentPage.objects.create(acquisition=acquisition, document=document, number=1, data=dump(page))
    return document


def test_a_pdfs_page_is_served_as_an_image(as_analyst, url, document):
    assert as_analyst.get(url("page-image", document, 1)).content.startswith(b"\x89PNG")
    assert as_analyst.get(url("page-image", document, 99)).status_code == 404


@pytest.mark.parametrize(("harm", "cause"), [("hang", "ran past the limit of 1 seconds"), ("crash", "crashed")])
def test_a_page_that_harms_pdfium_gives_its_cause_and_the_next_is_drawn(as_analyst, url, acquisition, harm, cause):
    send(as_analyst, url, returned=slow_pdf())
    document = Document.objects.of(acquisition).get()
    for number in (1, 2):
        page = dump(Page(number, "", origin=Origin.PDF))
        DocumentPage.objects.create(acquisition=acquisition, document=document, number=number, data=page)
    drawing = DRAWING.run(os.getpid)
    with pytest.MonkeyPatch.context() as patch:
        if harm == "hang":
            patch.setattr(DRAWING, "seconds", 1)
        else:
            threading.Timer(1, os.kill, [drawing, signal.SIGSEGV]).start()
        answer = as_analyst.get(url("page-image", document, 1))
    assert (answer.status_code, answer.has_header("ETag")) == (422, False)
    assert f"Page 1 could not be drawn: it {cause}" in answer.text
    assert as_analyst.get(url("page-image", document, 2)).content.startswith(b"\x89PNG")


def test_a_page_is_drawn_once_for_everybody(as_analyst, as_manager, url, document, monkeypatch):
    first = as_analyst.get(url("page-image", document, 1)).content
    monkeypatch.delattr(intake, "page_image")
    assert as_manager.get(url("page-image", document, 1)).content == first


def test_a_browser_may_reuse_a_page_only_while_its_user_is_a_member(as_analyst, analyst, url, document):
    address = url("page-image", document, 1)
    first = as_analyst.get(address)
    assert first["Cache-Control"] == "private, no-cache"
    assert as_analyst.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304
    analyst.memberships.all().delete()
    assert as_analyst.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 404
    assert as_analyst.get(address).status_code == 404


def test_the_blank_form_can_be_named_and_dropped(as_analyst, url):
    form = SimpleUploadedFile("form.txt", b"Tenant certifies that the rent is $________.")
    assert "form.txt: waiting" in as_analyst.post(url("blank-form"), {"form": form}, follow=True).text
    assert "form.txt: waiting" not in as_analyst.post(url("blank-form"), {"none": ""}, follow=True).text


def test_a_viewer_is_offered_only_the_originals_that_they_may_open(client_of, url, acquisition, manager, viewer):
    archive = upload(acquisition, SimpleUploadedFile("returns.zip", zipped({"one.txt": PACKET})), manager).document
    drain()
    links = [url("original", archive), url("original", archive.members.get())]
    for user, offered in ((manager, [True, True]), (viewer, [False, True])):
        client = client_of(user)
        assert [link in client.get(url("uploads")).text for link in links] == offered
        assert [client.get(link).status_code == 200 for link in links] == offered


def test_a_search_keeps_the_filter_that_was_chosen(as_analyst, url):
    assert fields_of(as_analyst.get(url("uploads"), {"show": "failed"}), "q")["show"] == "failed"
