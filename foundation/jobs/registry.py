"""Every task, by name. Jobs are stored under these names, so one may be added but never renamed."""

from dataclasses import dataclass
from enum import IntEnum

from foundation.jobs.models import Queue


class Turn(IntEnum):
    """A job waits for every due job of an earlier turn that its worker could take, however much later that came."""

    RETURNS = 0  # and all quick work
    ROLLS = 1
    LEASES = 2


@dataclass(frozen=True)
class Task:
    run: str  # dotted path of a function of an Attempt. It may run more than once, so it must be safe to repeat.
    queue: Queue
    give_up: str = ""  # dotted path of a function of (subject, reason), called when the attempts run out
    minutes: float = 30  # a worker still on one attempt after this long is stuck, and ends itself
    turn: Turn = Turn.RETURNS  # a task of a later turn calls `Attempt.give_way` between its pages


_DOCUMENT_FAILED = "certificates.services.failures.document_failed"
_CERTIFICATE_FAILED = "certificates.services.failures.certificate_failed"
_LEASE_FAILED = "abstracts.services.failures.lease_document_failed"

TASKS = {
    "abstracts.erase_files": Task("estoppel_site.upkeep.erasing.erase_deleted", Queue.QUICK, minutes=120),
    "abstracts.scan_roll": Task(
        "abstracts.services.prints.scan", Queue.OCR, "abstracts.services.prints.scan_failed", 480, Turn.ROLLS
    ),
    "abstracts.scan_lease": Task("abstracts.services.lease_reading.scan", Queue.OCR, _LEASE_FAILED, 480, Turn.LEASES),
    "certificates.read_lease": Task("certificates.tasks.read_lease", Queue.READING, _LEASE_FAILED, 120, Turn.LEASES),
    "certificates.read": Task("certificates.tasks.read", Queue.READING, _DOCUMENT_FAILED, minutes=120),
    "certificates.scan": Task("certificates.tasks.scan", Queue.OCR, _DOCUMENT_FAILED, minutes=480),
    "certificates.join": Task("certificates.services.joining.join_what_came_together", Queue.READING),
    "certificates.reread": Task("certificates.tasks.reread", Queue.READING, _CERTIFICATE_FAILED),
    "certificates.renew": Task("certificates.tasks.renew", Queue.READING, _CERTIFICATE_FAILED, minutes=120),
    "certificates.find_model": Task("certificates.services.renewal.find_model", Queue.READING, minutes=120),
    "certificates.recheck": Task("certificates.tasks.recheck", Queue.QUICK, _CERTIFICATE_FAILED),
    "certificates.refresh": Task("certificates.tasks.refresh", Queue.QUICK),
    "review.demo_leases": Task("review.services.demo.import_demo_leases", Queue.READING, turn=Turn.LEASES),
    "review.export": Task("review.tasks.export", Queue.QUICK, "review.services.exports.export_failed", minutes=120),
}

# What a queue's supervisor calls twice a second: dotted paths of functions of whether this is its first round.
ROUNDS = {"certificates.services.editions.queue_renewals": Queue.READING}
