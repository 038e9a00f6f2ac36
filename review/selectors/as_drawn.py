"""Digests of what a review screen was drawn from, by which it learns that a colleague has changed that."""

import hashlib

from django.db.models import Q

from certificates.models import Certificate
from certificates.rows import Row
from review.models import Annotation, AnnotationKind


def page_state(certificate: Certificate) -> str:
    """Of all that a live update cannot redraw: the findings, the rows, and the certificate's lease and standing."""
    near = Q(certificate=certificate) | Q(certificate__lease__in=[certificate.lease_id])
    added = Annotation.objects.of(certificate.acquisition_id).filter(near, kind=AnnotationKind.ADDED).count()
    placing = certificate.lease_id, certificate.standing, certificate.order_unclear
    return _digest(certificate.current_check_id, *placing, added)


def form_state(row: Row, kind: str) -> str:
    """Of the comment or the follow-up in force, which a new one replaces."""
    return (
        _digest(row.comment) if kind == AnnotationKind.COMMENT else _digest(row.team.waiting_on, row.team.follow_up_on)
    )


def _digest(*state: object) -> str:
    return hashlib.sha256(" ".join(map(str, state)).encode()).hexdigest()[:16]
