"""Keeps worker processes running and sweeps. Files are parsed only in those processes, so none can kill the server."""

import logging
import multiprocessing
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from django import db
from django.conf import settings
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from foundation.jobs.models import Queue, Worker
from foundation.jobs.process import work
from foundation.jobs.registry import ROUNDS
from foundation.jobs.running import worker_name
from foundation.jobs.sweeper import prune, release_jobs_of, sweep
from foundation.records.logs import log_event

# Scans have a process of their own, so that a pile of them holds up nothing else.
DEFAULT_LANES = ((Queue.QUICK.value, Queue.READING.value), (Queue.OCR.value,))
_PRUNE_SECONDS = 3600


class Child:
    def __init__(self, queues: Sequence[str]) -> None:
        context = multiprocessing.get_context("spawn")
        far_end, self.lifeline = context.Pipe(duplex=False)
        self.queues = tuple(queues)
        self.process = context.Process(target=work, args=(self.queues, far_end))
        self.process.start()
        far_end.close()

    def stop(self) -> None:
        self.lifeline.close()
        self.process.join(timeout=10)
        self.process.kill()


class Supervisor:
    def __init__(self, lanes: Sequence[Sequence[str]] = DEFAULT_LANES) -> None:
        """Each lane is the queues of one process."""
        self.lanes = lanes
        self.stopping = threading.Event()
        self.children: list[Child] = []
        self.sweep_at = self.prune_at = 0.0
        self.is_first_round = True

    def run(self) -> None:
        self.children = [Child(queues) for queues in self.lanes]
        try:
            while not self.stopping.is_set():
                self._tend()
                self.stopping.wait(0.5)
        finally:
            for child in self.children:
                child.stop()
            with suppress(db.Error):
                Worker.objects.filter(name=worker_name()).delete()

    def _tend(self) -> None:
        try:
            self._replace_the_dead()
            if time.monotonic() >= self.sweep_at:
                self.sweep_at = time.monotonic() + settings.JOB_LEASE_SECONDS / 6
                self._sweep()
            self._make_rounds()
        except Exception as error:  # whatever went wrong, the next round must still come
            log_event("supervisor.error", level=logging.WARNING, cause=type(error).__name__)
            db.connection.close()

    def _replace_the_dead(self) -> None:
        for place, child in enumerate(self.children):
            if not child.process.is_alive():
                log_event("worker.died", level=logging.WARNING, pid=child.process.pid, status=child.process.exitcode)
                child.stop()
                self.children[place] = Child(child.queues)
                release_jobs_of(worker_name(child.process.pid))

    def _make_rounds(self) -> None:
        for path, queue in ROUNDS.items():
            if any(queue in lane for lane in self.lanes):
                import_string(path)(self.is_first_round)
        self.is_first_round = False

    def _sweep(self) -> None:
        queues = ",".join(sorted({queue for lane in self.lanes for queue in lane}))
        Worker.objects.update_or_create(name=worker_name(), defaults={"queues": queues, "seen_at": Now()})
        sweep()
        if time.monotonic() >= self.prune_at:
            self.prune_at = time.monotonic() + _PRUNE_SECONDS
            prune()
