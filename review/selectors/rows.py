"""Rows of the exception list with their words: the finding, the quote, who has read it, and the team's notes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Q

from abstracts.models import Acquisition
from certificates.models import Certificate, Check
from certificates.rulebook.records import Finding
from certificates.services.storing import fingerprint
from reading.intake.pages import Pin
from reading.statements.records import CertificateKind, Note, Notice
from review.coverage.business_days import days_after
from review.listing.words import amount_in_words as amount_in_words
from review.listing.words import label_of as label_of
from review.listing.words import reason_of
from review.models import Annotation, AnnotationKind
from review.selectors.entries import passage_entry
from review.selectors.lean import SHOWS_IT_WAS_READ
from review.selectors.ledger import Ledger, Line, mark_scope

ROWS_A_QUERY = 400


@dataclass(frozen=True)
class Marginalia:
    """What people have added beside one finding, oldest first. For a viewer it holds no word that the team typed."""

    annotations: list[Annotation] = field(default_factory=list)
    read_marks: list[Annotation] = field(default_factory=list)  # of the finding as it now stands

    @property
    def notes(self) -> list[Annotation]:
        return [each for each in self.annotations if each.kind == AnnotationKind.NOTE]

    @property
    def first_marks(self) -> list[Annotation]:
        """One for each person who has read it."""
        return list({mark.author_id: mark for mark in reversed(self.read_marks)}.values())[::-1]

    @property
    def read_by(self) -> list[str]:
        return list(dict.fromkeys(str(mark.author) for mark in self.read_marks))

    @property
    def own_reading(self) -> Annotation | None:
        """Its author and time, and in `text` the reason."""
        return self._latest(AnnotationKind.READING)

    @property
    def follow_up(self) -> Annotation | None:
        latest = self._latest(AnnotationKind.FOLLOW_UP)
        return latest if latest and (latest.waiting_on or latest.follow_up_on) else None

    def _latest(self, kind: AnnotationKind) -> Annotation | None:
        return next((each for each in reversed(self.annotations) if each.kind == kind), None)


class Margins:
    """The annotations of some certificates, and the marks of reading that their leases' other versions carry."""

    def __init__(self, acquisition: Acquisition, certificates: Sequence[Certificate], *, with_notes: bool) -> None:
        lease_ids = {certificate.lease_id for certificate in certificates} - {None}
        related = Certificate.objects.of(acquisition).filter(
            Q(pk__in=[c.pk for c in certificates]) | Q(lease__in=lease_ids)
        )
        scopes = {
            pk: _scope(pk, lease_id, kind) for pk, lease_id, kind in related.values_list("pk", "lease_id", "kind")
        }
        annotations = Annotation.unscoped.filter(certificate__in=list(scopes)).prefetch_related("author").order_by("id")
        self._by_item: dict[tuple[int, str], list[Annotation]] = defaultdict(list)
        self._marks: dict[tuple[int, str], list[Annotation]] = defaultdict(list)
        for annotation in annotations if with_notes else annotations.filter(kind__in=SHOWS_IT_WAS_READ):
            if not with_notes:
                annotation.text = ""
            self._by_item[annotation.certificate_id, annotation.item_key].append(annotation)
            if annotation.kind in SHOWS_IT_WAS_READ:
                self._marks[scopes[annotation.certificate_id], annotation.fingerprint].append(annotation)

    def beside(self, certificate: Certificate, key: str = "", fingerprint: str = "") -> Marginalia:
        """With no key, what was written of the certificate as a whole."""
        scope = _scope(certificate.pk, certificate.lease_id, certificate.kind)
        return Marginalia(self._by_item.get((certificate.pk, key), []), self._marks.get((scope, fingerprint), []))

    def keys_of(self, certificate: Certificate) -> set[str]:
        return {key for certificate_id, key in self._by_item if certificate_id == certificate.pk}


def _scope(certificate_id: int, lease_id: int | None, kind: str) -> int:
    return mark_scope(certificate_id, lease_id, kind == CertificateKind.DRAFT)


@dataclass(frozen=True)
class ListedRow:
    line: Line
    certificate: Certificate  # with its document
    check: Check
    property_name: str
    suite: str
    tenant: str
    is_major: bool
    review_days: int
    subject: Finding | Note | Notice
    marginalia: Marginalia
    certificate_notes: list[Annotation]  # on the certificate as a whole

    @property
    def key(self) -> str:
        return self.line.entry.key

    @property
    def kind(self) -> str:
        return "exception" if self.line.is_exception else "to read"

    @property
    def finding(self) -> Finding | None:
        """The machine's. None where the row is a statement outside the items, or a notice."""
        return self.subject if isinstance(self.subject, Finding) else None

    @property
    def own(self) -> Finding | None:
        """The recheck of the analyst's latest reading."""
        return self.line.own.finding if self.line.own else None

    @property
    def label(self) -> str:
        return label_of(self.subject)

    @property
    def citation(self) -> Pin | None:
        if isinstance(self.subject, Finding):
            return self.subject.citation or (self.own.citation if self.own else None)
        return self.subject.pin

    @property
    def reason(self) -> str:
        return reason_of(self.subject)

    @property
    def review_by(self) -> date:
        return days_after(self.certificate.received_on, self.review_days, business=True)


def fingerprint_of(subject: Finding | Note | Notice) -> str:
    return fingerprint(subject) if isinstance(subject, Finding) else passage_entry(subject).fingerprint


def subjects_of(check: Check) -> dict[str, Finding | Note | Notice]:
    """Everything in a check that a person can annotate, by key."""
    record = check.record
    passages: tuple[Note | Notice, ...] = (*record.notes, *record.notices)
    return {finding.key: finding for finding in record.findings} | {passage_entry(each).key: each for each in passages}


def listed_rows(ledger: Ledger, lines: Sequence[Line], *, with_notes: bool) -> Iterator[ListedRow]:
    """Pass `with_notes=False` for a viewer or a seller's copy. Memory stays flat however long the list is."""
    for start in range(0, len(lines), ROWS_A_QUERY):
        yield from _rows(ledger, lines[start : start + ROWS_A_QUERY], with_notes)


def _rows(ledger: Ledger, lines: Sequence[Line], with_notes: bool) -> Iterator[ListedRow]:
    stored = Check.objects.of(ledger.acquisition).select_related("certificate__document")
    checks = stored.in_bulk({line.paper.current_check_id for line in lines})
    margins = Margins(ledger.acquisition, [check.certificate for check in checks.values()], with_notes=with_notes)
    subjects = {pk: subjects_of(check) for pk, check in checks.items()}
    for line in lines:
        check = checks[line.paper.current_check_id]
        certificate, lease = check.certificate, ledger.leases.get(line.paper.lease_id or 0)
        building = ledger.properties.get(lease.property_id) if lease else None
        yield ListedRow(
            line=line,
            certificate=certificate,
            check=check,
            property_name=building.name if building else "",
            suite=lease.suite_label if lease else certificate.suite,
            tenant=lease.tenant if lease else str(certificate),
            is_major=line.paper.lease_id in ledger.majors,
            review_days=ledger.acquisition.review_days,
            subject=subjects[check.pk][line.entry.key],
            marginalia=margins.beside(certificate, line.entry.key, line.entry.fingerprint),
            certificate_notes=margins.beside(certificate).notes,
        )
