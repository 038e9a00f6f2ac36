import io

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject

from reading.intake import Refused, read_pages, refusal
from reading.intake.pdf.attachments import pdf_members
from tests.reading.intake.test_pdf_markup import RENT, pdf_object, written

RIDER = b"The rent was cut to $3,290.00 in May."


def members(writer):
    return pdf_members(written(writer), spend=lambda size: None)


def clip(writer, name, content):
    spec = pdf_object({"Type": "/Filespec", "F": name})
    if content is not None:
        stream = DecodedStreamObject()
        stream.set_data(content)
        spec[NameObject("/EF")] = pdf_object({})
        spec["/EF"][NameObject("/F")] = writer._add_object(stream)
    annotation = pdf_object({"Type": "/Annot", "Subtype": "/FileAttachment", "Rect": [420, 548, 432, 566]})
    annotation[NameObject("/FS")] = spec
    writer.add_annotation(0, annotation)


@pytest.fixture
def writer(draft):
    return PdfWriter(io.BytesIO(draft.lines(RENT).pdf()))


@pytest.mark.parametrize("where", ["pane", "clip", "pane and clip"])
def test_an_attached_file_is_a_member_beside_the_pages_which_are_not_unpacked_again(writer, where):
    if "pane" in where:
        writer.add_attachment("rider.txt", RIDER)
    if "clip" in where:
        clip(writer, "rider.txt", RIDER)
    (name, pages, _), rider = members(writer)
    assert (name, read_pages(name, pages)[0].text, rider) == ("pages.pdf", RENT, ("rider.txt", RIDER, ""))
    assert pdf_members(pages, spend=lambda size: None) == []


def test_a_portfolio_gives_its_files_and_not_its_cover(draft):
    writer = PdfWriter(io.BytesIO(draft.lines("Ouvrez ce porte-documents dans Acrobat.").pdf()))
    writer.add_attachment("rider.txt", RIDER)
    writer.root_object[NameObject("/Collection")] = pdf_object({})
    assert members(writer) == [("rider.txt", RIDER, "")]


def test_a_pdf_that_holds_only_its_producers_settings_is_one_document(writer):
    writer.add_attachment("Standard.joboptions", b"<< /CompatibilityLevel 1.4 >>")
    assert members(writer) == []


def test_a_file_that_is_missing_or_too_large_is_refused_alone(writer, monkeypatch):
    monkeypatch.setattr(refusal, "MAX_FILE_BYTES", 5000)
    writer.add_attachment("plans.txt", b"0" * 5001)
    clip(writer, "lost.docx", None)
    pages, large, lost = members(writer)
    assert (pages[2], large[1], lost[1]) == ("", b"", b"")
    assert "limit" in large[2]
    assert "does not hold it" in lost[2]


def test_no_more_files_are_taken_once_the_allowance_is_spent(writer):
    def spend(size):
        sizes.append(size)
        raise Refused("Too much.")

    sizes = []
    writer.add_attachment("a.txt", RIDER)
    writer.add_attachment("b.txt", RIDER + b".")
    with pytest.raises(Refused, match="Too much"):
        pdf_members(written(writer), spend)
    assert sizes == [len(RIDER)]
