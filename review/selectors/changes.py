"""What has changed since a moment: for the overview's "since my last visit", and for the weekly call."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from certificates.models import Certificate, Check, Finding, Standing
from certificates.statements.records import CertificateKind
from estoppel_site.activity.log import activity_of
from estoppel_site.activity.models import Activity
from review.selectors.ledger import Ledger, Line


@dataclass(frozen=True)
class Changes:
    arrived: QuerySet[Certificate]  # the latest first
    new_lines: list[Line]  # rows that the list did not have, or that now say something else


def changes_since(ledger: Ledger, lines: Sequence[Line], since: datetime, property_id: int | None = None) -> Changes:
    certificates = Certificate.objects.of(ledger.acquisition).exclude(
        standing__in=[Standing.WITHDRAWN, Standing.PENDING]
    )
    if property_id:
        certificates = certificates.filter(lease__property=property_id)
    checked = set(certificates.filter(checked_at__gte=since).values_list("pk", flat=True))
    known = _rows_known_before(ledger, since) if checked else set()
    new = [
        line
        for line in lines
        if line.paper.id in checked
        and (line.paper.lease_id, line.entry.fingerprint) not in known
        and (line.entry.number or (line.paper.lease_id, str(line.paper.id)) not in known)
    ]
    return Changes(certificates.filter(created_at__gte=since).select_related("lease", "document").order_by("-id"), new)


def _last_checks_before(ledger: Ledger, since: datetime) -> QuerySet[Check]:
    """For each lease that has been checked since, the last check that it had before."""
    checks = Check.objects.of(ledger.acquisition).filter(created_at__lt=since)
    spoken = checks.filter(certificate__kind__in=[CertificateKind.RETURN, CertificateKind.SELLER])
    changed = Certificate.objects.of(ledger.acquisition).filter(checked_at__gte=since).values("lease")
    latest = spoken.filter(certificate__lease__in=changed).values("certificate__lease").annotate(last=Max("pk"))
    return checks.filter(pk__in=latest.values("last"))


def _rows_known_before(ledger: Ledger, since: datetime) -> set[tuple[int | None, str]]:
    """Each lease with the fingerprints of its findings, and with the certificate whose notes it already had."""
    listed = Q(is_exception=True) | Q(needs_reading=True)
    checks = _last_checks_before(ledger, since)
    findings = Finding.unscoped.filter(listed, recheck__in=checks).values_list("certificate__lease", "fingerprint")
    return {*findings, *((lease, str(pk)) for lease, pk in checks.values_list("certificate__lease", "certificate"))}


def exceptions_gone_since(ledger: Ledger, since: datetime, property_id: int | None = None) -> QuerySet[Finding]:
    """Exceptions on items that agree now, by a newer certificate or a newer file."""
    agrees_now = Finding.unscoped.filter(
        recheck=OuterRef("certificate__lease__current_certificate__current_check"),
        key=OuterRef("key"),
        is_exception=False,
    )
    gone = Finding.unscoped.filter(
        Exists(agrees_now), recheck__in=_last_checks_before(ledger, since), is_exception=True
    )
    if property_id:
        gone = gone.filter(certificate__lease__property=property_id)
    return gone.select_related("certificate__lease").order_by("certificate__lease__suite_order", "number")


def team_activity_since(ledger: Ledger, since: datetime) -> QuerySet[Activity]:
    """What people did to the file, the certificates and the notes. Not for viewers."""
    apart = Q(action__startswith="member.") | Q(action__in=["document.uploaded", "annotation.read"]) | Q(actor=None)
    return activity_of(ledger.acquisition).filter(created_at__gte=since).exclude(apart)
