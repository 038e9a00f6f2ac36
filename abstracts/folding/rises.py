"""A fixed yearly rise, which goes on from the last rent that a paper gives in figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction

from abstracts.folding.dates import Dates
from abstracts.folding.findings import day_in, facts, stated, strongest, unsure, worked
from abstracts.folding.lengths import DAY, months_on
from abstracts.folding.records import FiledPaper, Term
from abstracts.folding.rent_periods import Period, area_for
from reading.leases.records import Fact, Mode, Role, Unit
from reading.values import Value
from reading.values.typed import money

MOST_RISES = 50
STEEPEST = Fraction(1, 5)
HIGHEST_BY_THE_FOOT = 5  # dollars


def with_rises(periods: list[Period], filed: FiledPaper, mode: Mode, dates: Dates) -> list[Period]:
    found = facts(filed, Role.RISE, *([Mode.OPTION] if mode is Mode.OPTION else [Mode.PLAIN, Mode.ADDED]))
    rise = strongest(each for each in found if each.unit is Unit.DOLLARS or 0 < _share(each) <= STEEPEST)
    if rise is None or not periods or periods[-1].rent.value is None:
        return periods
    last = periods[-1]
    if last.first_day is None:
        return [*periods, Period(f"Each year, {rise.words} more", last.starts, None, stated(filed, rise, None))]
    first = _first_rise(periods, last.first_day, [each for each in facts(filed, Role.FROM) if each.line == rise.line])
    end = None if mode is Mode.OPTION else day_in(dates.ends[dates.chain.papers.index(filed)])
    if first is None:
        return periods
    risen = _risen(filed, rise, last.rent, area_for(filed, mode, last.starts, dates))
    days = (months_on(first.replace(day=1), 12 * year).replace(day=min(first.day, 28)) for year in range(MOST_RISES))
    later = [
        Period(f"From {day}", replace(last.starts, value=Value.of_day(day)), None, rent)
        for day, rent in zip(days, risen, strict=False)
        if day <= (end or day)
    ]
    return [*periods[:-1], replace(last, is_whole_term=False), *later]


def _share(rise: Fact) -> Fraction:
    """ "103% of the year before" is a rise of 3%."""
    return Fraction(rise.number or 0) % 1 if rise.unit is Unit.SHARE else Fraction(0)


def _first_rise(periods: Sequence[Period], since: date, named: Sequence[Fact]) -> date | None:
    last, charged = periods[-1], [each for each in periods if each.rent.value and not each.rent.value.is_nil]
    if given := next((each.day for each in named if each.day and each.day > since), None):
        return given
    if last.ends:
        return last.ends + DAY
    if len(charged) > 1:
        return None if " to " in last.words else months_on(since, 12)  # a table that runs to the end has every rise
    first = months_on(periods[0].first_day or since, 12)
    return first if first > since else months_on(since, 12)


def _risen(filed: FiledPaper, rise: Fact, base: Term, area: Term) -> Iterator[Term]:
    """Each year's rent is rounded to the cent, as a rent table would be."""
    rent, dollars, parts = base.value, Fraction(rise.number or 0), [base, stated(filed, rise, None)]
    added = Fraction(0) if rise.unit is Unit.SHARE else dollars * 100
    if 0 < added <= HIGHEST_BY_THE_FOOT * 100 and area.value:
        added, parts = added * area.value.count / 12, [*parts, area]
    elif added and "month" not in rise.pin.quote.lower():
        added /= 12
    for year in range(1, MOST_RISES):
        rent = money(rent.cents * (1 + _share(rise)) + added) if rent else None
        working = f"{base.value and base.value.display} with {year} yearly rise{'s' * (year > 1)} of {rise.words}"
        term = worked(rent, working, *parts)
        yield unsure(term, "The rise may be by the month, the year or the foot.") if added else term
