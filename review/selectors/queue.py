"""The order in which to read: what needs reading, then assertions, then the rest."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from certificates.rows import CertificateFacts, Outcome, Row, outcome_of
from certificates.rulebook.records import Verdict
from certificates.standing import Standing
from reading.topics import OTHER
from review.selectors.ledger import Ledger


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
    certificate: CertificateFacts
    rows: Sequence[Row]
    says_more: bool = False  # it counts, and another of its lease's papers has a row

    @property
    def unread_keys(self) -> list[str]:
        return [_called(row) for row in self.rows if row.is_unread]

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.rows, says_more=self.says_more)

    @property
    def own_outcome(self) -> Outcome:
        return outcome_of(self.rows, with_analysts=True, says_more=self.says_more)


def _called(row: Row) -> str:
    if row.topic and row.topic.key != OTHER:
        return row.topic.label
    return row.key if row.finding else "outside-the-items"


def queue_of(ledger: Ledger, property_id: int | None = None, *, drafts: bool = False) -> list[Queued]:
    """Within each urgency, major tenants and then the nearest deadline. The seller's drafts are a queue apart."""
    listed = [(each, ledger.listed[each.id]) for each in ledger.certificates(property_id) if each.is_listed != drafts]
    saying_more = {each.place.lease_id for each, rows in listed if rows and not each.counts}
    queue = [
        Queued(_urgency(each, rows), each, rows, each.counts and each.place.lease_id in saying_more)
        for each, rows in listed
        if not each.place.has_moved_out and (rows or each.standing not in (Standing.SUPERSEDED, Standing.OTHER_PAPER))
    ]
    return sorted(queue, key=lambda q: (q.urgency, not q.certificate.place.is_major, q.certificate.review_by))


def _urgency(certificate: CertificateFacts, rows: Sequence[Row]) -> Urgency:
    unread = [row for row in rows if row.is_unread]
    if (certificate.order_unclear and certificate.counts) or any(row.needs_reading for row in unread):
        return Urgency.NEEDS_READING
    if any(row.finding and row.finding.verdict is Verdict.TENANT_ASSERTED for row in unread):
        return Urgency.ASSERTION
    return Urgency.OTHER_EXCEPTION if unread else Urgency.NOTHING_UNREAD


class Neighbours(NamedTuple):
    previous: CertificateFacts | None
    next: CertificateFacts | None
    others_unread: int


def neighbours_of(certificate_id: str, queue: Sequence[Queued]) -> Neighbours:
    """From a certificate that is not in the queue, the next is the queue's first."""
    place = next((n for n, queued in enumerate(queue) if queued.certificate.id == certificate_id), -1)
    unread = sum(q.urgency is not Urgency.NOTHING_UNREAD and q.certificate.id != certificate_id for q in queue)
    following = queue[place + 1].certificate if place + 1 < len(queue) else None
    return Neighbours(queue[place - 1].certificate if place > 0 else None, following, unread)
