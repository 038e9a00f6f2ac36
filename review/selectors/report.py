"""The ledger as a report: the screens' own rows, totals, tracker and coverage, in the records that formats print."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils import timezone

from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, Lease, Property, SourceFile
from certificates import models as stored
from foundation.accounts.models import User
from foundation.records.stored import load
from review.listing.totals import totals_of
from review.listing.tracker import LeaseRow
from review.models import Party
from review.reports.outsiders import outsiders_difference, outsiders_row
from review.reports.quality import Run, assumptions, run_quality, sources_cited
from review.reports.records import Abstracted, Report, Source
from review.selectors.ledger import Ledger
from review.selectors.report_coverage import coverage_counts
from review.selectors.strikes import with_strikes


class Reporter:
    """One look at an acquisition, or at one of its properties. With notes it is the team's; otherwise an outsider's."""

    def __init__(self, acquisition: Acquisition, building: Property | None = None, *, with_notes: bool = False) -> None:
        self.acquisition, self.building = acquisition, building
        # The lender's terms are not the seller's business.
        self.ledger = Ledger(acquisition, with_notes=with_notes, party=None if with_notes else Party.AGREEMENT)
        self._property_id = building.pk if building else None
        self._with_notes = with_notes
        # Its reader may be one of several sellers, and is told nothing of the other properties.
        self._is_confined = building is not None and not with_notes

    def report(self, *, made_by: str = "") -> Report:
        made_at, ledger = timezone.localtime().replace(microsecond=0), self.ledger
        rows, leases = with_strikes(ledger, ledger.rows(self._property_id)), ledger.tracker(self._property_id)
        drafts = with_strikes(ledger, ledger.rows(self._property_id, drafts=True))
        differences = ledger.differences(self._property_id)
        abstracts = [
            Abstracted(lease.place, file, ledger.lease_notes.get(lease.key, {}))
            for lease in leases
            if (file := ledger.with_lease_papers.get(lease.key))
        ]
        if self._with_notes:
            leases = self._with_assignees(leases)
        else:
            rows, differences = [*map(outsiders_row, rows)], [*map(outsiders_difference, differences)]
        run = self._run()
        return Report(
            title=str(self.building) if self._is_confined else self.acquisition.name,
            scope=str(self.building or "The whole acquisition"),
            made_at=made_at,
            made_by=made_by,
            with_notes=self._with_notes,
            sources=run.sources,
            catalogue_version=self.acquisition.catalogue.version,
            rows=rows,
            draft_rows=[outsiders_row(row) for row in drafts],
            leases=leases,
            totals=totals_of(rows),
            own_totals=totals_of(rows, with_analysts=True) if any(row.own for row in rows) else None,
            coverage=list(coverage_counts(ledger, self.building)),
            quality=run_quality(run, leases, rows, made_at.date()),
            has_lease_papers=bool(abstracts),
            differences=differences,
            abstracts=abstracts if self._with_notes else (),
        )

    def _with_assignees(self, leases: Sequence[LeaseRow]) -> list[LeaseRow]:
        members = {user.pk: str(user) for user in User.objects.filter(memberships__acquisition=self.acquisition)}
        return [replace(row, assignee=members.get(self.ledger.leases[row.key].assignee_id or 0, "")) for row in leases]

    def _run(self) -> Run:
        """What is unread or unmatched belongs to no property yet, so every property's report counts it."""
        documents = stored.Document.objects.of(self.acquisition).filter(withdrawn=False).order_by("id")
        refused = documents.filter(status__in=[stored.DocumentStatus.REFUSED, stored.DocumentStatus.FAILED])
        sources = SourceFile.objects.of(self.acquisition).order_by("-id").values_list("name", "sha256", "as_of")
        unmatched = [each for each in self.ledger.certificates() if self.building and not each.place.lease_id]
        return Run(
            certificates=[*self.ledger.certificates(self._property_id), *unmatched],
            assumed=assumptions(self._lease_files(), self.acquisition.catalogue),
            refused=[f"{name}: {reason}" for name, reason in refused.values_list("name", "reason")],
            unfinished=list(documents.filter(status__in=stored.Document.UNFINISHED).values_list("name", flat=True)),
            sources=sources_cited(self._lease_files(), (Source(*each) for each in sources)),
            names_unplaced=not self._is_confined,
        )

    def _lease_files(self) -> Iterator[LeaseFile]:
        leases = Lease.objects.of(self.acquisition).filter(in_file=True).exclude(extract=None)
        within = leases.filter(property=self.building) if self.building else leases
        return (load(data, LeaseFile) for data in within.values_list("extract__data", flat=True).iterator())
