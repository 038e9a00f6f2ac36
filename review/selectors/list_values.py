"""Stored records as lists need them: plain values, since model instances cost more than making the rows does.

The fields are named as the lookups that fill them.
"""

from datetime import date
from typing import NamedTuple
from uuid import UUID


class Paper(NamedTuple):
    """A `Certificate`."""

    pk: int
    public_id: UUID
    lease_id: int | None
    current_for_id: int | None
    current_check_id: int | None
    document_id: int
    standing: str
    order_unclear: bool
    kind: str
    suite: str
    tenant: str
    dated: date | None
    received_on: date
    document__name: str
    document__used_ocr: bool
    current_check__never_mentioned: list[str]
    current_check__data: str


class Letting(NamedTuple):
    """A `Lease`."""

    pk: int
    public_id: UUID
    property_id: int
    tenant: str
    suite_label: str
    area: int | None
    monthly_rent: int | None
    in_file: bool
    is_major: bool
    requested_on: date | None
    due_on: date | None
    assignee_id: int | None
