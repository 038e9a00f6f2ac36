"""Running jobs. The built-in worker, Celery and `drain` all come through `run_job`."""

import errno
import logging
import os
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django import db
from django.conf import settings
from django.utils.module_loading import import_string

from foundation.jobs.attempt import Attempt, GaveWay, JobFailed, LeaseLost
from foundation.jobs.models import Job, JobState, Queue
from foundation.jobs.queue import request_erasure
from foundation.jobs.registry import TASKS
from foundation.jobs.turns import job_ahead_of, next_job_id
from foundation.records.logs import log_event
from foundation.records.stored import storable

in_hand: list[Attempt] = []  # what this process is running, for whoever has to stop it


def worker_name(pid: int | None = None) -> str:
    return f"{socket.gethostname()[:150]}:{pid or os.getpid()}"


def run_in_turn(job_id: int, lane: Sequence[str]) -> None:
    """For a broker, which delivers by age alone. A job that passes this one is delivered later, in vain."""
    name = Job.objects.filter(pk=job_id, state=JobState.QUEUED).values_list("name", flat=True).first()
    while name and (ahead := job_ahead_of(name, lane)):
        run_job(ahead, lane)
    run_job(job_id, lane)


def run_job(job_id: int, lane: Sequence[str] = (), *, raise_errors: bool = False) -> None:
    """Does nothing where the job is not waiting, so a message delivered twice is harmless."""
    attempt = Attempt.claim(job_id, worker_name(), lane)
    if attempt is None:
        return
    started, outcome = time.perf_counter(), "done"
    try:
        _perform(attempt)
    except GaveWay:
        outcome = "gave-way"
    except LeaseLost:
        outcome = "lease-lost"
    except Exception as error:
        if raise_errors:
            raise
        outcome = "error"
        log_event("job.error", level=logging.ERROR, error=error, job=job_id, task=attempt.job.name)
        attempt.fail(cause_of(error))
    if outcome != "done" and attempt.job.scope and not Job.objects.filter(pk=job_id).exists():
        request_erasure()  # its acquisition was deleted meanwhile, and it may have stored a file since
    seconds = round(time.perf_counter() - started, 4)
    log_event("job", job=job_id, task=attempt.job.name, attempt=attempt.job.attempts, outcome=outcome, seconds=seconds)


def drain(queues: Sequence[str] = tuple(Queue.values), *, raise_errors: bool = True) -> None:
    """Run every job that is due, and those that they queue, in this process."""
    while job_id := next_job_id(queues):
        run_job(job_id, queues, raise_errors=raise_errors)


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        # tempfile says the second where its trial write fails in every place that it knows.
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or "No usable temporary" in str(error)
    return isinstance(error, db.Error) and any(words in str(error) for words in ("disk is full", "No space left"))


def is_outage(error: BaseException) -> bool:
    return isinstance(error, db.OperationalError | db.InterfaceError) or is_disk_full(error)


def cause_of(error: Exception) -> str:
    """For the screen. The exception's own message may quote the document, so it is left out."""
    if isinstance(error, JobFailed):
        return storable(str(error), 300)
    if is_disk_full(error):
        return "The server's disk is full."
    if isinstance(error, db.OperationalError | db.InterfaceError):
        return "The database could not be reached."
    if isinstance(error, FileNotFoundError):
        return "A stored file is missing. `estoppel doctor` names it."
    return f"It met an unexpected error ({type(error).__name__})."


def _perform(attempt: Attempt) -> None:
    task = TASKS[attempt.job.name]
    with _heartbeat(attempt, task.minutes * 60):
        import_string(task.run)(attempt)
    if not attempt.finished:
        with attempt.finishing():
            pass


@contextmanager
def _heartbeat(attempt: Attempt, seconds: float) -> Iterator[None]:
    over = threading.Event()
    threading.Thread(target=_keep_lease, args=(attempt, over, time.monotonic() + seconds), daemon=True).start()
    in_hand.append(attempt)
    try:
        yield
    finally:
        in_hand.remove(attempt)
        over.set()


def _keep_lease(attempt: Attempt, over: threading.Event, deadline: float) -> None:
    while not over.wait(settings.JOB_LEASE_SECONDS / 4):
        if time.monotonic() > deadline:
            # A thread cannot be stopped from outside. The supervisor fails the attempt and starts a new process.
            log_event("job.stuck", level=logging.ERROR, job=attempt.job.pk, task=attempt.job.name)
            os._exit(1)
        with suppress(db.Error):  # the database may be back before the lease runs out
            attempt.renew()
        db.connection.close()
