import io
import json
from email.message import EmailMessage
from uuid import uuid4

import pypdf
import pytest
from click.testing import CliRunner
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from certificates.joining.composing import Part, compose
from certificates.models import Certificate, Document, DocumentStatus
from certificates.services import pages, reading
from certificates.services.joining import CannotJoin, join, split
from certificates.services.uploads import upload
from certificates.services.withdrawal import reinstate_document, withdraw_document
from estoppel_site.cli import main
from estoppel_site.upkeep.integrity import broken_pins, damaged_files
from foundation.jobs.running import drain
from reading import intake
from reading.intake.pages import Origin, Page
from tests.deal import api_client_of, exported, members_of
from tests.loose_pages import LEAK, find_plainly, first_page, last_page, middle_page, pdf, read_plainly
from tests.packets import TENANT, packet, rent_roll, zipped

ONE, TWO, THREE = pdf(first_page(TENANT, 240)), pdf(middle_page()), pdf(last_page(TENANT))
FILES = {"c.pdf": ONE, "b.pdf": TWO, "a.pdf": THREE}
WHOLE, APART = ["c.pdf + b.pdf + a.pdf"], ["a.pdf", "b.pdf", "c.pdf"]


@pytest.fixture(autouse=True)
def no_model(monkeypatch, import_roll):
    read_plainly(monkeypatch)
    import_roll()


@pytest.fixture
def in_view(acquisition):
    def names():
        drain()
        shown = Certificate.objects.of(acquisition).filter(withdrawn=False)
        return sorted(shown.values_list("document__name", flat=True))

    return names


@pytest.fixture
def together(acquisition, manager):
    """One upload, each of whose files is read before the next has been sent."""

    def uploaded(files):
        batch, documents = uuid4(), []
        for name, content in files.items():
            documents.append(upload(acquisition, ContentFile(content, name), manager, batch=batch).document)
            drain()
        return [Document.unscoped.get(pk=each.pk) for each in documents]

    return uploaded


def mailed(files):
    mail = EmailMessage()
    mail["From"], mail["To"] = "tenant@example.com", "buyer@example.com"
    for name, content in files.items():
        mail.add_attachment(content, "application", "pdf", filename=name)
    return bytes(mail)


@pytest.mark.parametrize("pack", [zipped, mailed])
def test_pages_in_one_zip_or_mail_are_one_return_that_goes_and_comes_with_it(send, manager, in_view, pack):
    container = send(pack(FILES), "return")
    assert in_view() == WHOLE
    withdraw_document(container, manager)
    assert in_view() == []
    reinstate_document(container, manager)
    assert in_view() == WHOLE


def test_pages_in_one_upload_are_joined_and_those_sent_apart_are_not(acquisition, manager, client_of, send, in_view):
    for name, content in FILES.items():
        send(content, name)
    assert in_view() == APART
    files = [SimpleUploadedFile(*each) for each in FILES.items()]
    client_of(manager).post(reverse("uploads", args=[acquisition.public_id]), {"files": files})
    assert "every 2s" in client_of(manager).get(reverse("uploads", args=[acquisition.public_id])).text
    assert in_view() == WHOLE


def test_the_api_joins_the_files_of_one_batch(acquisition, manager, in_view):
    client, address, batch = api_client_of(manager), f"/api/v1/acquisitions/{acquisition.public_id}/documents/", uuid4()
    for each in FILES.items():
        client.post(address, {"file": SimpleUploadedFile(*each), "batch": batch})
    assert in_view() == WHOLE
    *parts, whole = client.get(address).json()["results"]
    assert [each["joined_into"] for each in parts] == [whole["id"]] * 3


def test_a_joined_return_has_its_pins_its_pictures_and_its_originals_in_every_copy(
    acquisition, manager, client_of, together, in_view
):
    whole = together(FILES)[0].joined_into
    certificate, client = whole.certificates.get(), client_of(manager)
    [note] = certificate.current_reading.statements.notes
    assert (in_view(), certificate.standing, note.pin.page, note.quote) == (WHOLE, "returned", 2, LEAK)
    assert [*broken_pins(), *damaged_files()] == []
    drawn = client.get(reverse("page-image", args=[acquisition.public_id, whole.public_id, 2])).content
    assert drawn == intake.page_image(TWO, intake.read_pages("", TWO)[0])
    assert client.get(reverse("original", args=[acquisition.public_id, whole.public_id])).getvalue() == whole.content()
    for kind, folder in (("binder", "Quillon"), ("pack", "originals/0001")):
        [filed] = [each for name, each in members_of(exported(acquisition, manager, kind)).items() if folder in name]
        copy = pypdf.PdfReader(io.BytesIO(filed))
        assert (len(copy.pages), [each for [each] in copy.attachments.values()]) == (3, [ONE, TWO, THREE])


def test_a_photograph_that_lay_on_its_side_is_upright_in_the_joined_return():
    photo, stored = Image.new("L", (400, 300), "white"), io.BytesIO()
    photo.paste(0, (300, 0, 400, 100))
    photo.save(stored, "PNG")
    sideways = Part("photo.png", stored.getvalue(), [Page(1, "By: R. Vance", Origin.OCR, rotation=90)])
    content, (_, page) = compose([Part("c.pdf", ONE, intake.read_pages("", ONE)), sideways])
    drawn = Image.open(io.BytesIO(intake.page_image(content, page))).convert("L").resize((3, 4))
    assert (page.number, drawn.getpixel((0, 0)) < 100, drawn.getpixel((2, 0)) > 200) == (2, True, True)


def test_a_person_splits_and_reorders_and_the_machine_leaves_it_so(manager, together, in_view):
    one, two, three = together(FILES)
    split(two, manager)
    together(FILES)
    assert in_view() == APART
    join([one, three], manager)
    assert in_view() == ["b.pdf", "c.pdf + a.pdf"]
    join([one, three, two], manager)
    together(FILES)
    assert in_view() == ["c.pdf + a.pdf + b.pdf"]


def test_the_parts_stay_listed_until_the_whole_is_read_and_where_it_cannot_be(manager, send, in_view, monkeypatch):
    def refuse(_parts):
        raise intake.Refused("Damaged.")

    monkeypatch.setattr(pages, "compose", refuse)
    whole = join([send(content, name) for name, content in FILES.items()], manager)
    assert in_view() == APART
    assert Document.unscoped.get(pk=whole.pk).status == DocumentStatus.REFUSED


def test_a_withdrawn_page_leaves_its_return_and_comes_back_to_it(manager, together, in_view):
    _, two, _ = together(FILES)
    withdraw_document(two, manager)
    assert in_view() == ["c.pdf + a.pdf"]
    reinstate_document(two, manager)
    assert in_view() == WHOLE


def test_withdrawing_a_joined_return_takes_its_pages_until_they_are_sent_again(manager, together, in_view):
    withdraw_document(together(FILES)[0].joined_into, manager)
    assert in_view() == []
    together(FILES)
    assert in_view() == WHOLE


def test_a_page_that_is_refused_alone_is_no_failure_while_it_is_joined(manager, together, monkeypatch):
    def find(found, *given):
        if "Suite" not in found[0].text:
            raise intake.Refused("It is not an estoppel certificate.")
        return find_plainly(found, *given)

    monkeypatch.setattr(reading, "find_statements", find)
    _, last = together({"1.pdf": ONE, "2.pdf": THREE})
    assert (last.status, last.reason) == (DocumentStatus.READ, "")
    split(last, manager)
    drain()
    assert Document.unscoped.get(pk=last.pk).status == DocumentStatus.REFUSED


def test_what_cannot_be_joined_is_refused_with_its_cause(manager, send):
    one, text, gone = send(ONE, "c.pdf"), send(packet()), send(TWO, "b.pdf")
    withdraw_document(gone, manager)
    for parts, cause in (([one, one], "two or more"), ([one, text], "only the PDFs"), ([one, gone], "is withdrawn")):
        with pytest.raises(CannotJoin, match=cause):
            join(parts, manager)


@pytest.mark.parametrize("pack", [None, zipped, mailed])
def test_the_command_joins_them_too_and_binds_the_whole(tmp_path, pack):
    files = {"return": pack(FILES)} if pack else FILES
    files = files | {
        "more/other.pdf": pdf(first_page("Pellucid Optics Inc.", 310) + last_page()),
        "roll.csv": rent_roll(),
    }
    (tmp_path / "more").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    out = tmp_path / ".pack.zip"
    arguments = ["compare", "--file", tmp_path / "roll.csv", "--reader", "columns", "--format", "json", "--out", out]
    run = CliRunner().invoke(main, [*map(str, arguments), str(tmp_path)])
    assert run.exit_code == 0, run.output
    whole, other = sorted(json.loads(run.stdout)["certificates"], key=lambda each: each["suite"])
    assert [each["part"] or each["source"] for each in whole["joined_from"]] == list(FILES)
    assert (whole["standing"], whole["notes"][0]["page"], other["joined_from"]) == ("returned", 2, [])
    [filed] = [each for name, each in members_of(out.read_bytes()).items() if "originals/" in name and "b-pdf" in name]
    assert len(pypdf.PdfReader(io.BytesIO(filed)).pages) == 3
