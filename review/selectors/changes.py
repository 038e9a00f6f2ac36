"""What has changed since a moment: for the overview's "since my last visit", and for the weekly call."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from django.db.models import Max, Q, QuerySet

from certificates.lease_rows import on_the_list, side_by_side
from certificates.list_values import stored_facts
from certificates.models import Certificate, Check, Standing
from certificates.rows import CertificateFacts, Place, Row, rows_of
from certificates.standing import standings
from foundation.activity.log import activity_of
from foundation.activity.models import Activity
from reading.statements.records import CertificateKind
from review.models import Annotation, AnnotationKind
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
        """Rows that the list did not have, or that now say something else. A person may have put one on it."""
        known = {(place, row.fingerprint) for place, before in self._before.items() for row in before}
        checked = {each.place for each in self._checked_since}
        listing = Q(kind__in=[AnnotationKind.ADDED, AnnotationKind.READING], created_at__gte=self.since)
        made = Annotation.objects.of(self.ledger.acquisition).filter(listing)
        by_people = {(str(paper), key) for paper, key in made.values_list("certificate__public_id", "item_key")}

        def is_new(row: Row) -> bool:
            place = row.certificate.place
            # No check holds an added row, so a recheck says nothing of its age.
            is_newly_read = not row.added_by and place in checked and (place, row.fingerprint) not in known
            return is_newly_read or (row.certificate.id, row.key) in by_people

        return list(filter(is_new, rows))

    @cached_property
    def now_agreeing(self) -> list[tuple[Place, str]]:
        """Each lease and item that was an exception, and has left the list by a newer certificate or a newer file."""
        labels = {item.key: item.label for item in self.ledger.acquisition.catalogue.items}
        still = {(row.certificate.place, row.key) for row in self.ledger.rows(self.property_id)}
        return [
            (each.place, labels[row.key])
            for each in self.ledger.certificates(self.property_id)
            if each.in_totals
            for row in self._before.get(each.place, ())
            if row.is_exception and row.certificate.counts and row.key in labels and (each.place, row.key) not in still
        ]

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
        """For each lease that has been checked since, the rows that the last checks before then put on the list."""
        places = {self.ledger.papers[each.id].lease_id: each.place for each in self._checked_since}
        checks = Check.objects.of(self.ledger.acquisition)
        earlier = checks.filter(
            id__lte=self._last_check_id, certificate__lease__in=places, certificate__withdrawn=False
        )
        last = earlier.exclude(certificate__kind=CertificateKind.DRAFT).values("certificate").annotate(last=Max("id"))
        by_lease: dict[Place, list[Check]] = defaultdict(list)
        for check in checks.filter(id__in=last.values("last")).select_related("certificate__document"):
            by_lease[places[check.certificate.lease_id]].append(check)
        return {place: self._listed(place, checks) for place, checks in by_lease.items()}

    def _listed(self, place: Place, checks: Sequence[Check]) -> list[Row]:
        """As if the lease had only these papers."""
        acquisition, papers = self.ledger.acquisition, []
        for check, at in zip(checks, standings([check.certificate.version for check in checks]), strict=True):
            facts = stored_facts(check.certificate, acquisition.closing_date, place)
            then = replace(facts, standing=at.standing, counts=at.counts, accompanies=at.accompanies)
            papers.append(rows_of(then, check.record, check.never_mentioned, acquisition.catalogue))
        return [row for rows in side_by_side(papers) for row in on_the_list(rows)]
