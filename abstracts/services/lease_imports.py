"""Making the lease papers in hand a source of the file, beside the rent rolls and abstracts in force."""

import hashlib
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.utils import timezone

from abstracts.arranging import Home
from abstracts.file_version import LeaseSelection
from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, FileVersion, Lease, LeaseDocument
from abstracts.rent_roll import RollRefused
from abstracts.services.acquisitions import locked
from abstracts.services.imports import OutOfDate, basis_of
from abstracts.services.lease_papers import HeldPaper, papers_in_hand, selection_in_force, unopened_paths
from abstracts.services.planning import Plan, plan_version, policy_in_force
from abstracts.services.prints import StillReading
from abstracts.services.sources import sources_in_force
from abstracts.services.versions import store_version
from foundation.accounts.models import User
from foundation.records.stored import dump, storable


@dataclass(frozen=True)
class LeasePreview:
    papers: list[HeldPaper]
    plan: Plan
    unfinished: int  # documents
    is_in_force: bool
    basis: str  # changes whenever the preview would show something else

    @property
    def homes(self) -> list[Home]:
        """Where a paper can be filed: with each lease in hand, and with each tenant that has none yet."""
        homes = [each.home for each in self.plan.arrangement.leases]
        homes += [self._home_of(each.file) for each in self.plan.leases if not each.file.abstract]
        return sorted(homes, key=lambda home: home.tenant.casefold())

    def home_of(self, lease: Lease) -> Home:
        assert lease.extract
        return self._home_of(next((e.file for e in self.plan.leases if e.lease == lease), lease.extract.lease_file))

    def _home_of(self, file: LeaseFile) -> Home:
        chain = file.abstract.chain if file.abstract else None
        own = (each.home for each in self.plan.arrangement.leases if each.abstract.chain == chain)
        return next(own, Home(None, file.tenant, file.property, file.suites))


def preview_leases(
    acquisition: Acquisition, as_of: date | None = None, property_name: str | None = None
) -> LeasePreview:
    """The day and the property are for leases that no rent roll dates or lists."""
    unfinished = LeaseDocument.objects.of(acquisition).filter(status__in=LeaseDocument.UNFINISHED).count()
    held, earlier = papers_in_hand(acquisition), selection_in_force(acquisition)
    selection = LeaseSelection(
        tuple(each.chosen for each in held if each.is_used),
        as_of or earlier.as_of or timezone.localdate(),
        earlier.property if property_name is None else storable(property_name),
        unopened_paths(acquisition),
    )
    sources = sources_in_force(acquisition, acquisition.catalogue)
    plan = plan_version(acquisition, sources, policy_in_force(acquisition), selection)
    basis = f"{basis_of(acquisition)}-{hashlib.sha256(dump(selection).encode()).hexdigest()[:16]}"
    return LeasePreview(held, plan, unfinished, selection == earlier or not (selection.papers or earlier.papers), basis)


@transaction.atomic
def import_leases(
    acquisition: Acquisition,
    by: User | None,
    as_of: date | None = None,
    property_name: str | None = None,
    basis: str | None = None,
) -> FileVersion:
    """Raises OutOfDate if a preview with that basis would now differ, StillReading, and RollRefused."""
    current = locked(acquisition.pk)
    preview = preview_leases(current, as_of, property_name)
    if preview.unfinished:  # any of them may be the amendment that changes a lease
        raise StillReading(f"Lease papers are still being read: {preview.unfinished:,}.")
    if basis not in (None, preview.basis):
        raise OutOfDate
    if preview.is_in_force:
        raise RollRefused("There is nothing to import: no lease paper has been read or sorted since the last import.")
    if not preview.plan.leases:
        raise RollRefused("There is nothing to import: the papers hold no lease, and the file has no other source.")
    cause = f"Imported the lease papers: {len(preview.plan.selection.papers):,}."
    acquisition.file_version = version = store_version(current, preview.plan, by, "file.leases_imported", cause)
    return version
