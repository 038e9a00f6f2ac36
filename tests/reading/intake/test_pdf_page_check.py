import io

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject
from reportlab.lib.utils import ImageReader

from reading.intake import needs_ocr, read_pages
from reading.intake.pages import MarkKind, Origin
from reading.intake.pdf import pdf_page
from tests.reading.intake.test_pdf_markup import NO_DEFAULT, RENT, annotated, pdf_object, written

OLD, NEW = "$3,640.00", "$3,290.00"
LEFT, WIDTH = 109.3, 49  # of the figure in RENT
PLACE = [LEFT - 1, 697, LEFT + WIDTH + 1, 711]


def page_of(data):
    assert not needs_ocr(data)
    (page,) = read_pages("a", data)
    return page


def patch(draft, colour, left=LEFT - 1, width=WIDTH + 2, bottom=697, height=14):
    draft.setFillColor(colour)
    draft.rect(left, bottom, width, height, stroke=0, fill=1)
    draft.setFillGray(0)
    return draft


def snip(new_draft, words):
    picture = pdf_page(new_draft().lines(words, left=1, top=781).pdf(), 1)
    return ImageReader(picture.crop((0, 0, 142, 39)))


def stream(writer, content, **entries):
    made = DecodedStreamObject()
    made.set_data(content.encode())
    made.update(pdf_object(entries))
    return writer._add_object(made)


def letter_table(writer, names):
    pairs = " ".join(f"<{ord(letter):02x}> <{ord(name):04x}>" for letter, name in names.items())
    return stream(
        writer, f"1 begincodespacerange <00> <ff> endcodespacerange {len(names)} beginbfchar {pairs} endbfchar"
    )


def with_content(draft, content):
    """The page, with these operators drawn after it."""
    writer = PdfWriter(io.BytesIO(draft.pdf()))
    page = writer.pages[0]
    page[NameObject("/Contents")] = stream(writer, f"q {page.get_contents().get_data().decode()} Q {content}")
    return writer


@pytest.mark.parametrize("colour", ["white", "lightgrey", "lightyellow", "skyblue"])
def test_a_figure_typed_on_a_patch_of_any_tint_replaces_the_one_under_it(draft, marked, colour):
    page = page_of(patch(draft.lines(RENT), colour).lines(NEW, left=LEFT).pdf())
    assert page.text == f"Rent is {NEW} a month.\n{OLD}"
    assert marked(page, MarkKind.HIDDEN) == [OLD]


def test_a_figure_that_is_clipped_away_is_hidden(draft):
    draft.saveState()
    hole = draft.beginPath()
    hole.rect(0, 0, 612, 792)
    hole.rect(LEFT - 1, 697, WIDTH + 2, 14)
    draft.clipPath(hole, stroke=0)
    draft.lines(RENT).restoreState()
    assert page_of(draft.lines(NEW, left=LEFT).pdf()).text == f"Rent is {NEW} a month.\n{OLD}"


def test_words_and_ticks_on_a_layer_that_is_off_are_not_read(draft):
    draft.lines("Rent is").lines("In default?", top=670).lines("Yes", left=150, top=670).rect(136, 669, 10, 10)
    writer = with_content(draft, f"/OC /L BDC BT /F1 11 Tf 110 700 Td ({OLD}) Tj ET 138 671 m 144 677 l S EMC")
    layer = writer._add_object(pdf_object({"Type": "/OCG", "Name": "Prefilled"}))
    writer.pages[0]["/Resources"][NameObject("/Properties")] = pdf_object({"L": layer})
    writer.root_object[NameObject("/OCProperties")] = pdf_object({"OCGs": [layer], "D": {"OFF": [layer]}})
    assert page_of(written(writer)).text == f"Rent is\nIn default? [ ] Yes\n{OLD}"


def test_a_strike_that_was_whited_out_with_its_figure_does_not_strike_the_new_one(draft, marked):
    draft.lines(RENT).line(LEFT, 703.5, LEFT + WIDTH, 703.5)
    page = page_of(patch(draft, "white").lines(NEW, left=LEFT).pdf())
    assert (page.text.split("\n")[0], marked(page, MarkKind.STRUCK)) == (f"Rent is {NEW} a month.", [])


@pytest.mark.parametrize("way", ["black", "red", "deleted", "half", "/Square", "/Highlight"])
def test_a_figure_that_is_blacked_out_is_gone_and_marked(draft, marked, way):
    if way == "deleted":
        page = page_of(patch(draft.lines("Rent is").lines("a month.", left=163), "black").pdf())
    elif way == "half":
        page = page_of(patch(draft.lines(RENT), "black", left=LEFT + 15, width=34).pdf())
    elif way.startswith("/"):
        left, bottom, right, top = PLACE
        quad = [left, top, right, top, left, bottom, right, bottom]
        black = {"Subtype": way, "Rect": PLACE, "C": [0, 0, 0], "IC": [0, 0, 0], "QuadPoints": quad}
        page = annotated(draft.lines(RENT), black)
    else:
        page = page_of(patch(draft.lines(RENT), way).pdf())
    assert page.text.split("\n")[0] == "Rent is [illegible] a month."
    assert marked(page, MarkKind.BLACKED_OUT) == marked(page, MarkKind.STRUCK) == ["[illegible]"]


def typed_over(draft):
    writer = PdfWriter(io.BytesIO(draft.pdf()))
    look = stream(
        writer, f"1 g 0 0 51 14 re f 0 g BT /F1 11 Tf 1 3 Td ({NEW}) Tj ET", Subtype="/Form", BBox=[0, 0, 51, 14]
    )
    writer.add_annotation(0, pdf_object({"Subtype": "/FreeText", "Contents": NEW, "Rect": PLACE, "AP": {"N": look}}))
    return written(writer)


def test_a_typed_on_box_with_a_fill_replaces_the_figure_under_it(draft):
    assert page_of(typed_over(draft.lines(RENT))).text == f"Rent is {NEW} a month.\n{OLD}"


def test_a_field_whose_picture_shows_another_figure_than_its_value_is_in_doubt(draft, marked):
    draft.lines("Rent:", "Deposit:", pitch=30)
    draft.acroForm.textfield(name="rent", value="$3,640.00", x=120, y=696, width=80, height=15)
    draft.acroForm.textfield(name="deposit", value="$4,100.00", x=120, y=666, width=80, height=15)
    writer = PdfWriter(io.BytesIO(draft.pdf()))
    for field, value in zip(writer.pages[0].annotations, ("3290", "4100"), strict=True):
        field.get_object()[NameObject("/V")] = pdf_object(value)
    assert marked(page_of(written(writer)), MarkKind.UNREADABLE) == ["3290"]


@pytest.mark.parametrize(("colour", "reads"), [([1, 1, 1], "Rent is"), ([0, 0, 0], "Rent is [illegible]")])
def test_a_typed_on_box_that_is_itself_covered_is_hidden(draft, colour, reads):
    writer = PdfWriter(io.BytesIO(draft.lines("Rent is", top=600).pdf()))
    look = stream(writer, f"BT /F1 11 Tf 1 3 Td ({NEW}) Tj ET", Subtype="/Form", BBox=[0, 0, 51, 14])
    place = {"Rect": [108, 597, 159, 611]}
    writer.add_annotation(0, pdf_object({"Subtype": "/FreeText", "Contents": NEW, "AP": {"N": look}} | place))
    writer.add_annotation(0, pdf_object({"Subtype": "/Square", "C": colour, "IC": colour} | place))
    assert page_of(written(writer)).text == f"{reads}\n{NEW}"


def test_a_box_typed_over_a_figure_of_a_scan_replaces_it(draft, new_draft):
    scan = pdf_page(new_draft().lines(RENT, NO_DEFAULT, pitch=30).pdf(), 1).convert("L")
    draft.drawImage(ImageReader(scan), 0, 0, 612, 792)
    assert read_pages("a", typed_over(draft))[0].text == f"Rent is {NEW} a month.\n{NO_DEFAULT}"


def test_a_notes_icon_and_a_signing_services_anchor_hide_nothing_and_need_no_ocr(draft, new_draft):
    draft.lines(RENT).lines("By:", top=600).setFillGray(1)
    draft.lines("signhere", left=100, top=600).drawImage(snip(new_draft, "Ida Orrin"), 95, 597, 51, 14)
    page = annotated(draft, {"Subtype": "/Text", "Contents": "See lease.", "Rect": [120, 695, 140, 715]})
    assert (page.origin, page.text) == (Origin.PDF, f"{RENT} See lease.\nBy: [illegible]\nsignhere")


def test_a_plain_picture_is_a_patch_like_any_other(draft):
    draft.lines(RENT).drawImage(ImageReader(Image.new("L", (4, 4), 255)), LEFT - 1, 697, WIDTH + 2, 14)
    assert page_of(draft.lines(NEW, left=LEFT).pdf()).text == f"Rent is {NEW} a month.\n{OLD}"


def test_a_picture_pasted_over_a_figure_is_read_in_its_place(draft, new_draft):
    draft.lines(RENT, NO_DEFAULT, pitch=30).drawImage(snip(new_draft, NEW), LEFT - 1, 697, 51, 14)
    data = draft.pdf()
    (page,) = read_pages("a", data)
    assert needs_ocr(data)
    assert (page.origin, page.text) == (Origin.OCR, f"Rent is {NEW} a month.\n{NO_DEFAULT}")


@pytest.mark.parametrize("text", ["under", "over"])
def test_a_scan_is_read_itself_whatever_text_lies_under_or_over_it(draft, new_draft, text):
    scan = ImageReader(pdf_page(new_draft().lines(*[RENT.replace(OLD, NEW)] * 12).pdf(), 1, 1100))
    for part in ("text", "scan") if text == "under" else ("scan", "text"):
        draft.lines(*[RENT] * 12) if part == "text" else draft.drawImage(scan, 0, 0, 612, 792)
    assert needs_ocr(draft.pdf())


@pytest.mark.parametrize("way", ["one digit", "half a digit", "short figure", "snip in a gap"])
def test_a_figure_that_the_text_holds_only_in_part_is_read_from_the_picture(draft, new_draft, way):
    if way == "one digit":
        patch(draft.lines(RENT), "white", left=LEFT + 15.3, width=6.1).lines("2", left=LEFT + 15.3)
    elif way == "half a digit":
        patch(draft.lines("Options: 8"), "white", left=draft.after("Options: "), width=2.6)
    elif way == "short figure":  # PDFium drops the new letters that stand on their like
        patch(draft.lines("Ends in 2029"), "white", left=110).lines("2028", left=draft.after("Ends in "))
    else:
        draft.lines("The monthly rent is").drawImage(snip(new_draft, NEW), 170, 697, 51, 14)
    assert needs_ocr(draft.pdf())


@pytest.mark.parametrize(
    ("mapped", "is_wrong"),
    [
        ({}, False),
        ({"6": "8"}, True),
        ({"3": "#", "6": "&"}, True),
        (dict(zip("Rentisamoh", "5HQWLVDPRK", strict=True)), True),
    ],
    ids=["right", "one digit", "digits as signs", "every letter"],
)
def test_a_font_that_calls_its_letters_by_wrong_names_is_not_believed(draft, mapped, is_wrong):
    writer = PdfWriter(io.BytesIO(draft.lines(RENT).pdf()))
    table = letter_table(writer, {letter: mapped.get(letter, letter) for letter in RENT})
    writer.pages[0]["/Resources"]["/Font"]["/F1"][NameObject("/ToUnicode")] = table
    assert needs_ocr(written(writer)) == is_wrong


def type_3(draft, words, *, mapped):
    """Set in printer's dots, as old drivers do, so that its nominal size is an eighth of a point."""
    writer = with_content(draft, f"BT /T 1 Tf 0.12 0 0 0.12 110 700 Tm ({words}) Tj ET")
    strokes = {"1": "25 0 m 25 66 l", "7": "5 63 m 45 63 l 20 0 l"}
    glyphs = {f"g{digit}": stream(writer, f"50 0 0 -20 50 90 d1 7 w {path} S") for digit, path in strokes.items()}
    font = {"Type": "/Font", "Subtype": "/Type3", "FontBBox": [0, -20, 50, 90], "FontMatrix": [1, 0, 0, 1, 0, 0]}
    font |= {"FirstChar": 49, "LastChar": 55, "Widths": [50] * 7, "CharProcs": glyphs}
    font["Encoding"] = {"Differences": [49, "/g1", 55, "/g7"]}
    font |= {"ToUnicode": letter_table(writer, {"1": "1", "7": "7"})} if mapped else {}
    writer.pages[0]["/Resources"]["/Font"][NameObject("/T")] = pdf_object(font)
    return written(writer)


def test_a_type_3_font_is_as_large_as_it_draws(draft):
    page = page_of(type_3(draft.lines("Rent is"), "717", mapped=True))
    assert (page.text, page.marks) == ("Rent is 717", ())


def test_one_entry_in_a_font_with_no_table_of_letters_is_read_from_the_picture(draft):
    assert needs_ocr(type_3(draft.lines("Rent is", *[NO_DEFAULT] * 9), "717", mapped=False))


@pytest.mark.parametrize("way", ["picture", "thick bar", "one digit"])
def test_anything_else_drawn_through_a_negation_or_a_figure_leaves_it_in_doubt(draft, marked, way):
    draft.lines(NO_DEFAULT, RENT, pitch=30)
    left = draft.after("Landlord is ")
    if way == "picture":
        draft.drawImage(ImageReader(Image.new("L", (4, 1), 0)), left, 702, 16, 1)
    elif way == "thick bar":
        patch(draft, "black", left, width=16, bottom=702, height=2.8)
    else:
        draft.line(LEFT + 15, 673.5, LEFT + 22, 673.5)
    page = page_of(draft.pdf())
    assert marked(page, MarkKind.UNREADABLE) == [OLD if way == "one digit" else "not", "[illegible]"]


def test_a_highlight_and_a_watermark_leave_a_figure_alone(draft):
    draft.setStrokeGray(0.85)
    draft.rect(60, 703, 300, 60)
    page = page_of(patch(draft, "lime", left=LEFT + 12).lines(RENT).pdf())
    assert (page.text, page.marks) == (RENT, ())
