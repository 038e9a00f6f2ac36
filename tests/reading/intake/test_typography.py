import pytest

from reading.intake import read_pages
from reading.intake.composing import Piece, compose_page, typed_page
from reading.intake.layout import lay_out
from reading.intake.layout.sheet import Box, Run, Sheet, Token
from reading.intake.pages import MarkKind, Origin


def struck(words):
    return "".join(f"{letter}\u0336" for letter in words)


def composed(*paragraphs):
    return compose_page(1, [[Piece(text)] for text in paragraphs], Origin.WORD)


def with_raised(draft, before, high, after, top=700):
    text = draft.beginText(72, top)
    for words, size, rise in ((before, 11, 0), (high, 7, 4), (after, 11, 0)):
        text.setFont("Helvetica", size)
        text.setRise(rise)
        text.textOut(words)
    draft.drawText(text)
    return draft


@pytest.mark.parametrize(
    ("before", "high", "after", "reads"),
    [
        ("Tenant has 3", "2", " options.", "Tenant has 3 options."),
        ("Rent is $8,515.00", "1,2", " a month.", "Rent is $8,515.00 a month."),
        ("Rent is $8,515", "50", " a month.", "Rent is $8,515.50 a month."),
        ("Rent is $8,515.", "50", "", "Rent is $8,515.50"),
        ("It ends on May 31", "st", ", 2029.", "It ends on May 31st, 2029."),
        ("It has 2,400 ft", "2", " in all.", "It has 2,400 ft² in all."),
        ("Options left: ", "2", " in all.", "Options left: 2 in all."),
        ("Rent is $", "95", " a day.", "Rent is $95 a day."),
    ],
)
def test_a_raised_note_number_is_no_part_of_a_figure_and_other_small_type_is(draft, before, high, after, reads):
    assert read_pages("a", with_raised(draft, before, high, after).pdf())[0].text == reads


def test_each_note_at_the_foot_of_a_pdf_follows_the_paragraph_that_cites_it(draft):
    with_raised(draft, "Tenant has 3", "1", " options.")
    with_raised(draft, "Rent is $900", "2", " a month.", top=670).lines("Tenant is open.", top=640)
    with_raised(with_raised(draft, "", "1", "One has lapsed.", top=50), "", "2", " Paid by check.", top=37)
    assert read_pages("a", draft.pdf())[0].text.split("\n") == [
        "Tenant has 3 options. One has lapsed.",
        "Rent is $900 a month. Paid by check.",
        "Tenant is open.",
    ]


def test_a_note_whose_own_number_is_not_raised_is_known_only_at_the_foot():
    page = composed("Rent is $900¹² a month.²", "2\tDeposit\t$500", "Signed.", "12 Paid by check.")
    assert page.text == "Rent is $900 a month. Paid by check.\n2\tDeposit\t$500\nSigned."


def test_plain_text_loses_its_note_numbers_and_keeps_its_lines():
    assert (
        typed_page(1, "  It has 3² options.\n\n² One has lapsed.\n").text
        == "  It has 3 options.\n\n² One has lapsed.\n"
    )


@pytest.mark.parametrize("read", [composed, lambda text: typed_page(1, text)], ids=["composed", "plain"])
@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (f"It is {struck('not')} in default.", ["not"]),
        (f"It is {struck('no')}t in default.", ["not"]),
        (f"Rent is {struck('$900 a month')} $800.", ["$900 a month"]),
        ("Rent is $4,8\u033820.00 a month.", ["$4,820.00"]),
    ],
)
def test_a_combining_stroke_strikes_its_word_or_its_whole_figure(marked, read, typed, words):
    page = read(typed)
    assert page.text.isascii()
    assert marked(page, MarkKind.STRUCK) == words


@pytest.mark.parametrize(
    ("seen", "reads", "doubted"),
    [
        ("It is $6, 120 . 00 in cash.", "It is $6,120.00 in cash.", []),
        ("It is $500, 120 days later.", "It is $500, 120 days later.", ["$500, 120"]),
        ("It is $ 500.00, 12 times.", "It is $ 500.00, 12 times.", []),
    ],
)
def test_an_amount_that_ocr_spaced_apart_is_closed_up_or_doubted(marked, seen, reads, doubted):
    run = Run([Token(word, Box(72, 300, 400, 311)) for word in seen.split()], 72, 400, 309, 11)
    page = lay_out(Sheet(612, 792, [run]), 1, Origin.OCR)
    assert (page.text, marked(page, MarkKind.UNREADABLE)) == (reads, doubted)
