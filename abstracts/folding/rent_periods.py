"""One paper's rent rows as periods with dates, where the papers give the days to count from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from abstracts.folding.dates import Dates, extends
from abstracts.folding.findings import cited, day_in, months_of, stated, unsure, worked
from abstracts.folding.lengths import DAY, months_on
from abstracts.folding.premises import added_area, area_on
from abstracts.folding.records import FiledPaper, Term
from abstracts.folding.rent_rows import Row, rows_of
from reading.leases.records import Fact, Mode, PaperKind, Role
from reading.values import Value

FIRST_CALENDAR_YEAR = 1900
CARRIED_ON = 13  # an amendment whose first row is this month or later goes on with the lease's own count


@dataclass(frozen=True)
class Period:
    words: str
    starts: Term  # a date, or the reason for none
    ends: date | None
    rent: Term
    is_whole_term: bool = False  # the paper gives this one rent, with no period

    @property
    def first_day(self) -> date | None:
        return day_in(self.starts)


def periods_of(filed: FiledPaper, mode: Mode, dates: Dates, origin: Term | None = None) -> list[Period]:
    every = rows_of(filed)
    rows = [each for each in every if mode in each.modes]
    if not rows:
        return []
    timed = [each for each in rows if each.has_period]
    origin = origin or _origin(filed, every, (timed or rows)[0], dates)
    periods: list[Period] = []
    for row in timed:
        starts = _start(filed, row, origin, dates, periods)
        periods.append(
            Period(row.period, starts, _end(filed, row, origin, dates), _rent(filed, row, mode, starts, dates))
        )
    flat = [_rent(filed, each, mode, origin, dates) for each in rows if not each.has_period]
    if flat and not (timed and _opens_the_term(timed, periods, origin)):
        periods.insert(0, Period("From the start", origin, None, _likeliest(flat), is_whole_term=not timed))
    return _without_repeats(periods)


def _origin(filed: FiledPaper, rows: Sequence[Row], first: Row, dates: Dates) -> Term:
    """The day of month 1. An amendment often gives it in the sentence over its table."""
    month = _first_month(first)
    if filed.paper.kind is not PaperKind.AMENDMENT:
        return dates.origin(filed, first.cells[0])
    if month and month >= CARRIED_ON and dates.chain.lease and not first.get(Role.FROM):
        return unsure(dates.origin(dates.chain.lease), "Its months are taken as the original lease's.")
    if month and dates.chain.lease and not (extends(filed) or first.get(Role.FROM) or dates.effective(filed, None)):
        return dates.origin(dates.chain.lease)
    at = next(at for at, each in enumerate(rows) if each is first)
    over = [each for each in rows[max(at - 1, 0) : at] if not each.modes]
    given = [fact for row in (first, *over) if (fact := row.get(Role.FROM))]
    return dates.day(filed, given[0]) if given and (month or 1) == 1 else dates.origin(filed, first.cells[0])


def _first_month(row: Row) -> int | None:
    """Counted from 1."""
    month, year = row.get(Role.FROM_MONTH), row.get(Role.FROM_YEAR)
    if month:
        return max(months_of(month), 1)
    return None if year is None or _is_calendar(year) else max(months_of(year, in_years=True) - 11, 1)


def _is_calendar(year: Fact) -> bool:
    return FIRST_CALENDAR_YEAR <= (year.number or 0) < FIRST_CALENDAR_YEAR + 300


def _start(filed: FiledPaper, row: Row, origin: Term, dates: Dates, earlier: Sequence[Period]) -> Term:
    given, counted, month = row.get(Role.FROM), row.get(Role.FROM_MONTH, Role.FROM_YEAR), _first_month(row)
    if given and ((day := dates.day(filed, given)).value or not counted):
        return day
    if counted and month is None:
        return stated(filed, counted, Value.of_day(date(int(counted.number or 0), 1, 1)))
    if counted and month and (first := day_in(origin)):
        starts = months_on(first, month - 1)
        return worked(
            Value.of_day(starts),
            f"month {month} from {first} begins on {starts}" * (month > 1),
            origin,
            stated(filed, counted, None),
        )
    if not counted and earlier and earlier[-1].ends:
        return replace(earlier[-1].starts, value=Value.of_day(earlier[-1].ends + DAY))
    return origin


def _end(filed: FiledPaper, row: Row, origin: Term, dates: Dates) -> date | None:
    given, counted, first = row.get(Role.TO), row.get(Role.TO_MONTH, Role.TO_YEAR), day_in(origin)
    if given:
        return day_in(dates.day(filed, given))
    if counted and _is_calendar(counted):
        return date(int(counted.number or 0), 12, 31)
    months = months_of(counted, in_years=counted.tag == Role.TO_YEAR) if counted else 0
    return months_on(first, months) - DAY if first and months else None


def _rent(filed: FiledPaper, row: Row, mode: Mode, starts: Term, dates: Dates) -> Term:
    return row.rent(filed, mode, lambda: area_for(filed, mode, starts, dates))


def area_for(filed: FiledPaper, mode: Mode, starts: Term, dates: Dates) -> Term:
    """That a rate by the foot is of."""
    return added_area(filed) if mode is Mode.ADDED else area_on(day_in(starts) or date.max, dates)


def _opens_the_term(rows: Sequence[Row], periods: Sequence[Period], origin: Term) -> bool:
    """Whether the table has the first rent too, so that a rent named elsewhere only repeats it."""
    first, days = day_in(origin), [each.first_day for each in periods if each.first_day]
    if first and days:
        return min(days) < months_on(first, 11)
    return (_first_month(rows[0]) or 1) < 12


def _likeliest(rents: Sequence[Term]) -> Term:
    """A rent that is stated outright comes before one that is worked out, which may differ by its rounding."""
    best = min(rents, key=lambda each: (each.value is None, each.is_unsure, bool(each.working)))
    rivals = (each for each in rents if each.value and best.value and abs(each.value.cents - best.value.cents) > 100)
    rival = next((each for each in rivals if not each.is_unsure), None)
    return unsure(cited(best, *rival.citations), f"The same paper also gives {rival.value}.") if rival else best


def _without_repeats(periods: Sequence[Period]) -> list[Period]:
    """A summary page and the lease's body may each give the table."""
    alike: dict[object, list[Period]] = {}
    for period in periods:
        alike.setdefault(period.first_day or period.words, []).append(period)
    kept = [replace(same[0], rent=_likeliest([each.rent for each in same])) for same in alike.values()]
    return sorted(kept, key=lambda each: each.first_day or date.min) if all(each.first_day for each in kept) else kept
