"""One certificate, laid out for reading: each item and statement with everything that bears on it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from certificates import rulebook
from certificates.models import Certificate, Check
from certificates.rows import Outcome, Row, TeamNote, outcome_of
from certificates.rulebook.records import Check as CheckRecord
from certificates.rulebook.records import Finding
from reading.intake.pages import Pin
from reading.readers.records import ItemReading
from reading.statements.records import ItemStatement
from review.highlights import Cited, ShownPage
from review.models import Annotation
from review.selectors.lease_notes import ByTerm, lease_notes_of
from review.selectors.lease_papers import LeasePapers
from review.selectors.margins import Written
from review.selectors.own_readings import with_own

PAGES_AT_FIRST = 8


@dataclass(frozen=True)
class Point:
    """A row, with the words and readings behind it and what people have added beside it."""

    row: Row
    annotations: list[Written]
    marks: list[Annotation]
    statement: ItemStatement | None
    reading: ItemReading | None
    second: Finding | None  # the recheck of another reader's reading, where the two disagree
    lease_notes: tuple[TeamNote, ...] = ()  # on what the lease papers say of it

    @property
    def other_boxes(self) -> list[Pin]:
        """Where else the item is stated. Two figures in one sentence are quoted once."""
        box = self.statement.box if self.statement else None
        return [pin for pin in dict.fromkeys(box.others) if pin != box.pin] if box else []

    @property
    def other_citation(self) -> Pin | None:
        """The cited words, where a reader found them outside the box and the remarks."""
        return None if any(pin in self._stated_pins for pin in self.row.pins) else self.row.citation

    @property
    def pins(self) -> list[Pin]:
        return list(dict.fromkeys(filter(None, (*self._stated_pins, *self.row.pins))))

    @property
    def _stated_pins(self) -> list[Pin | None]:
        if self.statement is None:
            return []
        return [self.statement.box.pin, *self.statement.box.others, *(each.pin for each in self.statement.remarks)]


class CertificateSheet:
    def __init__(self, certificate: Certificate, check: Check, *, with_notes: bool) -> None:
        self.certificate, self.check, self._with_notes = certificate, check, with_notes
        self._papers = LeasePapers(certificate, check, with_notes=with_notes)
        self._margins = self._papers.margins

    @cached_property
    def rows(self) -> list[Row]:
        return self._papers.rows[self.certificate.pk]

    @cached_property
    def from_other_papers(self) -> list[Row]:
        """What the lease's other papers have on the list. The one that counts speaks for them all."""
        return self._papers.listed(but=self.certificate) if self.certificate.current_for_id else []

    @cached_property
    def points(self) -> list[Point]:
        return [self._point(row) for row in self.rows]

    @property
    def items(self) -> list[Point]:
        """Of a paper that certifies none, only those that there is something to read beside."""
        items = [point for point in self.points if point.row.finding]
        return [p for p in items if p.row.is_listed or p.annotations] if self.certificate.is_beside else items

    @property
    def passages(self) -> list[Point]:
        return sorted((point for point in self.points if not point.row.finding), key=lambda p: not p.row.is_listed)

    @property
    def shown(self) -> list[Point]:
        return [*self.items, *self.passages]

    @property
    def unread(self) -> int:
        return sum(row.is_unread for row in self.rows)

    @property
    def unread_elsewhere(self) -> int:
        return sum(row.is_unread for row in self.from_other_papers)

    @property
    def unread_never_mentioned(self) -> int:
        return sum(row.is_unread and row.never_mentioned for row in self.rows)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.rows, says_more=bool(self.from_other_papers))

    @cached_property
    def with_analysts(self) -> CheckRecord | None:
        """None where no analyst has recorded a reading."""
        own = [row.own for row in self.rows if row.own]
        return with_own(self.check.record, own) if own else None

    @property
    def certificate_notes(self) -> list[Written]:
        return self._margins.on_the_whole(self.certificate)

    @property
    def orphaned(self) -> list[Annotation]:
        """What was written beside rows that a later reading no longer finds. It must stay reachable."""
        shown = {"", *(row.key for row in self.rows)}
        own = (each for each in self._margins.every if each.certificate_id == self.certificate.pk)
        return sorted((each for each in own if each.item_key not in shown), key=lambda each: each.item_key)

    def pages(self, *, every: bool = False) -> list[ShownPage]:
        """A lease attached to a certificate can run to hundreds of pages, so at first: the opening and the cited."""
        cited = [Cited(point.row.key, pin, point.row.is_listed) for point in self.shown for pin in point.pins]
        numbers = range(self.certificate.first_page, self.certificate.last_page + 1)
        wanted = numbers if every else {*numbers[:PAGES_AT_FIRST], *(each.pin.page for each in cited)}
        rows = self.certificate.document.pages.filter(number__in=wanted).order_by("number")
        return [ShownPage(row.page, cited) for row in rows]

    def _point(self, row: Row) -> Point:
        stored, margins = self.check.reading, self._margins
        statement, reading = stored.statements.items.get(row.key), stored.record.items.get(row.key)
        second = self._recheck(statement, reading.second) if statement and reading and reading.second else None
        beside = margins.beside(self.certificate, row)
        noted = self._lease_notes.get((row.topic and row.topic.figure) or row.subject, ()) if row.lease else ()
        return Point(row, beside, margins.marks(self.certificate, row), statement, reading, second, noted)

    @cached_property
    def _lease_notes(self) -> ByTerm:
        lease = self.certificate.lease
        return lease_notes_of(lease) if lease and self._with_notes else {}

    def _recheck(self, statement: ItemStatement, reading: ItemReading) -> Finding:
        check = self.check
        dated = check.reading.statements.header.dated
        return rulebook.recheck_item(statement, reading, check.lease_file, check.catalogue_version.catalogue, dated)


def versions_of(certificate: Certificate) -> QuerySet[Certificate]:
    """Everything else that has come for the same lease, the latest first."""
    if certificate.lease_id is None:
        return Certificate.objects.none()
    others = Certificate.objects.of(certificate.acquisition_id).filter(lease=certificate.lease_id)
    return others.exclude(pk=certificate.pk).select_related("document", "lease").order_by("-received_on", "-id")


def annotation_stamp(certificate: Certificate) -> str:
    """Changes whenever anybody adds to its lease's papers, since nothing is ever taken away."""
    near = Q(certificate=certificate) | Q(certificate__lease__in=[certificate.lease_id])
    return str(Annotation.objects.of(certificate.acquisition_id).filter(near).count())
