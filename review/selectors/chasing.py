"""Whom to chase: each lease with no signed return, or with one that will be too old at closing."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from certificates.standing import Standing
from review.coverage.arithmetic import Terms
from review.listing.tracker import LeaseRow
from review.selectors.ledger import Ledger


@dataclass(frozen=True)
class Chased:
    lease: LeaseRow
    fresh_from: date | None  # the earliest signing date that every set of terms on the lease takes as fresh
    has_unclear_paper: bool = False  # it may be the return

    @property
    def is_stale(self) -> bool:
        return self.lease.is_returned

    @property
    def dated(self) -> date | None:
        return self.lease.renewed_on or self.lease.signed_on


def chase_list(ledger: Ledger, property_id: int | None = None) -> list[Chased]:
    """Major tenants first, then the overdue, then the largest. With no closing date, freshness is against today."""
    closing = ledger.acquisition.closing_date or timezone.localdate()
    limiting = (terms for terms in ledger.delivery_terms if terms.fresh_days is not None)
    limits = [(terms.building_id, _fresh_from(terms.terms, closing)) for terms in limiting]
    unclear = {each.place.lease_id for each in ledger.certificates() if each.standing is Standing.KIND_UNSURE}
    found = []
    for lease in ledger.tracker(property_id):
        home = ledger.leases[lease.key].property_id
        fresh_from = max((day for building, day in limits if building in (None, home)), default=None)
        chased = Chased(lease, fresh_from, lease.place.lease_id in unclear)
        if not lease.is_returned or (fresh_from and (chased.dated or date.min) < fresh_from):
            found.append(chased)
    return sorted(found, key=lambda c: (not c.lease.place.is_major, not c.lease.is_overdue, -(c.lease.area or 0)))


def _fresh_from(terms: Terms, closing: date) -> date:
    days_before = range(2 * (terms.fresh_days or 0) + 10)
    first_stale = bisect_left(days_before, True, key=lambda n: not terms.is_fresh(closing - timedelta(n), closing))
    return closing - timedelta(first_stale - 1)
