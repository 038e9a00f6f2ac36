"""How far collection and reading have come."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import Count, Q
from django.utils import timezone

from abstracts.models import Acquisition, Property
from certificates.models import Certificate, Document, DocumentStatus
from certificates.selectors import due_for_renewal, reader_status
from review.chart import Chart, returns_chart
from review.coverage.arithmetic import percent_of
from review.listing.tracker import LeaseRow
from review.models import DeliveryTerms
from review.selectors.coverage import coverage_under, weights_of
from review.selectors.ledger import Ledger

DOCUMENT_STATES = {
    "reading": Q(status__in=Document.UNFINISHED, withdrawn=False),
    "failed": Q(status__in=[DocumentStatus.REFUSED, DocumentStatus.FAILED], withdrawn=False),
    "withdrawn": Q(withdrawn=True) | ~Q(withdrawn_places=[]),
    "all": Q(withdrawn=False),
}


def document_counts(acquisition: Acquisition) -> dict[str, int]:
    counts = {f"{state}_count": Count("pk", filter=condition) for state, condition in DOCUMENT_STATES.items()}
    found = Document.objects.of(acquisition).aggregate(**counts)
    return {state: found[f"{state}_count"] for state in DOCUMENT_STATES}


@dataclass(frozen=True)
class Renewal:
    is_model_missing: bool = False
    awaiting_model: int = 0  # certificates
    due: int = 0
    in_view: int = 0

    @property
    def done(self) -> int:
        return self.in_view - self.due


def renewal_of(acquisition: Acquisition) -> Renewal:
    status = reader_status()
    if not (status.model_fault or status.is_renewing):
        return Renewal()
    in_view = Certificate.objects.of(acquisition).filter(withdrawn=False)
    due = due_for_renewal(status).filter(acquisition=acquisition).count() if status.is_renewing else 0
    return Renewal(bool(status.model_fault), in_view.filter(awaits_model=True).count(), due, in_view.count())


@dataclass(frozen=True)
class Returns:
    chart: Chart
    measure: str
    reached: str  # percent, by tenants' signed returns
    terms: DeliveryTerms | None = None  # whose share is the target
    target_scope: str = ""  # what that share is asked of, where it is not just these leases
    with_sellers: str = ""  # percent, as Coverage counts it, where seller's certificates add to it


def returns_over_time(ledger: Ledger, rows: Sequence[LeaseRow], building: Property | None) -> Returns:
    """By the measure of the terms that bear most nearly on these rows. With none, by leases and with no target."""
    if len(ledger.properties) == 1:
        building = None
    terms, scope = _nearest_terms(ledger, building)
    counted = terms and coverage_under(ledger, terms, building or terms.building, timezone.localdate())
    if not (terms and counted and counted.whole):
        return _returns(ledger, rows, [1] * len(rows), len(rows) or 1, None)
    returns, count = _returns(ledger, rows, weights_of(terms, rows), counted.whole, terms), counted.counts[0]
    return replace(
        returns, target_scope=scope, with_sellers=f"{count.percent}%" if count.seller_weight and not scope else ""
    )


def _returns(
    ledger: Ledger, rows: Sequence[LeaseRow], weights: Sequence[int | None], whole: int, terms: DeliveryTerms | None
) -> Returns:
    arrived: dict[date, int] = defaultdict(int)
    for row, weight in zip(rows, weights, strict=True):
        if row.returned_on and row.is_returned:
            arrived[row.returned_on] += weight or 0
    requested = min((row.requested_on for row in rows if row.requested_on), default=None)
    arrivals, target = {day: 100 * weight / whole for day, weight in arrived.items()}, terms.share if terms else 100
    chart = returns_chart(arrivals, float(target), requested, ledger.acquisition.closing_date, timezone.localdate())
    measure = terms.get_measure_display() if terms else "leases"
    return Returns(chart, measure, f"{percent_of(sum(arrived.values()), whole)}%", terms)


def _nearest_terms(ledger: Ledger, building: Property | None) -> tuple[DeliveryTerms | None, str]:
    """Those for just these leases, else the whole acquisition's for one property, or each property's for them all."""
    wider = []
    for terms in ledger.delivery_terms:
        if len(ledger.properties) == 1 and (terms.building is None or terms.building_id in ledger.properties):
            return terms, ""
        if terms.each_property if building is None else terms.building is None and not terms.each_property:
            wider.append((terms, "of the whole acquisition" if building else "of each property"))
        elif terms.each_property or terms.building == building:
            return terms, ""
    return wider[0] if wider else (None, "")
