"""The order in which to read: what needs reading, then assertions, then the rest."""

from collections.abc import Sequence
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from certificates.rulebook.records import Verdict
from review.coverage.business_days import days_after
from review.selectors.lean import LeaseLine, Paper
from review.selectors.ledger import Ledger, Line, Outcome, outcome_of

_ASSERTED = Verdict.TENANT_ASSERTED.value


class Urgency(IntEnum):
    NEEDS_READING = 0
    ASSERTION = 1
    OTHER_EXCEPTION = 2
    NOTHING_UNREAD = 3

    @property
    def label(self) -> str:
        return ("Needs reading", "Tenant assertions", "Other exceptions", "Nothing left to read")[self]


class Queued(NamedTuple):
    urgency: Urgency
    is_major: bool
    review_by: date
    paper: Paper
    lease: LeaseLine | None
    lines: Sequence[Line]

    @property
    def unread_keys(self) -> list[str]:
        return [line.entry.key if line.entry.number else "outside-the-items" for line in self.lines if not line.is_read]

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.lines)

    @property
    def own_outcome(self) -> Outcome:
        return outcome_of(self.lines, with_analysts=True)


def queue_of(ledger: Ledger, property_id: int | None = None, *, drafts: bool = False) -> list[Queued]:
    """Within each urgency, major tenants and then the nearest deadline. The seller's drafts are a queue apart."""
    return ledger.kept(("queue", property_id, drafts), lambda: _queue(ledger, property_id, drafts)).copy()


def _queue(ledger: Ledger, property_id: int | None, drafts: bool) -> list[Queued]:
    queue = []
    days, majors, lines_by_paper = ledger.acquisition.review_days, ledger.majors, ledger.lines_by_paper
    for paper in ledger.papers_in_order(property_id):
        if paper.is_draft == drafts:
            lines, lease = lines_by_paper.get(paper.id, ()), ledger.leases.get(paper.lease_id or 0)
            review_by = days_after(paper.received_on, days, business=True)
            queue.append(Queued(_urgency(paper, lines), paper.lease_id in majors, review_by, paper, lease, lines))
    return sorted(queue, key=lambda queued: (queued.urgency, not queued.is_major, queued.review_by))


def _urgency(paper: Paper, lines: Sequence[Line]) -> Urgency:
    unread = [line.entry for line in lines if not line.is_read]
    if not unread and not paper.order_unclear:
        return Urgency.NOTHING_UNREAD
    if paper.order_unclear or any(entry.needs_reading for entry in unread):
        return Urgency.NEEDS_READING
    return Urgency.ASSERTION if any(entry.verdict == _ASSERTED for entry in unread) else Urgency.OTHER_EXCEPTION


class Neighbours(NamedTuple):
    previous: Paper | None
    next: Paper | None
    others_unread: int


def neighbours_of(certificate_id: int, queue: Sequence[Queued]) -> Neighbours:
    """From a certificate that is not in the queue, the next is the queue's first."""
    place = next((n for n, queued in enumerate(queue) if queued.paper.id == certificate_id), -1)
    unread = sum(q.urgency is not Urgency.NOTHING_UNREAD and q.paper.id != certificate_id for q in queue)
    following = queue[place + 1].paper if place + 1 < len(queue) else None
    return Neighbours(queue[place - 1].paper if place > 0 else None, following, unread)
