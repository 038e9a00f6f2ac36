import pytest
from hypothesis import given
from hypothesis import strategies as st

from abstracts.rent_roll.notation import number_in
from abstracts.rent_roll.options import options_remaining
from reading.values import UnreadableValue
from tests.rolls import column_of, table_of, warnings_of


def cell_as(heading, key, cell):
    return column_of(table_of(f"Suite|Tenant|Area|{heading}\n101|Pinch|1200|{cell}"), key)[0]


@pytest.mark.parametrize(
    ("cell", "count"),
    {
        "2 x 5 yrs": 2, "2x5": 2, "1 X 10": 1, "5 yrs x 2": 2, "2 @ 5 years": 2, "(3) 5-year": 3, "2-5 yr": 2,
        "Two (2) five (5) year options": 2, "One 60-month option at FMV": 1, "a five-year option": 1, "5+5+5": 3,
        "1 x 5, 1 x 3": 2, "2 x 5 (1 exercised)": 1, "1 of 3 remaining": 1, "2 x 5; termination right in year 3": 2,
        "Two options of five years each, 6 months notice": 2, "1 x 5 at 95% of market": 1, "3": 3,
        "2 (5 years each)": 2, "None": 0, "No": 0, "None remaining": 0, "All exercised": 0, "2 x 5 (both exercised)": 0,
    }.items(),
)  # fmt: skip
def test_options_are_counted_as_people_write_them(cell, count):
    assert options_remaining(cell) == count


@pytest.mark.parametrize("cell", ["Yes", "5 years", "60", "ROFR", "1 x termination", "See lease", "2 x 5, exercised"])
def test_words_that_give_no_count_of_options_are_not_guessed_at(cell):
    with pytest.raises(UnreadableValue):
        options_remaining(cell)


@pytest.mark.parametrize(
    ("cell", "value"),
    {
        "$4,800": "4800.00", "4 800,50 €": "4800.50", "USD 4,800.00": "4800.00", "(4,800.00)": "4800.00",
        "4,800.00 CR": "4800.00", "4800.005": "4800.01", "$4,800 (1)": "4800.00", "None": "0.00", "$ -": "0.00",
        "$4,800 cash + $20,000 LOC": "4800.00", "LOC $20,000; cash $4,800": "4800.00", "$20,000 LOC": None,
        "4.8E+03": "4800.00", "４８００": "4800.00", "": None, "-": None, "N/A": None, "TBD": None, "2 months": None,
        "$4,8?0": None, "4,80,0": None,
    }.items(),
)  # fmt: skip
def test_a_deposit_is_the_cash_held_and_an_empty_cell_is_never_zero(cell, value):
    assert cell_as("Security Deposit", "security-deposit", cell) == value


@pytest.mark.parametrize(
    "cell",
    [
        "2/28/29",
        "28/2/2029",
        "28-Feb-29",
        "Feb. 28, 2029",
        "20290228",
        "47177",
        "2029-02-28 00:00:00",
        "2/28/2029 12:00 AM",
        "2/28/2029*",
    ],
)
def test_a_date_is_read_as_people_type_it(cell):
    assert cell_as("Lease End", "lease-expiration", cell) == "2029-02-28"


@pytest.mark.parametrize(
    "cell", ["MTM", "Month-to-month", "Feb-29", "2/2029", "2/30/2029", "12/31/9999", "1/0/1900", "0"]
)
def test_what_is_not_one_day_is_no_expiration_date(cell):
    assert cell_as("Lease End", "lease-expiration", cell) is None


def test_a_point_that_may_mark_thousands_is_asked_about():
    text = "Suite|Tenant|Monthly Rent\n101|Pinch|4.287"
    table = table_of(text)
    assert column_of(table, "base-rent") == [None]
    assert "may mark thousands or decimals" in warnings_of(table)
    assert column_of(table_of(text, answers={table.questions[0].key: "comma"}), "base-rent") == ["4287.00"]


@given(st.integers(0, 10**11), st.booleans())
def test_an_amount_survives_either_notation(cents, comma):
    text = f"{cents // 100:,}.{cents % 100:02}"
    assert number_in(text.translate(str.maketrans(",.", ".,")) if comma else text, None) * 100 == cents
