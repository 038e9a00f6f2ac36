"""Writing and reading the activity log."""

from typing import Protocol
from uuid import UUID

from django.db.models import QuerySet

from foundation.accounts.models import User
from foundation.activity.models import Activity
from foundation.records.stored import storable

ACQUISITION_DELETED = "acquisition.deleted"


class HasPublicId(Protocol):
    @property
    def public_id(self) -> UUID: ...


def record(
    acquisition: HasPublicId | None,
    actor: User | None,
    action: str,
    summary: str,
    subject: HasPublicId | None = None,
    **details: object,
) -> Activity:
    """Call it in the transaction that does the thing. No acquisition means the installation; no actor, the system."""
    return Activity.objects.create(
        scope=acquisition.public_id if acquisition else None,
        actor=actor,
        action=action,
        summary=storable(summary),
        subject=subject.public_id if subject else None,
        details=details,
    )


def activity_of(acquisition: HasPublicId | None) -> QuerySet[Activity]:
    scope = acquisition.public_id if acquisition else None
    return Activity.objects.filter(scope=scope).select_related("actor").order_by("-id")


def forget(acquisition: HasPublicId) -> None:
    """Drop the entries of an acquisition that is being deleted: they name its tenants and files."""
    Activity._base_manager.filter(scope=acquisition.public_id).delete()


def deleted_acquisitions() -> set[UUID]:
    entries = Activity.objects.filter(scope=None, action=ACQUISITION_DELETED)
    return {subject for subject in entries.values_list("subject", flat=True) if subject}
