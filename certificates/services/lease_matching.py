"""Finding a certificate's lease. A match stands until a person moves it or its lease leaves the file."""

from dataclasses import dataclass
from functools import lru_cache

from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, CatalogueVersion, FileVersion, Lease
from abstracts.services.leases import provisional_lease
from certificates.matching import LeaseIndex
from certificates.models import Certificate, CertificateEvent, EventKind
from certificates.packets import OWN_EXTRACT
from foundation.records.logs import stage
from foundation.records.stored import load, storable

NO_FILE = "No rent roll has been imported yet."


@dataclass(frozen=True)
class _Found:
    lease_id: int | None
    reason: str
    suggestions: tuple[int, ...] = ()


def find_lease(acquisition: Acquisition, certificate: Certificate) -> None:
    """The caller holds the acquisition's lock."""
    lease = certificate.lease
    stands_in = lease is not None and lease.is_provisional and acquisition.file_version_id is not None
    if not stands_in and (certificate.matched_by_person or (lease and lease.in_file)):
        return
    with stage("match", certificate=certificate.public_id):
        found = _find(acquisition, certificate)
    if found.lease_id is None and lease and not stands_in:
        return  # a tenant who has moved out keeps their certificate
    if found.lease_id != certificate.lease_id or not certificate.match_reason:
        CertificateEvent.objects.create(
            acquisition=acquisition,
            certificate=certificate,
            kind=EventKind.MATCHED if found.lease_id else EventKind.UNMATCHED,
            lease_id=found.lease_id,
            reason=found.reason,
        )
    certificate.point(
        lease_id=found.lease_id, matched_by_person=False, match_reason=found.reason, suggestions=list(found.suggestions)
    )


def _find(acquisition: Acquisition, certificate: Certificate) -> _Found:
    reading = certificate.current_reading
    assert reading and acquisition.catalogue_version
    if acquisition.file_version is None:
        carried = reading.packet_file
        return _Found(provisional_lease(acquisition, carried).pk, OWN_EXTRACT) if carried else _Found(None, NO_FILE)
    version, catalogue = acquisition.file_version, acquisition.catalogue_version
    lease_ids, index = _index(str(version.public_id), version, catalogue)
    match = index.match(reading.statements, certificate.load_pages())
    suggestions = tuple(lease_ids[place] for place in match.suggestions)
    return _Found(None if match.index is None else lease_ids[match.index], storable(match.reason), suggestions)


@lru_cache(maxsize=4)
def _index(_public_id: str, version: FileVersion, catalogue: CatalogueVersion) -> tuple[list[int], LeaseIndex]:
    """Kept by version, which never changes. Rows hash by primary key alone, which a new database uses again."""
    leases = Lease.objects.of(version.acquisition_id).filter(in_file=True, extract__version__isnull=False)
    rows = list(leases.order_by("id").values_list("id", "extract__data"))
    return [pk for pk, _ in rows], LeaseIndex([load(data, LeaseFile) for _, data in rows], catalogue.catalogue)
