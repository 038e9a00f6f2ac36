"""Which of a lease's certificates counts: the latest signed one, whatever the order of upload."""

from collections.abc import Sequence
from datetime import date

from certificates.models import Certificate, Standing
from certificates.statements.records import CertificateKind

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
    leaders = {standing: _latest(members) for standing, members in classes.items() if members}
    current = next(iter(leaders.values()), None)
    standings = {leader.pk: standing for standing, leader in leaders.items() if _stands(leader, standing, leaders)}
    # The former one gives up the place first, since only one may hold it.
    for certificate in sorted(certificates, key=lambda each: each is current):
        standing = _standing_alone(certificate) or standings.get(certificate.pk, Standing.SUPERSEDED)
        counts = standing in (Standing.RETURNED, Standing.SELLER)
        certificate.point(
            standing=standing,
            current_for_id=lease_id if certificate is current else None,
            order_unclear=counts and _is_unclear(certificate, classes[standing]),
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


def _contenders(versions: Sequence[Certificate]) -> Sequence[Certificate]:
    """A person's choice puts aside the versions that they saw, and none that came later."""
    choices = [(each.chosen_at, each.pk, each) for each in versions if each.chosen_at]
    if not choices:
        return versions
    when, _, chosen = max(choices)
    return [each for each in versions if each is chosen or each.created_at > when]


def _latest(versions: Sequence[Certificate]) -> Certificate:
    """Where dates do not decide, the one that says more leads until a person chooses, so that no claim is hidden."""
    contenders = _contenders(versions)
    newest = max((each.dated for each in contenders if each.dated), default=None)
    possible = [each for each in contenders if each.dated in (newest, None)]
    return max(possible, key=lambda c: (c.has_assertion, c.exception_count, bool(c.dated), c.document.sha256, c.place))


def _is_unclear(leader: Certificate, versions: Sequence[Certificate]) -> bool:
    rivals = [each for each in _contenders(versions) if each is not leader]
    return any(leader.dated is None or each.dated in (None, leader.dated) for each in rivals)
