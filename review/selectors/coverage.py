"""Delivery coverage under each set of terms, by the machine's readings and with the analysts'."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils import timezone

from abstracts.models import Property
from certificates.rows import Outcome
from certificates.standing import Standing
from reading.values.typed import dollars
from review.coverage.arithmetic import Count, Holding, count_levels, fewest_to_reach, stale_days
from review.listing.tracker import LeaseRow
from review.models import DeliveryTerms, Measure
from review.selectors.ledger import Ledger


@dataclass(frozen=True)
class Coverage:
    terms: DeliveryTerms
    building: Property | None  # None for the whole acquisition
    closing: date
    whole: int | None  # None where the terms go by total area and nothing gives it
    holdings: list[Holding]
    own_holdings: list[Holding]  # with analysts' readings, and the signing dates that they supplied
    unweighed: int  # leases for which the file gives no area or rent, so that they weigh nothing
    outgrown_area: int | None = None  # a total area that is less than the leased area, which `whole` then is

    @cached_property
    def counts(self) -> tuple[Count, ...]:
        """One for each `Level`; none where the whole is unknown."""
        return self._count(self.holdings)

    @cached_property
    def own_counts(self) -> tuple[Count, ...]:
        return self._count(self.own_holdings)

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


def coverage_of(ledger: Ledger, closing: date | None = None) -> Iterator[Coverage]:
    """With no closing date given or set, freshness is measured against today."""
    closing = closing or ledger.acquisition.closing_date or timezone.localdate()
    for terms in ledger.delivery_terms:
        for building in scopes_of(ledger, terms):
            yield coverage_under(ledger, terms, building, closing)


def scopes_of(ledger: Ledger, terms: DeliveryTerms) -> Sequence[Property | None]:
    return list(ledger.properties.values()) if terms.each_property else [terms.building]


def coverage_under(ledger: Ledger, terms: DeliveryTerms, building: Property | None, closing: date) -> Coverage:
    rows = ledger.tracker(building.pk if building else None)
    weights, majors = weights_of(terms, rows), ledger.majors_by_terms[terms.pk]
    own = [_holding(row, weight or 0, row.key in majors) for row, weight in zip(rows, weights, strict=True)]
    machine = [_as_machine_read(holding, row, ledger.dates_as_read) for holding, row in zip(own, rows, strict=True)]
    whole = whole_of(ledger, terms, building, rows)
    given = _total_area_given(ledger, terms, building) if terms.measure == Measure.TOTAL_AREA else whole
    return Coverage(
        terms, building, closing, whole, machine, own, weights.count(None), None if given == whole else given
    )


def weights_of(terms: DeliveryTerms, rows: Sequence[LeaseRow]) -> list[int | None]:
    by_rent = terms.measure == Measure.RENT
    return [row.monthly_rent if by_rent else row.area for row in rows]


def whole_of(ledger: Ledger, terms: DeliveryTerms, building: Property | None, rows: Sequence[LeaseRow]) -> int | None:
    if terms.measure != Measure.TOTAL_AREA:
        return sum(filter(None, weights_of(terms, rows))) or None
    given = _total_area_given(ledger, terms, building)
    return max(given, leased_area(ledger, building)) if given else None  # a newer rent roll may outgrow it


def leased_area(ledger: Ledger, building: Property | None) -> int:
    return sum(row.area or 0 for row in ledger.tracker(building.pk if building else None))


def _total_area_given(ledger: Ledger, terms: DeliveryTerms, building: Property | None) -> int | None:
    if terms.total_area and terms.building == building:
        return terms.total_area
    areas = [each.total_area for each in ([building] if building else ledger.properties.values())]
    return sum(filter(None, areas)) if areas and all(areas) else None


def _holding(row: LeaseRow, weight: int, is_major: bool) -> Holding:
    if row.standing is None or not row.standing.is_delivered:
        return Holding(row.key, weight, is_major)
    by_seller = row.standing is Standing.SELLER
    dated = row.renewed_on or row.signed_on
    return Holding(row.key, weight, is_major, True, by_seller, dated, _is_clear(row, row.own_outcome))


def _as_machine_read(holding: Holding, row: LeaseRow, dates: dict[str, date | None]) -> Holding:
    if not (row.certificate and holding.delivered):
        return holding
    as_read = (dates.get(each.id, each.dated) for each in (row.certificate, *row.bring_downs))
    return holding._replace(dated=max(filter(None, as_read), default=None), clear=_is_clear(row, row.outcome))


def _is_clear(row: LeaseRow, outcome: Outcome | None) -> bool:
    return not row.unread and not row.waits_for_reading and outcome is not Outcome.EXCEPTIONS
