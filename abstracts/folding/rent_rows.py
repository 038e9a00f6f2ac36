"""A paper's rent figures, gathered into rows: a period, and its rent in one or more ways."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction

from abstracts.folding.findings import WORTH_GIVING, borne_out, cited, count_of, empty, money_of, stated, unsure, worked
from abstracts.folding.records import FiledPaper, Term
from reading.leases.figures import is_twelve_times
from reading.leases.outputs import AMOUNTS, PERIODS
from reading.leases.records import Fact, Mode, Role
from reading.values import Value
from reading.values.typed import money

FARTHEST_CELL = 6  # lines between two figures of one row
MOST_WORDS_IN_A_ROW = 8
CENTS = Decimal("0.00")  # added to a rate, it shows at least two places

_OF_SPACE = (Mode.PLAIN, Mode.ADDED)
_IN_YEARS: dict[str, bool] = {Role.FROM_MONTH: False, Role.TO_MONTH: False, Role.FROM_YEAR: True, Role.TO_YEAR: True}
_OWN_UNIT = re.compile(r"\b(?:months?|mos?|years?|yrs?)\b", re.IGNORECASE)


@dataclass
class Row:
    cells: list[Fact] = field(default_factory=list)

    def get(self, *roles: Role) -> Fact | None:
        return next((each for role in roles for each in self.cells if each.tag == role), None)

    @property
    def has_period(self) -> bool:
        return self.get(*PERIODS) is not None

    @property
    def modes(self) -> list[Mode]:
        """Of its amounts. Beside a total, the parts add nothing."""
        modes = list(dict.fromkeys(each.mode for each in self.cells if each.tag in AMOUNTS))
        return [each for each in modes if each is not Mode.ADDED or Mode.PLAIN not in modes]

    @property
    def period(self) -> str:
        for first, last, unit in ((0, 1, ""), (2, 3, "Months "), (4, 5, "Years ")):
            if ends := list(filter(None, (self.get(PERIODS[first]), self.get(PERIODS[last])))):
                words = [str(count_of(each)) if unit and not each.unit else each.words for each in ends]
                lead = "" if len(ends) == 2 else "From " if ends[0].tag == PERIODS[first] else "To "
                return lead + (unit[:-2].lower() + " " if lead and unit else unit) + " to ".join(words)
        return "The term"

    def takes(self, fact: Fact) -> bool:
        last = self.cells[-1]
        if fact.line - last.line > FARTHEST_CELL:
            return False
        is_cell = fact.tag in AMOUNTS and len(re.findall(r"[A-Za-z]{2,}", fact.pin.quote)) <= MOST_WORDS_IN_A_ROW
        is_next_column = self.cells[0].tag in PERIODS and is_cell and fact.line <= last.line + 1
        if not is_next_column and any(
            each.tag == fact.tag and (each.mode is fact.mode or fact.tag in PERIODS) for each in self.cells
        ):
            return False
        is_apart = {fact.mode, last.mode} - {Mode.PLAIN, Mode.ADDED} and fact.mode is not last.mode
        if is_apart and fact.tag in AMOUNTS and last.tag in AMOUNTS and fact.line != last.line:
            return False
        if fact.tag in PERIODS and last.tag in AMOUNTS:
            # "$900 a month from May 1" is one row. In a table, the next period starts another.
            return self.cells[0].tag in AMOUNTS and fact.line == last.line
        return self.cells[0].tag in PERIODS or last.tag in AMOUNTS or fact.line == last.line

    def rent(self, filed: FiledPaper, mode: Mode, area_of: Callable[[], Term]) -> Term:
        """For a month. The area takes a fold of its own, so it is asked for only where the rent is by the foot."""
        modes = (Mode.PLAIN, Mode.ADDED) if mode is Mode.PLAIN else (mode,)
        for role in (Role.MONTHLY, Role.ANNUAL):
            columns = [
                each for each in self.cells if each.tag == role and each.mode in modes and each.number is not None
            ]
            if len({each.number for each in columns}) > 1:
                return _of_columns(filed, columns, area_of)
        own = Row([each for each in self.cells if each.mode is mode])
        monthly, annual, rate = own.get(Role.MONTHLY), own.get(Role.ANNUAL), own.get(Role.PSF, Role.PSF_MONTH)
        if monthly and annual and _is_a_year_of(monthly, annual):
            monthly, annual = annual, monthly
        if monthly:
            term = stated(filed, monthly, money_of(monthly))
            if annual and _is_a_year_of(annual, monthly):
                return borne_out(term)
            return term if term.value else unsure(term, f'"{monthly.words}" cannot be read.')
        if annual and (yearly := money_of(annual)):
            return stated(filed, annual, money(Fraction(yearly.cents, 12)), f"{yearly.display} / 12")
        if rate and rate.number is not None and (area := area_of()).value:
            months = 12 if rate.tag == Role.PSF else 1
            working = f"${rate.number + CENTS:,} x {area.value.count:,}" + (" / 12" if months > 1 else "")
            rent = money(Fraction(rate.number) * 100 * area.value.count / months)
            return worked(rent, working, stated(filed, rate, None), area)
        citations = [filed.cite(each.pin) for each in own.cells if each.tag in AMOUNTS]
        return empty("The rent is given by the foot, with no area." if rate else "The rent cannot be read.", *citations)


def _of_columns(filed: FiledPaper, columns: Sequence[Fact], area_of: Callable[[], Term]) -> Term:
    """A row with several rents gives the parts of the premises, with or without their total."""
    parts = [Row([each]).rent(filed, each.mode, area_of) for each in columns]
    *smaller, largest = sorted(columns, key=_size)
    if len(smaller) > 1 and abs(sum(map(_size, smaller)) - _size(largest)) <= 1:
        return borne_out(parts[columns.index(largest)])
    if _is_a_year_of(largest, smaller[0]):
        return stated(filed, smaller[0], money_of(smaller[0]))
    if not filed.paper.of(Role.AREA, Mode.ADDED):
        return unsure(cited(parts[0], *parts[-1].citations), "Its row gives several rents.")
    if columns[-1] is largest and largest.mode is Mode.PLAIN and smaller[0].mode is Mode.ADDED:
        return parts[-1]
    return total_of(parts)


def total_of(rents: Sequence[Term]) -> Term:
    values = [each.value for each in rents if each.value]
    if len(values) == 1:
        return rents[0]
    working = " + ".join(each.display for each in values)
    total = worked(Value.of_cents(sum(each.cents for each in values)), working, *rents)
    return unsure(total, "It adds up the rents of several parts of the premises.")


def rows_of(filed: FiledPaper) -> list[Row]:
    rows: list[Row] = []
    for fact in _cells(filed):
        if not rows or not rows[-1].takes(fact):
            rows.append(Row())
        rows[-1].cells.append(fact)
    return rows


def _cells(filed: FiledPaper) -> Iterator[Fact]:
    """Each figure once, as it is likeliest meant."""
    ways: list[list[Fact]] = []
    for fact in (each for each in filed.paper.facts if each.tag in (*AMOUNTS, *PERIODS)):
        earlier = ways[-1] if ways else []
        is_same = earlier and (fact.tag, fact.words, fact.line) == (earlier[0].tag, earlier[0].words, earlier[0].line)
        if not is_same or any(each.mode is fact.mode for each in earlier):
            ways.append([])
        ways[-1].append(fact)
    figures = [each for each in ways if sum(way.probability for way in each) >= WORTH_GIVING]
    columns = list(_columns([each[0] for each in figures]))
    votes: defaultdict[tuple[int, int], Counter[Mode]] = defaultdict(Counter)
    for figure, column in zip(figures, columns, strict=True):
        for way in figure if figure[0].tag in AMOUNTS else ():
            votes[column][way.mode] += round(100 * way.probability)
    counts = [(each[0], table) for each, (table, _) in zip(figures, columns, strict=True) if each[0].tag in _IN_YEARS]
    for figure, column in zip(figures, columns, strict=True):
        best, either = max(figure, key=lambda each: each.probability), sum(each.probability for each in figure)
        if best.tag in PERIODS:
            tag = _counted_alike(best, [each for each, table in counts if table == column[0]])
            yield replace(best, tag=tag, probability=either, mode=Mode.PLAIN)
        elif best.mode in _OF_SPACE:
            mode = max(_OF_SPACE, key=votes[column].__getitem__)
            share = votes[column][mode] / votes[column].total()
            yield replace(best, mode=mode, probability=min(either, max(share, best.probability * (mode is best.mode))))
        else:
            yield best


def _counted_alike(cell: Fact, counts: Sequence[Fact]) -> str:
    """A table's bare numbers are all months or all years, as most of them were read."""
    if cell.tag not in _IN_YEARS or _OWN_UNIT.search(cell.pin.quote):
        return cell.tag
    years = sum(each.probability * (1 if _IN_YEARS[each.tag] else -1) for each in counts)
    is_first = cell.tag in (Role.FROM_MONTH, Role.FROM_YEAR)
    month, year = (Role.FROM_MONTH, Role.FROM_YEAR) if is_first else (Role.TO_MONTH, Role.TO_YEAR)
    return year if years > 0 else month


def _columns(cells: Sequence[Fact]) -> Iterator[tuple[int, int]]:
    """Each figure's table, and how many of its role stand before it in its row. A column is all of the same space."""
    table, row = 0, Counter[str]()
    for before, cell in zip([None, *cells], cells, strict=False):
        if before and cell.line > before.line + 1:
            table, row = table + 1, Counter()
        yield table, row[cell.tag]
        row = Counter() if cell.tag in PERIODS else row + Counter([cell.tag])


def _is_a_year_of(annual: Fact, monthly: Fact) -> bool:
    return is_twelve_times(_size(annual), _size(monthly))


def _size(amount: Fact) -> Fraction:
    return Fraction(amount.number or 0)
