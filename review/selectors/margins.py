"""What people have added beside the rows: marks of reading, analysts' own readings, and the team's notes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from abstracts.models import Acquisition
from certificates.lease_rows import on_the_list, side_by_side
from certificates.list_values import Paper
from certificates.models import Certificate, Check
from certificates.rows import CertificateFacts, Row, TeamNote, TeamNotes, rows_of, with_lease
from certificates.rulebook.records import Check as CheckRecord
from foundation.records.stored import load
from reading.statements.records import CERTIFYING, CertificateKind
from review.models import Annotation, AnnotationKind
from review.models.annotations import OF_ITS_PAPER
from review.selectors.added_rows import AddedRows
from review.selectors.own_readings import OwnReadings

SHOWS_IT_WAS_READ = (AnnotationKind.READ, AnnotationKind.READING, AnnotationKind.ADDED)
Stored = Certificate | Paper


class Written(NamedTuple):
    annotation: Annotation
    made_on: str = ""  # names the version that it was made on, where the row here is not the same


class Margins:
    """Of an acquisition, or of `only` one certificate and its lease. Without notes, no word that the team typed.

    An annotation belongs to its lease's row, so it stands beside that row on every version.
    """

    def __init__(self, acquisition: Acquisition, only: Certificate | None = None, *, with_notes: bool) -> None:
        annotations = Annotation.objects.of(acquisition).prefetch_related("author").order_by("id")
        if only:
            annotations = annotations.filter(Q(certificate=only) | Q(certificate__lease__in=[only.lease_id]))
        shown = annotations if with_notes else annotations.filter(kind__in=[*SHOWS_IT_WAS_READ, AnnotationKind.COMMENT])
        self._catalogue, self._with_notes = acquisition.catalogue, with_notes
        self.every: list[Annotation] = []
        self._comments: dict[tuple[int, str], list[Annotation]] = defaultdict(list)  # by scope and key
        self._by_key: dict[int, dict[str, list[Annotation]]] = defaultdict(lambda: defaultdict(list))  # by scope
        self._marks: dict[int, list[Annotation]] = defaultdict(list)
        for each in shown.annotate(**OF_ITS_PAPER):
            scope = _scope(each.certificate_id, each.lease_id, each.certificate_kind)
            if each.kind == AnnotationKind.COMMENT:
                self._comments[scope, each.item_key].append(each)
                if not with_notes:
                    continue  # an outsider sees the comment that stands, and none that it replaced
            each.text = each.text if with_notes else ""
            self.every.append(each)
            self._by_key[scope][each.item_key].append(each)
            if each.kind in SHOWS_IT_WAS_READ:
                self._marks[scope].append(each)
        self._own = OwnReadings(acquisition, _of_kind(self.every, AnnotationKind.READING))
        self._added = AddedRows(acquisition)
        self._holding: set[tuple[int, int]] = set()  # a certificate, and a reading that holds for it

    def listed(self, papers: Sequence[tuple[Paper, CertificateFacts]]) -> dict[str, list[Row]]:
        """Of one lease's papers: the rows that each has on the exception list, by its id."""
        every = side_by_side(
            self._rows(paper, facts, load(paper.current_check__data, CheckRecord), paper.current_check__never_mentioned)
            for paper, facts in papers
        )
        return {
            facts.id: [self._annotated(paper, row) for row in on_the_list(rows)]
            for (paper, facts), rows in zip(papers, every, strict=True)
        }

    def rows(self, papers: Sequence[tuple[Certificate, CertificateFacts, Check]]) -> dict[int, list[Row]]:
        """Of one lease's papers: every row of each, listed or not, by its primary key."""
        every = side_by_side(
            self._rows(paper, facts, check.record, check.never_mentioned, check) for paper, facts, check in papers
        )
        return {
            paper.pk: [self._annotated(paper, row) for row in rows]
            for (paper, _, _), rows in zip(papers, every, strict=True)
        }

    def beside(self, certificate: Stored, row: Row) -> list[Written]:
        """Oldest first. The same words are one row on any paper, and an item is one row on every version."""
        by_key = self._by_key.get(_scope(certificate.pk, certificate.lease_id, certificate.kind), {})
        found = {each.pk: each for key in (row.key, *row.repeats) for each in by_key.get(key, ())}
        is_item = row.key in self._catalogue.keys
        written = [
            Written(each, "" if self._is_same_row(certificate, row, each) else _other_version(certificate))
            for _, each in sorted(found.items())
            if not is_item or _are_versions(certificate, each)
        ]
        # The other version may have been withdrawn, and only the team sees those.
        return written if self._with_notes else [each for each in written if not each.made_on]

    def on_the_whole(self, certificate: Stored) -> list[Written]:
        by_key = self._by_key.get(_scope(certificate.pk, certificate.lease_id, certificate.kind), {})
        return [
            Written(each, "" if each.certificate_id == certificate.pk else _other_version(certificate))
            for each in by_key.get("", ())
            if _are_versions(certificate, each)
        ]

    def marks(self, certificate: Stored, row: Row) -> list[Annotation]:
        """Each person's first mark of the row as it now stands."""
        in_scope = self._marks.get(_scope(certificate.pk, certificate.lease_id, certificate.kind), ())
        fingerprint = row.fingerprint if in_scope else ""
        first: dict[int, Annotation] = {}
        for mark in (each for each in in_scope if each.fingerprint == fingerprint):
            first.setdefault(mark.author_id, mark)
        return list(first.values())

    def _rows(
        self,
        certificate: Stored,
        facts: CertificateFacts,
        record: CheckRecord,
        unmentioned: Sequence[str],
        check: Check | None = None,
    ) -> list[Row]:
        """With analysts' readings, which may put a row on the list, and the rows that they added."""
        rows = rows_of(facts, record, unmentioned, self._catalogue)
        for reading, own in self._own.of(certificate.pk, check):
            self._holding.add((certificate.pk, reading.pk))
            at = next(at for at, row in enumerate(rows) if row.key == own.key)
            finding = record.findings[at]
            rows[at] = replace(
                rows[at],
                citation=finding.citation or own.citation,
                own=own,
                own_by=str(reading.author),
                joined=rows[at].joined or own.is_exception,
                team=TeamNotes(reading_reason=reading.text),
            )
        return with_lease(self._added.among(rows, certificate, facts), record)

    def _annotated(self, certificate: Stored, row: Row) -> Row:
        scope = _scope(certificate.pk, certificate.lease_id, certificate.kind)
        for comment in self._comments.get((scope, row.key), ()):
            if comment.fingerprint in (row.said, row.fingerprint):  # it may be untrue of a row that has changed
                row = replace(row, comment=comment.text, comment_by=str(comment.author) if comment.text else "")
        if scope not in self._by_key:
            return row
        read_by = tuple(dict.fromkeys(str(mark.author) for mark in self.marks(certificate, row)))
        team = self._team_notes(certificate, row) if self._with_notes else row.team
        return row if (read_by, team) == (row.read_by, row.team) else replace(row, read_by=read_by, team=team)

    def _team_notes(self, certificate: Stored, row: Row) -> TeamNotes:
        beside = self.beside(certificate, row)
        follow_up = next((each for each in reversed(beside) if each.annotation.kind == AnnotationKind.FOLLOW_UP), None)
        return TeamNotes(
            notes=_notes(beside),
            on_certificate=_notes(self.on_the_whole(certificate)),
            reading_reason=row.team.reading_reason,
            waiting_on=follow_up.annotation.waiting_on if follow_up else "",
            follow_up_on=follow_up.annotation.follow_up_on if follow_up else None,
            follow_up_made_on=follow_up.made_on if follow_up else "",
        )

    def _is_same_row(self, certificate: Stored, row: Row, annotation: Annotation) -> bool:
        if annotation.kind == AnnotationKind.READING:
            return (certificate.pk, annotation.pk) in self._holding
        return annotation.certificate_id == certificate.pk or annotation.fingerprint in (row.said, row.fingerprint)


def _scope(certificate_id: int, lease_id: int | None, kind: str) -> int:
    """What an annotation holds for: every paper from the lease's tenant, so only what changed is unread."""
    return -certificate_id if lease_id is None or kind == CertificateKind.DRAFT else lease_id


def _are_versions(certificate: Stored, annotation: Annotation) -> bool:
    is_its_own = annotation.certificate_id == certificate.pk
    return is_its_own or (certificate.kind in CERTIFYING and annotation.certificate_kind in CERTIFYING)


def _other_version(certificate: Stored) -> str:
    return "an earlier version" if certificate.current_for_id else "another version"


def _of_kind(annotations: Iterable[Annotation], kind: AnnotationKind) -> list[Annotation]:
    return [each for each in annotations if each.kind == kind]


def _notes(written: Iterable[Written]) -> tuple[TeamNote, ...]:
    """A reading of a row that has since changed is no reading of this one, so it is shown as a note."""
    notes = []
    for each, made_on in written:
        text = each.text
        if each.kind == AnnotationKind.READING and made_on:
            text = f"Read it as {each.certified_value or 'nothing certified'}, basis {each.basis}. {text}"
        elif each.kind != AnnotationKind.NOTE:
            continue
        notes.append(TeamNote(text, str(each.author), timezone.localdate(each.created_at), made_on))
    return tuple(notes)
