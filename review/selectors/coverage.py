"""Delivery coverage under each set of terms, by the machine's readings and with the analysts'."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils import timezone

from abstracts.models import Property
from certificates.models import Standing
from reading.values.typed import dollars
from review.coverage.arithmetic import Count, Holding, count_levels, fewest_to_reach, stale_days
from review.models import DeliveryTerms, Measure
from review.selectors.lean import DELIVERED
from review.selectors.ledger import Ledger, Outcome
from review.selectors.own_readings import dates_as_read
from review.selectors.tracker import TrackerRow, by_property, tracker_rows

_SELLER = Standing.SELLER.value


@dataclass(frozen=True)
class Coverage:
    terms: DeliveryTerms
    building: Property | None  # None for the whole acquisition
    closing: date
    whole: int | None  # None where the terms go by total area and nothing gives it
    holdings: list[Holding]
    own_holdings: list[Holding]  # with analysts' readings, and the signing dates that they supplied
    unweighed: int  # leases for which the file gives no area or rent, so that they weigh nothing

    @cached_property
    def counts(self) -> tuple[Count, ...]:
        """One for each `Level`; none where the whole is unknown."""
        return self._count(self.holdings)

    @cached_property
    def own_counts(self) -> tuple[Count, ...]:
        return self.counts if self.own_holdings == self.holdings else self._count(self.own_holdings)

    @cached_property
    def fewest(self) -> list[Holding] | None:
        """Whose fresh certificates would reach the share. None where no number of them would."""
        return fewest_to_reach(self.own_counts[1]) if self.whole else None

    @cached_property
    def fewest_outstanding(self) -> list[Holding] | None:
        """The same by returns alone, stale ones counted."""
        return fewest_to_reach(self.own_counts[0]) if self.whole else None

    @cached_property
    def stale_days(self) -> dict[date, list[Holding]]:
        return stale_days(self.own_holdings, self.terms.terms)

    @property
    def scope(self) -> str:
        return str(self.building) if self.building else "Whole acquisition"

    def in_words(self, weight: int) -> str:
        return dollars(weight) if self.terms.measure == Measure.RENT else f"{weight:,} sq ft"

    def _count(self, holdings: list[Holding]) -> tuple[Count, ...]:
        return count_levels(holdings, self.whole, self.terms.terms, self.closing) if self.whole else ()


def coverage_of(
    ledger: Ledger, closing: date | None = None, rows: Sequence[TrackerRow] | None = None
) -> Iterator[Coverage]:
    """With no closing date given or set, freshness is measured against today. Pass `rows` if they are at hand."""
    closing = closing or ledger.acquisition.closing_date or timezone.localdate()
    rows = tracker_rows(ledger) if rows is None else rows
    grouped = by_property(rows)
    for terms in ledger.delivery_terms:
        for building in scopes_of(ledger, terms):
            yield coverage_under(ledger, terms, building, grouped.get(building.pk, []) if building else rows, closing)


def scopes_of(ledger: Ledger, terms: DeliveryTerms) -> Sequence[Property | None]:
    return list(ledger.properties.values()) if terms.each_property else [terms.building]


def coverage_under(
    ledger: Ledger, terms: DeliveryTerms, building: Property | None, rows: Sequence[TrackerRow], closing: date
) -> Coverage:
    weights, majors = weights_of(terms, rows), ledger.majors_by_terms[terms.pk]
    own = [_holding(row, weight or 0, row.lease.id in majors) for row, weight in zip(rows, weights, strict=True)]
    dates = dates_as_read(ledger.acquisition, ledger.papers)
    machine = [_as_machine_read(holding, row, dates) for holding, row in zip(own, rows, strict=True)]
    return Coverage(
        terms, building, closing, whole_of(ledger, terms, building, rows), machine, own, weights.count(None)
    )


def weights_of(terms: DeliveryTerms, rows: Sequence[TrackerRow]) -> list[int | None]:
    by_rent = terms.measure == Measure.RENT
    return [row.lease.monthly_rent if by_rent else row.lease.area for row in rows]


def whole_of(ledger: Ledger, terms: DeliveryTerms, building: Property | None, rows: Sequence[TrackerRow]) -> int | None:
    if terms.measure != Measure.TOTAL_AREA:
        return sum(filter(None, weights_of(terms, rows))) or None
    areas = [each.total_area for each in ([building] if building else ledger.properties.values())]
    return terms.total_area or (sum(filter(None, areas)) if areas and all(areas) else None)


def _holding(row: TrackerRow, weight: int, is_major: bool) -> Holding:
    paper = row.paper
    if paper is None or paper.standing not in DELIVERED:
        return Holding(row.lease.id, weight, is_major)
    by_seller = paper.standing == _SELLER
    return Holding(row.lease.id, weight, is_major, True, by_seller, paper.dated, _is_clear(row, row.own_outcome))


def _as_machine_read(holding: Holding, row: TrackerRow, dates: dict[int, date | None]) -> Holding:
    paper = row.paper
    if not (paper and holding.delivered) or (row.outcome is row.own_outcome and not paper.dated_by_person):
        return holding
    dated = dates[paper.current_check_id] if paper.dated_by_person else paper.dated
    return holding._replace(dated=dated, clear=_is_clear(row, row.outcome))


def _is_clear(row: TrackerRow, outcome: Outcome | None) -> bool:
    return not row.unread and not row.waits_for_reading and outcome is not Outcome.EXCEPTIONS
