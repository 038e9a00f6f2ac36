import pytest
from reportlab.platypus import Paragraph, Table

from reading.intake import read_pages
from reading.intake.pages import MarkKind

LONG = "Tenant has accepted the Premises and has neither assigned the Lease nor sublet any part of"


def lines_of(draft):
    return read_pages("a", draft.pdf())[0].text.split("\n")


def test_fields_items_and_headings_stay_apart_without_extra_spacing(draft):
    lines = [
        "Tenant: Orrin Tile LLC",
        "Suite: 210",
        f"1. {LONG}",
        "the space.",
        f"2. {LONG}.",
        "3. No deposit is held.",
    ]
    draft.setFont("Helvetica-Bold", 11)
    draft.drawString(72, 714, LONG.title())
    draft.setFont("Helvetica", 11)
    assert lines_of(draft.lines(*lines)) == [LONG.title(), *lines[:2], f"1. {LONG} the space.", *lines[4:]]


def test_a_run_on_list_that_wraps_at_a_letter_stays_one_paragraph(draft):
    lines = [
        "Tenant confirms that (a) the Lease is in force and has not been changed in any way at all;",
        "(b) it is open.",
    ]
    assert lines_of(draft.lines(*lines)) == [" ".join(lines)]


def test_a_double_spaced_paragraph_is_one_line(draft):
    assert lines_of(draft.lines(LONG, "the space.", "Rent is $900.", pitch=26)) == [
        f"{LONG} the space.",
        "Rent is $900.",
    ]


def test_a_hanging_number_is_not_a_cell(draft):
    draft.lines("1.", "", "2.").lines(LONG, "the space.", "Rent is $900.", left=108)
    assert lines_of(draft) == [f"1. {LONG} the space.", "2. Rent is $900."]


def test_a_word_broken_at_the_margin_is_mended_and_a_compound_is_kept(draft):
    draft.lines(f"{LONG} pay-", f"ment {LONG} five-", "year term.")
    assert lines_of(draft) == [f"{LONG} payment {LONG} five-year term."]


@pytest.mark.parametrize("align", ["TOP", "MIDDLE", "BOTTOM"])
@pytest.mark.parametrize("rules", ["GRID", "LINEBELOW", None])
def test_wrapped_and_empty_cells_stay_in_their_rows(draft, rules, align):
    rows = [
        ["Item", "Entry", "Comment"],
        ["Rent paid ahead, beyond the current month", "$0.00", ""],
        ["Security deposit", "", "We never paid one, as the side letter says"],
        ["Options", "2", "Five years each"],
    ]
    style = [("VALIGN", (0, 0), (-1, -1), align)] + ([(rules, (0, 0), (-1, -1), 0.5, "black")] if rules else [])
    table = Table([[Paragraph(cell) for cell in row] for row in rows], [150, 100, 150], style=style)
    table.wrapOn(draft, 400, 400)
    table.drawOn(draft, 72, 500)
    assert lines_of(draft) == ["\t".join(row) for row in rows]


def test_a_nearly_full_cell_is_parted_from_the_next_by_the_gutter_of_the_row_below(draft):
    draft.lines("Center", "Retailer").lines("Heron Landing Center", "Coquina", left=140)
    draft.lines("Bay", "Area", left=260).lines("A-5", "1,800", left=330)
    assert lines_of(draft) == ["Center\tHeron Landing Center\tBay\tA-5", "Retailer\tCoquina\tArea\t1,800"]


def test_two_columns_are_read_one_after_the_other(draft):
    left = [
        "1. The monthly base rent that is now payable",
        *["under the Lease and each of its amendments"] * 4,
        "is $900.",
    ]
    right = [
        "2. The security deposit that Landlord holds",
        *["under the Lease and each of its amendments"] * 4,
        "is nil.",
    ]
    draft.drawCentredString(306, 730, "TENANT ESTOPPEL CERTIFICATE")
    draft.lines(*left).lines(*right, left=320, top=695)
    assert lines_of(draft) == ["TENANT ESTOPPEL CERTIFICATE", " ".join(left), " ".join(right)]


def test_a_drawn_blank_reads_as_one_and_an_underline_does_not(draft, marked):
    draft.lines("The deposit is $", "Rent is $900.00 a month.", pitch=30).drawString(230, 700, "in cash.")
    draft.line(draft.after("The deposit is $"), 698, 226, 698)
    draft.line(draft.after("Rent is "), 668.5, draft.after("Rent is $900.00"), 668.5)
    (page,) = read_pages("a", draft.pdf())
    assert (page.text, page.marks) == ("The deposit is $________ in cash.\nRent is $900.00 a month.", ())


def test_text_laid_over_a_blank_takes_its_place_even_when_it_overflows(draft, marked):
    draft.lines("Rent is $__________ a month and the term ends on ________.")
    draft.drawString(draft.after("Rent is $_"), 703, "4,100.00")
    draft.drawString(draft.after("Rent is $__________ a month and the term ends on "), 702, "January 31, 2029")
    (page,) = read_pages("a", draft.pdf())
    assert page.text == "Rent is $4,100.00 a month and the term ends on January 31, 2029."
    assert marked(page, MarkKind.FIELD) == ["4,100.00", "January 31, 2029"]


def test_underscores_left_around_a_typed_value_are_dropped(draft):
    draft.lines("Rent is $__900.00____ a month.", "Dated ________, 20__", "__X__ Yes ____ No", pitch=30)
    assert lines_of(draft) == ["Rent is $900.00 a month.", "Dated ________, 20 ________", "[X] Yes ________ No"]


@pytest.mark.parametrize("tick", ["cross", "letter", "dingbat"])
def test_drawn_tick_boxes_are_read(draft, tick):
    draft.lines("In default?").lines("Yes", left=150).lines("No", left=195)
    draft.rect(136, 699, 10, 10)
    draft.rect(181, 699, 10, 10)
    if tick == "cross":
        draft.line(181, 699, 191, 709)
        draft.line(181, 709, 191, 699)
    else:
        draft.setFont("Helvetica" if tick == "letter" else "ZapfDingbats", 10)
        draft.drawString(182.5, 700.5, "X" if tick == "letter" else "✔")
    assert lines_of(draft) == ["In default? [ ] Yes [X] No"]


def test_stamps_and_page_numbers_never_land_in_a_sentence(draft, marked):
    draft.lines(LONG, "the space.").lines("Page 1 of 2", left=300, top=693).lines("- 1 -", left=300, top=40)
    draft.lines("DocuSign Envelope ID: 0A1B2C3D-1111-2222-3333-444455556666", left=20, top=775)
    draft.translate(200, 660)
    draft.rotate(30)
    draft.setFont("Helvetica-Bold", 40)
    draft.drawString(0, 0, "RECEIVED")
    (page,) = read_pages("a", draft.pdf())
    lines = page.text.split("\n")
    assert len(lines) == 5
    assert sorted(marked(page, MarkKind.FURNITURE)) == sorted(line for line in lines if line != f"{LONG} the space.")
    assert marked(page, MarkKind.SIGNATURE) == lines[:1]


def test_a_note_in_the_margin_follows_the_paragraph_that_it_stands_by(draft, marked):
    draft.lines(LONG, "the space.", "", LONG, "the yard.")
    draft.setFillColorRGB(0, 0, 0.8)
    (page,) = read_pages("a", draft.lines("Except the", "back room", left=540).pdf())
    assert page.text == f"{LONG} the space. Except the back room\n{LONG} the yard."
    assert marked(page, MarkKind.ADDED) == ["Except the back room"]


def test_a_forms_own_italics_and_coloured_headings_are_not_written_in(draft, marked):
    draft.lines(LONG)
    draft.setFont("Helvetica-Oblique", 11)
    draft.lines("(check one)", "If yes, explain below.", top=670, pitch=30)
    draft.setFont("Helvetica-Bold", 11)
    draft.setFillColorRGB(0, 0, 0.8)
    assert marked(read_pages("a", draft.lines("Exceptions", top=600).pdf())[0], MarkKind.ADDED) == []


@pytest.mark.parametrize(
    ("cells", "boxed", "reads"),
    [
        ("3175.00", True, "3175.00"),
        ("  3175.00 ", True, "3175.00"),
        ("05/31/2029", True, "05/31/2029"),
        ("12", True, "12"),
        ("NONE", True, "NONE"),
        ("3175.00", False, "3175.00"),
    ],
)
def test_one_character_to_a_box_is_one_entry(draft, cells, boxed, reads):
    draft.lines("The entry is").lines("in all.", left=144 + 14 * len(cells))
    for index, character in enumerate(cells):
        draft.drawCentredString(145 + 14 * index, 700, character)
        draft.rect(138 + 14 * index, 696, 14, 16, stroke=boxed)
    assert lines_of(draft) == [f"The entry is {reads} in all."]


def test_single_digits_in_a_tables_columns_stay_apart(draft):
    table = Table(
        [["Left", "Used", "Years"], ["2", "1", "5"]], [40] * 3, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")]
    )
    table.wrapOn(draft, 400, 400)
    table.drawOn(draft, 72, 500)
    assert lines_of(draft) == ["Left\tUsed\tYears", "2\t1\t5"]
