"""An acquisition as it now stands: the one source of every row, count and total."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from abstracts.models import Acquisition, Property
from certificates.models import Standing
from certificates.statements.records import CertificateKind
from review.listing.entries import Outcome as Outcome
from review.models import Annotation, AnnotationKind, DeliveryTerms
from review.selectors.entries import Entry, entries_by_check
from review.selectors.lean import LeaseLine, Paper, lease_lines, papers_in_view
from review.selectors.own_readings import OwnReading, own_readings

SHOWS_IT_WAS_READ = (AnnotationKind.READ, AnnotationKind.READING)
_COVER_LETTER = Standing.COVER_LETTER.value


class Line(NamedTuple):
    """One row of the exception list, as much as counting needs. `rows.listed_rows` gives its words."""

    paper: Paper
    entry: Entry  # the machine's
    own: OwnReading | None
    is_read: bool

    @property
    def with_analysts(self) -> Entry:
        return self.own.entry if self.own else self.entry

    @property
    def is_exception(self) -> bool:
        """By the machine's reading or any analyst's. Any other row is a "to read" row."""
        return self.entry.is_exception or (self.own is not None and self.own.ever_exception)

    @property
    def waits_for_reading(self) -> bool:
        return self.entry.needs_reading and not self.is_read


def mark_scope(certificate_id: int, lease_id: int | None, is_draft: bool) -> int:
    """What "I have read this" holds for: every version from the lease's tenant, so only what changed is unread."""
    return -certificate_id if lease_id is None or is_draft else lease_id


class Ledger:
    """Make one for a request or an export. It reads each table once, however many suites there are."""

    def __init__(self, acquisition: Acquisition) -> None:
        self.acquisition = acquisition

    @cached_property
    def properties(self) -> dict[int, Property]:
        """Those that have a lease in the file, by name."""
        let = {lease.property_id for lease in self.leases.values() if lease.in_file}
        return {each.pk: each for each in Property.objects.of(self.acquisition).order_by("name") if each.pk in let}

    @cached_property
    def leases(self) -> dict[int, LeaseLine]:
        """In order of property and suite, with those that have left the file."""
        return {lease.id: lease for lease in lease_lines(self.acquisition)}

    @cached_property
    def papers(self) -> dict[int, Paper]:
        return {paper.id: paper for paper in papers_in_view(self.acquisition)}

    @cached_property
    def papers_by_lease(self) -> Mapping[int | None, list[Paper]]:
        papers = defaultdict(list)
        for paper in self.papers.values():
            papers[paper.lease_id].append(paper)
        return dict(papers)

    @cached_property
    def delivery_terms(self) -> list[DeliveryTerms]:
        return list(DeliveryTerms.objects.of(self.acquisition).select_related("building").order_by("party", "id"))

    @cached_property
    def majors_by_terms(self) -> dict[int, set[int]]:
        """The major tenants' leases under each set of terms: marked in the tracker, named, or large enough."""
        majors = {terms.pk: self._marked_majors | self._large_leases(terms) for terms in self.delivery_terms}
        named = DeliveryTerms.named_majors.through.objects.filter(deliveryterms__in=list(majors))
        for terms_id, lease_id in named.values_list("deliveryterms_id", "lease_id"):
            majors[terms_id].add(lease_id)
        return majors

    @cached_property
    def majors(self) -> set[int]:
        return self._marked_majors.union(*self.majors_by_terms.values())

    @cached_property
    def own_readings(self) -> dict[int, dict[str, OwnReading]]:
        return own_readings(self.acquisition, self._checks)

    @cached_property
    def lines_by_paper(self) -> dict[int, list[Line]]:
        """Only for the certificates that have any."""
        entries = entries_by_check(self.acquisition, self._checks.values())
        own, marks = self.own_readings, self._read_marks()
        return {
            paper.id: lines
            for paper in self.papers.values()
            if (entries[paper.current_check_id] or paper.id in own)
            and (lines := _lines_of(paper, entries[paper.current_check_id], own.get(paper.id), marks))
        }

    def papers_in_order(self, property_id: int | None = None) -> Iterator[Paper]:
        """By property and suite. The unmatched come last, and belong to no property."""
        for lease in self.leases.values():
            if property_id is None or lease.property_id == property_id:
                yield from self.papers_by_lease.get(lease.id, ())
        if property_id is None:
            yield from self.papers_by_lease.get(None, ())

    def lines(self, property_id: int | None = None, *, drafts: bool = False) -> list[Line]:
        """The exception list. With `drafts`, the seller's drafts' differences instead: no tenant has said those."""
        lines = self.lines_by_paper
        papers = [each for each in self.papers_in_order(property_id) if each.is_draft == drafts]
        return [line for paper in papers for line in lines.get(paper.id, ())]

    @cached_property
    def _checks(self) -> dict[int, int]:
        return {paper.id: paper.current_check_id for paper in self.papers.values()}

    @cached_property
    def _marked_majors(self) -> set[int]:
        return {lease.id for lease in self.leases.values() if lease.is_major}

    def _large_leases(self, terms: DeliveryTerms) -> set[int]:
        if not (least := terms.major_area):
            return set()
        large = (lease for lease in self.leases.values() if lease.area and lease.area >= least)
        return {lease.id for lease in large if terms.building_id in (None, lease.property_id)}

    def _read_marks(self) -> set[tuple[int, str]]:
        marks = Annotation.objects.of(self.acquisition).filter(kind__in=SHOWS_IT_WAS_READ)
        rows = marks.values_list("certificate_id", "certificate__lease_id", "certificate__kind", "fingerprint")
        draft = CertificateKind.DRAFT.value
        return {(mark_scope(pk, lease_id, kind == draft), fingerprint) for pk, lease_id, kind, fingerprint in rows}


def _lines_of(
    paper: Paper, entries: Iterable[Entry], own: Mapping[str, OwnReading] | None, marks: set[tuple[int, str]]
) -> list[Line]:
    if paper.standing == _COVER_LETTER:
        entries = [entry for entry in entries if not entry.not_stated]
    if own:
        joined = {key: reading.machine for key, reading in own.items() if reading.ever_exception}
        entries = sorted((joined | {e.key: e for e in entries}).values(), key=lambda e: (not e.number, e.number))
    scope = mark_scope(paper.id, paper.lease_id, paper.is_draft)
    return [Line(paper, e, own.get(e.key) if own else None, (scope, e.fingerprint) in marks) for e in entries]


def outcome_of(lines: Sequence[Line], *, with_analysts: bool = False) -> Outcome:
    if not lines:
        return Outcome.CLEAR
    for line in lines:
        if (line.with_analysts if with_analysts else line.entry).is_exception:
            return Outcome.EXCEPTIONS
    # A row that only an analyst's reading put on the list is none of the machine's.
    return Outcome.CLEAR_TO_READ if with_analysts or any(line.entry.needs_reading for line in lines) else Outcome.CLEAR
