"""Starting, locking and deleting an acquisition."""

from typing import Any

from django.db import transaction

from abstracts.models import Acquisition, CatalogueVersion, Membership, Role
from foundation.accounts.models import User
from foundation.activity import log
from foundation.jobs.queue import cancel_jobs, enqueue, request_erasure
from foundation.records.stored import dump
from reading.catalogue import default_catalogue


@transaction.atomic
def create_acquisition(name: str, by: User | None, **details: Any) -> Acquisition:
    """Its creator is its first manager."""
    acquisition = Acquisition.objects.create(name=name, created_by=by, **details)
    catalogue = default_catalogue()
    acquisition.catalogue_version = CatalogueVersion.objects.create(
        acquisition=acquisition, digest=catalogue.version, data=dump(catalogue), created_by=by
    )
    acquisition.save(update_fields=["catalogue_version"])
    if by:
        Membership.objects.create(acquisition=acquisition, user=by, role=Role.MANAGER)
    log.record(acquisition, by, "acquisition.created", f"Created {name}")
    return acquisition


def locked(acquisition_id: int) -> Acquisition:
    """The acquisition as it now stands, held until the transaction ends.

    Imports, matches and rechecks all take this lock first, so a recheck never sees half an import.
    """
    rows = Acquisition.objects.select_for_update(no_key=True, of=["self"]).select_related("catalogue_version")
    return rows.get(pk=acquisition_id)


def request_refresh(acquisition: Acquisition) -> None:
    """Bring every certificate up to the file, catalogue and form in force. Call it in the change's transaction."""
    enqueue("certificates.refresh", acquisition.pk, scope=acquisition.public_id)


@transaction.atomic
def delete_acquisition(acquisition: Acquisition, by: User) -> None:
    """Every record and file goes. One log entry stays, to say who deleted it."""
    cancel_jobs(acquisition.public_id)
    log.forget(acquisition)
    log.record(None, by, log.ACQUISITION_DELETED, f"Deleted {acquisition.name}", acquisition)
    locked(acquisition.pk).delete()
    # A job, so that the files and the database's copies still lose it if this process dies just after the commit.
    request_erasure()


def adopt_unowned(user: User, **_signal: object) -> None:
    """Give the first manager what was loaded from the command line before any account existed."""
    for acquisition in Acquisition.objects.filter(memberships=None):
        Membership.objects.create(acquisition=acquisition, user=user, role=Role.MANAGER)
