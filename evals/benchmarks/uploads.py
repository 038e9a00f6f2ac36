"""Rent rolls and returns sent to a real server, until all that follows from them is stored."""

import shutil
import time
from collections.abc import Sequence
from contextlib import ExitStack
from statistics import mean
from typing import NamedTuple

from certificates.pipeline import compare
from evals.benchmarks.harness.desk import wait_for
from evals.benchmarks.harness.visitor import Visitor
from evals.benchmarks.harness.workload import MIXED, Building, building_of, deal_on_new_desk, seconds_to_findings
from evals.benchmarks.measurement import Measurement
from evals.corpus import PACKET
from evals.rendering import render
from evals.sets import Document

PROPERTY = 300  # the returns of a large one
SUITES, BY_MODE, SCANS = 500, 40, 16
LEASE_SCANS, RETURNS_TIMED = 10, 3
WARM_UP = 5  # reaches the first scan of MIXED, so that every model is loaded


class Timed(NamedTuple):
    seconds: float
    peak_megabytes: float  # of the largest process of the last command started


def imports(scale: float) -> list[Measurement]:
    suites, seconds = max(1, round(SUITES * scale)), []
    with deal_on_new_desk(building_of(WARM_UP, [PACKET])) as (manager, _):
        for size in (suites, 10 * suites):
            roll, started = building_of(size, [PACKET]).roll, time.perf_counter()
            manager.import_roll(manager.new_acquisition("Benchmark"), roll)
            manager.desk.await_idle()
            seconds.append(time.perf_counter() - started)
    return [
        Measurement(f"a rent roll of {10 * suites:,} suites, previewed and stored", seconds[1], "s", at_most=10),
        Measurement("time for ten times the suites", seconds[1] / seconds[0], "times", at_most=12),
    ]


def throughput(scale: float) -> list[Measurement]:
    """Each side loads the models once, on the clock."""
    building = building_of(max(len(MIXED), round(PROPERTY * scale)), MIXED)
    whole, started = _timed(building, warm_up=0).seconds, time.perf_counter()
    for document in building.returns:
        list(compare([document]))
    bare = time.perf_counter() - started
    return [
        Measurement(f"upload to findings, {len(building.returns)} mixed returns", whole, "s"),
        Measurement("their text, OCR and inference alone, one after another", bare, "s"),
        Measurement("upload to findings over the bare cost", whole / bare, "times", at_most=1.5),
    ]


def tenfold(scale: float) -> list[Measurement]:
    count = max(1, round(PROPERTY * scale))
    few, many = (_timed(building_of(WARM_UP + size, [PACKET]), [()]) for size in (count, 10 * count))
    return [
        Measurement(f"{10 * count:,} packets", many.seconds, "s"),
        Measurement(f"that time over the time for {count:,}", many.seconds / few.seconds, "times", at_most=11),
        Measurement("the worker's peak memory", many.peak_megabytes, "MB"),
        Measurement("that memory over the smaller's", many.peak_megabytes / few.peak_megabytes, "times", at_most=1.15),
    ]


def workers(scale: float) -> list[Measurement]:
    count = 2 * max(1, round(SCANS * scale / 2))
    building, text = building_of(2 + count, ["scan"]), ("--queue", "quick", "--queue", "reading")
    one, two = (
        _timed(building, [text, ("--queue", "ocr", "--processes", processes)], 2, OMP_NUM_THREADS="1").seconds
        for processes in ("1", "2")
    )
    return [
        Measurement(f"{count} scans, two single-threaded OCR workers", two, "s"),
        Measurement("throughput of two over one", one / two, "times", at_least=1.5),
    ]


def lease_pile(scale: float) -> list[Measurement]:
    """One scanned return at a time, since that needs both of the lanes that leases use."""
    returns = building_of(1 + 2 * RETURNS_TIMED, ["scan"])
    clauses = "\n".join(f"{n}. Repairs. Tenant shall keep part {n} of the Premises in good repair." for n in range(600))
    pile = [render(f"# LEASE {n}\n{clauses}", "scan", n) for n in range(max(2, round(LEASE_SCANS * scale)))]
    with deal_on_new_desk(returns) as (manager, acquisition):
        waiting = iter(returns.returns)
        _seconds_for_one(manager, acquisition, next(waiting))  # loads the models
        alone = [_seconds_for_one(manager, acquisition, next(waiting)) for _ in range(RETURNS_TIMED)]
        for number, scan in enumerate(pile):
            manager.upload(acquisition, f"lease-{number}.pdf", scan, to="file/lease-papers/")
        wait_for("a page of the pile", lambda: manager.desk.sql("SELECT 1 FROM abstracts_leasepage"))
        behind = [_seconds_for_one(manager, acquisition, next(waiting)) for _ in range(RETURNS_TIMED)]
        if not manager.desk.sql("SELECT 1 FROM abstracts_leasedocument WHERE status = 'scanning'"):
            raise RuntimeError("The pile was finished before the returns, so it could not have held them up")
    return [
        Measurement("upload to findings for a scanned return, with nothing else to do", mean(alone), "s"),
        Measurement(f"the same behind {len(pile)} scanned leases", mean(behind), "s"),
        Measurement("what the pile adds", mean(behind) - mean(alone), "s", at_most=15),
    ]


def _seconds_for_one(manager: Visitor, acquisition: str, document: Document) -> float:
    checked = "SELECT id FROM certificates_certificate WHERE current_check_id IS NOT NULL"
    before, started = len(manager.desk.sql(checked)), time.perf_counter()
    manager.upload(acquisition, *document)
    wait_for("its findings", lambda: len(manager.desk.sql(checked)) > before, seconds=900)
    return time.perf_counter() - started


def team(scale: float) -> list[Measurement]:
    from evals.benchmarks.harness.servers import Postgres, Redis, postgres_programs  # needs the team extra

    if not (postgres_programs() and shutil.which("redis-server")):
        raise SystemExit("This benchmark starts PostgreSQL and Redis. Install their server programs first.")
    count = max(1, round(BY_MODE * scale))
    building = building_of(WARM_UP + count, MIXED)
    laptop = _timed(building).seconds
    with ExitStack() as servers:
        servers.callback((postgres := Postgres()).remove)
        servers.callback((redis := Redis()).crash)
        shared = _timed(building, [()], WARM_UP, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url).seconds
    return [
        Measurement(f"laptop mode: upload to findings, {count} mixed returns", laptop, "s"),
        Measurement("team mode: the same returns", shared, "s"),
        Measurement("team mode over laptop mode", shared / laptop, "times"),
    ]


def _timed(building: Building, workers: Sequence[Sequence[str]] = (), warm_up: int = WARM_UP, **settings: str) -> Timed:
    with deal_on_new_desk(building, workers, settings) as (manager, acquisition):
        seconds_to_findings(manager, acquisition, building.returns[:warm_up])
        seconds = seconds_to_findings(manager, acquisition, building.returns[warm_up:])
        return Timed(seconds, manager.desk.processes[-1].peak_megabytes())
