"""Business days as United States purchase agreements count them: no weekend, no federal holiday."""

from datetime import date, timedelta
from functools import lru_cache

from dateutil.relativedelta import MO, TH, relativedelta

_ONE_DAY = timedelta(days=1)
_FIXED_HOLIDAYS = ((1, 1), (6, 19), (7, 4), (11, 11), (12, 25))
_FLOATING_HOLIDAYS = (
    relativedelta(month=1, day=1, weekday=MO(3)),
    relativedelta(month=2, day=1, weekday=MO(3)),
    relativedelta(month=5, day=31, weekday=MO(-1)),
    relativedelta(month=9, day=1, weekday=MO(1)),
    relativedelta(month=10, day=1, weekday=MO(2)),
    relativedelta(month=11, day=1, weekday=TH(4)),
)
# A misread date can lie at the very end of the calendar, where nothing can be added to it.
_LATEST = date(9000, 1, 1)


@lru_cache(maxsize=64)
def _holidays(year: int) -> frozenset[date]:
    # Next New Year's Day too: on a Saturday it is kept on December 31.
    fixed = [date(year, month, day) for month, day in _FIXED_HOLIDAYS] + [date(year + 1, 1, 1)]
    observed = {day + _ONE_DAY * {5: -1, 6: 1}.get(day.weekday(), 0) for day in fixed}
    return frozenset(observed | {date(year, 1, 1) + rule for rule in _FLOATING_HOLIDAYS})


def is_business_day(day: date) -> bool:
    return day.weekday() < 5 and day not in _holidays(day.year)


@lru_cache(maxsize=4096)
def days_after(start: date, count: int, *, business: bool) -> date:
    """The last day of a period that begins the day after `start`."""
    day = min(start, _LATEST)
    while count > 0:
        day += _ONE_DAY
        count -= not business or is_business_day(day)
    return day
