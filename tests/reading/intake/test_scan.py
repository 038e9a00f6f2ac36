import io
import math
import sys
from itertools import pairwise

import pytest
from PIL import Image, ImageOps
from pypdf import PdfWriter
from pypdf.annotations import FreeText
from reportlab.lib.utils import ImageReader

from evals.rendering import Style, printed_text, render
from evals.rendering.scan import scan_pages, scan_pdf
from reading.intake import Refused, needs_ocr, page_image, read_pages
from reading.intake.pages import MarkKind, Origin
from reading.intake.scan.process import OCR, OcrProcess

RENT = "The monthly base rent now payable is $4,287.50."
DEPOSIT = "Landlord holds a security deposit of $4,083.33."
MARKED_UP = """Base rent is presently ~~$3,640.00~~ <<$3,290.00 under the amendment>> per month.
Landlord holds a deposit of __$13,850.00__ and prepaid rent of $________ for Tenant.
Tenant has ~~no~~ option to renew. Is Landlord in default? [X] Yes [ ] No
| Rent paid ahead of its due date, beyond the current month, as the books of Tenant show it | None |
| Security | |
| Options | 1 |"""


class Shelf(dict):
    def put(self, page):
        self[page.number] = page


def picture_of(text, **style):
    return scan_pages(render(text, "pdf", Style()), Style(**style))[0]


def saved(picture, kind, **options):
    picture.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


def test_a_marked_up_scan_keeps_its_strike_outs_blanks_ticks_and_cells(marked):
    (page,) = read_pages("a", render(MARKED_UP, "scan", Style(skew=1.4, turn=90)))
    assert page.text == printed_text(MARKED_UP)
    assert marked(page, MarkKind.STRUCK) == ["$3,640.00", "no"]
    assert marked(page, MarkKind.ADDED) == ["$3,290.00 under the amendment"]


def test_pen_marks_on_a_scan_are_ticks_strike_outs_or_unread_ink(draft, marked):
    draft.lines(
        "Is Landlord in default?", "Rent is paid through December of this year.", "The deposit held is", pitch=40
    )
    draft.lines("Yes", left=206).lines("No", left=251).lines("Our Ohio Office is OPEN, DOOR 100.", top=580)
    draft.rect(192, 699, 10, 10)
    draft.rect(237, 699, 10, 10)
    draft.line(193, 704, 196, 700)
    draft.line(196, 700, 204, 713)
    draft.bezier(
        draft.after("Rent is paid "), 662, 150, 665, 190, 662, draft.after("Rent is paid through December"), 664
    )
    scrawl = [(200 + step + 9 * math.cos(step * 1.3), 624 + 9 * math.sin(step * 0.9)) for step in range(50)]
    for start, end in pairwise(scrawl):
        draft.line(*start, *end)
    (page,) = read_pages("a", scan_pdf(draft.pdf(), Style(skew=-0.8)))
    lines = page.text.split("\n")
    assert (lines[0], lines[3]) == ("Is Landlord in default? [X] Yes [ ] No", "Our Ohio Office is OPEN, DOOR 100.")
    assert marked(page, MarkKind.STRUCK) == ["through December"]
    assert lines[2].split() == ["The", "deposit", "held", "is", *marked(page, MarkKind.UNREADABLE)]
    assert len(marked(page, MarkKind.UNREADABLE)) == 1


def test_a_table_whose_rules_scanned_only_in_places_keeps_its_rows(draft):
    rows = [("Statement", "True", "False"), ("Rent is paid", "[X]", "[ ]"), ("Owner is in default", "[ ]", "[X]")]
    for column, left in enumerate((80, 300, 400)):
        draft.lines(*(row[column] for row in rows), left=left, pitch=21)
    draft.setLineWidth(0.4)
    draft.setDash([30, 4, 1, 3, 1, 3, 1, 40])
    for y in (714, 693, 672, 651):
        draft.line(74, y, 500, y)
    draft.line(294, 714, 294, 651)
    (page,) = read_pages("a", scan_pdf(draft.pdf(), Style(skew=0.6)))
    assert (page.text, page.marks) == ("\n".join("\t".join(row) for row in rows), ())


def test_a_dim_photo_taken_sideways_is_read_and_its_words_lie_on_its_picture():
    photo = ImageOps.colorize(picture_of(RENT, skew=7, turn=270, bilevel=False), "#303030", "#a89f8a")
    data = saved(photo, "JPEG")
    (page,) = read_pages("a", data)
    picture = Image.open(io.BytesIO(page_image(data, page))).convert("L")
    word = page.words[-1]
    edges = (
        word.left * picture.width,
        word.top * picture.height,
        word.right * picture.width,
        word.bottom * picture.height,
    )
    assert (page.text, page.marks) == (RENT, ())
    assert picture.crop(edges).getextrema()[0] < 90


def test_a_png_with_a_transparent_ground_is_read():
    picture = Image.new("RGBA", (1700, 400))
    picture.putalpha(ImageOps.invert(picture_of(RENT).convert("L")).crop((0, 0, 1700, 400)))
    assert read_pages("a", saved(picture, "PNG"))[0].text == RENT


def test_a_fax_is_saved_page_by_page_and_no_page_is_read_twice():
    class FailingShelf(Shelf):
        def put(self, page):
            super().put(page)
            if page.number == 1:
                raise ConnectionError

    first, second = (
        picture_of(text, bilevel=False).crop((0, 0, 1700, 400)).resize((1700, 200)).convert("1", dither=0)
        for text in (RENT, DEPOSIT)
    )
    data = saved(first, "TIFF", save_all=True, append_images=[second], compression="group4", dpi=(204, 98))
    shelf, before = FailingShelf(), OCR.pages_read
    with pytest.raises(ConnectionError):
        read_pages("a", data, shelf)
    assert [page.text for page in read_pages("a", data, shelf)] == [RENT, DEPOSIT]
    assert read_pages("a", data, shelf) == [shelf[1], shelf[2]]
    assert OCR.pages_read - before == 2


def test_only_the_scanned_page_of_a_pdf_is_ocred_though_it_has_a_stamp_and_typing_on_it(draft, marked):
    draft.lines(RENT).showPage()
    draft.drawImage(ImageReader(picture_of(f"{DEPOSIT}\nPrepaid rent: ______________").convert("L")), 0, 0, 612, 792)
    draft.lines("DocuSign Envelope ID: 0A1B2C3D-1111-2222-3333-444455556666", left=20, top=775)
    writer = PdfWriter(io.BytesIO(draft.pdf()))
    writer.add_annotation(1, FreeText(text="$750.00", rect=(142, 679, 200, 694)))
    writer.write(stream := io.BytesIO())
    shelf = Shelf()
    text, scan = read_pages("a", stream.getvalue(), shelf)
    assert needs_ocr(stream.getvalue())
    assert (text.origin, scan.origin, list(shelf)) == (Origin.PDF, Origin.OCR, [2])
    assert scan.text.split("\n")[1:] == [DEPOSIT, "Prepaid rent: $750.00"]
    assert marked(scan, MarkKind.SIGNATURE)[0].startswith("DocuSign Envelope ID")


@pytest.mark.parametrize(
    ("ground", "scanned"), [("", False), (f"{RENT} {DEPOSIT}\n" * 8, True)], ids=["letterhead", "scan"]
)
def test_much_text_over_a_picture_needs_ocr_only_if_the_picture_has_words(draft, ground, scanned):
    draft.drawImage(ImageReader(picture_of(f"# Orrin Tile\n{ground}", dpi=100).convert("L")), 0, 0, 612, 792)
    assert needs_ocr(draft.lines(*[f"{RENT} {DEPOSIT}"] * 20, top=380).pdf()) == scanned


def test_a_page_that_takes_too_long_is_refused():
    with pytest.raises(Refused, match=r"page 3 ran past the limit of 0\.05 seconds"):
        OcrProcess(seconds=0.05).read(Image.new("RGB", (900, 900)), 3)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
def test_a_page_that_takes_too_much_memory_is_refused():
    with pytest.raises(Refused, match="limit of 120 MB of memory"):
        OcrProcess(memory=120 * 1024 * 1024).read(picture_of(RENT).convert("RGB"), 1)
