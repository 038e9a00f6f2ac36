from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reading.values import Kind, UnreadableValue, Value, cents_text, dollars, parse_value
from reading.values.dates import add_months, writes_day_first

CENTS = st.integers(-(10**13), 10**13)
DAYS = st.dates(date(1980, 1, 1), date(2079, 12, 31))
DATE_FORMATS = ["%Y-%m-%d", "%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y", "%B %d, %Y", "%b. %d, %Y", "%d %B %Y", "%d-%b-%y"]


@settings(deadline=None)
@given(CENTS, st.sampled_from([cents_text, dollars]))
def test_any_amount_survives_being_printed_and_read(cents, spelling):
    assert parse_value(Kind.MONEY, spelling(cents)).cents == cents


@settings(deadline=None)
@given(DAYS, st.sampled_from(DATE_FORMATS))
def test_any_date_is_read_in_each_common_spelling(day, spelling):
    assert parse_value(Kind.DATE, day.strftime(spelling)).day == day


@settings(deadline=None)
@given(st.sampled_from(Kind), st.text("0123456789$,./- ()Oknoeyjuly%_", max_size=20) | st.text(max_size=30))
def test_any_entry_gives_a_canonical_value_of_its_kind_or_a_named_refusal(kind, entry):
    try:
        value = parse_value(kind, entry)
    except UnreadableValue as error:
        assert '"' in str(error)
    else:
        assert value.kind is kind
        assert parse_value(kind, value.text) == value


@pytest.mark.parametrize(
    ("kind", "entry", "text"),
    [
        (Kind.MONEY, "Four Thousand Eighty-Three and 33/100 Dollars ($4,083.33)", "4083.33"),
        (Kind.MONEY, "two thousand dollars and fifty cents", "2000.50"),
        (Kind.MONEY, "twenty six hundred", "2600.00"),
        (Kind.MONEY, "USD 54,250", "54250.00"),
        (Kind.MONEY, "$30k", "30000.00"),
        (Kind.MONEY, "$4 287,50", "4287.50"),
        (Kind.MONEY, "($1,200.00)", "-1200.00"),
        (Kind.MONEY, "$4,200/mo", "4200.00"),
        (Kind.MONEY, "-0-", "0.00"),
        (Kind.MONEY, "None", "0.00"),
        (Kind.DATE, "the 30th day of April, 2028", "2028-04-30"),
        (Kind.DATE, "the thirty-first day of May, 2031", "2031-05-31"),
        (Kind.DATE, "last day of February 2032", "2032-02-29"),
        (Kind.DATE, "Sept. 30, 2029", "2029-09-30"),
        (Kind.DATE, "31/01/2029", "2029-01-31"),
        (Kind.COUNT, "two (2)", "2"),
        (Kind.COUNT, "none", "0"),
        (Kind.YES_NO, "None known", "No"),
        (Kind.YES_NO, "YES.", "Yes"),
    ],
)
def test_entries_are_read_as_people_type_them(kind, entry, text):
    assert parse_value(kind, entry) == Value(kind, text)


@pytest.mark.parametrize(
    ("kind", "entry"),
    [
        (Kind.MONEY, "$8,76O"),
        (Kind.MONEY, "$1,23,4"),
        (Kind.MONEY, "$4.287"),
        (Kind.MONEY, "$5,000 or $6,000"),
        (Kind.MONEY, "Five Thousand Dollars ($5,600.00)"),
        (Kind.MONEY, ""),
        (Kind.DATE, "February 30, 2029"),
        (Kind.DATE, "June 2030"),
        (Kind.DATE, "none"),
        (Kind.COUNT, "1.5"),
        (Kind.COUNT, "five years"),
        (Kind.YES_NO, "maybe"),
    ],
)
def test_a_doubtful_entry_is_never_guessed(kind, entry):
    with pytest.raises(UnreadableValue):
        parse_value(kind, entry)


def test_a_document_whose_clear_dates_put_the_day_first_is_read_that_way():
    assert writes_day_first("signed 14/09/2026, ends 01/06/2030")
    assert not writes_day_first("signed 14/09/2026, ends 06/30/2030")
    assert parse_value(Kind.DATE, "01/06/2030", day_first=True).text == "2030-06-01"


def test_a_term_that_ends_with_a_month_still_does_after_an_extension():
    assert add_months(date(2027, 2, 28), 60) == date(2032, 2, 29)
    assert add_months(date(2027, 3, 14), -1) == date(2027, 2, 14)
