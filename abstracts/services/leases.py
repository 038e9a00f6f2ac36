"""Leases, suites and extracts as rows. The caller holds the acquisition's lock."""

from collections.abc import Sequence

from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, Extract, FileVersion, Lease, Property, Suite
from foundation.records.stored import dump, storable

BATCH = 1000
LONGEST_NAME = 500  # of a property or a suite, which a unique index must hold
_FOLLOWED = ["property_id", "extract_id", "tenant", "suite_label", "suite_order", "area", "monthly_rent", "in_file"]


def store_leases(files: Sequence[tuple[Lease, LeaseFile]], version: FileVersion | None) -> None:
    """Give each lease, new or known, the file as its extract. Its property must be set."""
    leases = [lease for lease, _ in files]
    for lease, file in files:
        lease.follow(file)
        lease.in_file = True
    Lease.objects.bulk_create([lease for lease in leases if not lease.pk], BATCH)
    extracts = [
        Extract(acquisition_id=lease.acquisition_id, lease=lease, version=version, data=dump(file))
        for lease, file in files
    ]
    for extract in Extract.objects.bulk_create(extracts, BATCH):
        extract.lease.extract = extract
    # An upsert, because bulk_update's one CASE for each row and column takes many times as long.
    Lease.objects.bulk_create(leases, BATCH, update_conflicts=True, unique_fields=["id"], update_fields=_FOLLOWED)
    if version:
        Lease.suites.through.objects.filter(lease__extract__version=version).delete()
    _link_suites(files)


def _link_suites(files: Sequence[tuple[Lease, LeaseFile]]) -> None:
    suites, lettings = {}, set()
    for lease, file in files:
        area = file.area if len(file.suites) == 1 else None
        for name in (storable(each, LONGEST_NAME) for each in file.suites):
            key = lease.property_id, name
            suites[key] = Suite(acquisition_id=lease.acquisition_id, property_id=key[0], name=name, area=area)
            lettings.add((lease.pk, key))
    unique = ["property", "name"]
    Suite.objects.bulk_create(
        suites.values(), BATCH, update_conflicts=True, unique_fields=unique, update_fields=["area"]
    )
    links = Lease.suites.through
    links.objects.bulk_create((links(lease_id=pk, suite_id=suites[key].pk) for pk, key in sorted(lettings)), BATCH)


def provisional_lease(acquisition: Acquisition, file: LeaseFile) -> Lease:
    """The lease that a document's own extract describes, for an acquisition that has imported nothing yet."""
    building, _ = Property.unscoped.get_or_create(acquisition=acquisition, name=storable(file.property, LONGEST_NAME))
    lease = Lease(acquisition=acquisition, property=building)
    lease.follow(file)
    known = Lease.objects.of(acquisition).filter(in_file=True, property=building, suite_order=lease.suite_order)
    if earlier := known.filter(tenant__iexact=lease.tenant).first():
        return earlier
    store_leases([(lease, file)], None)
    return lease


def extract_for(lease: Lease, carried: LeaseFile | None) -> Extract | None:
    """What a document is compared with: the lease's imported extract, else the one that the document carries."""
    if carried is None or not lease.is_provisional:
        return lease.extract
    extract, _ = Extract.unscoped.get_or_create(
        acquisition_id=lease.acquisition_id, lease=lease, version=None, data=dump(carried)
    )
    return extract
