import io
import zipfile

import pytest
from pypdf import PdfWriter

from evals.rendering import render
from reading.intake import Member, read_pages, refusal, unpack
from tests.mails import mail


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def test_a_plain_file_gives_itself():
    assert unpack("a.zip", b"Rent") == [Member("", b"Rent")]


def test_members_are_found_through_nested_zips_and_mails():
    letter = mail(attachments=[("more.zip", zipped({"c.txt": b"three"}))]).as_bytes()
    members = unpack("all", zipped({"a.txt": b"one", "in/b.eml": letter, "__MACOSX/._a.txt": b"x", "Thumbs.db": b"x"}))
    assert [member.path for member in members] == ["a.txt", "in/b.eml/message.txt", "in/b.eml/more.zip/c.txt"]
    assert members[2].data == b"three"


def test_the_files_attached_to_a_pdf_are_members_beside_its_own_pages():
    writer = PdfWriter(io.BytesIO(render("Rent is $900.", "pdf")))
    writer.add_attachment("rider.zip", zipped({"rider.txt": b"Rent is $800."}))
    writer.write(stream := io.BytesIO())
    pages, rider = unpack("a", stream.getvalue())
    assert (pages.path, read_pages("a", pages.data)[0].text) == ("pages.pdf", "Rent is $900.")
    assert rider == Member("rider.zip/rider.txt", b"Rent is $800.")


def test_a_members_path_cannot_climb_out_of_its_archive():
    assert unpack("a", zipped({"../../x\\a.txt": b"Rent"}))[0].path == "x/a.txt"


def test_a_bad_member_is_refused_and_the_rest_go_on(monkeypatch):
    monkeypatch.setattr(refusal, "MAX_FILE_BYTES", 2000)
    data = zipped({"empty": b"", "huge": b"x" * 2001, "cut.zip": zipped({"a": b"b"})[:40], "good": b"Rent"})
    empty, huge, cut, good = unpack("a", data)
    assert ("empty" in empty.refusal, "limit" in huge.refusal, "damaged" in cut.refusal) == (True, True, True)
    assert good == Member("good", b"Rent")


def test_a_member_that_fails_its_checksum_is_refused():
    data = zipped({"a": b"Rent is $900"}, zipfile.ZIP_STORED).replace(b"$900", b"$100")
    assert "damaged" in unpack("a", data)[0].refusal


def test_a_locked_zip_says_so():
    data = bytearray(zipped({"a": b"Rent"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert "password" in unpack("a", bytes(data))[0].refusal


@pytest.mark.parametrize(("limit", "cause"), [("MAX_EXPANDED_BYTES", "unpacks to"), ("MAX_MEMBERS", "holds more")])
def test_an_archive_past_a_limit_is_refused_whole(monkeypatch, limit, cause):
    monkeypatch.setattr(refusal, limit, 5)
    (member,) = unpack("a", zipped({str(number): b"Rent" for number in range(6)}))
    assert cause in member.refusal


def test_nesting_has_an_end():
    data = b"Rent"
    for _ in range(refusal.MAX_NESTING + 1):
        data = zipped({"inner": data})
    assert "nested" in unpack("a", data)[0].refusal


def test_an_empty_zip_is_refused():
    assert unpack("a", zipped({}))[0].refusal == "The ZIP holds no files."
