"""Ten times the work, each size on a new installation: the time may grow 11 times, the worker's memory not at all."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evals.benchmarks.harness.desk import Desk, Process
from evals.benchmarks.harness.visitor import Visitor
from evals.benchmarks.harness.workload import Building, acquisition_for, building_of, seconds_to_findings
from evals.benchmarks.measurement import Measurement
from evals.corpus.writing import PACKET

RETURNS = 300
ACQUISITIONS, SUITES_EACH, RETURNS_EACH = 10, 500, 2
WARM_UP = 30
FLAT = 1.15


def run(scale: float = 1.0) -> list[Measurement]:
    returns, acquisitions = max(3, round(RETURNS * scale)), max(1, round(ACQUISITIONS * scale))
    suites = acquisitions * SUITES_EACH
    # A few seconds' work varies by a third from run to run, so the smaller size is the middle run of three.
    few_suites = sorted(_suites(acquisitions) for _ in range(3))[1]
    many_suites = _suites(10 * acquisitions)
    return [
        *_compared("text returns (packets)", returns, _returns(returns), _returns(10 * returns)),
        *_compared("suites, 500 an acquisition", suites, few_suites, many_suites),
    ]


def _compared(what: str, size: int, small: tuple[float, float], large: tuple[float, float]) -> list[Measurement]:
    return [
        Measurement(f"{size:,} {what}", small[0], "s"),
        Measurement(f"{10 * size:,} {what}", large[0], "s"),
        Measurement("time for ten times as many", large[0] / small[0], "times", at_most=11),
        Measurement("the worker's peak memory, for the larger", large[1], "MB"),
        Measurement("that memory over the smaller's", large[1] / small[1], "times", at_most=FLAT),
    ]


@contextmanager
def _warm_installation() -> Iterator[tuple[Visitor, Process]]:
    """Its models are loaded already, which would otherwise pad the smaller time and flatter the ratio."""
    with tempfile.TemporaryDirectory() as folder, Desk(Path(folder)) as desk:
        desk.serve("--no-worker")
        worker, manager = desk.work(), Visitor.first(desk)
        building = building_of(WARM_UP, [PACKET], seed=1)
        seconds_to_findings(manager, acquisition_for(building, manager), building.returns)
        yield manager, worker


def _returns(count: int) -> tuple[float, float]:
    building = building_of(count, [PACKET])
    with _warm_installation() as (manager, worker):
        seconds = seconds_to_findings(manager, acquisition_for(building, manager), building.returns)
        return seconds, worker.peak_megabytes()


def _suites(acquisitions: int) -> tuple[float, float]:
    """For each: import its rent roll, read two returns, and open its overview and tracker."""
    whole = building_of(SUITES_EACH, [PACKET])
    building = Building(whole.roll, whole.returns[:RETURNS_EACH])
    with _warm_installation() as (manager, worker):
        started = time.perf_counter()
        for _ in range(acquisitions):
            acquisition = manager.new_acquisition("Benchmark")
            manager.import_roll(acquisition, building.roll)
            for name, content in building.returns:
                manager.upload(acquisition, name, content)
            manager.get(acquisition)
            manager.get(f"{acquisition}tracker/")
        manager.desk.await_idle()
        return time.perf_counter() - started, worker.peak_megabytes()
