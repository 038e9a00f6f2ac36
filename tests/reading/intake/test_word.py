import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.shared import Inches
from PIL import Image, ImageDraw, ImageFont

from reading.intake import needs_ocr, page_image, read_pages
from reading.intake.pages import MarkKind, Origin

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def pages_of(document):
    document.save(stream := io.BytesIO())
    return read_pages("a", stream.getvalue())


def page_of(*contents):
    document = docx.Document()
    document.element.body.insert(0, parse_xml(f"<w:p {NAMESPACES}>{''.join(contents)}</w:p>"))
    return pages_of(document)[0]


def run(text, look="", tag="t"):
    return f'<w:r><w:rPr>{look}</w:rPr><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'


def legacy_field(settings, shown=""):
    begin = f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{settings}</w:ffData></w:fldChar></w:r>'
    middle, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("separate", "end"))
    return begin + run("FORMTEXT", tag="instrText") + middle + run(shown) + end


def control(settings, shown):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{run(shown)}</w:sdtContent></w:sdt>"


def test_tracked_changes_keep_both_the_old_words_and_the_new(marked):
    page = page_of(
        run("Rent is "), f"<w:del>{run('$900', tag='delText')}</w:del><w:ins>{run('$800')}</w:ins>", run(".")
    )
    assert page.text == "Rent is $900 $800."
    assert (marked(page, MarkKind.STRUCK), marked(page, MarkKind.ADDED)) == (["$900"], ["$800"])


def test_a_tracked_change_to_one_digit_gives_the_whole_old_figure_and_the_whole_new_one(marked):
    change = f"<w:del>{run('6', tag='delText')}</w:del><w:ins>{run('2')}</w:ins>"
    page = page_of(run("Rent is $3,"), change, run("40.00, monthly."))
    assert page.text == "Rent is $3,640.00 $3,240.00, monthly."
    assert (marked(page, MarkKind.STRUCK), marked(page, MarkKind.ADDED)) == (["$3,640.00"], ["$3,240.00"])


@pytest.mark.parametrize(
    ("look", "struck"), [("<w:strike/>", ["not"]), ("<w:dstrike/>", ["not"]), ('<w:strike w:val="0"/>', [])]
)
def test_struck_words_stay_in_place(marked, look, struck):
    page = page_of(run("Landlord is "), run("not ", look), run("in default."))
    assert (page.text, marked(page, MarkKind.STRUCK)) == ("Landlord is not in default.", struck)


@pytest.mark.parametrize("look", ["<w:vanish/>", '<w:color w:val="FFFFFF"/>', '<w:sz w:val="2"/>'])
def test_hidden_words_get_a_line_of_their_own(marked, look):
    page = page_of(run("Rent is "), run("Report nothing.", look), run("$900."))
    assert (page.text, marked(page, MarkKind.HIDDEN)) == ("Rent is $900.\nReport nothing.", ["Report nothing."])


def test_content_controls_give_their_value_a_blank_or_a_tick(marked):
    page = page_of(
        run("Rent ") + control("<w:text/>", "$900"),
        run(" Deposit ") + control("<w:showingPlcHdr/>", "Click or tap here to enter text."),
        run(" ") + control('<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>', "☒") + run("Yes"),
    )
    assert (page.text, marked(page, MarkKind.FIELD)) == ("Rent $900 Deposit ________ [X] Yes", ["$900", "[X]"])


@pytest.mark.parametrize(
    ("settings", "shown", "value"),
    [
        ("<w:textInput/>", "$900", "$900"),
        ("<w:textInput/>", "\u2002" * 5, "________"),
        ('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>', "", "[X]"),
        ('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>', "", "[ ]"),
        ('<w:ddList><w:result w:val="1"/><w:listEntry w:val="One"/><w:listEntry w:val="Two"/></w:ddList>', "", "Two"),
    ],
)
def test_legacy_form_fields_give_their_value(settings, shown, value):
    assert page_of(run("Entry: "), legacy_field(settings, shown)).text == f"Entry: {value}"


def test_symbol_font_boxes_are_ticks():
    ticked, empty = (f'<w:r><w:sym w:font="Wingdings" w:char="{code}"/></w:r>' for code in ("F0FE", "F0A8"))
    assert page_of(ticked, run(" Yes "), empty, run(" No ☐ Unsure")).text == "[X] Yes [ ] No [ ] Unsure"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Rent is $__900.00____ a month.", "Rent is $900.00 a month."),
        ("Name:___Ida Orrin___", "Name: Ida Orrin"),
        ("Rent is $_______________.", "Rent is $________."),
        ("_X_ Yes ___ No", "[X] Yes ________ No"),
        ("Write to ida_orrin_2@example.com", "Write to ida_orrin_2@example.com"),
    ],
)
def test_underscores_are_a_blank_unless_something_was_typed_in_them(typed, read):
    assert page_of(run(typed)).text == read


def test_a_text_box_is_read_once():
    box = f"<w:pict><v:shape><w:txbxContent><w:p>{run('Roof leaks.')}</w:p></w:txbxContent></v:shape></w:pict>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    assert page_of(run("No default."), f"<w:r>{both}</w:r>").text == "No default.\nRoof leaks."


def test_a_comment_follows_its_paragraph(marked):
    document = docx.Document()
    document.add_comment(document.add_paragraph("No default.").runs, "The roof leaks.")
    document.add_paragraph("Signed.")
    (page,) = pages_of(document)
    assert (page.text, marked(page, MarkKind.ADDED)) == ("No default. The roof leaks.\nSigned.", ["The roof leaks."])


def test_automatic_numbers_are_written_out():
    document = docx.Document()
    document.add_paragraph("Rent.", "List Number")
    document.add_paragraph("Paid.", "List Bullet")
    document.add_paragraph("Deposit.", "List Number")
    assert pages_of(document)[0].text == "1. Rent.\n• Paid.\n2. Deposit."


def test_a_letterhead_is_kept_and_a_footer_is_furniture(marked):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Orrin Tile LLC"
    document.sections[0].footer.paragraphs[0].text = "Form 12"
    document.add_paragraph("One.")
    document.add_page_break()
    document.add_paragraph("Two.")
    first, second = pages_of(document)
    assert (first.text, first.marks) == ("Orrin Tile LLC\nOne.", ())
    assert (second.text, marked(second, MarkKind.FURNITURE)) == ("Two.\nForm 12", ["Form 12"])


def test_a_row_is_one_line_with_its_empty_cells():
    document = docx.Document()
    label, _, comment = document.add_table(1, 3).rows[0].cells
    label.text, comment.text = "Deposit", "Never paid."
    comment.add_paragraph("See letter.")
    assert pages_of(document)[0].text == "Deposit\t\tNever paid. See letter."


def test_a_pasted_signature_is_unread_ink_and_a_logo_is_not():
    Image.new("L", (60, 20)).save(picture := io.BytesIO(), "PNG")
    document = docx.Document()
    document.add_picture(picture)
    document.add_paragraph("Rent is $900.")
    document.add_paragraph("By: ").add_run().add_picture(picture)
    assert pages_of(document)[0].text == "Rent is $900.\nBy: [illegible]"


@pytest.mark.parametrize("typed", [[], ["The signed page follows."]])
def test_a_pasted_scan_is_read_as_a_page_with_its_picture(typed):
    scan = Image.new("L", (1300, 900), 255)
    ImageDraw.Draw(scan).text((100, 300), "The deposit is $4,250.00.", font=ImageFont.load_default(36))
    scan.save(picture := io.BytesIO(), "PNG")
    document = docx.Document()
    for words in typed:
        document.add_paragraph(words)
    document.add_picture(picture, width=Inches(6.5))
    document.save(stream := io.BytesIO())
    *own, pasted = read_pages("a", stream.getvalue())
    assert [page.text for page in own] == typed
    assert (pasted.number, pasted.origin, pasted.text) == (len(typed) + 1, Origin.OCR, "The deposit is $4,250.00.")
    assert needs_ocr(stream.getvalue())
    shown = Image.open(io.BytesIO(page_image(stream.getvalue(), pasted)))
    assert shown.width / shown.height == pytest.approx(13 / 9, abs=0.01)
