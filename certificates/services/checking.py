"""The recheck job: one certificate against the file and catalogue now in force. It may be repeated at no cost."""

from collections.abc import Callable, Iterator

from abstracts.models import Acquisition
from abstracts.services.leases import extract_for
from certificates import rulebook
from certificates.models import Certificate, Check, Document, DocumentStatus, Reading
from certificates.rulebook.records import RULEBOOK_VERSION
from certificates.selectors import blank_form, draft_for
from certificates.services.companions import followers_of
from certificates.services.deal_wording import share_wording, wording_to_subtract
from certificates.services.lease_matching import find_lease
from certificates.services.storing import store_check
from certificates.services.versions import settle
from foundation.jobs.queue import enqueue
from foundation.records.logs import stage
from reading.catalogue import Catalogue
from reading.readers.records import Basis
from reading.statements.records import CertificateKind


def _queue_reading(acquisition: Acquisition, certificate: Certificate) -> None:
    enqueue("certificates.reread", certificate.pk, acquisition.public_id)


def bring_up_to_date(
    acquisition: Acquisition,
    certificate: Certificate,
    former_lease_id: int | None = None,
    ask_reading: Callable[[Acquisition, Certificate], None] = _queue_reading,
) -> None:
    """Recheck it, rank it among its lease's versions, and queue any reading that is now due.

    Other certificates whose shared wording it changes are rechecked with it. That changes no wording, so it ends there.
    The caller holds the acquisition's lock, and passes the lease that the certificate has just left.
    """
    _recheck_and_settle(acquisition, certificate, former_lease_id)
    for follower in followers_of(certificate, former_lease_id):
        _bring_along(acquisition, follower)
    for due in _readings_due(acquisition, certificate, {certificate.lease_id, former_lease_id}):
        ask_reading(acquisition, due)
    document = certificate.document
    if document.status == DocumentStatus.CHECKING and not document.certificates.filter(current_check=None).exists():
        document.point(status=DocumentStatus.READ)


def _bring_along(acquisition: Acquisition, follower: Certificate) -> None:
    """A cover letter or rider goes where its return goes. Nothing follows it in turn."""
    follower.refresh_from_db()
    former_lease_id = follower.lease_id
    find_lease(acquisition, follower)
    _recheck_and_settle(acquisition, follower, former_lease_id)


def _recheck_and_settle(acquisition: Acquisition, certificate: Certificate, former_lease_id: int | None) -> None:
    # One that has no check yet has its own job still to come.
    others = [other for other in share_wording(acquisition, certificate) if other.current_check_id]
    for each in (*others, certificate):
        _recheck(acquisition, each)
    settle(acquisition, certificate, former_lease_id)
    for other in others:
        other.refresh_from_db()  # settling one paper moves the others of its lease
        settle(acquisition, other)


def _recheck(acquisition: Acquisition, certificate: Certificate) -> None:
    reading = certificate.current_reading
    assert reading, "a certificate is stored together with its first reading"
    if _covers(reading.catalogue_version.catalogue, acquisition.catalogue):
        _follow(certificate, _check(acquisition, certificate, reading))


def _covers(read_under: Catalogue, now: Catalogue) -> bool:
    """Whether a reading made under one catalogue will do for another."""
    return read_under.topics == now.topics and covers_items(read_under, now)


def covers_items(read_under: Catalogue, now: Catalogue) -> bool:
    """Aliases, labels and totals change no item's reading."""
    was_read = {(item.key, item.kind, item.words) for item in read_under.items}
    return read_under.non_answers == now.non_answers and all((i.key, i.kind, i.words) in was_read for i in now.items)


def _check(acquisition: Acquisition, certificate: Certificate, reading: Reading) -> Check:
    carried, version = reading.packet_file, acquisition.catalogue_version
    extract = extract_for(certificate.lease, carried) if certificate.lease else None
    assert version
    shared = wording_to_subtract(certificate, reading, version.catalogue)
    same = reading.checks.filter(extract=extract, catalogue_version=version, rulebook_version=RULEBOOK_VERSION)
    if existing := same.filter(shared_digest=Check.digest_of(shared)).first():
        return existing
    file = extract.lease_file if extract else carried
    with stage("recheck", certificate=certificate.public_id):
        record = rulebook.recheck(reading.statements, reading.record, file, version.catalogue, shared)
    return store_check(reading, extract, version, shared, record)


def _follow(certificate: Certificate, check: Check) -> None:
    if certificate.current_check_id == check.pk:
        return
    record, findings = check.record, check.record.findings
    certificate.point(
        current_check=check,
        disposition=record.disposition.value,
        has_assertion=any(finding.is_exception and finding.basis is Basis.ASSERTS for finding in findings),
        exception_count=sum(finding.is_exception for finding in findings),
        monthly_rent_at_issue=record.monthly_rent_at_issue,
        balances_at_issue=record.balances_at_issue,
    )


def _readings_due(
    acquisition: Acquisition, certificate: Certificate, lease_ids: set[int | None]
) -> Iterator[Certificate]:
    """A draft that comes or goes changes what the other certificates of its lease are aligned to."""
    form = blank_form(acquisition)
    neighbours = Certificate.unscoped.filter(lease__in=lease_ids - {None}, withdrawn=False).exclude(pk=certificate.pk)
    others = neighbours.exclude(kind=CertificateKind.DRAFT).select_related("current_reading__catalogue_version")
    return (each for each in (certificate, *others) if is_reading_due(acquisition, each, form))


def is_reading_due(acquisition: Acquisition, certificate: Certificate, form: Document | None) -> bool:
    """Whether its draft, the blank form or the catalogue is no longer the one that it was read beside."""
    reading, draft = certificate.current_reading, draft_for(certificate)
    assert reading
    wanted = (draft and draft.pk, form and form.pk)
    misaligned = (reading.draft_id, reading.form_id) != wanted and not certificate.withdrawn
    return misaligned or not _covers(reading.catalogue_version.catalogue, acquisition.catalogue)
