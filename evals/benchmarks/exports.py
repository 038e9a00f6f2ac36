"""Exports of a deal and of one ten times its size, from the database to the stored file."""

import time
from typing import NamedTuple

import django

from evals.benchmarks.harness.fresh import in_fresh_process, peak_megabytes
from evals.benchmarks.harness.workload import start_installation
from evals.benchmarks.measurement import Measurement

LEASES = 100
FORMATS = {"xlsx": "the workbook", "pdf": "the memo", "pack": "the pack"}


class Made(NamedTuple):
    seconds: float
    added_megabytes: float  # the interpreter's own would hide any growth
    rows: int


def exports(scale: float) -> list[Measurement]:
    start_installation()
    from evals.benchmarks.harness.portfolio import portfolio_of

    size = max(round(LEASES * scale), 5)
    deals, found = [portfolio_of(leases).pk for leases in (size, 10 * size)], []
    for kind, name in FORMATS.items():
        few, many = (in_fresh_process(_make, kind, deal) for deal in deals)
        growth, memory = round(many.rows / few.rows, 2), many.added_megabytes / max(few.added_megabytes, 1)
        found += [
            Measurement(f"{name} of {many.rows:,} rows", many.seconds, "s"),
            Measurement(f"that time over the time for {few.rows:,}", many.seconds / few.seconds, "x", at_most=growth),
            Measurement(f"memory added by {name}", many.added_megabytes, "MB"),
            Measurement(f"that memory over the memory for {few.rows:,}", memory, "x", at_most=growth),
        ]
    return found


def _make(kind: str, acquisition_id: int) -> Made:
    django.setup()
    from abstracts.models import Membership
    from foundation.jobs.attempt import Attempt
    from foundation.jobs.models import Job
    from review import tasks
    from review.reports.formats import Format
    from review.services.exports import request_export

    started, before = time.perf_counter(), peak_megabytes()
    export = request_export(Membership.objects.get(acquisition=acquisition_id), Format(kind), None)
    job = Job.objects.filter(name="review.export", subject=str(export.pk)).first()
    if job and (attempt := Attempt.claim(job.pk, "benchmark")):
        tasks.export(attempt)
    seconds = time.perf_counter() - started
    export.refresh_from_db()
    if export.size is None or export.row_count is None:
        raise RuntimeError(f"The {kind} was not made: {export.reason}")
    return Made(seconds, peak_megabytes() - before, export.row_count)
