"""What people have added beside the rows: marks of reading, analysts' own readings, and the team's notes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from django.db.models import F, Q
from django.utils import timezone

from abstracts.models import Acquisition
from certificates.models import Certificate, Check
from certificates.rows import CertificateFacts, Row, TeamNote, TeamNotes, rows_of
from certificates.rulebook.records import Check as CheckRecord
from foundation.records.stored import load
from reading.statements.records import CertificateKind
from review.models import Annotation, AnnotationKind
from review.selectors.list_values import Paper
from review.selectors.own_readings import recheck_own

SHOWS_IT_WAS_READ = (AnnotationKind.READ, AnnotationKind.READING)


class Margins:
    """Of an acquisition, or of `only` one certificate and its lease. Without notes, no word that the team typed."""

    def __init__(self, acquisition: Acquisition, only: Certificate | None = None, *, with_notes: bool) -> None:
        annotations = Annotation.objects.of(acquisition).prefetch_related("author").order_by("id")
        if only:
            annotations = annotations.filter(Q(certificate=only) | Q(certificate__lease__in=[only.lease_id]))
        shown = annotations if with_notes else annotations.filter(kind__in=SHOWS_IT_WAS_READ)
        self._catalogue = acquisition.catalogue
        self.with_readings: set[int] = set()  # certificates
        self._by_key: dict[int, dict[str, list[Annotation]]] = defaultdict(lambda: defaultdict(list))
        self._marks: dict[int, list[Annotation]] = defaultdict(list)  # by scope
        for each in shown.annotate(lease_id=F("certificate__lease"), certificate_kind=F("certificate__kind")):
            each.text = each.text if with_notes else ""
            self._by_key[each.certificate_id][each.item_key].append(each)
            if each.kind in SHOWS_IT_WAS_READ:
                scope = _scope(each.certificate_id, each.lease_id, each.certificate_kind)
                self._marks[scope].append(each)
            if each.kind == AnnotationKind.READING:
                self.with_readings.add(each.certificate_id)

    def of(self, certificate: Certificate | Paper) -> dict[str, list[Annotation]]:
        """By the row's key, oldest first. The empty key has what was written of the certificate as a whole."""
        return self._by_key.get(certificate.pk, {})

    def marks(self, certificate: Certificate | Paper, row: Row) -> list[Annotation]:
        """Each person's first mark of the row as it now stands."""
        in_scope = self._marks.get(_scope(certificate.pk, certificate.lease_id, certificate.kind), ())
        fingerprint = row.fingerprint if in_scope else ""
        first: dict[int, Annotation] = {}
        for mark in (each for each in in_scope if each.fingerprint == fingerprint):
            first.setdefault(mark.author_id, mark)
        return list(first.values())

    def rows(self, certificate: Certificate, facts: CertificateFacts, check: Check) -> list[Row]:
        rows = rows_of(facts, check.record, check.never_mentioned, self._catalogue)
        return [self._annotated(certificate, check, row) for row in rows]

    def listed(self, paper: Paper, facts: CertificateFacts, check: Check | None) -> list[Row]:
        """`check` is the paper's own, and is needed only where the paper is among `with_readings`."""
        record = load(paper.current_check__data, CheckRecord)
        rows = rows_of(facts, record, paper.current_check__never_mentioned, self._catalogue)
        read = self.of(paper)
        annotated = (self._annotated(paper, check, row) for row in rows if row.is_listed or row.key in read)
        return [row for row in annotated if row.is_listed]

    def _annotated(self, certificate: Certificate | Paper, check: Check | None, row: Row) -> Row:
        written, marks = self.of(certificate), self.marks(certificate, row)
        beside = written.get(row.key, [])
        if not (beside or marks or "" in written):
            return row
        readings, follow_ups = _of_kind(beside, AnnotationKind.READING), _of_kind(beside, AnnotationKind.FOLLOW_UP)
        own = [finding for each in readings if check and (finding := recheck_own(check, each))]
        team = TeamNotes(
            notes=_notes(beside),
            on_certificate=_notes(written.get("", ())),
            reading_reason=readings[-1].text if readings else "",
            waiting_on=follow_ups[-1].waiting_on if follow_ups else "",
            follow_up_on=follow_ups[-1].follow_up_on if follow_ups else None,
        )
        return replace(
            row,
            citation=row.citation or (own[-1].citation if own else None),
            own=own[-1] if own else None,
            own_by=str(readings[-1].author) if own else "",
            joined=any(finding.is_exception for finding in own),
            read_by=tuple(dict.fromkeys(str(mark.author) for mark in marks)),
            team=team,
        )


def _scope(certificate_id: int, lease_id: int | None, kind: str) -> int:
    """What "I have read this" holds for: every version from the lease's tenant, so only what changed is unread."""
    return -certificate_id if lease_id is None or kind == CertificateKind.DRAFT else lease_id


def _of_kind(annotations: Iterable[Annotation], kind: AnnotationKind) -> list[Annotation]:
    return [each for each in annotations if each.kind == kind]


def _notes(annotations: Iterable[Annotation]) -> tuple[TeamNote, ...]:
    notes = _of_kind(annotations, AnnotationKind.NOTE)
    return tuple(TeamNote(note.text, str(note.author), timezone.localdate(note.created_at)) for note in notes)
