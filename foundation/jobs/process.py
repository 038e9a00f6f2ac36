"""The start of a worker process. It is imported before Django is set up."""

import os
import signal
import threading
from collections.abc import Sequence
from multiprocessing.connection import Connection, wait

import django


def work(queues: Sequence[str], lifeline: Connection) -> None:
    """Take jobs until the supervisor closes its end of the lifeline, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the supervisor too, which stops this in order
    if hasattr(os, "nice"):
        os.nice(10)  # pages stay quick while a pile is being read
    django.setup()
    from foundation.jobs.polling import stop_now, take_jobs

    def stop_with_supervisor() -> None:
        try:
            wait([lifeline])
        finally:
            stop_now()

    threading.Thread(target=stop_with_supervisor, daemon=True).start()
    take_jobs(queues)
