import base64
import io
import struct
from pathlib import Path
from types import SimpleNamespace

import pytest
from compressed_rtf import compress
from doc2docx.cfb.writer import ObjectType, write_compound_storage
from PIL import Image

from reading.intake import Member, read_pages, refusal, unpack
from reading.intake.pages import MarkKind
from tests.mails import mail

FILES = Path(__file__).parents[2] / "data/formats"
STRUCK_RTF = rb"{\rtf1\ansi Landlord is {\strike not} in default.\par}"
WRAPPED_HTML = (
    rb"{\rtf1\ansi\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag241 <style>.x \{text-decoration:line-through\}</style>}"
    rb"{\*\htmltag64 <p>}\htmlrtf {\f0 unseen\htmlrtf0 Landlord is {\*\htmltag84 <span class=x>}not"
    rb"{\*\htmltag92 </span>} in default.\htmlrtf\par}\htmlrtf0}"
)


def test_a_mails_own_words_are_a_member_with_its_sender_and_subject():
    (body,) = unpack("a", mail("The roof still leaks.").as_bytes())
    assert body.data == b"From: tenant@example.com\nSubject: Suite 210\n\nThe roof still leaks.\n"


def test_a_mail_with_only_a_subject_keeps_it():
    assert unpack("a", mail(" ").as_bytes())[0].data.startswith(b"From: tenant@example.com\nSubject: Suite 210\n")


def test_a_mail_without_words_gives_only_its_attachments_each_under_its_own_path():
    message = mail(" ", [("scan.txt", b"one"), ("scan.txt", b"two")])
    del message["Subject"]
    members = unpack("a", message.as_bytes())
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


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b"  \n"])
def test_a_mail_reads_alike_whatever_its_lines_end_in(line_end):
    data = mail(attachments=[("return.txt", b"Rent")]).as_bytes()
    assert unpack("a", data.replace(b"\n", line_end)) == unpack("a", data)


def test_a_mail_of_too_many_parts_is_refused():
    parts = b"--x\nContent-Type: text/html\n\nRent\n" * (refusal.MAX_MEMBERS + 1)
    assert "2,000 parts" in unpack("a", b"Content-Type: multipart/mixed; boundary=x\n\n" + parts)[0].refusal


def test_a_figure_that_is_changed_in_a_mail_gives_the_old_one_and_the_new(marked):
    page = page_of(html_mail("Rent is <del>$900</del><ins>$800</ins>, and $3,<s>6</s><ins>2</ins>40 is held."))
    assert page.text.endswith("Rent is $900 $800, and $3,640 $3,240 is held.\n")
    assert marked(page, MarkKind.STRUCK) == ["$900", "$3,640"]


def page_of(member):
    return read_pages("a", member.data)[0]


def png(size):
    Image.new("1", size, 1).save(picture := io.BytesIO(), "PNG")
    return picture.getvalue()


@pytest.mark.parametrize(
    "html",
    [
        "Landlord is <s>not</s> in default.",
        "Landlord is <strike><b>not</b> </strike>in default.",
        "Landlord is <del>not</del> in default.",
        "Landlord is <span style='TEXT-DECORATION: underline Line-Through'>not</span> in default.",
        "<style><!-- span.gone {text-decoration-line: line-through} --></style>"
        "Landlord is <span class=gone>not</span> in default.",
    ],
)
def test_words_struck_in_a_mails_html_are_struck_though_its_plain_part_cannot_show_it(marked, html):
    message = mail("Landlord is not in default.")
    message.add_alternative(html, subtype="html")
    page = page_of(unpack("a", message.as_bytes())[0])
    assert page.text.endswith("210\n\nLandlord is not in default.\n")
    assert marked(page, MarkKind.STRUCK) == ["not"]


def test_an_html_mail_keeps_its_numbers_cells_and_ticks():
    html = "<ol start=2><li><p>Rent</p><li>Deposit</ol><table><tr><td>Default<td><td><input type=checkbox checked>No"
    assert html_mail(html).data.endswith(b"\n\n2. Rent\n\n3. Deposit\n\nDefault\t\t[X] No\n")


def test_words_that_a_mail_does_not_show_are_marked_hidden(marked):
    page = page_of(html_mail("<p>Landlord is <span style='display:none'>not </span>in default.</p>"))
    assert "Landlord is in default." in page.text
    assert marked(page, MarkKind.HIDDEN) == ["[hidden] not"]


def test_a_photo_spelled_out_in_the_html_is_a_member_and_a_logo_is_not():
    logo, photo = png((200, 60)), png((1200, 1600))
    html = "".join(f'<img src="data:image/png;base64,{base64.encodebytes(each).decode()}">' for each in (photo, logo))
    message = mail()
    message.add_alternative(f"<p>Signed.</p>{html}", subtype="html")
    assert unpack("a", message.as_bytes())[1:] == [Member("picture-1.png", photo)]


def attribute(level, name, value):
    return struct.pack("<BII", level, name, len(value)) + value + struct.pack("<H", sum(value) % 65536)


def long_property(kind, name, value):
    return struct.pack("<HHII", kind, name, 1, len(value)) + value + bytes(-len(value) % 4)


def winmail(rtf, name, data):
    named = struct.pack("<HH16sIII", 3, 0x8001, b"", 0, 7, 1)
    return b"".join(
        [
            b"\x78\x9f\x3e\x22\x01\x00",
            attribute(1, 0x69003, struct.pack("<I", 2) + named + long_property(0x102, 0x1009, compress(rtf))),
            attribute(2, 0x69002, bytes(14)),
            attribute(2, 0x18010, b"SIGNED~1.TXT\0"),
            attribute(2, 0x6800F, data),
            attribute(2, 0x69005, struct.pack("<I", 1) + long_property(0x1F, 0x3707, name.encode("utf-16-le"))),
        ]
    )


def test_a_winmail_gives_its_files_and_its_own_body_in_place_of_the_plain_copy(marked):
    wrapped = winmail(STRUCK_RTF, "Peña signed.txt", b"Rent")
    body, file = unpack("a", mail("Landlord is not in default.", [("winmail.dat", wrapped)]).as_bytes())
    assert (page_of(body).text.count("default"), marked(page_of(body), MarkKind.STRUCK)) == (1, ["not"])
    assert file == Member("Peña signed.txt", b"Rent")
    assert unpack("winmail.dat", wrapped)[1] == file


def test_a_winmail_cut_short_is_refused_and_the_mails_words_go_on():
    body, file = unpack("a", mail("Hello.", [("winmail.dat", winmail(STRUCK_RTF, "a", b"Rent")[:-30])]).as_bytes())
    assert (body.refusal, file.path, "cut short" in file.refusal) == ("", "winmail.dat", True)


def streams(folder, properties):
    for name, value in properties.items():
        if isinstance(value, dict):
            yield folder + name, None
            yield from streams(f"{folder}{name}/", value)
        elif isinstance(value, str):
            yield f"{folder}__substg1.0_{name}001F", value.encode("utf-16-le")
        else:
            yield f"{folder}__substg1.0_{name}0102", value


def msg(properties, *attachments):
    def entry(kind):
        return SimpleNamespace(object_type=kind, clsid=bytes(16), state_bits=0, creation_time=0, modified_time=0)

    properties = properties | {f"__attach_version1.0_#{n:08X}": each for n, each in enumerate(attachments)}
    kinds = {True: ObjectType.STORAGE, False: ObjectType.STREAM}
    parts = tuple((path, entry(kinds[data is None]), data) for path, data in streams("", properties))
    return write_compound_storage(entry(ObjectType.ROOT_STORAGE), parts)


@pytest.mark.parametrize(
    "body",
    [
        {"1013": b"<p>Landlord is <s>not</s> in default."},
        {"1009": compress(STRUCK_RTF)},
        {"1009": compress(WRAPPED_HTML)},
    ],
    ids=["HTML", "RTF", "HTML wrapped in RTF"],
)
def test_an_outlook_message_is_read_from_its_richest_body(marked, body):
    sender = {"0C1A": "Ida Peña", "5D01": "ida@example.com", "0037": "Suite\r\n210"}
    (member,) = unpack("a", msg(sender | body | {"1000": "Landlord is not in default."}))
    page = page_of(member)
    assert page.text == "From: Ida Peña <ida@example.com>\nSubject: Suite 210\n\nLandlord is not in default.\n"
    assert marked(page, MarkKind.STRUCK) == ["not"]


def test_an_outlook_message_that_another_program_wrote_keeps_its_strike(marked):
    (member,) = unpack("a", (FILES / "struck-body.msg").read_bytes())
    assert marked(page_of(member), MarkKind.STRUCK) == ["not"]


def test_an_outlook_message_gives_its_files_and_those_of_a_message_inside_it():
    word_file = (FILES / "marked-up.doc").read_bytes()
    inner = {"1000": "Signed.", "__attach_version1.0_#00000000": {"3707": "return.doc", "3701": word_file}}
    logo = {"3707": "logo.png", "3712": "logo", "3701": png((200, 60))}
    members = unpack("a", msg({"1000": "See below."}, {"__substg1.0_3701000D": inner}, logo, {"3707": "shared.pdf"}))
    assert [each.path for each in members] == [
        "message.txt",
        "attachment-1/message.txt",
        "attachment-1/return.doc",
        "shared.pdf",
    ]
    assert members[2].data == word_file
    assert "only a link" in members[3].refusal


def test_outlook_messages_nest_only_so_deep():
    message = {"1000": "Rent"}
    for _ in range(refusal.MAX_NESTING):
        message = {"__attach_version1.0_#00000000": {"__substg1.0_3701000D": message}}
    assert "nested" in unpack("a", msg(message))[0].refusal


def test_an_outlook_message_that_lacks_part_of_an_attachment_is_refused():
    data = msg({"1000": "Signed."}, {"3707": "a.txt", "3701": b"Rent " * 4000})
    size = data.index("__substg1.0_37010102".encode("utf-16-le")) + 120
    assert "damaged" in unpack("a", data[:size] + struct.pack("<I", 30_000) + data[size + 4 :])[0].refusal
