"""The order in which to read: what needs reading, then assertions, then the rest."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from certificates.rows import CertificateFacts, Outcome, Row, outcome_of
from certificates.rulebook.records import Verdict
from certificates.standing import Standing
from reading.names import suite_order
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
        Queued(
            _urgency(each, [row for row in rows if row.is_unread]),
            each,
            rows,
            each.counts and each.place.lease_id in saying_more,
        )
        for each, rows in listed
        if not each.place.has_moved_out and (rows or each.standing not in (Standing.SUPERSEDED, Standing.OTHER_PAPER))
    ]
    return sorted(queue, key=lambda queued: (queued.urgency, *_precedence(queued.certificate)))


def _precedence(certificate: CertificateFacts) -> tuple[object, ...]:
    place = certificate.place
    return not place.is_major, certificate.review_by, place.building, suite_order(place.suite), certificate.order


def _urgency(certificate: CertificateFacts, unread: Sequence[Row]) -> Urgency:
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
    """In the order that the queue has before anything is read, so that reading a certificate does not move it.

    The next is the nearest that has something unread, going round to the start. One not in the queue is at its start.
    """
    ordered = sorted(queue, key=_as_if_unread)
    place = next((n for n, queued in enumerate(ordered) if queued.certificate.id == certificate_id), -1)
    earlier, later = ordered[: max(place, 0)], ordered[place + 1 :]
    unread = [queued for queued in (*later, *earlier) if queued.urgency is not Urgency.NOTHING_UNREAD]
    following = next((queued.certificate for queued in (*unread, *later)), None)
    return Neighbours(earlier[-1].certificate if earlier else None, following, len(unread))


def _as_if_unread(queued: Queued) -> tuple[object, ...]:
    rows = [row for row in queued.rows if not (row.has_nothing_to_read or row.added_by)]
    return _urgency(queued.certificate, rows), *_precedence(queued.certificate)
