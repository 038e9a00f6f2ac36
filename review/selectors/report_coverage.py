"""Delivery coverage, in the records that a report prints."""

from collections.abc import Iterable, Iterator

from abstracts.models import Property
from review.coverage.arithmetic import Count, Holding
from review.models import Measure
from review.reports.cells import in_words
from review.reports.records import CoverageCounts, Tally
from review.selectors.coverage import Coverage, coverage_of
from review.selectors.ledger import Ledger


def coverage_counts(ledger: Ledger, building: Property | None) -> Iterator[CoverageCounts]:
    """A property's report leaves out the portfolio's terms: their numbers would rest on rows that it does not hold."""
    for coverage in coverage_of(ledger):
        if building is None or coverage.building == building or list(ledger.properties) == [building.pk]:
            yield CoverageCounts(
                terms=_terms_in_words(coverage, ledger),
                scope=coverage.scope,
                by_rent=coverage.terms.measure == Measure.RENT,
                whole=coverage.whole,
                whole_source=_whole_source(coverage),
                required=coverage.counts[0].required if coverage.counts else None,
                tallies=tuple(_tally(ledger, *pair) for pair in zip(coverage.counts, coverage.own_counts, strict=True)),
                share=coverage.terms.share,
                closing=coverage.closing,
                stale_from={day: _lease_ids(ledger, holdings) for day, holdings in coverage.stale_days.items()},
            )


def _terms_in_words(coverage: Coverage, ledger: Ledger) -> str:
    terms, parts = coverage.terms, [str(coverage.terms)]
    if terms.fresh_days is not None:
        day = "closing" if ledger.acquisition.closing_date else "today, as no closing date is set"
        days = f"{terms.fresh_days} {'business days' if terms.business_days else 'days'}"
        parts.append(f"dated within {days} of {day} ({in_words(coverage.closing)})")
    if terms.seller_cap:
        parts.append(f"seller's certificates up to {terms.seller_cap.normalize():f}%")
    return ", ".join(parts)


def _whole_source(coverage: Coverage) -> str:
    terms = coverage.terms
    unweighed = f"; the file gives no figure for {coverage.unweighed:,} of the leases" if coverage.unweighed else ""
    if coverage.outgrown_area:
        return f"the sum of the leases' square feet, since the total area given is less{unweighed}"
    if terms.measure == Measure.TOTAL_AREA:
        return f"square feet in all, {'as a manager entered it' if terms.total_area else 'by the rent roll'}{unweighed}"
    return f"the sum of the leases' {'monthly rent' if terms.measure == Measure.RENT else 'square feet'}{unweighed}"


def _lease_ids(ledger: Ledger, holdings: Iterable[Holding]) -> tuple[str, ...]:
    return tuple(str(ledger.leases[holding.lease_id].public_id) for holding in holdings)


def _tally(ledger: Ledger, count: Count, own: Count) -> Tally:
    return Tally(
        level=count.level,
        tenants=_lease_ids(ledger, count.tenants),
        tenant_weight=count.tenant_weight,
        seller_weight=count.seller_weight,
        percent=count.percent,
        own_percent=own.percent,
        short_by=count.short_by,
        majors_in=count.majors_in,
        majors=count.majors_in + len(count.majors_lacking),
    )
