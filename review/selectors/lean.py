"""Leases and certificates as plain tuples. Thousands of these load in the time of a few hundred model instances."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import BooleanField, DateField, IntegerField, QuerySet, TextField, UUIDField
from django.db.models.functions import Cast

from abstracts.models import Acquisition, Lease
from certificates.models import Certificate, Standing
from certificates.selectors import LISTED

# A cover letter certifies nothing, but what it says may need reading.
ON_THE_LIST = frozenset(map(str, (*LISTED, Standing.COVER_LETTER)))
DELIVERED = frozenset(map(str, (Standing.RETURNED, Standing.SELLER)))
_FETCHED_AS: dict[type, Any] = {UUIDField: TextField(), DateField: TextField(), BooleanField: IntegerField()}
T = TypeVar("T", "LeaseLine", "Paper")


class LeaseLine(NamedTuple):
    id: int
    uuid: str
    property_id: int
    tenant: str
    suite_label: str
    area: int | None
    monthly_rent: int | None
    in_file: bool
    is_major: bool  # as marked in the tracker; `Ledger.majors` adds those that the delivery terms name
    requested_on: date | None
    due_on: date | None
    assignee_id: int | None

    @property
    def public_id(self) -> UUID:
        return UUID(self.uuid)


class Paper(NamedTuple):
    """A certificate."""

    id: int
    uuid: str
    lease_id: int | None
    current_for_id: int | None
    current_check_id: int
    standing: str
    dated: date | None
    dated_by_person: bool
    received_on: date
    order_unclear: bool

    @property
    def public_id(self) -> UUID:
        return UUID(self.uuid)

    @property
    def standing_label(self) -> str:
        return str(Standing(self.standing).label)

    @property
    def is_draft(self) -> bool:
        return self.standing not in ON_THE_LIST

    @property
    def in_totals(self) -> bool:
        """A lease's amounts count once, and only where a tenant or the seller has stated them."""
        return self.current_for_id is not None and self.standing in ON_THE_LIST


def lease_lines(acquisition: Acquisition) -> list[LeaseLine]:
    return _tuples_of(Lease.objects.of(acquisition).order_by("property__name", "suite_order", "id"), LeaseLine)


def papers_in_view(acquisition: Acquisition) -> list[Paper]:
    certificates = Certificate.objects.of(acquisition).filter(standing__in=[*ON_THE_LIST, Standing.DRAFT])
    return _tuples_of(certificates.order_by("id"), Paper)


def _tuples_of(records: QuerySet[Any], kind: type[T]) -> list[T]:
    """Django converts ids, dates and booleans a value at a time, at thrice the query's cost. This goes by column."""
    fields = [records.model._meta.get_field("public_id" if name == "uuid" else name) for name in kind._fields]
    plain = [Cast(each.name, _FETCHED_AS[type(each)]) if type(each) in _FETCHED_AS else each.attname for each in fields]
    columns: list[Iterable[Any]] = list(zip(*records.values_list(*plain), strict=True))
    for place, column in enumerate(columns):
        if isinstance(fields[place], DateField):
            days = {text: text and date.fromisoformat(text) for text in set(column)}
            columns[place] = map(days.get, column)
        elif isinstance(fields[place], BooleanField):
            columns[place] = map(bool, column)
    return list(map(kind._make, zip(*columns, strict=True)))
