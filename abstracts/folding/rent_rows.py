"""A paper's rent figures, gathered into rows: a period, and its rent in one or more ways."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from abstracts.folding.findings import WORTH_GIVING, count_of, empty, money_of, stated, unsure, worked
from abstracts.folding.records import FiledPaper, Term
from reading.leases.figures import is_twelve_times
from reading.leases.outputs import AMOUNTS, PERIODS
from reading.leases.records import Fact, Mode, Role
from reading.values.typed import money

FARTHEST_CELL = 6  # lines between two figures of one row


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
        if any(each.tag == fact.tag and (each.mode is fact.mode or fact.tag in PERIODS) for each in self.cells):
            return False
        is_apart = {fact.mode, last.mode} - {Mode.PLAIN, Mode.ADDED} and fact.mode is not last.mode
        if is_apart and fact.tag in AMOUNTS and last.tag in AMOUNTS and fact.line != last.line:
            return False
        if fact.tag in PERIODS and last.tag in AMOUNTS:
            # "$900 a month from May 1" is one row. In a table, the next period starts another.
            return self.cells[0].tag in AMOUNTS and fact.line == last.line
        return self.cells[0].tag in PERIODS or last.tag in AMOUNTS or fact.line == last.line

    def rent(self, filed: FiledPaper, mode: Mode, area: Term) -> Term:
        """For a month."""
        own = Row([each for each in self.cells if each.mode is mode])
        monthly, annual, rate = own.get(Role.MONTHLY), own.get(Role.ANNUAL), own.get(Role.PSF, Role.PSF_MONTH)
        if monthly and annual and _is_a_year_of(monthly, annual):
            monthly, annual = annual, monthly
        if monthly:
            term = stated(filed, monthly, money_of(monthly))
            if annual and _is_a_year_of(annual, monthly):
                return replace(term, is_unsure=False, reason="")
            return term if term.value else unsure(term, f'"{monthly.words}" cannot be read.')
        if annual and (yearly := money_of(annual)):
            return stated(filed, annual, money(Fraction(yearly.cents, 12)), f"{yearly.display} / 12")
        if rate and rate.number is not None and area.value:
            months = 12 if rate.tag == Role.PSF else 1
            working = f"${rate.number:,} x {area.value.count:,}" + (" / 12" if months > 1 else "")
            rent = money(Fraction(rate.number) * 100 * area.value.count / months)
            return worked(rent, working, stated(filed, rate, None), area)
        citations = [filed.cite(each.pin) for each in own.cells if each.tag in AMOUNTS]
        return empty("The rent is given by the foot, with no area." if rate else "The rent cannot be read.", *citations)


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
    for figure in ways:
        best, either = max(figure, key=lambda each: each.probability), sum(each.probability for each in figure)
        if either >= WORTH_GIVING:
            yield replace(best, probability=either, mode=Mode.PLAIN) if best.tag in PERIODS else best


def _is_a_year_of(annual: Fact, monthly: Fact) -> bool:
    return is_twelve_times(Fraction(annual.number or 0), Fraction(monthly.number or 0))
