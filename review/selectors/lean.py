"""Leases and certificates as plain tuples. Thousands of these load in the time of a few hundred model instances."""

from collections.abc import Iterable
from datetime import date
from types import GenericAlias
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

import msgspec
from django.db import connection
from django.db.models import Func, QuerySet, TextField

from abstracts.models import Acquisition, Lease
from certificates.models import Certificate, Standing
from certificates.selectors import LISTED
from review.models import Annotation, AnnotationKind

# A cover letter certifies nothing, but what it says may need reading.
ON_THE_LIST = frozenset(map(str, (*LISTED, Standing.COVER_LETTER)))
DELIVERED = frozenset(map(str, (Standing.RETURNED, Standing.SELLER)))
SHOWS_IT_WAS_READ = (AnnotationKind.READ, AnnotationKind.READING)
T = TypeVar("T", "LeaseLine", "Paper", "ReadMark")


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


class ReadMark(NamedTuple):
    """An annotation that shows a row to have been read, with what says how far it holds."""

    id: int
    certificate_id: int
    lease_id: int | None
    certificate_kind: str
    fingerprint: str


def packed_leases(acquisition: Acquisition) -> str:
    leases = Lease.objects.of(acquisition).order_by("property__name", "suite_order", "id")
    return _packed(leases, LeaseLine._fields)


def packed_papers(acquisition: Acquisition) -> str:
    in_view = Certificate.objects.of(acquisition).filter(standing__in=[*sorted(ON_THE_LIST), Standing.DRAFT])
    return _packed(in_view.order_by("id"), Paper._fields)


def packed_marks(acquisition: Acquisition) -> str:
    marks = Annotation.objects.of(acquisition).filter(kind__in=SHOWS_IT_WAS_READ)
    return _packed(marks, ("id", "certificate_id", "certificate__lease_id", "certificate__kind", "fingerprint"))


def unpacked(text: str, kind: type[T]) -> list[T]:
    # Not strict, because SQLite's booleans are numbers.
    rows: list[T] = msgspec.json.decode(text, type=GenericAlias(list, kind), strict=False)
    return rows


def _packed(records: QuerySet[Any], names: Iterable[str]) -> str:
    """The rows as one JSON text, which a database writes many times as fast as Django fetches rows."""
    is_postgres = connection.vendor == "postgresql"
    columns = ("public_id" if name == "uuid" else name for name in names)
    row = Func(*columns, function="json_build_array" if is_postgres else "json_array", output_field=TextField())
    query, parameters = records.values(packed=row).query.sql_with_params()
    joined = "string_agg(packed::text, ',')" if is_postgres else "group_concat(packed, ',')"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {joined} FROM ({query}) AS listed", parameters)
        return f"[{cursor.fetchone()[0] or ''}]"
