"""What the weekly call goes through: rows by whom they wait on, overdue leases, and notes on whole certificates."""

from collections.abc import Iterable
from datetime import date

from django.db.models import QuerySet

from abstracts.models import Acquisition
from certificates.rows import Row
from review.listing.tracker import LeaseRow
from review.models import Annotation, AnnotationKind, WaitingOn

GROUPS = {party.value: f"Waiting on {'' if party in ('us', 'counsel') else 'the '}{party.value}" for party in WaitingOn}
GROUPS[""] = "Waiting on nobody yet"


def by_whom_waiting(rows: Iterable[Row]) -> list[tuple[str, Row]]:
    """Each row under its group's heading: by follow-up date, then major tenants, then the review deadline."""
    open_rows = sorted(filter(_is_open, rows), key=_order)
    return [(heading, row) for party, heading in GROUPS.items() for row in open_rows if row.team.waiting_on == party]


def longest_overdue(leases: Iterable[LeaseRow]) -> list[LeaseRow]:
    """Major tenants first."""
    return sorted((each for each in leases if each.is_overdue), key=lambda each: (not each.place.is_major, each.due_on))


def notes_on_certificates(acquisition: Acquisition, property_id: int | None) -> QuerySet[Annotation]:
    """Newest first. They belong to no row, and a CLEAR certificate may have one."""
    notes = Annotation.objects.of(acquisition).filter(
        kind=AnnotationKind.NOTE, item_key="", certificate__withdrawn=False
    )
    if property_id:
        notes = notes.filter(certificate__lease__property=property_id)
    return notes.select_related("author", "certificate__lease__property", "certificate__document").order_by("-id")


def _is_open(row: Row) -> bool:
    is_unsettled = (row.is_exception or row.is_unread) and not row.certificate.place.has_moved_out
    return is_unsettled or bool(row.team.waiting_on)


def _order(row: Row) -> tuple[date, bool, date | None]:
    return row.team.follow_up_on or date.max, not row.certificate.place.is_major, row.certificate.received_on
