import io
import random
import struct
import zipfile
import zlib
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.annotations import FreeText
from pypdf.generic import ArrayObject, DictionaryObject, NameObject

from evals.rendering import render
from reading.intake import Refused, needs_ocr, read_pages, refusal

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
ROLLS = Path(__file__).parents[2] / "data/rent-rolls"


def reason(data):
    with pytest.raises(Refused) as refused:
        read_pages("a", data)
    return refused.value.reason


def written(writer):
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (random.Random(1).randbytes(4000), "unknown type"),
        (bytes(4000), "empty"),
        (b"{\\rtf1\\ansi Rent is {\\strike not", "cut short"),
        (b"{\\rtf1" + b"{" * 5000 + b"Rent" + b"}" * 5001, "could not be opened"),
        (OLE + "WordDocument".encode("utf-16-le"), "Word 97-2003 file"),
        (OLE + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"\x00\x00\x00\x18ftypheic" + bytes(40), "picture is damaged"),
        (b"Rar!\x1a\x07\x00", "ZIP"),
        (b'<?xml version="1.0"?>\n<?mso-application progid="Word.Document"?><a>Rent</a>', "Save it as PDF or DOCX"),
        (b"RIFF\x24\x00\x00\x00WAVEfmt " + random.Random(1).randbytes(400), "unknown type"),
        ((ROLLS / "broker.xlsx").read_bytes(), "spreadsheet"),
        (OLE + "Workbook".encode("utf-16-le"), "spreadsheet"),
        (b"%PDF-1.7\n1 0 obj", "damaged"),
        (b"\xff\xd8\xff\xe0 and no more", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(data, cause):
    assert cause in reason(data)


@pytest.mark.parametrize("medium", ["pdf", "docx"])
def test_a_file_cut_short_is_refused(medium):
    data = render("Rent is $900.", medium)
    assert "cut short" in reason(data[: len(data) // 2])


def test_a_pdf_cut_short_in_its_last_revision_is_not_read_as_the_one_before():
    writer = PdfWriter(io.BytesIO(render("Rent is $900.", "pdf")), incremental=True)
    writer.add_annotation(0, FreeText(text="Not so.", rect=(72, 600, 200, 620)))
    data = written(writer)
    assert "Not so." in read_pages("a", data)[0].text
    assert "cut short" in reason(data[: data.rindex(b"/FreeText")])


def test_a_picture_cut_short_is_refused():
    Image.effect_noise((300, 300), 60).save(stream := io.BytesIO(), "JPEG")
    assert "cut short" in reason(stream.getvalue()[:9000])


def test_a_pdf_that_needs_a_password_says_so():
    writer = PdfWriter(io.BytesIO(render("Rent is $900.", "pdf")))
    writer.encrypt("secret", algorithm="AES-256")
    assert "password" in reason(written(writer))
    assert not needs_ocr(written(writer))


def asking_for_adobe(words):
    return PdfWriter(io.BytesIO(render(words, "pdf", 1)))


def saved(writer):
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


def test_a_dynamic_form_is_refused_and_not_read_as_its_stand_in_page():
    writer = asking_for_adobe("Please wait. This form opens only in Adobe Reader.")
    form = DictionaryObject({NameObject("/XFA"): ArrayObject(), NameObject("/Fields"): ArrayObject()})
    writer.root_object[NameObject("/AcroForm")] = form
    with pytest.raises(Refused, match="dynamic"):
        read_pages("a", saved(writer))


def test_a_portfolio_is_refused_and_not_read_as_its_cover():
    writer = asking_for_adobe("Open this PDF portfolio in Adobe Reader.")
    writer.add_attachment("return.pdf", render("Rent is $900.", "pdf", 1))
    writer.root_object[NameObject("/Collection")] = DictionaryObject()
    with pytest.raises(Refused, match="portfolio of other files"):
        read_pages("a", saved(writer))


def test_too_many_pages_are_refused():
    writer = PdfWriter()
    for _ in range(refusal.MAX_PAGES + 1):
        writer.add_blank_page(612, 792)
    assert "1,001 pages" in reason(written(writer))


def test_a_pdf_of_blank_pages_is_refused_as_empty():
    writer = PdfWriter()
    writer.add_blank_page(612, 792)
    assert "empty" in reason(written(writer))


def test_too_large_a_file_is_refused():
    assert "limit is 250 MB" in reason(bytes(refusal.MAX_FILE_BYTES + 1))


@pytest.mark.parametrize("side", [12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    Image.new("1", (8, 8)).save(stream := io.BytesIO(), "PNG")
    png = stream.getvalue()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    assert "megapixels" in reason(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


def test_too_large_a_picture_inside_a_pdf_is_refused():
    Image.new("L", (1000, 1000), 255).save(stream := io.BytesIO(), "PDF")
    data = stream.getvalue().replace(b"/Width 1000\n/Height 1000", b"/Width 99999/Height 9999")
    assert "megapixels" in reason(data)


@pytest.mark.parametrize(
    ("xml", "cause"),
    [(b" " * (refusal.MAX_WORD_XML_BYTES + 1), "limit"), (b'<!DOCTYPE a [<!ENTITY b "c">]><a><body/></a>', "damaged")],
    ids=["expansion", "entities"],
)
def test_a_word_file_that_would_expand_without_end_is_refused(xml, cause):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", xml)
    assert cause in reason(stream.getvalue())
