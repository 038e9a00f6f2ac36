"""Business days as United States purchase agreements count them: no weekend, no federal holiday."""

from datetime import date, timedelta
from functools import lru_cache

import holidays

# A misread date can lie at the very end of the calendar, where nothing can be added to it.
_LATEST = date(9000, 1, 1)


@lru_cache(maxsize=64)
def _holidays(year: int) -> frozenset[date]:
    return frozenset(holidays.country_holidays("US", years=year))


def is_business_day(day: date) -> bool:
    return day.weekday() < 5 and day not in _holidays(day.year)


@lru_cache(maxsize=4096)
def days_after(start: date, count: int, *, business: bool) -> date:
    """The last day of a period that begins the day after `start`."""
    day = min(start, _LATEST)
    while count > 0:
        day += timedelta(days=1)
        count -= not business or is_business_day(day)
    return day
