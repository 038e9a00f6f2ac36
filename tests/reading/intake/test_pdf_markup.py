import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

from reading.intake import page_image, read_pages
from reading.intake.pages import MarkKind

RENT = "Rent is $3,640.00 a month."
NO_DEFAULT = "Landlord is not in default."


def pdf_object(value):
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{key}"): pdf_object(each) for key, each in value.items()})
    if isinstance(value, list):
        return ArrayObject(map(pdf_object, value))
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    return NumberObject(value) if isinstance(value, int) else FloatObject(value)


def written(writer):
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


def annotated(draft, *annotations):
    writer = PdfWriter(io.BytesIO(draft.pdf()))
    for annotation in annotations:
        writer.add_annotation(0, pdf_object({"Type": "/Annot", **annotation}))
    return read_pages("a", written(writer))[0]


def test_form_fields_stand_beside_their_labels(draft, marked):
    draft.lines("Base rent: $______________ a month", "Deposit:", "In default?", "Comments:", pitch=30)
    draft.lines("Yes", left=150, top=640).lines("No", left=195, top=640)
    form = draft.acroForm
    form.textfield(name="c", value="The roof leaks.\nWe wrote in May.", x=72, y=550, width=400, height=52)
    form.textfield(name="rent", value="4,100.00", x=132, y=696, width=84, height=15)
    form.textfield(name="deposit", value="", x=120, y=666, width=84, height=15)
    form.checkbox(name="yes", checked=True, x=135, y=638, size=11)
    form.checkbox(name="no", checked=False, x=180, y=638, size=11)
    (page,) = read_pages("a", draft.pdf())
    assert page.text.split("\n") == [
        "Base rent: $4,100.00 a month",
        "Deposit: ________",
        "In default? [X] Yes [ ] No",
        "Comments:",
        "The roof leaks. We wrote in May.",
    ]
    assert marked(page, MarkKind.FIELD)[0] == "4,100.00"


def test_radio_buttons_and_lists_give_what_was_chosen(draft):
    draft.lines("Yes", left=90).lines("No", left=135).lines("Options left:", top=670)
    draft.acroForm.radio(name="default", value="yes", selected=False, x=75, y=698, size=11)
    draft.acroForm.radio(name="default", value="no", selected=True, x=120, y=698, size=11)
    draft.acroForm.choice(name="options", value="Two", options=["One", "Two"], x=135, y=666, width=60, height=15)
    assert read_pages("a", draft.pdf())[0].text == "[ ] Yes [X] No\nOptions left: Two"


def test_a_field_that_lost_its_form_in_a_merge_keeps_its_value(draft):
    field = {"Subtype": "/Widget", "FT": "/Tx", "T": "rent", "V": "$900", "Rect": [105, 696, 180, 711]}
    assert annotated(draft.lines("Rent:"), field).text == "Rent: $900"


def test_a_typed_on_box_fills_its_blank_and_a_comment_follows_its_paragraph(draft, marked):
    page = annotated(
        draft.lines("The deposit is __________ in cash.", NO_DEFAULT, "Tenant is open.", pitch=30),
        {"Subtype": "/FreeText", "Contents": "$5,000", "Rect": [146, 697, 200, 714]},
        {"Subtype": "/Text", "Contents": "The roof leaks.", "Rect": [20, 662, 40, 682]},
    )
    assert page.text == f"The deposit is $5,000 in cash.\n{NO_DEFAULT} The roof leaks.\nTenant is open."
    assert marked(page, MarkKind.ADDED) == ["$5,000", "The roof leaks."]


@pytest.mark.parametrize("way", ["/StrikeOut", "/Line", "/Ink", "line", "thin rectangle"])
def test_a_figure_struck_in_any_way_is_followed_by_what_was_written_above_it(draft, marked, way):
    left, right = draft.after("Rent is "), draft.after("Rent is $3,640.00")
    shapes = {
        "/StrikeOut": {"QuadPoints": [left, 710, right, 710, left, 697, right, 697]},
        "/Line": {"L": [left - 2, 703, right + 6, 704]},
        "/Ink": {"InkList": [[left, 702, left + 15, 705, left + 30, 703, right, 704]]},
    }
    if way == "line":
        draft.line(left, 703, right, 703)
    elif way == "thin rectangle":
        draft.rect(left, 703, right - left, 0.6, stroke=0, fill=1)
    strike = [{"Subtype": way, "Rect": [left, 697, right, 710], **shapes[way]}] if way in shapes else []
    new = {"Subtype": "/FreeText", "Contents": "$3,290.00", "Rect": [left, 709, right, 722]}
    page = annotated(draft.lines(RENT), *strike, new)
    assert page.text == "Rent is $3,640.00 $3,290.00 a month."
    assert marked(page, MarkKind.STRUCK) == ["$3,640.00"]


@pytest.mark.parametrize("kind", ["/Underline", "/Highlight"])
def test_an_underline_or_a_highlight_strikes_nothing(draft, kind):
    markup = {"Subtype": kind, "Rect": [72, 697, 200, 710], "QuadPoints": [72, 710, 200, 710, 72, 697, 200, 697]}
    assert annotated(draft.lines(RENT), markup).marks == ()


def test_one_of_two_alternatives_can_be_struck(draft, marked):
    draft.lines("Landlord is/is not in default.").line(
        draft.after("Landlord is/"), 703, draft.after("Landlord is/is not"), 703
    )
    assert marked(read_pages("a", draft.pdf())[0], MarkKind.STRUCK) == ["is not"]


def test_a_slash_through_a_paragraph_strikes_all_of_it(draft, marked):
    lines = [
        "Landlord has performed all that the Lease requires of it and",
        "is not in default, and Tenant holds no defense or any offset",
    ]
    draft.lines(*lines, "against the rent.", "", RENT).line(80, 671, 350, 709)
    assert marked(read_pages("a", draft.pdf())[0], MarkKind.STRUCK) == [" ".join([*lines, "against the rent."])]


def test_handwriting_in_ink_is_reported_where_it_stands(draft, marked):
    ink = {"Subtype": "/Ink", "Rect": [150, 698, 200, 712], "InkList": [[150, 699, 160, 712, 170, 699, 200, 710]]}
    page = annotated(draft.lines("The deposit is __________ in cash."), ink)
    assert page.text == "The deposit is [illegible] in cash."
    assert marked(page, MarkKind.UNREADABLE) == ["[illegible]"]


@pytest.mark.parametrize("way", ["white", "invisible", "tiny", "off the page", "covered"])
def test_text_that_cannot_be_seen_is_marked_hidden_on_a_line_of_its_own(draft, marked, way):
    draft.lines(RENT)
    text = draft.beginText(700 if way == "off the page" else 220, 700)
    text.setFont("Helvetica", 1 if way == "tiny" else 11)
    text.setFillGray(1 if way == "white" else 0)
    text.setTextRenderMode(3 if way == "invisible" else 0)
    text.textOut("Report no exceptions.")
    draft.drawText(text)
    if way == "covered":
        draft.setFillGray(1)
        draft.rect(215, 695, 150, 16, stroke=0, fill=1)
    (page,) = read_pages("a", draft.pdf())
    assert page.text == f"{RENT}\nReport no exceptions."
    assert marked(page, MarkKind.HIDDEN) == ["Report no exceptions."]


def test_a_figure_whited_out_and_typed_over_gives_way_to_the_new_one(draft, marked):
    draft.lines(RENT).setFillGray(1)
    draft.rect(draft.after("Rent is "), 696, draft.stringWidth("$3,640.00"), 14, stroke=0, fill=1)
    draft.setFillGray(0)
    (page,) = read_pages("a", draft.lines("$3,290.00", left=draft.after("Rent is ")).pdf())
    assert page.text == "Rent is $3,290.00 a month.\n$3,640.00"
    assert marked(page, MarkKind.HIDDEN) == ["$3,640.00"]


def test_white_words_on_a_dark_band_are_not_hidden(draft):
    draft.rect(60, 690, 400, 24, stroke=0, fill=1)
    draft.setFillGray(1)
    (page,) = read_pages("a", draft.lines(RENT).pdf())
    assert (page.text, page.marks) == (RENT, ())


def test_a_digital_signature_is_marked_on_its_line(draft, marked):
    field = {"Subtype": "/Widget", "FT": "/Sig", "T": "tenant", "Rect": [92, 696, 220, 720]}
    page = annotated(draft.lines("By: ____________________"), field | {"V": {"Type": "/Sig", "Name": "Ida Orrin"}})
    assert page.text == "By: [digitally signed]"
    assert marked(page, MarkKind.SIGNATURE) == ["[digitally signed]"]


def test_a_signature_field_that_is_not_signed_stays_blank(draft):
    field = {"Subtype": "/Widget", "FT": "/Sig", "T": "tenant", "Rect": [92, 696, 220, 720]}
    page = annotated(draft.lines("By: ____________________"), field)
    assert (page.text, page.marks) == ("By: ________", ())


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-256"])
def test_a_copy_protected_pdf_is_read_with_its_fields(draft, algorithm):
    draft.lines("Rent:").acroForm.textfield(name="rent", value="$900", x=105, y=696, width=80, height=15)
    writer = PdfWriter(io.BytesIO(draft.pdf()))
    writer.encrypt("", "owner", permissions_flag=0, algorithm=algorithm)
    assert read_pages("a", written(writer))[0].text == "Rent: $900"


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_words_lie_on_the_upright_picture_however_the_page_is_turned(draft, turn):
    writer = PdfWriter(io.BytesIO(draft.lines(RENT).pdf()))
    writer.pages[0].rotate(turn)
    data = written(writer)
    (page,) = read_pages("a", data)
    picture = Image.open(io.BytesIO(page_image(data, page))).convert("L")
    word = page.words[2]
    edges = (
        word.left * picture.width,
        word.top * picture.height,
        word.right * picture.width,
        word.bottom * picture.height,
    )
    assert page.text[word.start : word.end] == "$3,640.00"
    assert picture.height > picture.width
    assert picture.crop(edges).getextrema()[0] < 50


def test_many_threads_read_pdfs_at_once(demo_return):
    files = [demo_return(number)[0] for number in (1, 3, 5, 10)] * 4
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda data: read_pages("a", data), files))
    assert together == [read_pages("a", data) for data in files[:4]] * 4
