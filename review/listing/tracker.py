"""The tracker: a row for each lease in the file, and the counts of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from certificates.rows import CertificateFacts, Outcome, Place, Row, outcome_of
from certificates.standing import Standing
from review.coverage.arithmetic import percent_of


@dataclass(frozen=True, slots=True)
class LeaseRow:
    key: int  # tells it from the other leases, to whoever made it
    place: Place
    area: int | None
    monthly_rent: int | None
    today: date
    requested_on: date | None = None
    due_on: date | None = None
    assignee: str = ""

    # What `tracked` works out.
    share: Decimal | None = None  # percent of its property's leased area
    certificate: CertificateFacts | None = None  # the one that counts, which may be a draft or unsigned
    bring_downs: tuple[CertificateFacts, ...] = ()  # those that renew its date
    outcome: Outcome | None = None
    own_outcome: Outcome | None = None  # with analysts' readings
    unread: int = 0  # rows that nobody has read, on any of the lease's certificates in view
    waits_for_reading: bool = False

    @property
    def standing(self) -> Standing | None:
        return self.certificate.standing if self.certificate else None

    @property
    def standing_label(self) -> str:
        return self.standing.label if self.standing else "Outstanding"

    @property
    def is_returned(self) -> bool:
        """Only a tenant's signed return is. A draft, an unsigned one or the seller's leaves the lease outstanding."""
        return self.standing is Standing.RETURNED

    @property
    def is_heard_from(self) -> bool:
        return self.certificate is not None and self.certificate.is_listed

    @property
    def returned_on(self) -> date | None:
        return self.certificate.received_on if self.certificate and self.is_heard_from else None

    @property
    def review_by(self) -> date | None:
        return self.certificate.review_by if self.certificate and self.is_heard_from else None

    @property
    def signed_on(self) -> date | None:
        return self.certificate.dated if self.certificate and self.certificate.standing.is_delivered else None

    @property
    def renewed_on(self) -> date | None:
        """For freshness only."""
        return max((each.dated for each in self.bring_downs if each.dated), default=None)

    @property
    def is_date_unsure(self) -> bool:
        """Of any date that its freshness may rest on."""
        papers = (self.certificate, *self.bring_downs) if self.signed_on else ()
        return any(each.is_date_unsure for each in papers if each)

    @property
    def days_outstanding(self) -> int | None:
        return max((self.today - self.requested_on).days, 0) if self.requested_on and not self.is_returned else None

    @property
    def is_overdue(self) -> bool:
        return self.due_on is not None and self.due_on < self.today and not self.is_returned

    @property
    def review_is_late(self) -> bool:
        return self.unread > 0 and (self.review_by or self.today) < self.today


def tracked(
    leases: Sequence[LeaseRow], certificates: Iterable[CertificateFacts], listed: Mapping[str, Sequence[Row]]
) -> Iterator[LeaseRow]:
    """Each lease with what has come for it. `listed` has the listed rows of each certificate, by its id."""
    areas: Counter[str] = Counter()
    for lease in leases:
        areas[lease.place.building] += lease.area or 0
    by_lease = defaultdict(list)
    for certificate in certificates:
        by_lease[certificate.place.lease_id].append(certificate)
    for lease in leases:
        papers = by_lease[lease.place.lease_id]
        current = next((each for each in papers if each.counts), None)
        rows = listed[current.id] if current else ()
        is_unclear = any(each.order_unclear for each in papers)
        # A cover letter, a bring-down or another version may have something to say.
        says_more = is_unclear or any(listed[each.id] for each in papers if not each.counts)
        unread = [row for each in papers for row in listed[each.id] if row.is_unread]
        yield replace(
            lease,
            share=None if lease.area is None else percent_of(lease.area, areas[lease.place.building]),
            certificate=current,
            bring_downs=tuple(each for each in papers if each.accompanies and each.standing is Standing.BRING_DOWN),
            outcome=outcome_of(rows, says_more=says_more) if current else None,
            own_outcome=outcome_of(rows, with_analysts=True, says_more=says_more) if current else None,
            unread=len(unread),
            waits_for_reading=is_unclear or any(row.needs_reading for row in unread),
        )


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


def counts_of(rows: Sequence[LeaseRow]) -> Counts:
    standings, returned = Counter(row.standing for row in rows), [row for row in rows if row.is_returned]
    outcomes = Counter(row.outcome for row in returned)
    return Counts(
        leases=len(rows),
        returned=len(returned),
        clear=outcomes[Outcome.CLEAR],
        clear_to_read=outcomes[Outcome.CLEAR_TO_READ],
        with_exceptions=outcomes[Outcome.EXCEPTIONS],
        with_exceptions_by_analysts=sum(row.own_outcome is Outcome.EXCEPTIONS for row in returned),
        waiting_for_reading=sum(row.waits_for_reading for row in rows),
        overdue=sum(row.is_overdue for row in rows),
        sellers=standings[Standing.SELLER],
        unsigned=standings[Standing.UNSIGNED],
        drafts=standings[Standing.DRAFT],
    )
