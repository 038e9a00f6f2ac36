"""The team's own tracking of a lease: dates, assignee, major tenants and the contact log."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import transaction

from abstracts.models import Acquisition, Lease
from abstracts.rent_roll.reading import HEADER_OF_LAYOUT, HEADER_OF_SHEET
from abstracts.rent_roll.records import Choices, RollReading
from certificates.models import Certificate
from certificates.services.handling import set_received
from foundation.accounts.models import User
from foundation.activity import log
from foundation.records.stored import storable
from review.models import Contact, LogLayout
from review.seller_sheet.headings import RECEIVED
from review.seller_sheet.planning import Planned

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
def track_from_sheet(acquisition: Acquisition, name: str, planned: Sequence[Planned], by: User) -> None:
    alike = defaultdict(list)
    for each in planned:
        changes = dict(each.now)
        if isinstance(received_on := changes.pop(RECEIVED, None), date) and each.certificate_id:
            set_received(Certificate.objects.of(acquisition).get(pk=each.certificate_id), received_on, by)
        if changes:
            alike[tuple(changes.items())].append(each.lease_id)
    for same, lease_ids in alike.items():
        Lease.objects.of(acquisition).filter(pk__in=lease_ids).update(**dict(same))
    log.record(acquisition, by, "tracker.imported", f"Took the dates of {len(planned)} leases from {name}")


def remember_layout(acquisition: Acquisition, reading: RollReading, choices: Choices) -> None:
    """Only what is tied to the headings: another log may have a sheet of the same name."""
    said, layouts = choices.answers, tuple(f"{table.layout}." for table in reading.tables)
    answers = {key: answer for key, answer in said.items() if key.startswith(layouts)}
    for table in reading.tables:
        if rows := said.get(HEADER_OF_SHEET.format(sheet=table.sheet)):
            answers[HEADER_OF_LAYOUT.format(layout=table.layout)] = rows
    if answers:
        LogLayout.objects.create(acquisition=acquisition, answers=answers)


def remembered_layouts(acquisition: Acquisition) -> Choices:
    every = LogLayout.objects.of(acquisition).order_by("id").values_list("answers", flat=True)
    return Choices(answers={key: answer for answers in every for key, answer in answers.items()})


def _in_words(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value or "none")
