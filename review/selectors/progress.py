"""How far collection and reading have come."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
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
from review.selectors.coverage import weights_of, whole_of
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
    reached: str  # percent
    target: str


def returns_over_time(ledger: Ledger, rows: Sequence[LeaseRow], building: Property | None) -> Returns:
    """By the measure of the first terms that bear on these rows, and with none by the number of leases."""
    terms = _terms_for(ledger, building)
    whole = whole_of(ledger, terms, building, rows) if terms else None
    if terms and whole:
        weights, measure, target = weights_of(terms, rows), terms.get_measure_display(), float(terms.share)
    else:
        weights, whole, measure, target = [1] * len(rows), len(rows) or 1, "leases", 100.0
    arrived: dict[date, int] = defaultdict(int)
    for row, weight in zip(rows, weights, strict=True):
        if row.returned_on and row.is_returned:
            arrived[row.returned_on] += weight or 0
    requested = min((row.requested_on for row in rows if row.requested_on), default=None)
    arrivals = {day: 100 * weight / whole for day, weight in arrived.items()}
    chart = returns_chart(arrivals, target, requested, ledger.acquisition.closing_date, timezone.localdate())
    return Returns(chart, measure, f"{percent_of(sum(arrived.values()), whole)}%", f"{target:g}%")


def _terms_for(ledger: Ledger, building: Property | None) -> DeliveryTerms | None:
    only = building or (next(iter(ledger.properties.values())) if len(ledger.properties) == 1 else None)
    for terms in ledger.delivery_terms:
        is_portfolio = terms.building is None and not terms.each_property
        if (is_portfolio and building is None) or (only and (terms.each_property or terms.building == only)):
            return terms
    return None
