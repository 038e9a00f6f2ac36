"""The team's own tracking of a lease: dates, assignee, major tenants and the contact log."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import transaction

from abstracts.models import Acquisition, Lease
from certificates.models import Certificate
from certificates.services.handling import set_received
from foundation.accounts.models import User
from foundation.activity import log
from foundation.records.stored import storable
from review.models import Contact
from review.seller_sheet import SheetRow

_WORDS = {"requested_on": "requested", "due_on": "due", "assignee": "assignee", "is_major": "major tenant"}


@transaction.atomic
def track(acquisition: Acquisition, lease_ids: Sequence[int], by: User, **changes: Any) -> None:
    Lease.objects.of(acquisition).filter(pk__in=lease_ids).update(**changes)
    one = Lease.objects.of(acquisition).get(pk=lease_ids[0]) if len(lease_ids) == 1 else None
    said = ", ".join(f"{_WORDS[name]} {_in_words(value)}" for name, value in changes.items())
    log.record(acquisition, by, "lease.tracked", f"{one or f'{len(lease_ids)} leases'}: {said}", one)


@transaction.atomic
def log_contact(lease: Lease, by: User, contacted_on: date, text: str) -> Contact:
    contact = Contact.objects.create(
        acquisition_id=lease.acquisition_id, lease=lease, author=by, contacted_on=contacted_on, text=storable(text)
    )
    log.record(lease.acquisition, by, "lease.contacted", f"Logged a contact: {lease}", lease)
    return contact


@transaction.atomic
def track_from_sheet(acquisition: Acquisition, name: str, rows: Sequence[SheetRow], by: User) -> None:
    alike = defaultdict(list)
    for row in rows:
        alike[tuple(row.changes.items())].append(row.lease_id)
    for changes, lease_ids in alike.items():
        Lease.objects.of(acquisition).filter(pk__in=lease_ids).update(**dict(changes))
    receipts = {row.certificate_id: row.received_on for row in rows if row.certificate_id and row.received_on}
    for certificate_id, certificate in Certificate.objects.of(acquisition).in_bulk(list(receipts)).items():
        if certificate.received_on != receipts[certificate_id]:
            set_received(certificate, receipts[certificate_id], by)
    log.record(acquisition, by, "tracker.imported", f"Took the dates of {len(rows)} leases from {name}")


def _in_words(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value or "none")
