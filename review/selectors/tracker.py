"""The tracker: a row for each lease in the file, and the counts that the overview gives of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from certificates.models import Standing
from review.coverage.arithmetic import percent_of
from review.coverage.business_days import days_after
from review.selectors.lean import DELIVERED, LeaseLine, Paper
from review.selectors.ledger import Ledger, Outcome, outcome_of

_RETURNED = Standing.RETURNED.value


class TrackerRow(NamedTuple):
    lease: LeaseLine
    property_area: int  # leased
    is_major: bool
    today: date
    review_days: int
    paper: Paper | None = None  # the one that counts, which may be a draft or unsigned
    outcome: Outcome | None = None
    own_outcome: Outcome | None = None  # with analysts' readings
    unread: int = 0  # rows that nobody has read, on any of the lease's certificates in view
    waits_for_reading: bool = False

    @property
    def standing(self) -> str:
        return self.paper.standing if self.paper else ""

    @property
    def standing_label(self) -> str:
        return self.paper.standing_label if self.paper else "Outstanding"

    @property
    def is_returned(self) -> bool:
        """Only a tenant's signed return is. A draft, an unsigned one or the seller's leaves the lease outstanding."""
        return self.paper is not None and self.paper.standing == _RETURNED

    @property
    def share(self) -> Decimal | None:
        """Percent of its property's leased area."""
        return None if self.lease.area is None else percent_of(self.lease.area, self.property_area)

    @property
    def returned_on(self) -> date | None:
        return self.paper.received_on if self.paper and self.paper.standing != Standing.DRAFT else None

    @property
    def signed_on(self) -> date | None:
        return self.paper.dated if self.paper and self.paper.standing in DELIVERED else None

    @property
    def days_outstanding(self) -> int | None:
        asked = self.lease.requested_on
        return max((self.today - asked).days, 0) if asked and not self.is_returned else None

    @property
    def is_overdue(self) -> bool:
        return self.lease.due_on is not None and self.lease.due_on < self.today and not self.is_returned

    @property
    def review_by(self) -> date | None:
        received = self.returned_on
        return days_after(received, self.review_days, business=True) if received else None

    @property
    def review_is_late(self) -> bool:
        return self.unread > 0 and (self.review_by or self.today) < self.today


def tracker_rows(ledger: Ledger, property_id: int | None = None) -> list[TrackerRow]:
    return ledger.kept(("tracker", property_id), lambda: _tracker_rows(ledger, property_id)).copy()


def _tracker_rows(ledger: Ledger, property_id: int | None) -> list[TrackerRow]:
    leases = [each for each in ledger.leases.values() if each.in_file and property_id in (None, each.property_id)]
    areas: Counter[int] = Counter()
    for lease in leases:
        areas[lease.property_id] += lease.area or 0
    today, days, majors = ledger.today, ledger.acquisition.review_days, ledger.majors
    return [
        TrackerRow(lease, areas[lease.property_id], lease.id in majors, today, days, *_state(ledger, lease.id))
        for lease in leases
    ]


def _state(ledger: Ledger, lease_id: int) -> tuple[Paper | None, Outcome | None, Outcome | None, int, bool]:
    current, unread, waits, beside = None, 0, False, False
    for paper in ledger.papers_by_lease.get(lease_id, ()):
        lines = ledger.lines_by_paper.get(paper.id, ())
        if paper.current_for_id:
            current = paper
        elif lines:
            beside = True  # a cover letter or a later, unsigned version has something to say
        waits |= paper.order_unclear
        for line in lines:
            if not line.is_read:
                unread += 1
                waits |= line.entry.needs_reading
    if current is None:
        return None, None, None, unread, waits
    lines = ledger.lines_by_paper.get(current.id, ())
    outcome = outcome_of(lines)
    own = outcome_of(lines, with_analysts=True) if current.id in ledger.own_readings else outcome
    if beside or current.order_unclear:
        outcome, own = (Outcome.CLEAR_TO_READ if each is Outcome.CLEAR else each for each in (outcome, own))
    return current, outcome, own, unread, waits


@dataclass(frozen=True)
class Counts:
    """Of leases. The three outcomes are of tenants' signed returns, and add up to `returned`."""

    leases: int
    returned: int
    clear: int
    clear_to_read: int
    with_exceptions: int
    with_exceptions_by_analysts: int
    waiting_for_reading: int
    overdue: int
    sellers: int  # this and the next two are among the outstanding
    unsigned: int
    drafts: int

    @property
    def outstanding(self) -> int:
        return self.leases - self.returned


def counts_in(ledger: Ledger, property_id: int | None = None) -> Counts:
    return ledger.kept(("counts", property_id), lambda: counts_of(tracker_rows(ledger, property_id)))


def counts_of(rows: Sequence[TrackerRow]) -> Counts:
    standings = Counter([row.paper.standing for row in rows if row.paper])
    returned: list[TrackerRow] = []
    outstanding: list[TrackerRow] = []
    for row in rows:
        (returned if row.is_returned else outstanding).append(row)
    outcomes = Counter([row.outcome for row in returned])
    return Counts(
        leases=len(rows),
        returned=len(returned),
        clear=outcomes[Outcome.CLEAR],
        clear_to_read=outcomes[Outcome.CLEAR_TO_READ],
        with_exceptions=outcomes[Outcome.EXCEPTIONS],
        with_exceptions_by_analysts=[row.own_outcome for row in returned].count(Outcome.EXCEPTIONS),
        waiting_for_reading=sum(row.waits_for_reading for row in rows),
        overdue=sum(row.is_overdue for row in outstanding),
        sellers=standings[Standing.SELLER],
        unsigned=standings[Standing.UNSIGNED],
        drafts=standings[Standing.DRAFT],
    )


def by_property(rows: Iterable[TrackerRow]) -> dict[int, list[TrackerRow]]:
    grouped: dict[int, list[TrackerRow]] = {}
    for row in rows:
        grouped.setdefault(row.lease.property_id, []).append(row)
    return grouped
