"""Inside a worker process: where its next job comes from, and how it stops."""

import logging
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from django import db
from django.conf import settings

from foundation.jobs import broker
from foundation.jobs.running import in_hand, run_in_turn, run_job, worker_name
from foundation.jobs.turns import next_job_id
from foundation.records.logs import log_event

IDLE_SECONDS = 0.2


def take_jobs(queues: Sequence[str]) -> None:
    if settings.REDIS_URL:
        _consume(queues)
    else:
        _poll(queues)


def stop_now() -> NoReturn:
    with suppress(db.Error):  # then the lease lapses instead
        for attempt in list(in_hand):
            attempt.hand_back()
    os._exit(0)


def _poll(queues: Sequence[str]) -> NoReturn:
    while True:
        try:
            if job_id := next_job_id(queues):
                run_job(job_id, queues)
            else:
                time.sleep(IDLE_SECONDS)
        except db.Error as error:
            _rest_after(error)


def _consume(queues: Sequence[str]) -> None:
    from celery.worker.consumer import Consumer

    class EndsOnLosingRedis(Consumer):  # type: ignore[misc]
        def on_connection_error_after_connected(self, exc: Exception) -> NoReturn:
            # No job is in hand here. The supervisor starts another process, which waits for Redis with no stale state.
            log_event("broker.lost", level=logging.WARNING, cause=type(exc).__name__)
            os._exit(1)

    app = broker.celery_app()

    def run_delivered(job_id: int) -> None:
        try:
            db.close_old_connections()
            run_in_turn(job_id, queues)
        except db.Error as error:
            _rest_after(error)

    app.task(name=broker.RUN_JOB)(run_delivered)
    app.conf.worker_hijack_root_logger = False
    # One job at a time in this very process: the supervisor is the pool, in both modes.
    app.Worker(
        hostname=f"estoppel@{worker_name()}",
        consumer_cls=EndsOnLosingRedis,
        pool="solo",
        concurrency=1,
        queues=[broker.broker_queue(queue) for queue in queues],
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def _rest_after(error: db.Error) -> None:
    log_event("database.unreachable", level=logging.WARNING, cause=type(error).__name__)
    db.connection.close()
    time.sleep(1)
