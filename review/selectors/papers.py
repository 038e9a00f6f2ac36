"""A stored certificate as lists need it: plain values, since three model instances each cost more than its rows."""

from datetime import date
from typing import NamedTuple
from uuid import UUID


class Paper(NamedTuple):
    """Its fields are named as the lookups from `Certificate` that fill them."""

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
