from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reading.values.figures import find_figures

PIECES = ["$", "1", "30", "2029", ",", ".", "/", " ", "two", "hundred", "June", "(", ")", "years", "__", "%", "half"]


def found(text):
    return [(figure.shape.value, str(figure.day or figure.number)) for figure in find_figures(text)]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("two (2) five-year options", [("number", "2"), ("months", "60")]),
        ("1 x 5 years", [("number", "1"), ("months", "60")]),
        ("$59,400.00 a year", [("money", "59400")]),
        ("fifty percent (50%), or half", [("share", "1/2"), ("share", "1/2")]),
        ("thirty-six months and a year and a half", [("months", "36"), ("months", "18")]),
        ("5/1/2024-4/30/2025", [("date", "2024-05-01"), ("date", "2025-04-30")]),
        ("plus $3,070.00", [("money", "3070")]),
        ("ends June30,2029", [("date", "2029-06-30")]),
        ("$__4,375.00__", [("money", "4375")]),
        ("$________ on the ____ day of ______, 20__", [("blank", "None"), ("blank", "None")]),
        ("$4,[illegible].00", [("garbled", "None")]),
    ],
)
def test_figures_are_found_with_their_shape(text, figures):
    assert found(text) == figures


def test_words_that_differ_from_their_digits_are_one_figure_in_conflict():
    (figure,) = find_figures("Five Thousand Dollars ($5,600.00)")
    assert figure.conflict


@settings(deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_figures_lie_in_order_within_the_text_and_never_overlap(text):
    figures = find_figures(text)
    assert all(0 <= figure.start < figure.end <= len(text) for figure in figures)
    assert all(one.end <= other.start for one, other in pairwise(figures))
