"""Finding a certificate's lease. A person's match stands; the machine's is made afresh at every recheck."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, CatalogueVersion, Extract, FileVersion
from abstracts.services.leases import provisional_lease
from certificates.matching.history import FileHistory, Found, Listing
from certificates.models import Certificate, CertificateEvent, EventKind
from certificates.packets import OWN_EXTRACT
from certificates.services.companions import Companions
from foundation.records.logs import stage
from foundation.records.stored import load, storable

NO_FILE = "No rent roll has been imported yet."


def find_lease(acquisition: Acquisition, certificate: Certificate) -> None:
    """The caller holds the acquisition's lock."""
    companions = Companions(certificate)
    if not match_stands(certificate, has_roll=acquisition.file_version_id is not None):
        with stage("match", certificate=certificate.public_id):
            _follow(acquisition, certificate, companions.matched(own_match(acquisition, certificate)))
    certificate.point(came_with=companions.on(certificate.lease_id))


def _follow(acquisition: Acquisition, certificate: Certificate, found: Found) -> None:
    reason = storable(found.reason)
    if found.lease_id != certificate.lease_id or not certificate.match_reason:
        CertificateEvent.objects.create(
            acquisition=acquisition,
            certificate=certificate,
            kind=EventKind.MATCHED if found.lease_id else EventKind.UNMATCHED,
            lease_id=found.lease_id,
            reason=reason,
        )
    certificate.point(
        lease_id=found.lease_id, matched_by_person=False, match_reason=reason, suggestions=list(found.suggestions)
    )


def match_stands(certificate: Certificate, *, has_roll: bool) -> bool:
    """A lease that is known only from a packet stands in until there is a rent roll, whoever chose it."""
    if certificate.lease and certificate.lease.is_provisional:
        return not has_roll
    return certificate.matched_by_person


def own_match(acquisition: Acquisition, certificate: Certificate) -> Found:
    """By the paper's own words."""
    reading = certificate.current_reading
    assert reading and acquisition.catalogue_version
    if acquisition.file_version is None:
        carried = reading.packet_file
        return Found(provisional_lease(acquisition, carried).pk, OWN_EXTRACT) if carried else Found(None, NO_FILE)
    version = acquisition.file_version
    history = _history(str(version.public_id), version, acquisition.catalogue_version)
    return history.find(reading.statements, certificate.load_pages())


def listings_of(acquisition: Acquisition | int) -> Iterator[Listing]:
    """Oldest first, each under the name that its property now has."""
    extracts = Extract.objects.of(acquisition).exclude(version=None).order_by("version__number", "lease")
    rows = extracts.values_list("lease", "version__number", "lease__property__name", "data")
    for lease_id, number, building, data in rows.iterator():
        yield Listing(lease_id, number, replace(load(data, LeaseFile), property=building))


@lru_cache(maxsize=4)
def _history(_public_id: str, version: FileVersion, catalogue: CatalogueVersion) -> FileHistory:
    """Kept by version, which never changes. Rows hash by primary key alone, which a new database uses again."""
    return FileHistory(listings_of(version.acquisition_id), catalogue.catalogue)
