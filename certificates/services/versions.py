"""Keeping each stored certificate's standing, as `certificates.standing` gives it."""

from collections.abc import Sequence
from datetime import date

from abstracts.models import Acquisition
from certificates.lease_rows import on_the_list, side_by_side
from certificates.list_values import stored_facts
from certificates.models import Certificate
from certificates.rows import Row, rows_of
from certificates.standing import Placing, Standing, standings, without_lease


def settle(acquisition: Acquisition, certificate: Certificate, former_lease_id: int | None = None) -> None:
    """Set the standing of this certificate and of the others for its lease, and for the one that it left."""
    if certificate.current_for_id not in (None, certificate.lease_id):
        certificate.point(current_for=None)
    if certificate.lease_id is None:
        _place(certificate, _out_of_view(certificate) or without_lease(certificate.version))
        _note_what_needs_reading(acquisition, [certificate])
    for lease_id in {certificate.lease_id, former_lease_id}:
        if lease_id is not None:
            others = Certificate.unscoped.filter(lease=lease_id).exclude(pk=certificate.pk)
            own = [certificate] if certificate.lease_id == lease_id else []
            papers = [*own, *others.select_related("document", "current_check")]
            _settle_lease(papers)
            _note_what_needs_reading(acquisition, papers)


def follow_closing(acquisition: Acquisition, former: date | None) -> None:
    """What is dated after closing needs reading. The caller holds the acquisition's lock."""
    if days := [day for day in (former, acquisition.closing_date) if day]:
        for pk in Certificate.objects.of(acquisition).filter(dated__gt=min(days)).values_list("pk", flat=True):
            settle(acquisition, Certificate.objects.of(acquisition).get(pk=pk))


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
    certificate.point(
        standing=placing.standing,
        current_for_id=current_for_id,
        order_unclear=placing.order_unclear,
        accompanies=placing.accompanies,
    )


def _note_what_needs_reading(acquisition: Acquisition, certificates: Sequence[Certificate]) -> None:
    """The one that counts speaks for its lease, so it is never plain CLEAR beside another paper's claim."""
    papers = dict(zip(certificates, side_by_side(_rows(acquisition, each) for each in certificates), strict=True))
    in_view = (rows for each, rows in papers.items() if each.current_for_id is None)
    says_more = any(row.certificate.is_listed for rows in in_view for row in on_the_list(rows))
    for certificate, rows in papers.items():
        needs_reading = any(row.needs_reading for row in rows)
        certificate.point(needs_reading=needs_reading or (says_more and certificate.current_for_id is not None))


def _rows(acquisition: Acquisition, certificate: Certificate) -> list[Row]:
    check, facts = certificate.current_check, stored_facts(certificate, acquisition.closing_date)
    return rows_of(facts, check.record, check.never_mentioned, acquisition.catalogue) if check else []
