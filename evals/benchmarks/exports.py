"""Exports of 10,000 exceptions, from the database to the stored file, each in a fresh process."""

import multiprocessing
import os
import random
import re
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import django
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.db import transaction

from evals.benchmarks.measurement import Measurement

CERTIFICATES = 1670  # of six exceptions each
ORIGINAL_BYTES = 300_000  # a two-page scan
# No certificate of the corpus agrees with any of these.
FILE_VALUES = "1.11,2.22,3.33,2099-01-01,19"
SMALL, LARGE = "A fifth", "The rest"


class Made(NamedTuple):
    seconds: float
    peak_megabytes: float
    megabytes: float
    rows: int


def run(scale: float = 1.0) -> list[Measurement]:
    _start_django()
    call_command("migrate", verbosity=0)
    _store_deal(max(int(CERTIFICATES * scale), 10))
    workbook, memo = _apart("xlsx"), _apart("pdf")
    small, large = _apart("pack", SMALL), _apart("pack")
    return [
        Measurement("rows of the list", workbook.rows, "rows", at_least=10_000 * scale),
        Measurement("the workbook", workbook.seconds, "s", at_most=10),
        Measurement("peak memory for the workbook", workbook.peak_megabytes, "MB"),
        Measurement("the memo", memo.seconds, "s"),
        Measurement("the pack, sealed and verified", large.seconds, "s"),
        Measurement("size of a pack of a fifth of the certificates", small.megabytes, "MB"),
        Measurement("size of the whole pack", large.megabytes, "MB"),
        Measurement("peak memory for the small pack", small.peak_megabytes, "MB"),
        Measurement("peak memory for the whole pack", large.peak_megabytes, "MB"),
        Measurement("memory for five times the pack", large.peak_megabytes / small.peak_megabytes, "x", at_most=1.3),
    ]


def _start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "estoppel_site.settings"
    django.setup()


def _store_deal(size: int) -> None:
    from abstracts.models import Lease
    from abstracts.services.acquisitions import create_acquisition, locked
    from abstracts.services.imports import import_files
    from certificates.pipeline import Compared, compare
    from evals.benchmarks.harness.portfolio import store_return
    from evals.benchmarks.harness.workload import building_of
    from evals.corpus.writing import PACKET
    from foundation.accounts.models import User
    from foundation.records.files import keep

    returns = [x for x in compare(building_of(size, [PACKET]).returns, reader="columns") if isinstance(x, Compared)]
    acquisition = create_acquisition("Benchmark", User.objects.create_user("manager@example.com"))
    import_files(acquisition, [("rent-roll.csv", _roll([each.statements.header.tenant for each in returns]))], None)
    # Random bytes, since a scan does not compress either.
    scan = keep(acquisition.public_id, ContentFile(random.Random(0).randbytes(ORIGINAL_BYTES)))
    with transaction.atomic():
        acquisition, leases = locked(acquisition.pk), Lease.objects.of(acquisition).order_by("suite_order")
        for place, (lease, compared) in enumerate(zip(leases, returns, strict=True)):
            store_return(acquisition, lease, compared, place, original=scan)


def _roll(tenants: list[str]) -> bytes:
    """The file carries nothing for the sixth item, which makes that an exception too."""
    header = "Property,Suite,Tenant,Monthly Base Rent,Security Deposit,Prepaid Rent,Lease Expiration,Renewal Options"
    rows = (f'{LARGE if n % 5 else SMALL},{1000 + n},"{tenant}",{FILE_VALUES}' for n, tenant in enumerate(tenants))
    return "\n".join([header, *rows]).encode()


def _apart(kind: str, building: str | None = None) -> Made:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_django) as process:
        return process.submit(_make, kind, building).result()


def _make(kind: str, name: str | None) -> Made:
    from abstracts.models import Membership, Property
    from foundation.jobs.attempt import Attempt
    from foundation.jobs.models import Job
    from review import tasks
    from review.reports.formats import Format
    from review.services.exports import request_export

    started, building = time.perf_counter(), Property.unscoped.filter(name=name or "").first()
    export = request_export(Membership.objects.get(), Format(kind), building)
    job = Job.objects.filter(name="review.export", subject=str(export.pk)).first()
    if job and (attempt := Attempt.claim(job.pk, "benchmark")):
        tasks.export(attempt)
    seconds = time.perf_counter() - started
    export.refresh_from_db()
    if export.size is None or export.row_count is None:
        raise RuntimeError(f"The {kind} was not made: {export.reason}")
    return Made(seconds, _peak_megabytes(), export.size / 1e6, export.row_count)


def _peak_megabytes() -> float:
    """Not getrusage, which would count the parent's peak as this process's."""
    return int(re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
