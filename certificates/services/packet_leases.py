"""Packets carry the buyer's own extract, so an acquisition with no rent roll yet takes its leases from them."""

from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, Extract, Lease, Property, Suite
from foundation.records.stored import dump, storable


def packet_lease(acquisition: Acquisition, file: LeaseFile) -> Lease:
    building, _ = Property.unscoped.get_or_create(acquisition=acquisition, name=storable(file.property, 500))
    lease = Lease(acquisition=acquisition, property=building, from_packet=True)
    lease.follow(file)
    known = Lease.objects.of(acquisition).filter(from_packet=True, in_file=True, property=building)
    if earlier := known.filter(suite_order=lease.suite_order, tenant__iexact=lease.tenant).first():
        return earlier
    lease.save()
    for name in file.suites:
        suite, _ = Suite.unscoped.get_or_create(acquisition=acquisition, property=building, name=storable(name, 500))
        lease.suites.add(suite)
    lease.extract = packet_extract(lease, file)
    lease.save(update_fields=["extract"])
    return lease


def packet_extract(lease: Lease, file: LeaseFile) -> Extract:
    extract, _ = Extract.unscoped.get_or_create(
        acquisition_id=lease.acquisition_id, lease=lease, version=None, data=dump(file)
    )
    return extract
