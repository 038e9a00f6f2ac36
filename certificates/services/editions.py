"""Finding what an earlier reader or rulebook made, or what lacked the model. Supervisors call it, so it loads none."""

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from certificates.models import ReaderStatus
from certificates.rulebook.records import RULEBOOK_VERSION
from certificates.selectors import due_for_renewal, reader_status
from foundation.jobs.attempt import in_seconds
from foundation.jobs.queue import enqueue_each
from foundation.jobs.selectors import unfinished_jobs
from foundation.records.stored import storable
from reading.readers.identity import edition_with

AT_A_TIME = 20  # so that a new upload never waits behind a whole portfolio
REST_LEASES, LAPSE_LEASES = 2, 10
RENEW, FIND_MODEL = "certificates.renew", "certificates.find_model"


def this_edition() -> str:
    return edition_with(RULEBOOK_VERSION)


def queue_renewals(is_first_round: bool) -> None:
    if is_first_round or _is_time_to_look():
        with transaction.atomic():
            if _take_charge(is_first_round):
                _queue_next(reader_status())


def record_model_fault(cause: str) -> None:
    ReaderStatus.objects.update_or_create(pk=ReaderStatus.ONLY, defaults={"model_fault": storable(cause)})


def record_model_found() -> None:
    ReaderStatus.objects.update(model_fault="", is_renewing=True)


def _is_time_to_look() -> bool:
    recent = ReaderStatus.objects.filter(_seen_within(REST_LEASES)).first()
    return recent is None or (recent.is_renewing and not _is_in_hand(RENEW))


def _take_charge(is_first_round: bool) -> bool:
    """The UPDATE also makes supervisors take turns."""
    ReaderStatus.objects.get_or_create(pk=ReaderStatus.ONLY)
    rows = ReaderStatus.objects.all()
    if not is_first_round:
        rows = rows.filter(Q(edition=this_edition()) | ~_seen_within(LAPSE_LEASES))
    return bool(rows.update(edition=this_edition(), seen_at=Now()))


def _queue_next(status: ReaderStatus) -> None:
    due = list(due_for_renewal(status).order_by("-id").values_list("pk", "acquisition__public_id")[:AT_A_TIME])
    ReaderStatus.objects.update(is_renewing=bool(due))
    if status.model_fault and not due and not _is_in_hand(FIND_MODEL):
        enqueue_each(FIND_MODEL, [""])
    if not _is_in_hand(RENEW):
        for certificate_id, scope in due:
            enqueue_each(RENEW, [certificate_id], scope)


def _seen_within(leases: int) -> Q:
    return Q(seen_at__gte=in_seconds(-leases * settings.JOB_LEASE_SECONDS))


def _is_in_hand(task: str) -> bool:
    return unfinished_jobs().filter(name=task).exists()
