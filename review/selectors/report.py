"""The ledger as a report: the screens' own rows, totals, tracker and coverage, in the records that formats print."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from django.utils import timezone

from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, Lease, Property, SourceFile
from certificates import models as stored
from foundation.accounts.models import User
from foundation.records.stored import load
from review.models import Annotation, DeliveryTerms, Party
from review.reports.cells import in_words
from review.reports.outsiders import outsiders_row
from review.reports.quality import Run, assumptions, run_quality, sources_cited
from review.reports.records import (
    CertificateFacts,
    LeaseRow,
    Place,
    Report,
    Row,
    Source,
    Standing,
    TeamNotes,
    step_downs_of,
)
from review.reports.spool import Spool, batches
from review.selectors.ledger import Ledger, Line
from review.selectors.report_coverage import coverage_counts
from review.selectors.rows import ROWS_A_QUERY, ListedRow, listed_rows
from review.selectors.strikes import Strikes, strikes_for, strikes_in
from review.selectors.totals import totals_of
from review.selectors.tracker import TrackerRow, tracker_rows


class Reporter:
    """One look at an acquisition, or at one of its properties. With notes it is the team's; otherwise an outsider's."""

    def __init__(self, acquisition: Acquisition, building: Property | None = None, *, with_notes: bool = False) -> None:
        self.acquisition, self.building, self.ledger = acquisition, building, Ledger(acquisition)
        self._property_id = building.pk if building else None
        self._with_notes = with_notes
        # Its reader may be one of several sellers, and is told nothing of the other properties.
        self._is_confined = building is not None and not with_notes

    def report(self, *, made_by: str = "") -> Report:
        made_at, lines = timezone.localtime().replace(microsecond=0), self.ledger.lines(self._property_id)
        rows = Spool(self._rows(lines) if self._with_notes else map(outsiders_row, self._rows(lines)))
        tracker = tracker_rows(self.ledger, self._property_id)
        leases = [self._lease_row(each) for each in tracker]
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
            leases=leases,
            totals=totals_of(lines),
            own_totals=totals_of(lines, with_analysts=True) if any(line.own for line in lines) else None,
            coverage=list(coverage_counts(self.ledger, self.building, self._terms)),
            quality=run_quality(run, leases, rows, made_at.date()),
        )

    @cached_property
    def facts(self) -> dict[int, CertificateFacts]:
        """Of each certificate in view, by its key. Standings are the ledger's, though a worker has since moved on."""
        certificates = stored.Certificate.objects.of(self.acquisition)
        columns = certificates.values_list("pk", "suite", "tenant", "document__name", "document__used_ocr")
        as_read = {row[0]: row[1:] for row in columns}
        unmatched = self.ledger.papers_by_lease.get(None, ())
        return {
            paper.id: CertificateFacts(
                id=str(paper.public_id),
                place=self.place(paper.lease_id) if paper.lease_id else Place("", suite, tenant or document),
                document=document,
                standing=_standing(paper.standing),
                in_totals=paper.in_totals,
                dated=paper.dated,
                by_ocr=by_ocr,
                order_unclear=paper.order_unclear,
            )
            for paper in (*self.ledger.papers_in_order(self._property_id), *unmatched)
            for suite, tenant, document, by_ocr in [as_read[paper.id]]
        }

    def place(self, lease_id: int) -> Place:
        lease = self.ledger.leases[lease_id]
        building, is_major = self._buildings[lease.property_id], lease_id in self._majors
        return Place(building, lease.suite_label, lease.tenant, str(lease.public_id), is_major)

    @cached_property
    def _terms(self) -> list[DeliveryTerms]:
        """The lender's are not the seller's business."""
        return [terms for terms in self.ledger.delivery_terms if self._with_notes or terms.party == Party.AGREEMENT]

    @cached_property
    def _majors(self) -> set[int]:
        marked = {lease.id for lease in self.ledger.leases.values() if lease.is_major}
        return marked.union(*(self.ledger.majors_by_terms[terms.pk] for terms in self._terms))

    @cached_property
    def _buildings(self) -> dict[int, str]:
        return dict(Property.objects.of(self.acquisition).values_list("pk", "name"))

    @cached_property
    def _members(self) -> dict[int | None, str]:
        return {user.pk: str(user) for user in User.objects.filter(memberships__acquisition=self.acquisition)}

    def _rows(self, lines: Sequence[Line]) -> Iterator[Row]:
        for batch in batches(listed_rows(self.ledger, lines, with_notes=self._with_notes), ROWS_A_QUERY):
            strikes = strikes_for(self.acquisition, batch)
            yield from (self._row(each, strikes) for each in batch)

    def _row(self, listed: ListedRow, strikes: Strikes) -> Row:
        paper_id, margin = listed.line.paper.id, listed.marginalia
        # A step down always needs reading, so every certificate that has one has a row.
        if step_downs := step_downs_of(listed.check.record):
            self.facts[paper_id] = replace(self.facts[paper_id], step_downs=step_downs)
        return Row(
            certificate=self.facts[paper_id],
            key=listed.key,
            subject=listed.subject,
            is_exception=listed.line.is_exception,
            citation=listed.citation,
            strikes=strikes_in(listed, strikes),
            own=listed.own,
            own_by=str(margin.own_reading.author) if listed.own and margin.own_reading else "",
            read_by=tuple(margin.read_by),
            team=_team_notes(listed) if self._with_notes else TeamNotes(),
        )

    def _lease_row(self, row: TrackerRow) -> LeaseRow:
        lease = row.lease
        return LeaseRow(
            place=self.place(lease.id),
            area=lease.area,
            monthly_rent=lease.monthly_rent,
            share=row.share,
            standing=_standing(row.standing) if row.standing else None,
            outcome=row.outcome,
            own_outcome=row.own_outcome,
            requested_on=lease.requested_on,
            due_on=lease.due_on,
            returned_on=row.returned_on,
            signed_on=row.signed_on,
            days_outstanding=row.days_outstanding,
            review_by=row.review_by,
            assignee=self._members.get(lease.assignee_id, "") if self._with_notes else "",
        )

    def _run(self) -> Run:
        """What is unread or unmatched belongs to no property yet, so every property's report counts it."""
        documents = stored.Document.objects.of(self.acquisition).filter(withdrawn=False).order_by("id")
        refused = documents.filter(status__in=[stored.DocumentStatus.REFUSED, stored.DocumentStatus.FAILED])
        sources = SourceFile.objects.of(self.acquisition).order_by("-id").values_list("name", "sha256", "as_of")
        return Run(
            certificates=list(self.facts.values()),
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


def _standing(value: str) -> Standing:
    return Standing[stored.Standing(value).name]


def _team_notes(listed: ListedRow) -> TeamNotes:
    margin = listed.marginalia
    notes = [*map(_signed, margin.notes), *(f"On the certificate: {_signed(n)}" for n in listed.certificate_notes)]
    return TeamNotes(
        notes=tuple(notes),
        reading_reason=margin.own_reading.text if margin.own_reading else "",
        waiting_on=margin.follow_up.waiting_on if margin.follow_up else "",
        follow_up_on=margin.follow_up.follow_up_on if margin.follow_up else None,
    )


def _signed(note: Annotation) -> str:
    return f"{note.text} ({note.author}, {in_words(timezone.localdate(note.created_at))})"
