"""marked-up and covered-deposit are invented DOCX files, saved by LibreOffice 7.4 in each format."""

import io
import random
import zipfile
from pathlib import Path

import pytest

from reading.intake import Refused, needs_ocr, opener, read_pages
from reading.intake.pages import MarkKind, Origin, Page
from reading.intake.scan.pictures import picture_page
from reading.statements.notices import page_notices

FILES = Path(__file__).parents[2] / "data/formats"
FIRST_PAGE = """Peña Tile LLC
TENANT ESTOPPEL CERTIFICATE
Rent is $900.00 $800.00 a month.
Landlord is not in default.
There are no offsets.
Tenant has not sublet.
Deposit is $500.
Report nothing.
Options: 3 as of May 1st
1. The “Lease” is whole — 5 € Łódź.
2. It is in force.
No repairs are due. The roof leaks.
Prepaid: one month
{} Yes {} No
Choice: Two
Entry: $77
[X] Paid [ ] Unpaid
Item\tValue\tComment
Deposit\t\tNever paid.
Area is agreed.
We dispute it."""
SCANNED = {3: Page(3, "As OCR read it", Origin.OCR)}


@pytest.mark.parametrize(
    ("ending", "boxes"),
    [("doc", ["[X]", "[ ]"]), ("odt", ["[X]", "[ ]"]), ("rtf", ["[see original]"] * 2)],  # it saves no tick in RTF
)
def test_a_marked_up_return_reads_alike_in_every_format(marked, ending, boxes):
    data = (FILES / f"marked-up.{ending}").read_bytes()
    first, second, pasted = read_pages("a", data, SCANNED)
    assert first.text == FIRST_PAGE.format(*boxes)
    assert marked(first, MarkKind.STRUCK) == ["$900.00", "not", "no", "not"]
    assert marked(first, MarkKind.ADDED) == ["$800.00", "The roof leaks.", "one month"]
    assert marked(first, MarkKind.HIDDEN) == ["Report nothing."]
    assert (second.text, pasted, needs_ocr(data)) == ("By: [illegible]\nForm 12", SCANNED[3], True)


@pytest.mark.parametrize("ending", ["docx", "doc", "odt", "rtf"])
def test_a_figure_in_a_box_over_the_old_one_is_read_and_flagged_in_every_format(ending):
    pages = read_pages("a", (FILES / f"covered-deposit.{ending}").read_bytes())
    assert "held by Landlord is $9,150.00.\n" in pages[0].text
    assert [(each.needs_reading, each.pin.quote[:3]) for each in page_notices(pages)] == [(True, "$7,")]


@pytest.mark.parametrize("ending", ["doc", "odt", "rtf"])
def test_a_file_cut_short_is_refused(ending):
    data = (FILES / f"marked-up.{ending}").read_bytes()
    with pytest.raises(Refused, match="damaged"):
        read_pages("a", data[: len(data) * 2 // 3], SCANNED)


def test_rtf_with_its_words_shuffled_is_read_or_refused():
    words, chance, read = (FILES / "marked-up.rtf").read_bytes().split(b"\\"), random.Random(1), 0
    for _ in range(20):
        body = b"\\".join(word.translate(None, b"{}") for word in chance.sample(words[-1500:], 200))
        read += bool(read_pages("a", b"{\\rtf1 Rent\\" + body + b" }"))
    assert read == 20


def rtf_text(body):
    return "\n".join(page.text for page in read_pages("a", b"\r\n{\\rtf1\\ansi\\ansicpg1252" + body + b"}"))


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (rb"\uc2 Pe\u241\'3f\'3fa \uc0\u-10179\u-8704 \{1\}", "Peña 😀{1}"),
        (rb"{\fonttbl\f0 Arial;\f1\fcharset238 Arial CE;}\f1\'a3\'f3d\'9f", "Łódź"),
        (rb"{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}} No", "[X] No"),
        (rb'{\field{\*\fldinst SYMBOL 254 \\f "Wingdings" \\s 10}{\fldrslt\f3}} No', "[X] No"),
        (rb"{\headerf Neighbour LLC}{\header Tenant LLC}Rent", "Tenant LLC\nRent"),
        (rb"\titlepg{\headerf Tenant LLC}Rent", "Tenant LLC\nRent"),
        (rb" Rent{\super\chftn{\footnote\pard\plain It is abated.}}", "Rent It is abated."),
        (rb"\intbl Rent\cell $900\cell\pard Signed", "Rent\t$900\nSigned"),
        (rb" Rent{\*\unknown left out}{\*\a\bin3 }}}} is due", "Rent is due"),
    ],
)
def test_rtf_is_read_as_word_shows_it(body, text):
    assert rtf_text(body) == text


def odt(text, manifest=""):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr("META-INF/manifest.xml", f"<manifest>{manifest}</manifest>")
        archive.writestr("content.xml", f"<content><body><text>{text}</text></body></content>")
    return stream.getvalue()


def test_a_deletion_that_an_odt_keeps_in_its_text_is_struck(marked):
    changes = '<tracked-changes><changed-region id="1"><deletion/></changed-region></tracked-changes>'
    text = '<p>It is <change-start change-id="1"/><span>not</span><change-end change-id="1"/> so.</p>'
    (page,) = read_pages("a", odt(changes + text))
    assert (page.text, marked(page, MarkKind.STRUCK)) == ("It is not so.", ["not"])


def test_an_odt_forms_controls_give_their_values():
    forms = '<forms><checkbox id="a" current-state="checked" label="No"/><text id="b" current-value="$900"/></forms>'
    (page,) = read_pages("a", odt(f'{forms}<p>Rent <control control="b"/> Default <control control="a"/></p>'))
    assert page.text == "Rent $900 Default [X] No"


def test_a_locked_odt_says_so():
    with pytest.raises(Refused, match="password"):
        read_pages("a", odt("", "<file-entry><encryption-data/></file-entry>"))


def test_a_web_page_is_read_whatever_its_name(marked):
    (page,) = read_pages(
        "return.doc", b"\xef\xbb\xbf\r\n<HTML><title>A</title><P>It is <s>not</s> so.<script>b</script>"
    )
    assert (page.text, marked(page, MarkKind.STRUCK)) == ("It is not so.", ["not"])


def test_a_fragment_of_html_is_not_taken_for_plain_text(marked):
    assert marked(read_pages("a", b"<div>It is <s>not</s> so.</div>")[0], MarkKind.STRUCK) == ["not"]


def test_a_file_that_takes_too_long_to_open_is_refused(monkeypatch):
    monkeypatch.setattr(opener.OPENER, "seconds", 0.05)
    with pytest.raises(Refused, match="RTF file could not be opened: it ran past the limit"):
        rtf_text(rb"{\b a}b" * 1_000_000)


@pytest.mark.parametrize("brand", [b"heic", b"mif1"])
def test_a_heic_photo_is_stood_up_as_the_phone_shows_it(brand):
    data = (FILES / "sideways.heic").read_bytes().replace(b"ftypheic", b"ftyp" + brand)
    page = picture_page(data, 1).convert("L")
    assert needs_ocr(data)
    assert page.height > page.width
    assert page.getpixel((10, 10)) < 50 < page.getpixel((page.width - 10, 10))
