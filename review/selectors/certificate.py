"""One certificate, laid out for reading: each item and statement with everything that bears on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import QuerySet

from certificates import rulebook
from certificates.models import Certificate, Check
from certificates.rulebook.records import Check as CheckRecord
from certificates.rulebook.records import Finding
from reading.intake.pages import Pin
from reading.readers.records import ItemReading
from reading.statements.records import BoxState, ItemStatement, Note, Notice
from review.highlights import Cited, ShownPage
from review.models import AnnotationKind
from review.selectors.ledger import Outcome
from review.selectors.own_readings import OwnReading, latest_of, recheck_own
from review.selectors.rows import Marginalia, Margins, fingerprint_of, label_of, subjects_of

PAGES_AT_FIRST = 8


@dataclass(frozen=True)
class Point:
    """An item, a statement outside the items, or a notice."""

    key: str
    fingerprint: str
    subject: Finding | Note | Notice
    marginalia: Marginalia
    statement: ItemStatement | None = None
    reading: ItemReading | None = None
    own: OwnReading | None = None
    second: Finding | None = None  # the recheck of another reader's reading, where the two disagree

    @property
    def finding(self) -> Finding | None:
        return self.subject if isinstance(self.subject, Finding) else None

    @property
    def label(self) -> str:
        return label_of(self.subject)

    @property
    def is_listed(self) -> bool:
        is_exception = (self.finding and self.finding.is_exception) or (self.own and self.own.ever_exception)
        return bool(is_exception or self.subject.needs_reading)

    @property
    def is_unread(self) -> bool:
        return self.is_listed and not self.marginalia.read_marks

    @property
    def is_never_mentioned(self) -> bool:
        statement = self.statement
        return statement is not None and statement.box.state is BoxState.NOT_STATED and not statement.remarks

    @property
    def other_boxes(self) -> list[Pin]:
        """Where else the item is stated. Two figures in one sentence are quoted once."""
        box = self.statement.box if self.statement else None
        return [pin for pin in dict.fromkeys(box.others) if pin != box.pin] if box else []

    @property
    def other_citation(self) -> Pin | None:
        """The cited words, where a reader found them outside the box and the remarks."""
        citation = self.finding.citation if self.finding else None
        return None if citation in self._stated_pins else citation

    @property
    def pins(self) -> list[Pin]:
        own = self.other_citation if isinstance(self.subject, Finding) else self.subject.pin
        return list(dict.fromkeys(filter(None, (*self._stated_pins, own))))

    @property
    def _stated_pins(self) -> list[Pin | None]:
        if self.statement is None:
            return []
        return [self.statement.box.pin, *self.statement.box.others, *(each.pin for each in self.statement.remarks)]


class CertificateSheet:
    def __init__(self, certificate: Certificate, check: Check, *, with_notes: bool) -> None:
        self.certificate, self.check = certificate, check
        self._margins = Margins(certificate.acquisition, [certificate], with_notes=with_notes)

    @cached_property
    def points(self) -> list[Point]:
        return [self._point(key, subject) for key, subject in subjects_of(self.check).items()]

    @property
    def items(self) -> list[Point]:
        return [point for point in self.points if point.finding]

    @property
    def passages(self) -> list[Point]:
        return sorted((point for point in self.points if not point.finding), key=lambda point: not point.is_listed)

    @property
    def unread(self) -> int:
        return sum(point.is_unread for point in self.points)

    @property
    def unread_never_mentioned(self) -> int:
        return sum(point.is_unread and point.is_never_mentioned for point in self.points)

    @property
    def outcome(self) -> Outcome:
        if self.check.record.exception_items:
            return Outcome.EXCEPTIONS
        return Outcome.CLEAR_TO_READ if self.check.needs_reading else Outcome.CLEAR

    @cached_property
    def with_analysts(self) -> CheckRecord | None:
        """The check with each analyst's reading in place of the machine's. None where there is no such reading."""
        own = {point.key: point.own.finding for point in self.points if point.own}
        record = self.check.record
        findings = tuple(own.get(finding.key, finding) for finding in record.findings)
        return replace(record, findings=findings) if own else None

    @property
    def certificate_notes(self) -> Marginalia:
        return self._margins.beside(self.certificate)

    @property
    def orphaned(self) -> Iterator[Marginalia]:
        """Notes on statements that a later reading no longer finds. They must stay reachable."""
        keys = self._margins.keys_of(self.certificate) - {"", *(point.key for point in self.points)}
        return (self._margins.beside(self.certificate, key) for key in sorted(keys))

    def pages(self, *, every: bool = False) -> list[ShownPage]:
        """A lease attached to a certificate can run to hundreds of pages, so at first: the opening and the cited."""
        cited = [Cited(point.key, pin, point.is_listed) for point in self.points for pin in point.pins]
        numbers = range(self.certificate.first_page, self.certificate.last_page + 1)
        wanted = numbers if every else {*numbers[:PAGES_AT_FIRST], *(each.pin.page for each in cited)}
        rows = self.certificate.document.pages.filter(number__in=wanted).order_by("number")
        return [ShownPage(row.page, cited) for row in rows]

    def _point(self, key: str, subject: Finding | Note | Notice) -> Point:
        fingerprint, stored = fingerprint_of(subject), self.check.reading
        marginalia = self._margins.beside(self.certificate, key, fingerprint)
        own = None
        for annotation in marginalia.annotations:
            if annotation.kind == AnnotationKind.READING and (later := recheck_own(self.check, annotation)):
                own = latest_of(own, later)
        statement, reading = stored.statements.items.get(key), stored.record.items.get(key)
        second = self._recheck(statement, reading.second) if statement and reading and reading.second else None
        return Point(key, fingerprint, subject, marginalia, statement, reading, own, second)

    def _recheck(self, statement: ItemStatement, reading: ItemReading) -> Finding:
        check = self.check
        dated = check.reading.statements.header.dated
        return rulebook.recheck_item(statement, reading, check.lease_file, check.catalogue_version.catalogue, dated)


def versions_of(certificate: Certificate) -> QuerySet[Certificate]:
    """Everything else that has come for the same lease, the latest first."""
    if certificate.lease_id is None:
        return Certificate.objects.none()
    others = Certificate.objects.of(certificate.acquisition_id).filter(lease=certificate.lease_id)
    return others.exclude(pk=certificate.pk).select_related("document").order_by("-received_on", "-id")


def annotation_stamp(certificate: Certificate) -> str:
    """Changes whenever anybody adds to the certificate, since nothing is ever taken away."""
    return str(certificate.annotations.count())
