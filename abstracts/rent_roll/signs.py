"""What a sheet's other figures and words suggest about the period of a column of amounts."""

import re
from dataclasses import dataclass
from decimal import Decimal
from statistics import median

from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.entries import Amount
from abstracts.rent_roll.meanings import Period, Role
from abstracts.rent_roll.shapes import is_text
from abstracts.rent_roll.table import Table
from abstracts.rent_roll.titles import title_lines
from abstracts.rent_roll.vocabulary import heading_words

SAMPLE_ROWS = 300
# Dollars a square foot. Between the two, a dear monthly rent and a cheap annual one look alike.
DEAREST_MONTHLY = 4.0
CHEAPEST_ANNUAL = 9.0
CHEAPEST_ANNUAL_RATE = 6.0  # a column of rates is nearly always annual, so less is asked of it
# Space this large can be a warehouse let for a few dollars a year, and space this small a kiosk let at any rate.
WAREHOUSE_AREA = 15_000
DEAREST_MONTHLY_WAREHOUSE = 1.8
KIOSK_AREA = 500
# How far a column may be from another that gives the same rent. Steps rise, and a total adds other charges.
SAME_RENT, LATER_RENT, PART_OF_A_TOTAL = (0.75, 1.35), (0.6, 2.2), (0.45, 1.25)

# Of every rent: "Kiosk rents are monthly" and "Rents are subject to annual increases" are no such statement.
_STATED = re.compile(
    r"(?:^|[-–.:;,()*] ?|\ball )(?:(?:the|base|minimum|dollar) )*(?:rents?|amounts|figures|charges|rates)\b"
    r"(?: (?:are|is|all|shown|stated|quoted|given|listed|expressed|above|below|herein|as|in|on|an?|us|usd|dollars))*"
    r":? \(?(monthly|per month|annual(?:ized)?|per year|per annum)\b"
    r"(?! (?:\w+ ){0,2}(?:increas|escalat|step|bump|adjust|review|reconcil|cpi|in advance|instal))",
    re.IGNORECASE,
)
_OF_ALL_THE_RENT = re.compile(r"(?=.*\b(?:total|gross|market)\b)(?!.*\b(?:psf|cam|tax|other|recovery|sales)\b)")
_TOTAL_FOR_A_PERIOD = re.compile(r"(?:grand )?total (?:monthly|annual)(?: (?:base )?rent| charge)?|\w+ (?:rent )?total")


@dataclass(frozen=True)
class Sample:
    """A row that holds an amount, and the row of the lease that it belongs to."""

    row: int
    lease_row: int


@dataclass(frozen=True)
class Sign:
    period: Period
    reason: str


def number_at(table: Table, row: int, column: Column | None) -> float:
    amount = table.peek(row, column, table.amount)
    return float(abs(amount.number if amount else Decimal(0)))


def stated_in_a_note(table: Table, column: Column) -> Sign | None:
    notes = [row for row in table.sheet.rows[:60] + table.sheet.rows[-30:] if sum(map(bool, row)) == 1]
    said = {"month" in found.casefold() for line in title_lines(notes) for found in _STATED.findall(line)}
    if len(said) != 1 or column.meaning.per_area:
        return None
    return Sign(Period.MONTHLY if said.pop() else Period.ANNUAL, "a note in the sheet says so")


class Scales:
    """The column's amounts against the other figures of the same leases."""

    def __init__(self, table: Table, column: Column, samples: list[Sample]) -> None:
        self.table, self.column = table, column
        read = {s: found for s in samples if (found := table.peek(s.row, column, table.amount)) and found.number}
        self.cells: list[Amount] = list(read.values())
        self.amounts = {sample: float(abs(amount.number)) for sample, amount in read.items()}
        self.areas = self._of_leases(table.columns.by_role.get(Role.AREA))

    def looks_per_area(self) -> bool:
        if self.column.role == Role.CAM and self.column.meaning.period:
            return False
        usual = median(self.amounts.values())
        return bool(self.areas) and usual < 150 and usual / median(self.areas.values()) < 0.1

    def by_peers(self, peers: list[Column]) -> Sign | None:
        """Proof: another column gives the same rent."""
        band = LATER_RENT if self.column.role == Role.STEP_RENT else SAME_RENT
        for peer in (each for each in peers if each is not self.column):
            theirs = {
                s: number_at(self.table, s.row, peer) or number_at(self.table, s.lease_row, peer) for s in self.amounts
            }
            ratio = self._ratio_to(self._whole(theirs, peer))
            if ratio and (period := _period_at(ratio, peer.meaning.period, band)):
                return Sign(period, f'it is in proportion to "{peer.heading}"')
        return None

    def signs(self) -> list[Sign]:
        """Each rests on other cells than the rest."""
        if self.column.role == Role.CAM:
            return []
        return [sign for sign in (self.by_sums_held(), self._by_area(), self._by_totals()) if sign]

    def by_sums_held(self) -> Sign | None:
        for role, name in ((Role.DEPOSIT, "deposits"), (Role.PREPAID, "prepaid sums")):
            held = self._of_leases(self.table.columns.by_role.get(role))
            ratio = self._ratio_to(held) if len(held) >= min(2, len(self.amounts) / 2) else None
            if ratio and 0.3 <= ratio <= 2.1:
                return Sign(Period.MONTHLY, f"the {name} are one or two such rents")
            if ratio and 4.5 <= ratio <= (20 if role is Role.DEPOSIT else 0):
                return Sign(Period.ANNUAL, f"the {name} are one or two twelfths of it")
        return None

    def _by_area(self) -> Sign | None:
        per_area = self.column.meaning.per_area
        rate = median(self.amounts.values()) if per_area else self._ratio_to(self.areas)
        area = median(self.areas.values()) if self.areas else KIOSK_AREA
        if rate and rate <= (DEAREST_MONTHLY_WAREHOUSE if area > WAREHOUSE_AREA else DEAREST_MONTHLY):
            return Sign(Period.MONTHLY, f"it is about {rate:.2f} a square foot, too little for a year")
        if rate and rate >= (CHEAPEST_ANNUAL_RATE if per_area else CHEAPEST_ANNUAL) and area >= KIOSK_AREA:
            return Sign(Period.ANNUAL, f"it is about {rate:.2f} a square foot, too much for a month")
        return None

    def _by_totals(self) -> Sign | None:
        """A column such as "Total Monthly" beside it, or a row such as "Total annual rent" beneath it."""
        for other in self.table.columns.having(Role.IGNORED):
            words = heading_words(other.heading)
            stated = _period_in(words) if _OF_ALL_THE_RENT.match(words) else None
            ratio = self._ratio_to(self._of_leases(other)) if stated else None
            if ratio and (period := _period_at(ratio, stated, PART_OF_A_TOTAL)):
                return Sign(period, f'it is in proportion to "{other.heading}"')
        whole = sum(self.amounts.values())
        for row in self.table.body[-30:] if not self.column.meaning.per_area else []:
            label = next(filter(is_text, self.table.sheet.rows[row]), "")
            stated = _period_in(words) if _TOTAL_FOR_A_PERIOD.fullmatch(words := heading_words(label)) else None
            printed = number_at(self.table, row, self.column) if stated else 0
            if printed and (period := _period_at(whole / printed, stated, PART_OF_A_TOTAL)):
                return Sign(period, f'it is in proportion to "{label}"')
        return None

    def _of_leases(self, column: Column | None) -> dict[Sample, float]:
        return {s: found for s in self.amounts if (found := number_at(self.table, s.lease_row, column))}

    def _whole(self, amounts: dict[Sample, float], column: Column) -> dict[Sample, float]:
        if not column.meaning.per_area:
            return amounts
        return {sample: amount * self.areas.get(sample, 0) for sample, amount in amounts.items()}

    def _ratio_to(self, others: dict[Sample, float]) -> float | None:
        ratios = [
            mine / others[s] for s, mine in self._whole(self.amounts, self.column).items() if mine and others.get(s)
        ]
        return median(ratios) if ratios else None


def _period_in(words: str) -> Period | None:
    return next((period for period in Period if period in words.split()), None)


def _period_at(ratio: float, theirs: Period | None, band: tuple[float, float]) -> Period | None:
    """The period that makes this column that many times another."""
    for period in (Period.MONTHLY, Period.ANNUAL):
        months = theirs.months if theirs else (12 if period is Period.MONTHLY else 1)
        if band[0] <= ratio * months / period.months <= band[1]:
            return period
    return None
