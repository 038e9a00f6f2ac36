import pytest

from reading.values.currency import currency_in, is_another_currency


@pytest.mark.parametrize(
    ("words", "currency"),
    [
        ("€4,287.50 a month", "EUR"),
        ("4.287,50 EUR", "EUR"),
        ("Four Thousand Euros", "EUR"),
        ("£900 (about $1,150)", "GBP"),
        ("C$4,000", "CAD"),
        ("$4,000 (CAD)", "CAD"),
        ("$4,000 in Canadian dollars", "CAD"),
        ("US$4,000", "USD"),
        ("Euro Motors and CAD Works pay $4,000 to Sterling Properties", "$"),
        ("4,000.00", ""),
    ],
)
def test_a_currency_is_told_by_its_sign_or_by_its_name_beside_a_figure(words, currency):
    assert currency_in(words) == currency


@pytest.mark.parametrize(
    ("stated", "filed", "differs"),
    [("EUR", "", True), ("CAD", "", True), ("$", "GBP", True), ("$", "CAD", False), ("", "EUR", False)],
)
def test_a_file_that_names_no_currency_is_in_us_dollars(stated, filed, differs):
    assert is_another_currency(stated, filed) is differs
