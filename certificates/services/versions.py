"""Keeping each stored certificate's standing, as `certificates.standing` gives it."""

from collections.abc import Sequence

from certificates.models import Certificate
from certificates.standing import Placing, Standing, standings, without_lease


def settle(certificate: Certificate, former_lease_id: int | None = None) -> None:
    """Set the standing of this certificate and of the others for its lease, and for the one that it left."""
    if certificate.current_for_id not in (None, certificate.lease_id):
        certificate.point(current_for=None)
    if certificate.lease_id is None:
        _place(certificate, _out_of_view(certificate) or without_lease(certificate.version))
    for lease_id in {certificate.lease_id, former_lease_id}:
        if lease_id is not None:
            others = Certificate.unscoped.filter(lease=lease_id).exclude(pk=certificate.pk)
            own = [certificate] if certificate.lease_id == lease_id else []
            _settle_lease([*own, *others.select_related("document")])


def _out_of_view(certificate: Certificate) -> Placing | None:
    if certificate.withdrawn:
        return Placing(Standing.WITHDRAWN)
    return Placing(Standing.PENDING) if certificate.current_check_id is None else None


def _settle_lease(certificates: Sequence[Certificate]) -> None:
    placings = {each: placing for each in certificates if (placing := _out_of_view(each))}
    in_view = [each for each in certificates if each not in placings]
    placings.update(zip(in_view, standings([each.version for each in in_view]), strict=True))
    # The former one gives up the place first, since only one may hold it.
    for certificate in sorted(certificates, key=lambda each: placings[each].counts):
        _place(certificate, placings[certificate])


def _place(certificate: Certificate, placing: Placing) -> None:
    current_for_id = certificate.lease_id if placing.counts else None
    certificate.point(standing=placing.standing, current_for_id=current_for_id, order_unclear=placing.order_unclear)
