"""The area of the premises on a day."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import combinations

from abstracts.folding.dates import Dates
from abstracts.folding.findings import (
    SURE,
    agreed,
    count_of,
    day_in,
    empty,
    facts,
    name_of,
    perhaps_changed,
    stated,
    strongest,
    unsure,
    with_recital,
    worked,
)
from abstracts.folding.records import FiledPaper, Term
from abstracts.folding.rent_rows import rows_of
from reading.claims.records import LIKELY
from reading.leases.records import Fact, Mode, PaperKind, Role
from reading.values import Value

SURELY_PAST = timedelta(days=365)  # after an estimated date
MOST_PARTS = 8


def in_effect(change: Term, when: Term | None, before: Term, filed: FiledPaper, day: date) -> Term:
    """A change holds from its date of effect. One whose date is not fixed is taken as made, but is unsure."""
    since = day_in(when) or filed.paper.dated
    if since and since > day:
        return unsure(before, when.reason) if when and when.is_unsure else before
    is_doubtful = when is not None and (when.is_unsure or when.value is None)
    if is_doubtful and (since is None or day - since < SURELY_PAST):
        return unsure(change, f"{name_of(filed)} does not fix the day from which this holds.")
    return change


def area_on(day: date, dates: Dates) -> Term:
    area = empty("The papers do not give it.")
    for filed in dates.chain.papers:
        if filed.paper.kind is PaperKind.LEASE:
            found = facts(filed, Role.AREA)
            area = (
                _whole(filed, filed.paper.of(Role.AREA))
                or _with_parts(filed, None)
                or _whole(filed, found)
                or _rented(filed)
                or area
            )
            continue
        recited = _whole(filed, facts(filed, Role.AREA, Mode.WAS), is_history=True)
        area = before = with_recital(area, recited, filed, after_a_gap=filed in dates.chain.after_a_gap)
        for fact, change in _changes(filed, before):
            area = in_effect(change, dates.effective(filed, fact), area, filed, day)
    return area


def _changes(filed: FiledPaper, before: Term) -> Iterator[tuple[Fact, Term]]:
    """Each new total that the paper gives, or else the one that its parts make."""
    totals, parts = facts(filed, Role.AREA), facts(filed, Role.AREA, Mode.ADDED, Mode.REMOVED)
    summed = _with_parts(filed, before)
    changed = [each for each in totals if count_of(each) != before.value or not parts]
    if summed and (confirming := [each for each in changed if count_of(each) == summed.value]):
        phases = [each for each in changed if each.line < confirming[0].line and each.probability >= SURE]
        yield from ((each, stated(filed, each, count_of(each))) for each in phases)
        yield confirming[0], Term(summed.value, (filed.cite(confirming[0].pin),))
    elif total := _whole(filed, changed):
        fact = next(each for each in changed if count_of(each) == total.value or not total.value)
        yield fact, _unless_a_part(total, before, summed, filed)
    elif parts:
        yield parts[0], summed or empty("The area before the change is not given.", filed.cite(parts[0].pin))


def _unless_a_part(total: Term, before: Term, summed: Term | None, filed: FiledPaper) -> Term:
    """A total is really a part where the rent says so, or where it is doubtful, small and nothing is given back."""
    rented = _areas_rented(filed)
    if total.value and before.value and total.value.count not in rented:
        for sign, word in ((1, "+"), (-1, "-")):
            if (area := before.value.count + sign * total.value.count) in rented:
                working = f"{before.value.count:,} {word} {total.value.count:,}"
                return worked(Value.of_count(area), working, before, total)
    if not (total.is_unsure and total.value and before.value) or facts(filed, Role.AREA, Mode.REMOVED):
        return total
    if 2 * total.value.count > before.value.count:
        return total
    if filed.paper.kind is PaperKind.COMMENCEMENT:
        return perhaps_changed(before, total, filed)
    area, working = before.value.count + total.value.count, f"{before.value.count:,} + {total.value.count:,}"
    return unsure(summed, total.reason) if summed else worked(Value.of_count(area), working, before, total)


def _whole(filed: FiledPaper, found: Sequence[Fact], *, is_history: bool = False) -> Term | None:
    """Of several areas, the whole is the one that the rent is worked on, or the sum of others, or a history's last."""
    areas = sorted({each.number for each in found if each.number})[-MOST_PARTS:]
    rented = set(_areas_rented(filed)) if not is_history else set()
    if len(matching := rented.intersection(areas)) == 1:
        fact = strongest(each for each in found if each.number in matching)
        return Term(count_of(fact), (filed.cite(fact.pin),)) if fact else None
    some = (each for size in range(2, len(areas)) for each in combinations(areas[:-1], size))
    if any(sum(each) == areas[-1] for each in some):
        return agreed(filed, [each for each in found if each.number == areas[-1]], count_of)
    term, last = agreed(filed, found, count_of), [each for each in found if each.probability >= LIKELY][-1:]
    if is_history and term and last and count_of(last[0]) != term.value:
        return unsure(stated(filed, last[0], count_of(last[0])), "The same paper recites other areas.")
    return term


def _areas_rented(filed: FiledPaper) -> dict[Decimal, Term]:
    """Each row's rent over its rate by the foot."""
    areas: dict[Decimal, Term] = {}
    for row in (each for each in rows_of(filed) if each.modes == [Mode.PLAIN]):
        rent, rate = row.get(Role.ANNUAL, Role.MONTHLY), row.get(Role.PSF, Role.PSF_MONTH)
        if rent and rate and rent.number and rate.number:
            months = [12 if each.tag in (Role.MONTHLY, Role.PSF_MONTH) else 1 for each in (rent, rate)]
            area = round(rent.number * months[0] / rate.number / months[1])
            working = f"${rent.number * months[0]:,.2f} a year at ${rate.number * months[1]:,.2f} a foot"
            parts = (stated(filed, each, None) for each in (rent, rate))
            areas.setdefault(Decimal(area), worked(Value.of_count(area), working, *parts))
    return areas


def _rented(filed: FiledPaper) -> Term | None:
    area = next(iter(_areas_rented(filed).values()), None)
    return unsure(area, "It is worked out from the rent.") if area else None


def _with_parts(filed: FiledPaper, before: Term | None) -> Term | None:
    if before and before.value is None:
        return None
    area = before.value.count if before and before.value else 0
    working, terms = f"{area:,}" if before else "", [before] if before else []
    for mode, sign in ((Mode.ADDED, 1), (Mode.REMOVED, -1)):
        found = facts(filed, Role.AREA, mode)
        numbers = list(dict.fromkeys(each.number for each in found if each.number))
        if len(numbers) > 2 and 2 * max(numbers) == sum(numbers):
            numbers = [max(numbers)]
        for number in numbers:
            if part := agreed(filed, [each for each in found if each.number == number], count_of):
                area, working = area + sign * round(number), f"{working} {'+' if sign > 0 else '-'} {round(number):,}"
                terms.append(part)
    is_changed = len(terms) > bool(before) and area > 0
    return worked(Value.of_count(area), working.strip(" +"), *terms) if is_changed else None


def added_area(filed: FiledPaper) -> Term:
    return agreed(filed, facts(filed, Role.AREA, Mode.ADDED), count_of) or empty("The added area is not given.")
