"""Which of a lease's certificates counts: the latest signed one, whatever the order of upload."""

from collections.abc import Sequence
from datetime import date

from certificates.matching import Version, which_counts
from certificates.models import Certificate, Standing
from reading.statements.records import CertificateKind

# The tracker shows the first of these that a lease has.
_PRECEDENCE = (Standing.RETURNED, Standing.SELLER, Standing.UNSIGNED, Standing.DRAFT)


def settle(certificate: Certificate, former_lease_id: int | None = None) -> None:
    """Set the standing of this certificate and of the others for its lease, and for the one that it left."""
    if certificate.current_for_id not in (None, certificate.lease_id):
        certificate.point(current_for=None)
    if certificate.lease_id is None:
        certificate.point(standing=_standing_alone(certificate) or Standing.UNMATCHED, order_unclear=False)
    for lease_id in {certificate.lease_id, former_lease_id}:
        if lease_id is not None:
            others = Certificate.unscoped.filter(lease=lease_id).exclude(pk=certificate.pk)
            own = [certificate] if certificate.lease_id == lease_id else []
            _settle_lease(lease_id, [*own, *others.select_related("document")])


def _standing_alone(certificate: Certificate) -> Standing | None:
    """The standing of one that is no version of a tenant's or seller's certificate."""
    if certificate.withdrawn:
        return Standing.WITHDRAWN
    if certificate.current_check_id is None:
        return Standing.PENDING
    if certificate.kind == CertificateKind.COVER_LETTER:
        return Standing.COVER_LETTER
    return Standing.DRAFT if certificate.kind == CertificateKind.DRAFT and certificate.lease_id is None else None


def _settle_lease(lease_id: int, certificates: Sequence[Certificate]) -> None:
    versions = [certificate for certificate in certificates if _standing_alone(certificate) is None]
    classes = {standing: [each for each in versions if _class_of(each) is standing] for standing in _PRECEDENCE}
    latest = {standing: _latest(members) for standing, members in classes.items() if members}
    leaders = {standing: leader for standing, (leader, _) in latest.items()}
    current = next(iter(leaders.values()), None)
    standings = {leader.pk: standing for standing, leader in leaders.items() if _stands(leader, standing, leaders)}
    # The former one gives up the place first, since only one may hold it.
    for certificate in sorted(certificates, key=lambda each: each is current):
        standing = _standing_alone(certificate) or standings.get(certificate.pk, Standing.SUPERSEDED)
        counts = standing in (Standing.RETURNED, Standing.SELLER)
        certificate.point(
            standing=standing,
            current_for_id=lease_id if certificate is current else None,
            order_unclear=counts and latest[standing][1],
        )


def _class_of(certificate: Certificate) -> Standing:
    if certificate.kind == CertificateKind.DRAFT:
        return Standing.DRAFT
    if not certificate.signed:
        return Standing.UNSIGNED
    return Standing.SELLER if certificate.kind == CertificateKind.SELLER else Standing.RETURNED


def _stands(leader: Certificate, standing: Standing, leaders: dict[Standing, Certificate]) -> bool:
    """Whether the latest of its class is still in view, given the better ones that the lease has."""
    returned = leaders.get(Standing.RETURNED)
    if standing is Standing.SELLER:
        return returned is None
    if standing is Standing.UNSIGNED:
        # A tenant's later word stays listed though unsigned: it may hold a claim that the signed one does not.
        return returned is None or (leader.dated or date.min) > (returned.dated or date.max)
    return standing is Standing.RETURNED or len(leaders) == 1


def _latest(versions: Sequence[Certificate]) -> tuple[Certificate, bool]:
    """The latest of one class, and whether a person has yet to say so."""
    counted = which_counts([_as_version(certificate) for certificate in versions])
    assert counted.index is not None, "a class holds no cover letter"
    return versions[counted.index], counted.order_unclear


def _as_version(certificate: Certificate) -> Version:
    return Version(
        CertificateKind(certificate.kind),
        certificate.signed,
        certificate.dated,
        fingerprint=f"{certificate.document.sha256} {certificate.place:04}",
        added_at=certificate.created_at,
        chosen_at=certificate.chosen_at,
        has_assertion=certificate.has_assertion,
        exception_count=certificate.exception_count,
    )
