"""What has changed since a moment: for the overview's "since my last visit", and for the weekly call."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from django.db.models import Max, Q, QuerySet

from certificates.models import Certificate, Check, Standing
from certificates.rows import CertificateFacts, Place, Row, rows_of
from foundation.activity.log import activity_of
from foundation.activity.models import Activity
from reading.statements.records import CertificateKind
from review.selectors.ledger import Ledger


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

    def new_among(self, rows: Sequence[Row]) -> list[Row]:
        """Rows that the list did not have, or that now say something else."""
        known = {(place, row.fingerprint) for place, before in self._before.items() for row in before}
        changed = [row for row in rows if self._is_checked_since(row.certificate)]
        return [row for row in changed if not known or (row.certificate.place, row.fingerprint) not in known]

    @cached_property
    def now_agreeing(self) -> list[tuple[Place, str]]:
        """Each lease and item that was an exception, and is none by a newer certificate or a newer file."""
        labels = {item.key: item.label for item in self.ledger.acquisition.catalogue.items}
        found = []
        for each in self._checked_since:
            if each.in_totals:
                still = {row.key for row in self.ledger.listed[each.id] if row.finding and row.finding.is_exception}
                were = [row.key for row in self._before.get(each.place, ()) if row.is_exception]
                found += [(each.place, labels[key]) for key in were if key in labels.keys() - still]
        return found

    @property
    def by_people(self) -> QuerySet[Activity]:
        """What the team did to the file, the certificates and the notes. Not for viewers."""
        apart = Q(action__startswith="member.") | Q(action__in=["document.uploaded", "annotation.read"]) | Q(actor=None)
        return activity_of(self.ledger.acquisition).filter(created_at__gte=self.since).exclude(apart)

    @cached_property
    def _last_check_id(self) -> int:
        earlier = Check.objects.of(self.ledger.acquisition).filter(created_at__lt=self.since)
        return earlier.order_by("-id").values_list("id", flat=True).first() or 0

    def _is_checked_since(self, certificate: CertificateFacts) -> bool:
        return self.ledger.check_id_of(certificate) > self._last_check_id

    @cached_property
    def _checked_since(self) -> list[CertificateFacts]:
        return list(filter(self._is_checked_since, self.ledger.certificates(self.property_id)))

    @cached_property
    def _before(self) -> dict[Place, list[Row]]:
        """For each lease that has been checked since, the listed rows of the last check that it had before."""
        by_lease = {self.ledger.papers[each.id].lease_id: each for each in self._checked_since}
        checks = Check.objects.of(self.ledger.acquisition)
        spoken = checks.filter(
            id__lte=self._last_check_id,
            certificate__lease__in=by_lease,
            certificate__kind__in=[CertificateKind.RETURN, CertificateKind.SELLER],
            certificate__withdrawn=False,
        )
        last = spoken.values("certificate__lease").annotate(last=Max("id")).values("last")
        return {
            facts.place: [row for row in rows_of(facts, check.record) if row.is_listed]
            for check in checks.filter(id__in=last).select_related("certificate")
            if (facts := by_lease.get(check.certificate.lease_id))
        }
