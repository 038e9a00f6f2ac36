"""Whether a column headed only "Rent" is monthly or annual, and whether it is a rate for each square foot."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from statistics import median

from abstracts.rent_roll.columns import Column
from abstracts.rent_roll.meanings import Meaning, Period, Role, meaning_choices
from abstracts.rent_roll.records import Question
from abstracts.rent_roll.table import Table
from abstracts.rent_roll.titles import title_lines

SAMPLE_ROWS = 300
# Dollars a square foot. Between the two, a dear monthly rent and a cheap annual one look alike.
DEAREST_MONTHLY = 4.0
CHEAPEST_ANNUAL = 9.0
CHEAPEST_ANNUAL_RATE = 6.0  # a column of rates is nearly always annual, so less is asked of it
# Space this large can be a warehouse let for a few dollars a year.
WAREHOUSE_AREA = 15_000
DEAREST_MONTHLY_WAREHOUSE = 1.8

_STATED = re.compile(
    r"\b(?:rents?|amounts|figures|charges|rates)\b[a-z ]{0,25}?\b(monthly|per month|annual|per year|per annum)", re.I
)

Finding = tuple[Period, str]


@dataclass(frozen=True)
class Sample:
    """A row that holds an amount, and the row of the lease that it belongs to."""

    row: int
    lease_row: int


def settle_period(table: Table, column: Column, samples: list[Sample], peers: list[Column], key: str) -> None:
    """Give the column a period if the sheet shows one. Either way, leave a question for a person."""
    amounts = {s: found for s in samples[:SAMPLE_ROWS] if (found := number_at(table, s.row, column))}
    if column.declared or not amounts:
        return
    scales = _Scales(table, column, amounts)
    if not column.meaning.per_area and scales.looks_per_area():
        column.meaning = replace(column.meaning, per_area=True)
        table.warn(
            table.sheet.title,
            f'"{column.heading}" is read as a rate a square foot: the amounts are too small to be rents.',
        )
    if column.meaning.period is None and table.answer("rent-period") in tuple(Period):
        column.meaning = replace(column.meaning, period=Period(table.answer("rent-period")))
    if column.meaning.period is None:
        proof = scales.by_peers(peers)
        finding = proof or _by_note(table, column) or scales.by_size()
        column.meaning = replace(column.meaning, period=finding[0] if finding else None)
        column.period_is_inferred = True
        if not proof:
            _ask(table, column, key, finding[1] if finding else "")


def _ask(table: Table, column: Column, key: str, evidence: str) -> None:
    labels, meaning = meaning_choices(table.catalogue), column.meaning
    options = {(code := Meaning(meaning.role, period, meaning.per_area).code): labels[code] for period in Period}
    text = f'Is "{column.heading}" monthly or annual?'
    table.questions[key] = Question(key, text, options, meaning.code if evidence else "", evidence)


def number_at(table: Table, row: int, column: Column | None) -> float:
    amount = table.peek(row, column, table.amount)
    return float(abs(amount.number if amount else Decimal(0)))


def _by_note(table: Table, column: Column) -> Finding | None:
    notes = [row for row in table.sheet.rows[:60] + table.sheet.rows[-30:] if sum(map(bool, row)) == 1]
    said = {found.casefold() for line in title_lines(notes) for found in _STATED.findall(line)}
    if len(said) != 1 or column.meaning.per_area:
        return None
    return Period.MONTHLY if "month" in said.pop() else Period.ANNUAL, "a note in the sheet says so"


class _Scales:
    """The column's amounts against the other figures of the same leases."""

    def __init__(self, table: Table, column: Column, amounts: dict[Sample, float]) -> None:
        self.table, self.column, self.amounts = table, column, amounts
        self.areas = self._of_leases(Role.AREA)

    def looks_per_area(self) -> bool:
        if self.column.role == Role.CAM and self.column.meaning.period:
            return False
        usual = median(self.amounts.values())
        return bool(self.areas) and usual < 150 and usual / median(self.areas.values()) < 0.1

    def by_peers(self, peers: list[Column]) -> Finding | None:
        for peer in peers:
            theirs = {
                s: number_at(self.table, s.row, peer) or number_at(self.table, s.lease_row, peer) for s in self.amounts
            }
            ratio = self._ratio_to(self._whole(theirs, peer)) if peer is not self.column else None
            months = peer.meaning.period.months if peer.meaning.period else None
            if ratio and (period := _period_at(ratio, months)):
                return period, f'it is in proportion to "{peer.heading}"'
        return None

    def by_size(self) -> Finding | None:
        if self.column.role == Role.CAM:
            return None
        findings = [finding for finding in (self._by_deposit(), self._by_area()) if finding]
        if not findings and self.column.role == Role.AMOUNT and not self.areas:
            return Period.MONTHLY, "it lists recurring charges, which a rent roll gives by the month unless it says not"
        if len({period for period, _ in findings}) != 1:
            return None
        return findings[0][0], " and ".join(reason for _, reason in findings)

    def _by_deposit(self) -> Finding | None:
        deposits = self._of_leases(Role.DEPOSIT)
        ratio = self._ratio_to(deposits) if len(deposits) >= 2 else None
        if ratio and 0.3 <= ratio <= 2.1:
            return Period.MONTHLY, "the deposits are one or two such rents"
        return (Period.ANNUAL, "the deposits are one or two twelfths of it") if ratio and 4.5 <= ratio <= 20 else None

    def _by_area(self) -> Finding | None:
        per_area = self.column.meaning.per_area
        rate = median(self.amounts.values()) if per_area else self._ratio_to(self.areas)
        large = bool(self.areas) and median(self.areas.values()) > WAREHOUSE_AREA
        if rate and rate <= (DEAREST_MONTHLY_WAREHOUSE if large else DEAREST_MONTHLY):
            return Period.MONTHLY, f"it is about {rate:.2f} a square foot, too little for a year"
        if rate and rate >= (CHEAPEST_ANNUAL_RATE if per_area else CHEAPEST_ANNUAL):
            return Period.ANNUAL, f"it is about {rate:.2f} a square foot, too much for a month"
        return None

    def _of_leases(self, role: Role) -> dict[Sample, float]:
        column = self.table.columns.by_role.get(role)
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


def _period_at(ratio: float, peer_months: int | None) -> Period | None:
    """The period that makes this column that many times its peer. Steps rise, so the bands are wide."""
    for period in (Period.MONTHLY, Period.ANNUAL):
        months = peer_months or (12 if period is Period.MONTHLY else 1)
        if 0.75 <= ratio * months / period.months <= 1.35:
            return period
    return None
