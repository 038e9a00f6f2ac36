"""What has changed since a moment: for the overview's "since my last visit", and for the weekly call."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from django.db.models import Q, QuerySet

from certificates.models import Certificate, Check, Standing
from foundation.activity.log import activity_of
from foundation.activity.models import Activity
from reading.statements.records import CertificateKind
from review.listing.entries import Entry
from review.selectors.entries import entries_by_check
from review.selectors.lean import LeaseLine, Paper
from review.selectors.ledger import Ledger, Line


class Changes:
    def __init__(self, ledger: Ledger, since: datetime, property_id: int | None = None) -> None:
        self.ledger, self.since, self.property_id = ledger, since, property_id

    @property
    def arrived(self) -> QuerySet[Certificate]:
        """The latest first."""
        certificates = Certificate.objects.of(self.ledger.acquisition).filter(created_at__gte=self.since)
        if self.property_id:
            certificates = certificates.filter(lease__property=self.property_id)
        in_view = certificates.exclude(standing__in=[Standing.WITHDRAWN, Standing.PENDING])
        return in_view.prefetch_related("lease", "document").order_by("-id")

    def new_among(self, lines: Sequence[Line]) -> list[Line]:
        """Rows that the list did not have, or that now say something else."""
        known = {lease_id: {entry.fingerprint for entry in entries} for lease_id, entries in self._before.items()}
        last = self._last_check_id
        changed = [line for line in lines if line.paper.current_check_id > last]
        return [x for x in changed if x.entry.fingerprint not in known.get(x.paper.lease_id, ())] if known else changed

    @cached_property
    def now_agreeing(self) -> list[tuple[LeaseLine, str]]:
        """Each lease and item that was an exception, and is none by a newer certificate or a newer file."""
        labels = {item.key: item.label for item in self.ledger.acquisition.catalogue.items}
        found = []
        for paper in self._checked_since if self._before else ():
            if paper.in_totals and paper.lease_id and (before := self._before.get(paper.lease_id)):
                still = {x.entry.key for x in self.ledger.lines_by_paper.get(paper.id, ()) if x.entry.is_exception}
                gone = [each.key for each in before if each.is_exception and each.key in labels.keys() - still]
                found += [(self.ledger.leases[paper.lease_id], labels[key]) for key in gone]
        return found

    @property
    def by_people(self) -> QuerySet[Activity]:
        """What the team did to the file, the certificates and the notes. Not for viewers."""
        apart = Q(action__startswith="member.") | Q(action__in=["document.uploaded", "annotation.read"]) | Q(actor=None)
        return activity_of(self.ledger.acquisition).filter(created_at__gte=self.since).exclude(apart)

    @cached_property
    def _last_check_id(self) -> int:
        earlier = Check.objects.of(self.ledger.acquisition).filter(created_at__lt=self.since)
        ids = earlier.order_by("-id").values_list("id", flat=True)
        return self.ledger.kept(("last check before", self.since), lambda: ids.first() or 0)

    @cached_property
    def _checked_since(self) -> list[Paper]:
        papers = self.ledger.papers_in_order(self.property_id)
        return [paper for paper in papers if paper.current_check_id > self._last_check_id]

    @cached_property
    def _before(self) -> dict[int | None, tuple[Entry, ...]]:
        """For each lease that has been checked since, the rows of the last check that it had before."""
        if not self._last_check_id or not (lease_ids := {paper.lease_id for paper in self._checked_since} - {None}):
            return {}
        spoken = Check.objects.of(self.ledger.acquisition).filter(
            id__lte=self._last_check_id,
            certificate__kind__in=[CertificateKind.RETURN, CertificateKind.SELLER],
            certificate__withdrawn=False,
        )
        rows = spoken.order_by("id").values_list("certificate__lease", "id")
        last = {lease_id: check_id for lease_id, check_id in rows if lease_id in lease_ids}
        entries = entries_by_check(self.ledger.acquisition, last.values(), "earlier entries")
        return {lease_id: entries[check_id] for lease_id, check_id in last.items()}
