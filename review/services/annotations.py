"""What an analyst adds beside a finding. Each is one new row, so two people writing at once lose nothing."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.db import transaction

from certificates.models import Certificate
from certificates.rows import Row
from foundation.accounts.models import User
from foundation.activity import log
from reading.readers.records import Basis
from review.models import Annotation, AnnotationKind
from review.reports.cells import in_words
from review.selectors.as_drawn import form_state
from review.selectors.lease_papers import LeasePapers
from review.selectors.ledger import Ledger
from review.services.added_rows import add_row
from review.services.entered import AnnotationRefused, ChangedMeanwhile, typed_value, typed_words


def add(certificate: Certificate, by: User, entered: Mapping[str, Any]) -> Annotation:
    """Of any kind, from the fields that the screen's form and the API have in common."""
    key, text, seen = entered["key"], entered["text"], entered["seen"]
    if was := entered.get("was"):
        _require_as_it_was(_row(certificate, key), entered["kind"], was)
    match entered["kind"]:
        case AnnotationKind.NOTE:
            return add_note(certificate, key, by, text)
        case AnnotationKind.READ:
            return mark_read(certificate, key, by, seen)
        case AnnotationKind.ADDED:
            place = entered.get("page") or 0, entered.get("start") or 0
            return add_row(certificate, by, entered["quote"], entered["topic"], entered["amount"], *place)
        case AnnotationKind.COMMENT:
            return set_comment(certificate, key, by, text, seen)
        case AnnotationKind.READING:
            basis = Basis(entered["basis"] or Basis.RECORDS)
            return record_reading(certificate, key, by, entered["certified"], basis, text, seen)
    return set_follow_up(certificate, key, by, entered.get("waiting_on", ""), entered.get("follow_up_on"))


def add_note(certificate: Certificate, key: str, by: User, text: str) -> Annotation:
    """On one finding, or with no key on the whole certificate."""
    return _annotate(certificate, key, by, AnnotationKind.NOTE, text=typed_words(text, "The note is empty."))


def mark_read(certificate: Certificate, key: str, by: User, seen: str = "") -> Annotation:
    """`seen` is the fingerprint of what was on the person's screen: they have not read what came after it."""
    _require_unchanged(_row(certificate, key), seen)
    return _annotate(certificate, key, by, AnnotationKind.READ)


def record_reading(
    certificate: Certificate, key: str, by: User, certified: str, basis: Basis, reason: str, seen: str = ""
) -> Annotation:
    """The analyst's own two readings. `certified` is as typed, and blank where the tenant certified nothing."""
    row = _row(certificate, key)
    if (finding := row.finding) is None:
        raise AnnotationRefused("Only an item has a value to read.")
    _require_unchanged(row, seen)
    if basis is Basis.DECLINES and certified.strip():
        raise AnnotationRefused("A remark that declines leaves nothing certified, so leave the value empty.")
    value = str(typed_value(finding.kind, certified) or "")
    text = typed_words(reason, "Give the reason for your reading.")
    return _annotate(certificate, key, by, AnnotationKind.READING, certified_value=value, basis=basis.value, text=text)


def set_follow_up(certificate: Certificate, key: str, by: User, waiting_on: str, on: date | None) -> Annotation:
    """With neither a party nor a date, the row waits on nobody. It changes no finding."""
    _row(certificate, key)
    return _annotate(certificate, key, by, AnnotationKind.FOLLOW_UP, waiting_on=waiting_on, follow_up_on=on)


def set_comment(certificate: Certificate, key: str, by: User, text: str, seen: str = "") -> Annotation:
    """It goes out with the row, in place of any earlier one, while the row is unchanged. An empty one takes it off."""
    row = _row(certificate, key)
    _require_unchanged(row, seen)
    if not row.is_listed:
        raise AnnotationRefused("This row is not on the exception list, so no comment on it would go out.")
    words = "" if row.comment and not text.strip() else typed_words(text, "The comment is empty.")
    return _annotate(certificate, key, by, AnnotationKind.COMMENT, text=words)


def unread_and_never_mentioned(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.never_mentioned and row.is_unread]


@transaction.atomic
def mark_never_mentioned_read(ledger: Ledger, rows: Sequence[Row], by: User) -> int:
    """Only these may be marked in bulk: there are no words on the page to read."""
    acquisition = ledger.acquisition
    marks = [
        Annotation(
            acquisition=acquisition,
            certificate_id=ledger.papers[row.certificate.id].pk,
            item_key=row.key,
            kind=AnnotationKind.READ,
            author=by,
            fingerprint=row.fingerprint,
        )
        for row in rows
        if row.never_mentioned and not row.read_by
    ]
    if Annotation.objects.bulk_create(marks, batch_size=500):
        log.record(acquisition, by, "annotation.read", f"Read {len(marks)} rows for items that are never mentioned")
    return len(marks)


def _row(certificate: Certificate, key: str) -> Row:
    rows = LeasePapers(certificate, with_notes=True).rows.get(certificate.pk, [])
    if (row := next((each for each in rows if each.key == key), None)) is None:
        raise AnnotationRefused("This certificate has no such item. It may have been read again: reload the page.")
    return row


def _require_as_it_was(row: Row, kind: str, was: str) -> None:
    if was != form_state(row, kind):
        follow_up = f"waiting on {row.team.waiting_on or 'nobody'}, {in_words(row.team.follow_up_on) or 'with no date'}"
        now = f'"{row.comment}"' if kind == AnnotationKind.COMMENT else follow_up
        raise ChangedMeanwhile(f"Somebody changed this to {now} while the form was open. Save again to replace it.")


def _require_unchanged(row: Row, seen: str) -> None:
    if seen and seen != row.fingerprint:
        raise AnnotationRefused("This finding changed while the page was open. Read it as it now stands.")


@transaction.atomic
def _annotate(certificate: Certificate, key: str, by: User, kind: AnnotationKind, **fields: Any) -> Annotation:
    row = _row(certificate, key) if key else None
    annotation = Annotation(
        acquisition_id=certificate.acquisition_id,
        certificate=certificate,
        item_key=key,
        kind=kind,
        author=by,
        fingerprint=row.fingerprint if row else "",
        **fields,
    )
    annotation.save()
    summary = f"{kind.label}: {certificate.lease or certificate}" + (f" ({row.label})" if row else "")
    log.record(certificate.acquisition, by, f"annotation.{kind.value}", summary, certificate)
    return annotation
