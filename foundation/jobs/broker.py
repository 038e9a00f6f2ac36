"""Telling Celery workers that a job is waiting. A lost message costs only time: the sweeper sends it again."""

import logging
import ssl
import time
from collections.abc import Iterable
from functools import cache
from typing import Any

from django.conf import settings

from foundation.jobs.redis_address import redis_address
from foundation.records.logs import log_event

RUN_JOB = "estoppel.run_job"
_TIMEOUTS = {"socket_connect_timeout": 2, "socket_timeout": 5}
_REST_SECONDS = 5
_resting_until = 0.0


def broker_queue(queue: str) -> str:
    return f"estoppel.{queue}"


@cache
def celery_app() -> Any:
    from celery import Celery

    address = redis_address(settings.REDIS_URL)
    app = Celery("estoppel", broker=address.url, fixups=[])
    app.conf.update(
        broker_use_ssl=address.tls or False,
        task_ignore_result=True,
        task_acks_late=True,
        # No limit: under one, a failed acknowledgement keeps its place for ever and the worker takes nothing more.
        # The solo pool still fetches one message at a time, since the job runs in the loop that fetches.
        worker_prefetch_multiplier=0,
        task_publish_retry=False,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_transport_options={**_TIMEOUTS, "max_retries": 0},
        worker_enable_remote_control=False,
        worker_redirect_stdouts=False,
    )
    return app


def send(queue: str, job_ids: Iterable[int]) -> bool:
    """Whether all were sent. After a failure it rests, so that a batch of uploads waits for a dead broker once."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return False
    try:
        for job_id in job_ids:
            celery_app().send_task(RUN_JOB, args=[job_id], queue=broker_queue(queue))
    except Exception as error:  # kombu passes on whatever its transport raises
        _resting_until = time.monotonic() + _REST_SECONDS
        _log_failure(error)
        return False
    return True


def backlog(queue: str) -> int | None:
    """How many messages the broker holds for a queue. None where it does not answer."""
    import redis

    address = redis_address(settings.REDIS_URL)
    try:
        with redis.Redis.from_url(address.url, **address.tls, **_TIMEOUTS) as client:
            length = client.llen(broker_queue(queue))
    except redis.RedisError as error:
        _log_failure(error)
        return None
    return length if isinstance(length, int) else None


def broker_answers() -> bool:
    return backlog("quick") is not None


def _log_failure(error: Exception) -> None:
    """A refused certificate never mends itself, so it is told apart from an outage, which looks the same."""
    reason: BaseException | None = error
    while reason and not isinstance(reason, ssl.SSLCertVerificationError):
        reason = reason.__context__
    if isinstance(reason, ssl.SSLCertVerificationError):
        log_event("broker.untrusted", level=logging.ERROR, cause=reason.verify_message)
    else:
        log_event("broker.unreachable", level=logging.WARNING, cause=type(error).__name__)
