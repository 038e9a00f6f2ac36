"""The exception list by whom each row is waiting on."""

from collections.abc import Iterable
from datetime import date

from certificates.rows import Row
from review.models import WaitingOn

GROUPS = {party.value: f"Waiting on {'' if party in ('us', 'counsel') else 'the '}{party.value}" for party in WaitingOn}
GROUPS[""] = "Waiting on nobody yet"


def by_whom_waiting(rows: Iterable[Row]) -> list[tuple[str, Row]]:
    """Each row under its group's heading: by follow-up date, then major tenants, then the review deadline."""
    open_rows = sorted(filter(_is_open, rows), key=_order)
    return [(heading, row) for party, heading in GROUPS.items() for row in open_rows if row.team.waiting_on == party]


def _is_open(row: Row) -> bool:
    is_unsettled = (row.is_exception or row.is_unread) and not row.certificate.place.has_moved_out
    return is_unsettled or bool(row.team.waiting_on)


def _order(row: Row) -> tuple[date, bool, date | None]:
    return row.team.follow_up_on or date.max, not row.certificate.place.is_major, row.certificate.received_on
