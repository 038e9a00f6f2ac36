"""An acquisition as it now stands: the one source of every row, count and total."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from django.db.models import Model
from django.utils import timezone

from abstracts.models import Acquisition, Property
from certificates.models import Standing
from reading.statements.records import CertificateKind
from review.listing.entries import Outcome as Outcome
from review.models import DeliveryTerms
from review.selectors import lean
from review.selectors.entries import Entry, entries_by_check
from review.selectors.lean import LeaseLine, Paper, ReadMark
from review.selectors.own_readings import OwnReading, own_readings
from review.selectors.snapshots import Snapshot, snapshot_of

T = TypeVar("T")
_COVER_LETTER = Standing.COVER_LETTER.value


class Line(NamedTuple):
    """One row of the exception list, as much as counting needs. `rows.listed_rows` gives its words."""

    paper: Paper
    entry: Entry  # the machine's
    own: OwnReading | None
    is_read: bool

    @property
    def place(self) -> tuple[int, str]:
        return self.paper.id, self.entry.key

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
        self.acquisition, self.today = acquisition, timezone.localdate()

    def kept(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Worked out once for all that the ledger reads. `key` names it, and holds whatever else it depends on."""
        return self._everything.result(key, work_out)

    @cached_property
    def properties(self) -> dict[int, Property]:
        """Those that have a lease in the file, by name."""
        let = self._leases.result("let", lambda: {each.property_id for each in self.leases.values() if each.in_file})
        return {each.pk: each for each in self._every_property if each.pk in let}

    @cached_property
    def leases(self) -> Mapping[int, LeaseLine]:
        """In order of property and suite, with those that have left the file."""
        text = str(self._leases.source)
        return self._leases.result("by id", lambda: {lease.id: lease for lease in lean.unpacked(text, LeaseLine)})

    @cached_property
    def papers(self) -> Mapping[int, Paper]:
        text = str(self._papers.source)
        return self._papers.result("by id", lambda: {paper.id: paper for paper in lean.unpacked(text, Paper)})

    @cached_property
    def papers_by_lease(self) -> Mapping[int | None, list[Paper]]:
        return self._papers.result("by lease", lambda: _by_lease(self.papers.values()))

    @cached_property
    def delivery_terms(self) -> list[DeliveryTerms]:
        return list(DeliveryTerms.objects.of(self.acquisition).select_related("building").order_by("party", "id"))

    @cached_property
    def majors_by_terms(self) -> Mapping[int, set[int]]:
        """The major tenants' leases under each set of terms: marked in the tracker, named, or large enough."""
        return self.kept("majors by terms", self._majors_by_terms)

    @cached_property
    def majors(self) -> set[int]:
        return self.kept("majors", lambda: self._marked_majors.union(*self.majors_by_terms.values()))

    @cached_property
    def own_readings(self) -> Mapping[int, Mapping[str, OwnReading]]:
        return self.kept("own readings", lambda: own_readings(self.acquisition, self._checks))

    @cached_property
    def lines_by_paper(self) -> Mapping[int, list[Line]]:
        """Only for the certificates that have any."""
        return self.kept("lines by paper", self._lines_by_paper)

    def papers_in_order(self, property_id: int | None = None) -> Iterator[Paper]:
        """By property and suite. The unmatched come last, and belong to no property."""
        for lease in self.leases.values():
            if property_id is None or lease.property_id == property_id:
                yield from self.papers_by_lease.get(lease.id, ())
        if property_id is None:
            yield from self.papers_by_lease.get(None, ())

    def lines(self, property_id: int | None = None, *, drafts: bool = False) -> list[Line]:
        """The exception list. With `drafts`, the seller's drafts' differences instead: no tenant has said those."""

        def in_order() -> list[Line]:
            lines = self.lines_by_paper
            papers = [each for each in self.papers_in_order(property_id) if each.is_draft == drafts]
            return [line for paper in papers for line in lines.get(paper.id, ())]

        return self.kept(("lines", property_id, drafts), in_order).copy()

    @cached_property
    def _leases(self) -> Snapshot:
        return snapshot_of(self.acquisition.public_id, "leases", lean.packed_leases(self.acquisition))

    @cached_property
    def _papers(self) -> Snapshot:
        return snapshot_of(self.acquisition.public_id, "papers", lean.packed_papers(self.acquisition))

    @cached_property
    def _marks(self) -> str:
        return lean.packed_marks(self.acquisition)

    @cached_property
    def _everything(self) -> Snapshot:
        tables = (self._leases.source, self._papers.source, self._marks, self._named_majors)
        records = tuple(map(_columns_of, (self.acquisition, *self._every_property, *self.delivery_terms)))
        return snapshot_of(self.acquisition.public_id, "everything", (tables, records, self.today))

    @cached_property
    def _every_property(self) -> list[Property]:
        return list(Property.objects.of(self.acquisition).order_by("name"))

    @cached_property
    def _named_majors(self) -> frozenset[tuple[int, int]]:
        named = DeliveryTerms.named_majors.through.objects.filter(deliveryterms__in=self.delivery_terms)
        return frozenset(named.values_list("deliveryterms_id", "lease_id"))

    @cached_property
    def _checks(self) -> dict[int, int]:
        return {paper.id: paper.current_check_id for paper in self.papers.values()}

    @cached_property
    def _marked_majors(self) -> set[int]:
        return {lease.id for lease in self.leases.values() if lease.is_major}

    def _majors_by_terms(self) -> dict[int, set[int]]:
        majors = {terms.pk: self._marked_majors | self._large_leases(terms) for terms in self.delivery_terms}
        for terms_id, lease_id in self._named_majors:
            majors[terms_id].add(lease_id)
        return majors

    def _large_leases(self, terms: DeliveryTerms) -> set[int]:
        if not (least := terms.major_area):
            return set()
        large = (lease for lease in self.leases.values() if lease.area and lease.area >= least)
        return {lease.id for lease in large if terms.building_id in (None, lease.property_id)}

    def _lines_by_paper(self) -> dict[int, list[Line]]:
        entries = entries_by_check(self.acquisition, self._checks.values())
        own, draft = self.own_readings, CertificateKind.DRAFT.value
        marks = {
            (mark_scope(mark.certificate_id, mark.lease_id, mark.certificate_kind == draft), mark.fingerprint)
            for mark in lean.unpacked(self._marks, ReadMark)
        }
        return {
            paper.id: lines
            for paper in self.papers.values()
            if (entries[paper.current_check_id] or paper.id in own)
            and (lines := _lines_of(paper, entries[paper.current_check_id], own.get(paper.id), marks))
        }


def _columns_of(record: Model) -> tuple[object, ...]:
    return tuple(getattr(record, field.attname) for field in record._meta.concrete_fields)


def _by_lease(papers: Iterable[Paper]) -> dict[int | None, list[Paper]]:
    grouped = defaultdict(list)
    for paper in papers:
        grouped[paper.lease_id].append(paper)
    return dict(grouped)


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
