"""Twenty sessions browse one acquisition while a bulk upload to it is sent and read."""

import random
import statistics
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import UUID

import requests

from evals.benchmarks.harness.desk import Desk
from evals.benchmarks.harness.visitor import Visitor
from evals.benchmarks.harness.workload import MIXED, building_of, deal_on_new_desk, seconds_to_findings
from evals.benchmarks.measurement import Measurement

USERS = 20
RETURNS, READ_ALREADY = 300, 20
MOST_SECONDS = 40
PAUSE_SECONDS = (1, 3)
SCREENS = ("", "tracker/", "review/", "exceptions/", "documents/", "coverage/")


def crowd(scale: float) -> list[Measurement]:
    building = building_of(READ_ALREADY + max(1, round(RETURNS * scale)), MIXED)
    with deal_on_new_desk(building) as (manager, acquisition):
        seconds_to_findings(manager, acquisition, building.returns[:READ_ALREADY])
        desk, over = manager.desk, threading.Event()
        users, visits = [Visitor.logged_in(desk) for _ in range(USERS)], _visits(desk, acquisition)
        with ThreadPoolExecutor(USERS) as threads:
            browsing = [threads.submit(_browse, user, visits, seed, over) for seed, user in enumerate(users)]
            try:
                for name, content in building.returns[READ_ALREADY:]:
                    manager.upload(acquisition, name, content)
                time.sleep(max(PAUSE_SECONDS))  # a small upload could end before anyone has made a request
                with suppress(TimeoutError):
                    desk.await_idle(MOST_SECONDS)
            finally:
                over.set()
    waits = [wait for user in browsing for wait in user.result()]
    answered = [wait * 1000 for wait in waits if wait is not None]
    return [
        Measurement(f"requests by {USERS} users during a bulk upload", len(waits), "requests"),
        Measurement("errors", len(waits) - len(answered), "requests", at_most=0),
        Measurement("median wait", statistics.median(answered), "ms"),
        Measurement("p95 wait", statistics.quantiles(answered, n=20)[-1], "ms", at_most=500),
    ]


def _visits(desk: Desk, acquisition: str) -> list[list[str]]:
    """The requests of each visit: the list screens and, as often, a certificate with its page image."""
    rows = desk.sql(
        "SELECT c.public_id, d.public_id FROM certificates_certificate c "
        "JOIN certificates_document d ON d.id = c.document_id WHERE d.name LIKE '%.pdf' ORDER BY d.id"
    )
    reviews = [[f"review/{UUID(c)}/", f"documents/{UUID(d)}/pages/1.png"] for c, d in rows[: len(SCREENS)]]
    return [[acquisition + path for path in visit] for visit in [*([screen] for screen in SCREENS), *reviews]]


def _browse(user: Visitor, visits: Sequence[Sequence[str]], seed: int, over: threading.Event) -> list[float | None]:
    """The seconds that each request took, or None for an error."""
    chance = random.Random(seed)
    waits: list[float | None] = []
    while not over.wait(chance.uniform(*PAUSE_SECONDS)):
        for path in chance.choice(visits):
            started = time.perf_counter()
            try:
                is_served = user.get(path).status_code == 200
            except requests.RequestException:
                is_served = False
            waits.append(time.perf_counter() - started if is_served else None)
    return waits
