import io
import zipfile
from email.message import EmailMessage

import pytest
from PIL import Image

from reading.intake import Member, refusal, unpack


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def mail(body="Signed copy attached.", attachments=()):
    message = EmailMessage()
    message["From"], message["Subject"] = "tenant@example.com", "Suite 210"
    message.set_content(body)
    for name, data in attachments:
        message.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    return message


def test_a_plain_file_gives_itself():
    assert unpack("a.zip", b"Rent") == [Member("", b"Rent")]


def test_members_are_found_through_nested_zips_and_mails():
    letter = mail(attachments=[("more.zip", zipped({"c.txt": b"three"}))]).as_bytes()
    members = unpack("all", zipped({"a.txt": b"one", "in/b.eml": letter, "__MACOSX/._a.txt": b"x", "Thumbs.db": b"x"}))
    assert [member.path for member in members] == ["a.txt", "in/b.eml/message.txt", "in/b.eml/more.zip/c.txt"]
    assert members[2].data == b"three"


def test_a_mails_own_words_are_a_member_with_its_sender_and_subject():
    (body,) = unpack("a", mail("The roof still leaks.").as_bytes())
    assert body.data == b"From: tenant@example.com\nSubject: Suite 210\n\nThe roof still leaks.\n"


def test_a_mail_without_words_gives_only_its_attachments_each_under_its_own_path():
    members = unpack("a", mail(" ", [("scan.txt", b"one"), ("scan.txt", b"two")]).as_bytes())
    assert [(member.path, member.data) for member in members] == [("scan.txt", b"one"), ("scan.txt (2)", b"two")]


def test_an_html_mail_gives_its_words_and_its_pasted_photo_but_not_its_logo():
    message = mail()
    message.set_content("<style>p{}</style><p>Rent &amp; CAM</p><p>are disputed</p>", subtype="html")
    for name, size in (("logo.png", (200, 60)), ("page.png", (1200, 1600))):
        Image.new("1", size, 1).save(picture := io.BytesIO(), "PNG")
        message.add_related(picture.getvalue(), "image", "png", cid=f"<{name}>", filename=name, disposition="inline")
    body, photo = unpack("a", message.as_bytes())
    assert body.data.endswith(b"\n\nRent & CAM\n\nare disputed\n")
    assert photo.path == "page.png"


def html_mail(page):
    message = mail()
    message.set_content(page, subtype="html")
    return unpack("a", message.as_bytes())[0]


@pytest.mark.parametrize(
    "page",
    [
        "<p>$<b>1,</b>2<span>00</span> is<span> </span>n<i>o</i><!-- x -->t paid</p>",
        "<html><body>Hello</body></html><p>$1,200 is not paid</p>",
        "<div>Hello\n" * 300 + "<p>$1,200 is not paid",
    ],
    ids=["styled in mid-word", "after the end", "deeply nested"],
)
def test_an_html_mail_keeps_every_word_whole(page):
    assert html_mail(page).data.endswith(b"\n$1,200 is not paid\n")


def test_an_html_mail_too_deep_for_the_parser_is_never_cut_short():
    body = html_mail("<div>Hello\n" * 3000 + "<p>Rent is disputed")
    assert "damaged" in body.refusal or body.data.endswith(b"\nRent is disputed\n")  # older parsers have no limit


def test_a_mail_in_both_plain_and_html_gives_its_words_once():
    message = mail("No changes.")
    message.add_alternative("<p>No changes.</p>", subtype="html")
    assert unpack("a", message.as_bytes())[0].data.count(b"No changes.") == 1


def test_a_forwarded_mail_gives_up_its_attachment():
    outer = mail("See below.")
    outer.add_attachment(mail(attachments=[("return.txt", b"Rent")]))
    assert unpack("a", outer.as_bytes())[-1] == Member("attachment-1/return.txt", b"Rent")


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
