from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from reading.intake.pages import Mark, MarkKind, Origin, Page
from reading.leases.figures import lease_figures
from reading.leases.passages import passages_of
from reading.leases.text import LeaseText


def text_of(*texts, marks=()):
    return LeaseText([Page(number, text, Origin.PLAIN, marks) for number, text in enumerate(texts, 1)])


def test_wrapped_lines_are_one_paragraph_and_aligned_columns_are_cells():
    page = "The Tenant shall pay to the Landlord at its office the\nBase Rent shown below.\n\n1 - 12   $   900.00\n---"
    assert (
        text_of(page).text
        == "The Tenant shall pay to the Landlord at its office the Base Rent shown below.\n1 - 12\t$ 900.00"
    )


def test_struck_words_are_not_read():
    assert text_of("Rent is $900 $950.", marks=(Mark(MarkKind.STRUCK, 8, 12),)).text.split() == ["Rent", "is", "$950."]


def test_a_sentence_over_a_page_break_is_pinned_on_the_page_of_its_figure():
    whole = text_of("The Tenant shall pay to the Landlord each month the", "sum of $900.00 as rent.")
    assert whole.pin(0, len(whole.text), whole.text.index("$")).quote == "sum of $900.00 as rent."
    assert whole.pin(0, len(whole.text), 0).quote.endswith("each month the")


def test_the_rest_of_a_long_table_is_shown_with_its_column_headings():
    rows = "\n".join(f"{month} - {month + 11}\t$12,000.00\t$1,000.00" for month in range(1, 400, 12))
    *_, last = passages_of(text_of(f"4. Base Rent.\nMonths\tAnnual\tMonthly\n{rows}"))
    assert "Annual" not in last.text
    assert last.context.endswith("Months\tAnnual\tMonthly")


def test_ordinals_are_figures_but_not_inside_a_date():
    text = "the sixty-first (61st) month, the fortieth month, the first day of May, 2020"
    figures = [
        each.number or str(each.day) for each in lease_figures(text, day_first=False) if each.end - each.start > 3
    ]
    assert figures == [Fraction(61), Fraction(40), "2020-05-01"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["Rent", "$", "1.", "9,000", " ", "\n", "\t", "|", "---", "x" * 800, ". "]))))
def test_every_line_of_any_text_has_a_pin_that_its_page_holds(pieces):
    whole = text_of(*map("".join, pieces))
    for line in (line for passage in passages_of(whole) for line in passage.lines):
        pin = whole.pin(line.start, line.end, line.start)
        assert whole.pages[pin.page - 1].holds(pin)


def test_a_footer_in_the_middle_of_a_sentence_is_left_out():
    page = (
        "Tenant shall keep the Premises in good order and repair. " * 20
        + "It may renew for\n{}\nOake Form 1-31-01\ntwo terms.\n"
    )
    text = text_of("".join(page.format(number) for number in range(1, 5))).text
    assert text.count("It may renew for two terms.") == 4


def test_a_year_may_be_spelled():
    figures = lease_figures("on the 1st day of May, nineteen hundred and ninety-eight, at noon", day_first=False)
    assert [str(each.day) for each in figures] == ["1998-05-01"]
