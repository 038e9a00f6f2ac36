import io
from email.message import EmailMessage

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.shared import Inches
from PIL import Image, ImageDraw, ImageFont

from reading.intake import Refused, needs_ocr, page_image, read_pages
from reading.intake.pages import MarkKind, Origin

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" xmlns:d="urn:drawing" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def pages_of(document):
    document.save(stream := io.BytesIO())
    return read_pages("a", stream.getvalue())


def attach(owner, kind, name, data):
    part = Part(PackURI(name), "application/octet-stream", data, owner.package)
    return owner.relate_to(part, f"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}"), part


def page_of(*contents, document=None):
    document = document or docx.Document()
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


@pytest.mark.parametrize(
    ("settings", "stored", "shown"),
    [
        ("<w:text/>", "$800", "$800"),
        ("<w:showingPlcHdr/>", "$800", "$800"),
        ("<w:text/>", "", "________"),
        ('<w:date><w:dateFormat w:val="MMMM d, yyyy"/></w:date>', "2030-09-03T00:00:00Z", "September 3, 2030"),
        ('<w:dropDownList><w:listItem w:displayText="Yes" w:value="1"/></w:dropDownList>', "1", "Yes"),
        ('<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>', "false", "[ ]"),
    ],
)
def test_a_bound_control_shows_its_stores_value(settings, stored, shown):
    document = docx.Document()
    store = f'<lease xmlns="urn:a"><entry>other</entry><entry>{stored}</entry></lease>'.encode()
    _, part = attach(document.part, "customXml", "/customXml/item9.xml", store)
    attach(part, "customXmlProps", "/customXml/itemProps9.xml", b'<datastoreItem itemID="{AB}"/>')
    binding = '<w:dataBinding w:xpath="/ns0:lease[1]/ns0:entry[2]" w:storeItemID="{ab}"/>'
    assert page_of(run("Entry: "), control(binding + settings, "☒ $900"), document=document).text == f"Entry: {shown}"


def test_a_control_whose_store_is_gone_shows_its_own_words():
    assert page_of(control('<w:dataBinding w:xpath="/a[1]" w:storeItemID="{AB}"/>', "$900")).text == "$900"


@pytest.mark.parametrize("is_on", [True, False])
def test_a_first_or_even_page_header_counts_only_while_it_is_switched_on(is_on):
    document = docx.Document()
    section = document.sections[0]
    section.first_page_header.paragraphs[0].text, section.even_page_header.paragraphs[0].text = "First LLC", "Even LLC"
    section.different_first_page_header_footer = document.settings.odd_and_even_pages_header_footer = is_on
    assert page_of(run("Rent."), document=document).text == ("First LLC\nEven LLC\nRent." if is_on else "Rent.")


@pytest.mark.parametrize("look", ['<w:vertAlign w:val="superscript"/>', '<w:position w:val="7"/>'])
def test_a_raised_note_number_is_no_part_of_the_figure_before_it(look):
    assert page_of(run("Tenant has 3"), run("2", look), run(" options.")).text == "Tenant has 3 options."


def test_an_entry_that_is_lifted_clear_of_its_line_is_still_a_figure():
    lifted = '<w:position w:val="6"/>'
    assert page_of(run("Options: "), run("1", lifted), run("2", lifted)).text == "Options: 12"


ARIAL = '<w:rFonts w:ascii="Arial"/><w:sz w:val="22"/>'


def box_of(words):
    return f"<w:txbxContent><w:p>{run(words, ARIAL)}</w:p></w:txbxContent>" if words else ""


def vml(words, left, width, top=0, settings=""):
    style = f"position:absolute;margin-left:{left}pt;margin-top:{top}pt;width:{width}pt;height:14pt"
    return f'<w:r><w:pict><v:rect style="{style}" {settings}>{box_of(words)}</v:rect></w:pict></w:r>'


def anchored(words, left, width, top=0, origin="paragraph", look="<d:solidFill/>", wrap="wrapNone", height=14):
    left, top, width, height = (round(12700 * each) for each in (left + 90, top, width, height))
    return (
        f'<w:r><w:drawing><d:anchor><d:positionH relativeFrom="page"><d:posOffset>{left}</d:posOffset></d:positionH>'
        f'<d:positionV relativeFrom="{origin}"><d:posOffset>{top}</d:posOffset></d:positionV>'
        f'<d:extent cx="{width}" cy="{height}"/><d:{wrap}/><d:graphic><d:graphicData><d:wsp><d:spPr>{look}</d:spPr>'
        f"{box_of(words)}</d:wsp></d:graphicData></d:graphic></d:anchor></w:drawing></w:r>"
    )


@pytest.mark.parametrize(
    "box",
    [vml("$800.00", 38, 44), anchored("$800.00", 44, 44), anchored("$800.00", 38, 44, top=300, origin="page")],
    ids=["VML", "a little off", "placed on the page"],
)
def test_a_filled_box_over_a_figure_takes_its_place_and_the_estimate_is_marked(marked, box):
    page = page_of(box, run("Rent is $900.00 and the deposit is $500.00.", ARIAL))
    assert page.text == "Rent is $800.00 and the deposit is $500.00.\n$900.00"
    assert marked(page, MarkKind.HIDDEN) == marked(page, MarkKind.UNREADABLE) == ["$900.00"]


def test_a_clear_box_over_a_blank_fills_it_in(marked):
    page = page_of(run("Rent is ____________ a month.", ARIAL), vml("$800.00", 50, 60, settings='filled="f"'))
    assert (page.text, marked(page, MarkKind.UNREADABLE)) == ("Rent is $800.00 a month.", [])


@pytest.mark.parametrize(
    "shape",
    [vml("", 55, 22), anchored("", 56, 16, top=7, height=0, look='<d:prstGeom prst="line"/>')],
    ids=["patch", "line"],
)
def test_a_word_under_a_patch_or_a_drawn_line_is_marked(marked, shape):
    assert marked(page_of(shape, run("Landlord is not in default.", ARIAL)), MarkKind.UNREADABLE) == ["not"]


def test_a_patch_that_is_placed_on_the_page_marks_the_figure_in_line_with_it(marked):
    page = page_of(anchored("", 38, 44, top=300, origin="page"), run("Rent is $900.00 and not $500.00.", ARIAL))
    assert marked(page, MarkKind.UNREADABLE) == ["$900.00"]


@pytest.mark.parametrize("box", [vml("See rider", 300, 60), anchored("See rider", 38, 60, wrap="wrapSquare")])
def test_a_box_that_covers_nothing_follows_its_paragraph(box):
    page = page_of(run("Rent is $900.00.", ARIAL), box)
    assert (page.text, page.marks) == ("Rent is $900.00.\nSee rider", ())


def with_vml_picture(data):
    document = docx.Document()
    link, _ = attach(document.part, "image", "/word/media/page", data)
    picture = f'<v:shape style="width:6in;height:570pt"><v:imagedata r:id="{link}"/></v:shape>'
    document.add_paragraph("Signed page:")._p.append(parse_xml(f"<w:r {NAMESPACES}><w:pict>{picture}</w:pict></w:r>"))
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def test_a_scan_that_is_stored_as_vml_is_read_by_ocr():
    Image.new("L", (60, 20)).save(picture := io.BytesIO(), "PNG")
    assert needs_ocr(with_vml_picture(picture.getvalue()))


def test_a_large_drawing_that_cannot_be_read_is_marked(marked):
    (page,) = read_pages("a", with_vml_picture(b"\x01\0\0\0" + bytes(36) + b" EMF"))
    assert marked(page, MarkKind.UNREADABLE)[-1].endswith("[see original]")


def with_chunk(data):
    document = docx.Document()
    document.add_paragraph("Before.")
    link, _ = attach(document.part, "aFChunk", "/word/chunk", data)
    document.add_paragraph("After.")._p.addprevious(parse_xml(f'<w:altChunk {NAMESPACES} r:id="{link}"/>'))
    return document


def web_archive():
    message = EmailMessage()
    message.set_content("<html><p>Peña is <s>not</s> in default.", subtype="html", cte="quoted-printable")
    return message.as_bytes()


def inner_word_file():
    document = docx.Document()
    paragraph = document.add_paragraph("Peña is ")
    paragraph.add_run("not").font.strike = True
    paragraph.add_run(" in default.")
    document.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "<p>Peña is <s>not</s> in default.</p>".encode(),
        web_archive(),
        rb"{\rtf1 Pe\'f1a is {\strike not} in default.}",
        inner_word_file(),
        "Peña is n\u0336o\u0336t\u0336 in default.".encode("utf-16"),
    ],
    ids=["HTML", "MHT", "RTF", "DOCX", "text"],
)
def test_a_document_set_inside_a_word_file_is_read_in_its_place(marked, data):
    (page,) = pages_of(with_chunk(data))
    assert (page.text, marked(page, MarkKind.STRUCK)) == ("Before.\nPeña is not in default.\nAfter.", ["not"])


def test_a_word_file_that_holds_a_format_which_is_not_read_is_refused():
    with pytest.raises(Refused, match="format that is not read"):
        pages_of(with_chunk(b"Rar!\x1a\x07\x00"))


def test_an_accent_that_is_stored_apart_joins_its_letter():
    assert page_of(run("Pen\u0303a")).text == read_pages("a", "Pen\u0303a".encode())[0].text == "Pe\xf1a"
