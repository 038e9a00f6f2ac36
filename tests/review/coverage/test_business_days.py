from datetime import date

import pytest

from review.coverage.business_days import days_after, is_business_day


def test_the_federal_holidays_of_2026_are_not_business_days():
    year = [date.fromordinal(n) for n in range(date(2026, 1, 1).toordinal(), date(2027, 1, 1).toordinal())]
    closed = [f"{day:%m-%d}" for day in year if day.weekday() < 5 and not is_business_day(day)]
    assert " ".join(closed) == "01-01 01-19 02-16 05-25 06-19 07-03 09-07 10-12 11-11 11-26 12-25"


def test_new_years_day_on_a_saturday_is_kept_on_the_last_day_of_the_year_before():
    assert not is_business_day(date(2027, 12, 31))


@pytest.mark.parametrize(
    ("start", "count", "last"),
    [
        (date(2026, 9, 14), 3, date(2026, 9, 17)),
        (date(2026, 9, 18), 1, date(2026, 9, 21)),
        (date(2026, 9, 19), 1, date(2026, 9, 21)),
        (date(2026, 9, 3), 3, date(2026, 9, 9)),
        (date(2026, 9, 19), 0, date(2026, 9, 19)),
    ],
)
def test_a_period_begins_the_day_after_and_skips_weekends_and_holidays(start, count, last):
    assert days_after(start, count, business=True) == last


def test_calendar_days_skip_nothing():
    assert days_after(date(2026, 9, 3), 30, business=False) == date(2026, 10, 3)


def test_a_misread_date_at_the_end_of_the_calendar_raises_nothing():
    assert days_after(date.max, 30, business=True).year == 9000
