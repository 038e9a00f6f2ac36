"""Every page of one acquisition of 5,000 suites: the time from request to finished HTML, on SQLite."""

import os
import statistics
import time
from importlib import import_module
from typing import TYPE_CHECKING

import django
from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from evals.benchmarks.measurement import Measurement

if TYPE_CHECKING:
    from abstracts.models import Acquisition

SUITES = 5000
ROUNDS = 40
AT_MOST_MILLISECONDS = 200
# Each page by its route, with the filters that are slowest to answer.
OF_THE_ACQUISITION = (
    "overview",
    "tracker",
    "tracker?sort=-review&q=e&page=20",
    "queue",
    "exceptions",
    "exceptions?kind=unread&q=e&page=9",
    "coverage",
    "new-terms",
    "call",
    "uploads",
    "file",
    "exports",
    "team",
    "activity",
    "settings",
)


def run(scale: float = 1.0) -> list[Measurement]:
    os.environ["DJANGO_SETTINGS_MODULE"] = "estoppel_site.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    from evals.benchmarks.harness.portfolio import portfolio_of
    from foundation.accounts.models import User

    manager = User.objects.create_user("manager@example.com")
    return measure(portfolio_of(max(int(SUITES * scale), 20), manager), ROUNDS)


def measure(acquisition: "Acquisition", rounds: int) -> list[Measurement]:
    import_module("estoppel_site.wsgi")  # the process is then set up as a server's is
    assert acquisition.created_by
    client, pages = Client(SERVER_NAME="localhost"), addresses_in(acquisition)
    client.force_login(acquisition.created_by, backend=settings.AUTHENTICATION_BACKENDS[-1])
    found = [Measurement("the first page after a start", _milliseconds(client, pages["overview"]), "ms")]
    for name, address in pages.items():
        times = [_milliseconds(client, address) for _ in range(rounds)]
        found.append(Measurement(f"p95 of {name}", _p95(times), "ms", at_most=AT_MOST_MILLISECONDS))
    times = _each_after_a_write(acquisition, client, list(pages.values()) * max(rounds // 8, 1))
    return [*found, Measurement("p95 of any page just after a write", _p95(times), "ms", at_most=AT_MOST_MILLISECONDS)]


def _each_after_a_write(acquisition: "Acquisition", client: Client, addresses: list[str]) -> list[float]:
    """A write leaves nothing of the rows, counts and totals that the last request worked out."""
    from abstracts.models import Lease

    lease, times = Lease.objects.of(acquisition).earliest("id"), []
    for address in addresses:
        lease.is_major = not lease.is_major
        lease.save(update_fields=["is_major"])
        times.append(_milliseconds(client, address))
    return times


def _p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def addresses_in(acquisition: "Acquisition") -> dict[str, str]:
    from certificates.models import Certificate

    pages = {"home": reverse("home")}
    for page in OF_THE_ACQUISITION:
        route, _, query = page.partition("?")
        pages[f"{route}, filtered" if query else route] = f"{reverse(route, args=[acquisition.public_id])}?{query}"
    certificate = Certificate.objects.of(acquisition).order_by("-exception_count")[0]
    assert certificate.lease
    for route, record in (("certificate", certificate), ("particulars", certificate), ("lease", certificate.lease)):
        pages[route] = reverse(route, args=[acquisition.public_id, record.public_id])
    return pages


def _milliseconds(client: Client, address: str) -> float:
    started = time.perf_counter()
    if (status := client.get(address).status_code) != 200:
        raise RuntimeError(f"{address} answered {status}")
    return (time.perf_counter() - started) * 1000
