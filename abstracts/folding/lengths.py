"""A term's length, the day on which it ends, and the checks on that day."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from abstracts.folding.findings import (
    SURE,
    agreed,
    borne_out,
    cited,
    count_of,
    day_in,
    day_of,
    facts,
    months_of,
    stated,
    strongest,
    unsure,
    worked,
)
from abstracts.folding.records import FiledPaper, Term
from abstracts.folding.rent_rows import rows_of
from reading.leases.records import Fact, Mode, PaperKind, Role, Unit
from reading.values import Value
from reading.values.dates import month_end

DAY = timedelta(days=1)
A_PART_MONTH = timedelta(days=31)
LONGEST_TERM = 1200  # months
_WHOLE_MONTHS = re.compile(r"last day|(?:full|calendar|partial|fractional) (?:calendar )?month", re.IGNORECASE)
_UNIT = re.compile(r"\w{0,2}(?: \w+){0,3}?[ -](?:month|(?P<years>anniversary|year))", re.IGNORECASE)


def months_on(origin: date, months: int) -> date:
    """Lease months are calendar months, and a part of one at the start goes with the first."""
    if months == 0:
        return origin
    year, month = divmod(origin.year * 12 + origin.month - 1 + min(months, LONGEST_TERM) + (origin.day > 1), 12)
    return date(year, month + 1, 1)


def beside_the_rent(filed: FiledPaper, end: Term) -> Term:
    """A paper's last rent period bears out the expiration, or shows that it is too early."""
    rows = [each for each in rows_of(filed) if Mode.PLAIN in each.modes]
    ends = [fact for each in rows if (fact := each.get(Role.TO)) and fact.day and fact.probability >= SURE]
    last, day = max(ends, key=lambda each: each.day or date.min, default=None), day_in(end)
    if last is None or last.day is None or day is None or last.day < day:
        return end
    if last.day == day:
        return borne_out(end)
    if filed.paper.kind is PaperKind.LEASE:  # its table may run on into the option terms
        return unsure(cited(end, filed.cite(last.pin)), f"The rent is given to {last.day}.")
    rented_to = cited(stated(filed, last, day_of(last), "the last day of rent"), *end.citations)
    return unsure(rented_to, f"The papers also give {day}.")


def confirmed_end(filed: FiledPaper, ends: Sequence[Fact], counted: Term | None) -> Term | None:
    """A day that the arithmetic bears out is sure, whatever else the paper gives."""
    if counted and counted.value and (same := strongest(each for each in ends if day_of(each) == counted.value)):
        return Term(counted.value, (filed.cite(same.pin),))
    return agreed(filed, ends, day_of)


def length_in(filed: FiledPaper, role: Role) -> tuple[int, Term] | None:
    """In months. "Seven years and three months" is two facts of one sentence."""
    found = [*facts(filed, role), *(facts(filed, Role.LENGTH_YEARS) if role is Role.LENGTH else ())]
    lengths: dict[int, Fact] = {}
    for line in dict.fromkeys(each.line for each in found):
        own = [each for each in found if each.line == line]
        months = [months_of(each, in_years=_is_in_years(each)) for each in own]
        is_sum = len(months) > 1 and months[0] % 12 == 0 and months[1] < 12
        weakest = min(own[: 1 + is_sum], key=lambda each: each.probability)
        lengths[line] = replace(weakest, number=Decimal(sum(months[: 1 + is_sum])), unit=Unit.MONTHS)
    term = agreed(filed, [each for each in lengths.values() if 0 < months_of(each) <= LONGEST_TERM], count_of)
    return (term.value.count, term) if term and term.value else None


def _is_in_years(length: Fact) -> bool:
    """The word after an ordinal says so, where there is one."""
    unit = _UNIT.match(" ".join(length.pin.quote.split()).partition(length.words)[2])
    return length.tag == Role.LENGTH_YEARS if unit is None else unit["years"] is not None


def end_after(origin: Term, months: int, length: Term) -> Term | None:
    first = day_in(origin)
    if first is None:
        return None
    last = months_on(first, months) - DAY
    is_in_whole_months = first.day == 1 or any(_WHOLE_MONTHS.search(each.pin.quote) for each in length.citations)
    if not is_in_whole_months:
        last = last.replace(day=min(first.day - 1, month_end(last.year, last.month).day))
    term = worked(Value.of_day(last), f"{months} months from {first}", length, origin)
    return term if first.day == 1 else unsure(term, "The term began in mid-month, which leases count in several ways.")
