"""What the log would change, lease by lease, and what of it is left out."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from django.utils import timezone

from abstracts.rent_roll.records import Notice
from certificates.rows import CertificateFacts, Place
from reading.statements.records import CERTIFYING, CertificateKind
from review.reports.cells import in_words
from review.selectors.ledger import Ledger
from review.seller_sheet.headings import DUE, MAJOR, RECEIVED, REQUESTED
from review.seller_sheet.leases import LeaseFinder, NoLease
from review.seller_sheet.reading import Logged

Entry = date | bool


@dataclass
class Planned:
    lease_id: int
    place: Place
    now: dict[str, Entry] = field(default_factory=dict)  # by meaning, only what changes
    was: dict[str, Entry | None] = field(default_factory=dict)
    certificate_id: int | None = None  # whose receipt date it is

    def change(self, meaning: str, was: Entry | None, now: Entry | None) -> None:
        if now is not None and now != was:
            self.was[meaning], self.now[meaning] = was, now


class Plan:
    def __init__(self, ledger: Ledger, rows: Sequence[Logged]) -> None:
        self._ledger = ledger
        self.left_out: list[Notice] = []
        self._versions: dict[str, list[CertificateFacts]] = defaultdict(list)
        for each in ledger.certificates():
            if each.kind in CERTIFYING:
                self._versions[each.place.lease_id].append(each)
        planned = [self._planned(lease_id, row) for lease_id, row in self._by_lease(rows).items()]
        self.leases = [each for each in planned if each.now]
        self.unchanged = len(planned) - len(self.leases)

    @property
    def basis(self) -> str:
        """Changes whenever the preview would have to be drawn again."""
        return hashlib.sha256(ascii(self.leases).encode()).hexdigest()[:32]

    def _by_lease(self, rows: Sequence[Logged]) -> dict[int, Logged]:
        finder, found = LeaseFinder(self._ledger), defaultdict(list)
        for row in rows:
            try:
                found[finder.lease_for(row)].append(row)
            except NoLease as cause:
                self._leave_out(row, f"The row is left out: {cause}.")
        agreed = {}
        for lease_id, (first, *others) in found.items():
            if all((each.days, each.is_major) == (first.days, first.is_major) for each in others):
                agreed[lease_id] = first
            else:
                for row in (first, *others):
                    self._leave_out(row, "The row is left out: another row gives other dates for the same lease.")
        return agreed

    def _planned(self, lease_id: int, row: Logged) -> Planned:
        lease, planned = self._ledger.leases[lease_id], Planned(lease_id, self._ledger.places[lease_id])
        requested, due = row.days.get(REQUESTED, lease.requested_on), row.days.get(DUE, lease.due_on)
        if not (requested and due and due < requested):
            planned.change(REQUESTED, lease.requested_on, requested)
            planned.change(DUE, lease.due_on, due)
        elif row.days.keys() & {REQUESTED, DUE}:
            dates = f"it would be due on {in_words(due)}, before it was requested on {in_words(requested)}"
            self._leave_out(row, f"The requested and due dates are left out: {dates}.")
        planned.change(MAJOR, lease.is_major, row.is_major)
        if (returned := row.days.get(RECEIVED)) and (paper := self._returned_on(returned, planned.place, row)):
            planned.change(RECEIVED, paper.received_on, returned)
            planned.certificate_id = self._ledger.papers[paper.id].pk
        return planned

    def _returned_on(self, day: date, place: Place, row: Logged) -> CertificateFacts | None:
        """A log's date stays that of the first return when a corrected one comes, so it must fit one version alone."""
        every = self._versions[place.lease_id]
        versions = [each for each in every if each.kind is CertificateKind.RETURN] or every
        if already := next((each for each in versions if each.received_on == day), None):
            return already
        signed_by_then = [each for each in versions if each.dated is None or each.is_date_unsure or each.dated <= day]
        if day > timezone.localdate():
            cause = "that day has not come"
        elif not versions:
            cause = "no return has been uploaded for this lease"
        elif not signed_by_then:
            cause = f"the certificate was signed later, on {in_words(versions[0].dated)}"
        elif len(signed_by_then) > 1:
            cause = "it could be that of more than one version of the certificate"
        else:
            return signed_by_then[0]
        self._leave_out(row, f"The returned date, {in_words(day)}, is left out: {cause}.")
        return None

    def _leave_out(self, row: Logged, message: str) -> None:
        who = ", ".join(filter(None, (row.suite, *row.names[:1])))
        self.left_out.append(Notice(f"{row.where} ({who[:80]})" if who else row.where, message))
