"""Every page of an acquisition: the time from request to finished HTML, on SQLite."""

import statistics
import time
from importlib import import_module
from typing import TYPE_CHECKING

from django.conf import settings
from django.test import Client
from django.urls import reverse

from evals.benchmarks.harness.workload import start_installation
from evals.benchmarks.measurement import Measurement

if TYPE_CHECKING:
    from abstracts.models import Acquisition

# Leases, requests for each page, and the bound in milliseconds.
SIZES = ((500, 20, 200), (5000, 5, 2000))
# Each page by its route, with the filters that are slowest to answer.
OF_THE_ACQUISITION = (
    "overview",
    "tracker",
    "tracker?sort=-review&q=e&page=2",
    "queue",
    "exceptions",
    "exceptions?kind=unread&q=e&page=2",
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


def pages(scale: float) -> list[Measurement]:
    start_installation()
    import_module("estoppel_site.wsgi")  # the process is then set up as a server's is
    from evals.benchmarks.harness.portfolio import portfolio_of

    sizes = [(max(round(leases * scale), 5), rounds, bound) for leases, rounds, bound in SIZES]
    deals = [portfolio_of(leases) for leases, _, _ in sizes]
    print("The deals are stored. Timing starts now.", flush=True)  # storing takes minutes, and needs no quiet machine
    return [figure for deal, size in zip(deals, sizes, strict=True) for figure in _pages_of(deal, *size)]


def _pages_of(acquisition: "Acquisition", leases: int, rounds: int, bound: int) -> list[Measurement]:
    from certificates.models import Certificate

    client = Client(SERVER_NAME="localhost")
    certificate = Certificate.objects.of(acquisition).order_by("-exception_count")[0]
    assert acquisition.created_by and certificate.lease
    client.force_login(acquisition.created_by, backend=settings.AUTHENTICATION_BACKENDS[-1])
    addresses, found = {"home": reverse("home")}, []
    for page in OF_THE_ACQUISITION:
        route, _, query = page.partition("?")
        addresses[f"{route}, filtered" if query else route] = f"{reverse(route, args=[acquisition.public_id])}?{query}"
    for route, record in (("certificate", certificate), ("particulars", certificate), ("lease", certificate.lease)):
        addresses[route] = reverse(route, args=[acquisition.public_id, record.public_id])
    for name, address in addresses.items():
        times = []
        for _round in range(1 + rounds):  # the first loads code and templates
            certificate.lease.is_major ^= True  # a write, so that no earlier answer can be reused
            certificate.lease.save(update_fields=["is_major"])
            times.append(_milliseconds(client, address))
        p95 = statistics.quantiles(times[1:], n=20, method="inclusive")[-1]
        found.append(Measurement(f"p95 of {name}, {leases:,} leases", p95, "ms", at_most=bound))
    return found


def _milliseconds(client: Client, address: str) -> float:
    started = time.perf_counter()
    if (status := client.get(address).status_code) != 200:
        raise RuntimeError(f"{address} answered {status}")
    return (time.perf_counter() - started) * 1000
